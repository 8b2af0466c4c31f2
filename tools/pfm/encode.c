// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Encodes libpfm4's strings: libpfm4 parses perf's attributes, and libpmucat the other terms. */
#include "pfm/layer.h"

#define EXCLUDES	(PMUCAT_EXCLUDE_USER | PMUCAT_EXCLUDE_KERNEL | PMUCAT_EXCLUDE_HV)

/* Returns the layer's PMU that *@string has as a prefix, and skips the prefix; or nullptr. */
static const struct layer_pmu *parse_pmu_prefix(const char **string)
{
	size_t length = strcspn(*string, ":,");

	if (strncmp(*string + length, "::", 2))
		return nullptr;
	for (const struct layer_pmu *pmu = layer.pmus; pmu < layer.pmus + layer.nr_pmus; pmu++) {
		if (strlen(pmu->name) == length && !strncasecmp(pmu->name, *string, length)) {
			*string += length + strlen("::");
			return pmu;
		}
	}
	return nullptr;
}

void layer_parse_event(const char *string, struct layer_parsed_event *parsed)
{
	const struct layer_pmu *pmu = string ? parse_pmu_prefix(&string) : nullptr;
	/* As in libpfm4, a comma ends the string. */
	size_t length = string ? strcspn(string, ",") : 0;

	parsed->index = PFM_ERR_NOTFOUND;
	parsed->is_unqualified = !pmu;
	if (!length || length > PMUCAT_MAX_STRING || memmem(string, length, "::", 2))
		return;
	*(char *)mempcpy(parsed->text, string, length) = '\0';
	for (int i = 0; i < layer.nr_pmus && parsed->index < 0; i++)
		if (!pmu || pmu == &layer.pmus[i])
			parsed->index = layer_find_event(&layer.pmus[i], parsed->text);
}

static int errno_to_pfm_error(int err)
{
	switch (err) {
	case -ENOENT:
		return PFM_ERR_ATTR;
	case -ERANGE:
		return PFM_ERR_ATTR_VAL;
	case -EOPNOTSUPP:
		return PFM_ERR_NOTSUPP;
	case -ENOMEM:
		return PFM_ERR_NOMEM;
	default:
		return PFM_ERR_UMASK;
	}
}

/*
 * An unqualified name is encoded as such, so that a user's overlay takes precedence. If that is
 * ambiguous, as on a hybrid CPU, @pmu selects the catalog.
 */
static int encode_in_catalog(const struct layer_pmu *pmu, bool is_unqualified, const char *event,
			     struct pmucat_code *config)
{
	char qualified[2 * LAYER_STRING_SIZE];
	int err = -ENOTUNIQ;

	if (is_unqualified)
		err = pmucat_describe(layer.cat, event, config, nullptr, nullptr);
	if (err == -ENOTUNIQ) {
		snprintf(qualified, sizeof(qualified), "%s::%s", pmucat_catalog_name(pmu->catalog),
			 event);
		err = pmucat_describe(layer.cat, qualified, config, nullptr, nullptr);
	}
	if (err)
		return errno_to_pfm_error(err);
	if (config->type == PMUCAT_TYPE_NONE)
		return PFM_ERR_NOTSUPP;
	/* libpfm4 sets these attr members, so a modifier in perf's own syntax would be lost. */
	return config->flags & (EXCLUDES | PMUCAT_SETTINGS) ? PFM_ERR_ATTR : PFM_SUCCESS;
}

static void split_perf_attributes(char *text, pfm_os_t os, char *catalog_event, char *raw_event)
{
	char *term;

	catalog_event = stpcpy(catalog_event, strsep(&text, ":"));
	raw_event = stpcpy(raw_event, "perf_raw::r0");
	while ((term = strsep(&text, ":"))) {
		char **end = layer_is_perf_attribute(term, os) ? &raw_event : &catalog_event;

		*end = stpcpy(stpcpy(*end, ":"), term);
	}
}

/* Replaces the raw event in libpfm4's *@full_name with @event, and keeps perf's attributes. */
static int rewrite_full_name(const struct layer_pmu *pmu, const char *event, char **full_name)
{
	char *raw_name = *full_name;
	const char *attributes = strchrnul(strstr(raw_name, "::") + strlen("::"), ':');

	if (asprintf(full_name, "%s::%s%s", pmu->name, event, attributes) < 0)
		*full_name = nullptr;
	free(raw_name);
	return *full_name ? PFM_SUCCESS : PFM_ERR_NOMEM;
}

int layer_encode_event(struct layer_parsed_event *parsed, int levels, pfm_os_t os,
		       pfm_perf_encode_arg_t *argument)
{
	char catalog_event[LAYER_STRING_SIZE], raw_event[LAYER_STRING_SIZE];
	const struct layer_pmu *pmu = layer_find_pmu(parsed->index >> LAYER_EVENT_BITS);
	struct pmucat_code config;
	int err;

	split_perf_attributes(parsed->text, os, catalog_event, raw_event);
	err = encode_in_catalog(pmu, parsed->is_unqualified, catalog_event, &config);
	if (err)
		return err;
	err = layer_get_libpfm()->get_os_event_encoding(raw_event, levels, os, argument);
	if (err)
		return err;

	config.flags |= (argument->attr->exclude_user ? PMUCAT_EXCLUDE_USER : 0) |
			(argument->attr->exclude_kernel ? PMUCAT_EXCLUDE_KERNEL : 0) |
			(argument->attr->exclude_hv ? PMUCAT_EXCLUDE_HV : 0);
	pmucat_fill_attr(&config, argument->attr);
	argument->idx = parsed->index;
	return argument->fstr ? rewrite_full_name(pmu, catalog_event, argument->fstr) : PFM_SUCCESS;
}
