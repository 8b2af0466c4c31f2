// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/base/cpuid.h"
#include "core/base/keywords.h"
#include "core/catalog/validate.h"

static bool is_lower_case_name(const char *name, size_t limit, char punctuation)
{
	size_t length;

	for (length = 0; name[length] && length <= limit; length++) {
		char c = name[length];

		if (!(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9') && c != '_' &&
		    !(c == punctuation && length))
			return false;
	}
	return length && length <= limit;
}

bool pmucat_catalog_name_is_valid(const char *name)
{
	return is_lower_case_name(name, PMUCAT_ID_SIZE - 1, '-');
}

bool pmucat_event_name_is_valid(const char *name)
{
	static const bool is_word[256] = {
		['0' ... '9'] = true,
		['A' ... 'Z'] = true,
		['_'] = true,
		['a' ... 'z'] = true,
	};
	u32 tokens = 1, length;
	char previous = '.';

	for (length = 0; name[length] && length <= PMUCAT_MAX_EVENT_NAME; length++) {
		u8 c = name[length];

		if (!is_word[c]) {
			if ((c != '.' && c != '-') || previous == '.')
				return false;
			tokens += c == '.';
		}
		previous = c;
	}
	return previous != '.' && length <= PMUCAT_MAX_EVENT_NAME &&
	       tokens <= PMUCAT_MAX_NAME_TOKENS;
}

/* A field's name must mean nothing else between perf's slashes, or in our own strings. */
static bool field_name_is_valid(const char *name)
{
	enum pmucat_keyword keyword;

	if (!is_lower_case_name(name, PMUCAT_MAX_FIELD_NAME, '_') || isdigit(*name))
		return false;
	if (!name[strspn(name, "ukh")] || !strcmp(name, "request") || !strcmp(name, "response"))
		return false;
	keyword = pmucat_classify_perf_keyword(name, strlen(name));
	return keyword != PMUCAT_KEYWORD_EVENT && keyword != PMUCAT_KEYWORD_TERM &&
	       keyword != PMUCAT_KEYWORD_TOOL_TERM;
}

static const char *find_field_error(const struct pmucat_field *field)
{
	if (!field_name_is_valid(field->name) ||
	    (field->alias && !field_name_is_valid(field->alias)))
		return "has a name that is not valid for a term";
	if (!field->bits || field->word >= PMUCAT_CONFIG_WORDS || field->role >= PMUCAT_FIELD_ROLES)
		return "has invalid bits, config word or role";
	if ((field->role == PMUCAT_FIELD_CODE || field->role == PMUCAT_FIELD_UMASK) && field->word)
		return "is an event code or umask but is not in config";
	if (field->role == PMUCAT_FIELD_REGISTER && (field->word != 1 || !field->is_term))
		return "is a register but not a term in config1";
	return NULL;
}

/* Only views, which own no bits, and registers, of which an event uses one, may overlap. */
static bool fields_overlap(const struct pmucat_field *a, const struct pmucat_field *b)
{
	if (a->word != b->word || !(a->bits & b->bits))
		return false;
	if (a->role == PMUCAT_FIELD_REGISTER && b->role == PMUCAT_FIELD_REGISTER)
		return false;
	if (a->is_term && b->is_term)
		return true;
	return a->role != PMUCAT_FIELD_VIEW && b->role != PMUCAT_FIELD_VIEW;
}

static int validate_fields(struct pmucat_pmu_desc *desc, struct pmucat_error *error)
{
	const struct pmucat_field *field, *other;
	u64 term_bits[PMUCAT_CONFIG_WORDS] = { };
	u32 word;

	desc->nr_configs = 2;
	memset(desc->role_bits, 0, sizeof(desc->role_bits));
	memset(desc->known_bits, 0, sizeof(desc->known_bits));
	pmucat_for_each_field(field, desc) {
		const char *reason = find_field_error(field);

		if (reason)
			return pmucat_fail(error, -EINVAL, "field %u (%s) %s",
					   (u32)(field - desc->fields),
					   field_name_is_valid(field->name) ? field->name : "?",
					   reason);
		for (other = desc->fields; other < field; other++)
			if (fields_overlap(field, other))
				return pmucat_fail(error, -EINVAL, "fields %s and %s overlap",
						   other->name, field->name);

		desc->role_bits[field->role][field->word] |= field->bits;
		if (field->role != PMUCAT_FIELD_VIEW)
			desc->known_bits[field->word] |= field->bits;
		if (field->is_term)
			term_bits[field->word] |= field->bits;
		desc->nr_configs = max_t(u32, desc->nr_configs, field->word + 1);
	}
	if (!desc->role_bits[PMUCAT_FIELD_CODE][0])
		return pmucat_fail(error, -EINVAL, "no field selects the event code in config");
	for (word = 0; word < PMUCAT_CONFIG_WORDS; word++)
		if (desc->known_bits[word] & ~term_bits[word])
			return pmucat_fail(error, -EINVAL,
					   "no term covers the field bits 0x%llx of %s",
					   desc->known_bits[word] & ~term_bits[word],
					   pmucat_word_fields[word].name);
	return 0;
}

/* All the terms must fit in one string: if truncated, it would select another event. */
static int check_terms_length_and_kernel_bits(const struct pmucat_pmu_desc *desc,
					      struct pmucat_error *error)
{
	struct pmucat_code all_bits = { desc->known_bits[0], desc->known_bits[1] };
	size_t max_length = PMUCAT_ID_SIZE + strlen("//uk");
	const struct pmucat_field *field;

	pmucat_for_each_field(field, desc)
		if (field->is_term)
			max_length += strlen(field->name) + strlen("=0x,") +
				      DIV_ROUND_UP(hweight64(field->bits), 4);
	if (max_length > PMUCAT_NAME_SIZE)
		return pmucat_fail(error, -EINVAL,
				   "the catalog's terms are too long for perf: %zu > %u bytes",
				   max_length, PMUCAT_NAME_SIZE);

	if (desc->family->convert_register)
		desc->family->convert_register(&all_bits);
	if (all_bits.config != desc->known_bits[0])
		return pmucat_fail(error, -EINVAL,
				   "a catalog field has bits 0x%llx, which the kernel sets itself",
				   all_bits.config ^ desc->known_bits[0]);
	return 0;
}

static int validate_registers(const struct pmucat_pmu_desc *desc, struct pmucat_error *error)
{
	for (u32 i = 0; i < desc->nr_registers; i++) {
		const struct pmucat_register *reg = &desc->registers[i];

		if (reg->field >= desc->nr_fields ||
		    desc->fields[reg->field].role != PMUCAT_FIELD_REGISTER)
			return pmucat_fail(error, -EINVAL, "register 0x%x has no term", reg->msr);
		if (pmucat_desc_find_register(desc, reg->config) != reg)
			return pmucat_fail(error, -EINVAL,
					   "register 0x%x has an invalid or repeated event, 0x%llx",
					   reg->msr, reg->config);
	}
	return 0;
}

static const char *find_identity_error(const struct pmucat_catalog *catalog)
{
	const struct pmucat_provenance *provenance = &catalog->provenance;

	if (!pmucat_catalog_name_is_valid(catalog->name) ||
	    (catalog->alias && !catalog->core.family->built_in_only &&
	     !pmucat_catalog_name_is_valid(catalog->alias)))
		return "a catalog's name is 1 to 63 lower-case letters, digits, '_' and '-'";
	if (!pmucat_text_is_printable(catalog->title, PMUCAT_MAX_LABEL))
		return "the catalog's title is not printable text of at most 255 bytes";
	if (!pmucat_text_is_printable(provenance->source, PMUCAT_MAX_LABEL))
		return "the catalog's source is not printable text of at most 255 bytes";
	if (!pmucat_text_is_printable(provenance->release, PMUCAT_MAX_LABEL) ||
	    !pmucat_text_is_printable(provenance->revision, PMUCAT_MAX_LABEL))
		return "the catalog's version is not printable text of at most 255 bytes";
	if (!pmucat_cpuid_patterns_are_valid(catalog->cpus))
		return "the catalog's CPU ids are not a valid list of patterns";
	if (!pmucat_catalog_name_is_valid(catalog->core.pmu))
		return "the core PMU's name is not 1 to 63 lower-case letters, digits, '_' and '-'";
	return NULL;
}

int pmucat_catalog_validate_header(struct pmucat_catalog *catalog, struct pmucat_error *error)
{
	struct pmucat_pmu_desc *desc = &catalog->core;
	const char *reason = find_identity_error(catalog);
	int err;

	if (reason)
		return pmucat_fail(error, -EINVAL, "%s", reason);
	if (desc->flags & ~PMUCAT_DESC_FLAGS)
		return pmucat_fail(error, -EINVAL, "catalog %s has unknown flags 0x%x",
				   catalog->name, (u32)(desc->flags & ~PMUCAT_DESC_FLAGS));
	if (desc->counters > PMUCAT_MAX_COUNTERS || desc->counters_no_smt > PMUCAT_MAX_COUNTERS)
		return pmucat_fail(error, -EINVAL, "catalog %s has %u counters; the limit is 32",
				   catalog->name, max(desc->counters, desc->counters_no_smt));
	if (desc->nr_fields > PMUCAT_MAX_FIELDS || desc->nr_registers > PMUCAT_MAX_REGISTERS)
		return pmucat_fail(error, -EINVAL,
				   "catalog %s has %u fields (limit 24) and %u registers (limit 32)",
				   catalog->name, desc->nr_fields, desc->nr_registers);
	err = validate_fields(desc, error);
	if (err)
		return err;
	err = check_terms_length_and_kernel_bits(desc, error);
	if (err)
		return err;
	if (desc->family->find_driver)
		desc->driver = desc->family->find_driver(desc);
	return validate_registers(desc, error);
}

const char *pmucat_event_find_error(const struct pmucat_pmu_desc *desc,
				    const struct pmucat_event *event)
{
	u32 offcore;

	if (!pmucat_event_name_is_valid(event->name))
		return "a name is up to 127 letters, digits, '_' and '-', in up to 8 dotted words";
	if (!pmucat_text_is_printable(event->topic, PMUCAT_MAX_LABEL))
		return "the topic is not printable text of at most 255 bytes";
	if (!pmucat_text_is_printable(event->description, PMUCAT_MAX_TEXT) ||
	    (event->errata && !pmucat_text_is_printable(event->errata, PMUCAT_MAX_TEXT)))
		return "the description or errata is not printable text of at most 4000 bytes";
	if (event->role >= PMUCAT_ROLES || event->flags & ~PMUCAT_EVENT_FLAGS)
		return "the event has an unknown role or flag";
	for (offcore = event->offcore; offcore; offcore &= offcore - 1)
		if (!pmucat_desc_find_offcore_msr(desc, __ffs(offcore)))
			return "the event needs an offcore register that the catalog lacks";
	if (event->flags & PMUCAT_EVENT_OFFCORE && !event->offcore)
		return "the offcore event has no register";
	return NULL;
}

int pmucat_desc_validate_event(const struct pmucat_pmu_desc *desc, const struct pmucat_event *event,
			       struct pmucat_error *error)
{
	struct pmucat_code config = pmucat_event_to_config(event);
	const char *reason = pmucat_event_find_error(desc, event);

	if (reason)
		return pmucat_fail(error, -EINVAL, "%s", reason);
	return pmucat_event_is_countable(event) ?
		       pmucat_config_validate_entry(desc, &config, error) :
		       0;
}

static int validate_entries(struct pmucat_pmu_desc *desc, struct pmucat_error *error)
{
	const struct pmucat_event *event;

	pmucat_for_each_event(event, desc) {
		int err = pmucat_desc_validate_event(desc, event, error);

		if (err)
			return pmucat_fail(error, -EINVAL, "event %u (%s): %s",
					   (u32)(event - desc->events),
					   pmucat_event_name_is_valid(event->name) ? event->name :
										     "?",
					   error->message);
		desc->nr_listed += event->role == PMUCAT_LISTED;
		cond_resched();
	}
	for (u32 i = 0; i < desc->nr_synonyms; i++)
		if (!pmucat_event_name_is_valid(desc->synonyms[i].name) ||
		    !pmucat_event_name_is_valid(desc->synonyms[i].target))
			return pmucat_fail(error, -EINVAL, "synonym %u has an invalid name", i);
	return 0;
}

int pmucat_catalog_validate_entries(struct pmucat_catalog *catalog, struct pmucat_error *error)
{
	struct pmucat_pmu_desc *desc = &catalog->core;
	const struct pmucat_event *event;
	int err;

	if (desc->nr_events > PMUCAT_MAX_EVENTS || desc->nr_synonyms > PMUCAT_MAX_EVENTS)
		return pmucat_fail(error, -E2BIG,
				   "the catalog has %u events and %u synonyms; each limit is %u",
				   desc->nr_events, desc->nr_synonyms, PMUCAT_MAX_EVENTS);
	pmucat_for_each_event(event, desc)
		if ((event->flags & PMUCAT_EVENT_OFFCORE) == PMUCAT_EVENT_REQUEST)
			desc->request_bits |= event->config1;

	err = pmucat_catalog_validate_header(catalog, error);
	if (err)
		return err;
	err = pmucat_values_build(desc, error);
	if (err)
		return err;
	return validate_entries(desc, error);
}

int pmucat_catalog_validate(struct pmucat_catalog *catalog, struct pmucat_error *error)
{
	int err = pmucat_catalog_validate_entries(catalog, error);

	if (err)
		return err;
	return pmucat_names_build(&catalog->core, error);
}
