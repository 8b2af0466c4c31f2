// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The host's catalogs as libpfm4 PMUs. */
/* checkpatch: MACRO_ARG_REUSE: an iterator names its cursor more than once. */
#include "pfm/layer.h"

#define for_each_real_pmu(info, number)							\
	for (int number = 0; (info = (pfm_pmu_info_t){ .size = sizeof(info) }),		\
	     layer_get_libpfm()->get_pmu_info(number, &info) != PFM_ERR_INVAL; number++)

bool layer_is_core_pmu(const pfm_pmu_info_t *info)
{
	return info->is_present && info->type == PFM_PMU_TYPE_CORE &&
	       strcmp(info->name, "ix86arch");
}

/* libpfm4 misidentifies an unknown Zen as the latest one that it knows. */
static bool is_for_older_zen(const pfm_pmu_info_t *info, const struct pmucat_catalog *catalog)
{
	const char *libpfm_zen = strstr(info->name, "zen");
	const char *catalog_zen = strstr(pmucat_catalog_name(catalog), "zen");

	return libpfm_zen && catalog_zen &&
	       strtol(libpfm_zen + strlen("zen"), nullptr, 10) <
		       strtol(catalog_zen + strlen("zen"), nullptr, 10);
}

static bool is_cpu_known_to_libpfm(const struct pmucat_catalog *catalog)
{
	bool has_core = false;
	pfm_pmu_info_t info;

	for_each_real_pmu(info, number) {
		if (layer_is_core_pmu(&info) && is_for_older_zen(&info, catalog))
			return false;
		has_core |= layer_is_core_pmu(&info);
	}
	return has_core;
}

static bool is_libpfm_pmu_name(const char *name)
{
	pfm_pmu_info_t info;

	for_each_real_pmu(info, number)
		if (info.is_present && !strcasecmp(info.name, name))
			return true;
	return false;
}

/* Clients stop at libpfm4's last number, so the layer reuses those of other architectures. */
static pfm_pmu_t find_free_pmu_number(void)
{
	pfm_pmu_info_t info;

	for_each_real_pmu(info, number)
		if (number && !info.name && !layer_find_pmu(number))
			return number;
	return PFM_PMU_NONE;
}

static void add_pmu(const struct pmucat_catalog *catalog)
{
	const char *name = pmucat_catalog_name(catalog);
	struct layer_pmu *pmu = &layer.pmus[layer.nr_pmus];

	if (layer.nr_pmus == LAYER_MAX_PMUS || !pmucat_catalog_events(catalog))
		return;
	*pmu = (struct layer_pmu){ .catalog = catalog, .number = find_free_pmu_number() };
	snprintf(pmu->name, sizeof(pmu->name), "%s%s", is_libpfm_pmu_name(name) ? "pmucat_" : "",
		 name);
	if (pmu->number && layer_index_events(pmu))
		layer.nr_pmus++;
}

static void add_pmu_if_active(const struct pmucat_standing *status, void *main_catalog)
{
	if (status->serves && status->catalog != main_catalog)
		add_pmu(status->catalog);
}

static void report_bad_image(const char *message, void *context)
{
	fprintf(stderr, "pmucat: skipping %s\n", message);
}

void layer_init_pmus(void)
{
	const struct pmucat_catalog *main_catalog;

	/* A child that was forked during this call repeats it. */
	layer = (struct layer){ };
	/* LIBPFM_FORCE_PMU removes this event, and requests a single PMU. */
	layer.raw_event = layer_get_libpfm()->find_event("perf_raw::r0");
	layer.cat = layer.raw_event < 0 ? nullptr : pmucat_open(PMUCAT_AUTO);
	if (!layer.cat)
		return;
	pmucat_skip_bad_images(layer.cat, report_bad_image, nullptr);
	main_catalog = pmucat_main_catalog(layer.cat);
	if (main_catalog)
		add_pmu(main_catalog);
	pmucat_host_catalogs(layer.cat, add_pmu_if_active, (void *)main_catalog, nullptr);
	layer.replaces_core_pmu = layer.nr_pmus && !is_cpu_known_to_libpfm(layer.pmus->catalog);
	if (layer.replaces_core_pmu)
		layer_create_papi_table();
}

void layer_describe_pmu(const struct layer_pmu *pmu, pfm_pmu_info_t *info)
{
	bool is_arm = !strcmp(pmucat_catalog_family(pmu->catalog), "armv8");
	bool is_default = layer.replaces_core_pmu && pmu == layer.pmus;

	*info = (pfm_pmu_info_t){
		.name = pmu->name,
		.desc = pmucat_catalog_title(pmu->catalog),
		.size = sizeof(*info),
		.pmu = pmu->number,
		.type = is_default ? PFM_PMU_TYPE_CORE : PFM_PMU_TYPE_OS_GENERIC,
		.nevents = pmu->nr_events,
		.first_event = pmu->number << LAYER_EVENT_BITS,
		.max_encoding = 2,
		/* PAPI opens at most this many events, so an unknown count must not be too low. */
		.num_cntrs = pmucat_catalog_counters(pmu->catalog, nullptr) ?: PMUCAT_MAX_COUNTERS,
		.num_fixed_cntrs = __builtin_popcount(pmucat_catalog_fixed_counters(pmu->catalog)) +
				   is_arm,
		.is_present = 1,
		.is_dfl = is_default,
	};
}

void layer_demote_core_pmu(pfm_pmu_info_t *info)
{
	if (!layer_is_core_pmu(info) || !layer.nr_pmus ||
	    (!layer.replaces_core_pmu && !strstr(info->desc, "E-Core")))
		return;
	info->type = PFM_PMU_TYPE_OS_GENERIC;
	info->is_dfl = 0;
}
