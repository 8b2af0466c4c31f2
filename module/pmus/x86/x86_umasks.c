// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Combining x86 umasks. No table says which umasks are bit flags and which are enumerated
 * values or pairs of fields. So only single-bit umasks that agree in all other fields combine,
 * and only if nothing shows that those bits belong to an enumerated field.
 */
#include "pmus/x86/x86.h"

/* Enumerated fields with too few named values for is_enum_umask() to detect them. */
static const struct {
	const char *event;
	u8 bits;
	u8 marker; /* a value that has a name only on the CPUs with such a field */
} sparse_fields[] = {
	/* Since Zen 5, the type of the operands. */
	{ .event = "fp_ret_sse_avx_ops.", .bits = 0xe0, .marker = 0x60 },
	{ .event = "MISC_RETIRED2.", .bits = 0xff, .marker = 0x09 },
};

static bool is_single_bit(u64 bits)
{
	return bits && !(bits & (bits - 1));
}

static bool has_umask_value(const struct pmucat_pmu_desc *desc, const struct pmucat_event *entry,
			    u32 value)
{
	u64 config = (entry->config & ~X86_UMASK) | FIELD_PREP(X86_UMASK, value);

	return pmucat_values_find_exact(desc, config, 0);
}

/* Bit flags do not have a name for each pair of their three lowest bits. */
static bool is_enum_umask(const struct pmucat_pmu_desc *desc, const struct pmucat_event *entry,
			  u32 shift)
{
	return has_umask_value(desc, entry, 3 << shift) &&
	       has_umask_value(desc, entry, 5 << shift) && has_umask_value(desc, entry, 6 << shift);
}

static bool touches_enumerated_field(const struct pmucat_resolved_event *resolved,
				     const struct pmucat_event *entry)
{
	u32 current_bits = FIELD_GET(X86_UMASK, resolved->config.config);
	u32 added_bits = FIELD_GET(X86_UMASK, entry->config);
	u32 nibble = added_bits & 0x0f ? 0x0f : 0xf0;

	for (size_t i = 0; i < ARRAY_SIZE(sparse_fields); i++)
		if ((current_bits | added_bits) & sparse_fields[i].bits &&
		    !strncasecmp(entry->name, sparse_fields[i].event,
				 strlen(sparse_fields[i].event)) &&
		    has_umask_value(resolved->desc, entry, sparse_fields[i].marker))
			return true;
	/* AMD puts a field in each nibble of the umask, and may name few values of one of them. */
	return current_bits & ~added_bits & nibble &&
	       (is_enum_umask(resolved->desc, entry, 0) || is_enum_umask(resolved->desc, entry, 4));
}

int pmucat_x86_combine_umasks(struct pmucat_resolved_event *resolved,
			      const struct pmucat_event *entry, struct pmucat_error *error)
{
	u64 umask_bits = resolved->desc->role_bits[PMUCAT_FIELD_UMASK][0];
	const struct pmucat_event *first = resolved->first_entry;

	if (entry->offcore && first->offcore)
		return pmucat_offcore_combine_umask(resolved, entry, error);
	if (entry->config == first->config && entry->config1 == first->config1)
		return 0;
	if ((entry->config ^ first->config) & ~umask_bits || entry->config1 != first->config1 ||
	    !is_single_bit(entry->config & umask_bits) ||
	    !is_single_bit(first->config & umask_bits) || !(entry->config & ~umask_bits) ||
	    touches_enumerated_field(resolved, entry))
		return pmucat_fail(error, -EINVAL,
				   "%s and %s cannot be combined: their bits together may count something else",
				   resolved->nr_entries > 1 ? "the masks so far" : first->name,
				   entry->name);
	resolved->config.config |= entry->config;
	return 0;
}
