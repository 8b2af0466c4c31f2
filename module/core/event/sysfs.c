// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/base/keywords.h"
#include "core/event/sysfs.h"

static bool read_file_any_case(const struct pmucat_pmu *pmu, const char *directory,
			       struct pmucat_span name, const char *suffix, char *text, size_t size)
{
	char file[PMUCAT_MAX_EVENT_NAME + sizeof(".snapshot")];

	if (!name.length || name.length > PMUCAT_MAX_EVENT_NAME)
		return false;
	memcpy(file, name.text, name.length);
	strscpy(file + name.length, suffix, sizeof(file) - name.length);
	if (pmu->read_file(pmu, directory, file, text, size))
		return true;
	for (int is_upper = 0; is_upper <= 1; is_upper++) {
		for (u32 i = 0; i < name.length; i++)
			file[i] = is_upper ? toupper(name.text[i]) : tolower(name.text[i]);
		if (memcmp(file, name.text, name.length) &&
		    pmu->read_file(pmu, directory, file, text, size))
			return true;
	}
	return false;
}

bool pmucat_read_event_file(const struct pmucat_pmu *pmu, struct pmucat_span name,
			    const char *suffix, char text[PMUCAT_EVENT_FILE_SIZE])
{
	/* A file that fills the buffer may be truncated. */
	return read_file_any_case(pmu, "events", name, suffix, text, PMUCAT_EVENT_FILE_SIZE) &&
	       strlen(text) < PMUCAT_EVENT_FILE_SIZE - 1 && (*suffix || strchr(text, '='));
}

bool pmucat_find_term_field(const struct pmucat_pmu *pmu, const struct pmucat_pmu_desc *desc,
			    struct pmucat_span name, struct pmucat_field *field)
{
	const struct pmucat_field *candidate;
	char format[128] __uninitialized;

	for (u32 word = 0; name.length >= strlen("config") && word < PMUCAT_CONFIG_WORDS; word++) {
		if (pmucat_span_equals(name, pmucat_word_fields[word].name)) {
			*field = pmucat_word_fields[word];
			return true;
		}
	}
	if (pmu && pmu->get_files)
		return !pmucat_field_parse(field, pmucat_files_find_text(pmu->get_files(pmu),
									 "format", name));
	if (pmu)
		return read_file_any_case(pmu, "format", name, "", format, sizeof(format)) &&
		       !pmucat_field_parse(field, format);
	pmucat_for_each_field(candidate, desc) {
		if (pmucat_span_equals(name, candidate->name) ||
		    (candidate->alias && pmucat_span_equals(name, candidate->alias))) {
			*field = *candidate;
			return true;
		}
	}
	return false;
}

static int encode_term(const struct pmucat_pmu *pmu, const struct pmucat_pmu_desc *desc,
		       const struct pmucat_term *term, struct pmucat_code *config,
		       struct pmucat_error *error)
{
	/* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): @pmu or @desc is not NULL. */
	const char *owner = pmu ? pmu->name : desc->catalog->name;
	struct pmucat_span name = term->name;
	struct pmucat_field field;
	u64 encoded;

	if (!pmucat_find_term_field(pmu, desc, name, &field)) {
		bool is_tool_term = pmucat_is_perf_keyword(PMUCAT_KEYWORD_TOOL_TERM, name.text,
							   name.length);

		return pmucat_fail(error, -EINVAL, "%s %s has no term '%.*s'%s",
				   pmu ? "PMU" : "catalog", owner, PMUCAT_SPAN_ARGS(name),
				   is_tool_term ? PMUCAT_TOOL_TERM_HINT : "");
	}
	if (!term->has_value && pmucat_field_get_max(&field) > 1)
		return pmucat_fail(error, -EINVAL, "%.*s needs a value", PMUCAT_SPAN_ARGS(name));
	if (!pmucat_field_encode(&field, term->value, &encoded))
		return pmucat_fail(error, -ERANGE,
				   "0x%llx is out of range: on %s, %.*s is at most 0x%llx",
				   term->value, owner, PMUCAT_SPAN_ARGS(name),
				   pmucat_field_get_max(&field));
	*(u64 *)((char *)config + pmucat_get_word_offset(field.word)) |= encoded;
	config->nr_configs = max_t(u32, config->nr_configs, field.word + 1);
	return 0;
}

int pmucat_encode_terms(const struct pmucat_pmu *pmu, const struct pmucat_pmu_desc *desc,
			const struct pmucat_terms *terms, struct pmucat_code *config,
			struct pmucat_error *error)
{
	const struct pmucat_term *term;

	pmucat_for_each_term(term, terms) {
		int err = term->is_parameter ? 0 : encode_term(pmu, desc, term, config, error);

		if (err)
			return err;
	}
	return 0;
}

int pmucat_encode_sysfs_event(const struct pmucat_pmu *pmu, struct pmucat_span name,
			      const struct pmucat_terms *terms, struct pmucat_code *config,
			      struct pmucat_error *error)
{
	char text[PMUCAT_EVENT_FILE_SIZE];
	const struct pmucat_term *term;
	struct pmucat_terms event_terms;
	int err;

	if (!pmucat_read_event_file(pmu, name, "", text))
		return 1;
	if (!pmucat_terms_parse(&event_terms, text))
		return pmucat_fail(error, -EOPNOTSUPP, "PMU %s defines %.*s in an unknown syntax",
				   pmu->name, PMUCAT_SPAN_ARGS(name));
	pmucat_for_each_term(term, &event_terms)
		if (term->is_parameter && !pmucat_terms_find(terms, term->name))
			return pmucat_fail(error, -EINVAL, "%.*s needs a value for %.*s",
					   PMUCAT_SPAN_ARGS(name), PMUCAT_SPAN_ARGS(term->name));
	err = pmucat_encode_terms(pmu, NULL, &event_terms, config, error);
	if (err)
		return err;
	return pmucat_encode_terms(pmu, NULL, terms, config, error);
}
