// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Intel's offcore response events: requests and responses from a matrix, in one of several MSRs. */
#include "pmus/x86/x86.h"

static bool is_umask_of_kind(const struct pmucat_event *entry, u16 flags)
{
	return entry->role == PMUCAT_PARTIAL_EVENT &&
	       (entry->flags & PMUCAT_EVENT_OFFCORE) == flags;
}

static u64 get_offcore_event_code(const struct pmucat_pmu_desc *desc, u8 offcore)
{
	return pmucat_desc_find_offcore_msr(desc, __ffs(offcore))->config;
}

/* Appends one string made of @a, @b and @c, or only counts its bytes if @text has no buffer. */
static const char *append_joined_string(struct pmucat_text *text, const char *a, const char *b,
					const char *c)
{
	size_t start = text->length;

	if (!text->buffer) {
		text->length += strlen(a) + strlen(b) + strlen(c) + 1;
		return NULL;
	}
	pmucat_text_add(text, a);
	pmucat_text_add(text, b);
	pmucat_text_add(text, c);
	text->length += text->length + 1 < text->size;
	return text->buffer + start;
}

u32 pmucat_offcore_expand_matrix(const struct pmucat_pmu_desc *desc, struct pmucat_event *entries,
				 struct pmucat_text *text)
{
	const struct pmucat_event *request, *response;
	u32 count = 0;

	pmucat_for_each_event(request, desc) {
		if (!is_umask_of_kind(request, PMUCAT_EVENT_REQUEST))
			continue;
		pmucat_for_each_event(response, desc) {
			struct pmucat_event entry = *request;

			if (!is_umask_of_kind(response, PMUCAT_EVENT_RESPONSE) ||
			    !(request->offcore & response->offcore))
				continue;
			entry.name = append_joined_string(text, request->name, "",
							  strchrnul(response->name, '.'));
			entry.description = append_joined_string(text, request->description, ", ",
								 response->description);
			entry.role = PMUCAT_LISTED;
			entry.flags |= response->flags;
			entry.offcore &= response->offcore;
			entry.config = get_offcore_event_code(desc, entry.offcore);
			entry.config1 |= response->config1;
			if (entries)
				entries[count] = entry;
			count++;
		}
	}
	return count;
}

int pmucat_offcore_combine_umask(struct pmucat_resolved_event *resolved,
				 const struct pmucat_event *umask, struct pmucat_error *error)
{
	u64 responses = ~resolved->desc->request_bits;
	u64 current_bits = resolved->config.config1 & responses,
	    added_bits = umask->config1 & responses;

	if (!resolved->desc->request_bits || !(resolved->flags & PMUCAT_EVENT_OFFCORE) ||
	    !(umask->flags & PMUCAT_EVENT_OFFCORE))
		return pmucat_fail(error, -EINVAL,
				   "%s and %s cannot be combined without separate offcore request and response umasks in the catalog",
				   resolved->first_entry->name, umask->name);
	if ((resolved->flags | umask->flags) & PMUCAT_EVENT_EXCLUSIVE_RESPONSE && current_bits &&
	    added_bits && current_bits != added_bits)
		return pmucat_fail(error, -EINVAL,
				   "ANY_RESPONSE and OUTSTANDING cannot be combined with another response");
	resolved->config.config1 |= umask->config1;
	return 0;
}

static void add_default_umask(struct pmucat_resolved_event *resolved, const char *name)
{
	const struct pmucat_event *entry = pmucat_names_find_entry(resolved->desc, name);

	if (entry && entry->role == PMUCAT_PARTIAL_EVENT) {
		resolved->config.config1 |= entry->config1;
		resolved->flags |= entry->flags;
	}
}

int pmucat_offcore_apply_defaults(struct pmucat_resolved_event *resolved,
				  struct pmucat_error *error)
{
	const struct pmucat_pmu_desc *desc = resolved->desc;
	u64 selector = pmucat_desc_get_selector_bits(desc);
	const struct pmucat_register *reg = pmucat_desc_find_register(desc,
								      resolved->config.config);
	u16 response = resolved->flags & PMUCAT_EVENT_RESPONSE;

	if (response && response != PMUCAT_EVENT_RESPONSE &&
	    !pmucat_event_is_countable(resolved->first_entry))
		return pmucat_fail(error, -EINVAL, "%s counts zero unless a %s is named too",
				   resolved->first_entry->name,
				   response == PMUCAT_EVENT_SNOOP ? "supplier" : "snoop result");

	/* Use libpfm4's defaults, unless a modifier gave the whole register value. */
	if (!pmucat_event_is_countable(resolved->first_entry) && !resolved->modifier_bits[1]) {
		if (!(resolved->flags & PMUCAT_EVENT_REQUEST))
			add_default_umask(resolved, "OFFCORE_RESPONSE.ANY_REQUEST");
		if (!response)
			add_default_umask(resolved, "OFFCORE_RESPONSE.ANY_RESPONSE");
	}

	/* A numeric value may be valid only in the second register. */
	if (reg && resolved->config.config1 & ~reg->valid && resolved->offcore == (BIT(0) | BIT(1)))
		resolved->offcore = BIT(1);
	if (!reg || !(resolved->offcore & pmucat_msr_to_offcore_bit(reg->msr)))
		resolved->config.config = (resolved->config.config & ~selector) |
					  get_offcore_event_code(desc, resolved->offcore);
	return 0;
}
