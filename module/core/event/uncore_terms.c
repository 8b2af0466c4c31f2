// SPDX-License-Identifier: GPL-2.0 OR MIT
/* checkpatch: SPLIT_STRING: these are lists of terms, not messages. */
#include "core/event/sysfs.h"
#include "core/event/uncore_terms.h"
#include "core/host/pmu_name.h"

/* Models of Intel's family 6. */
#define CMASK_CLIENTS		"1A 1E 1F 25 2C 2A 3A 3C 45 46 3D 47 4E 5E 8E 9E A5 A6 7D 7E 8C 8D A7"
#define THRESHOLD_CLIENTS	"97 9A B7 BA BF BE AA AC B5 C5 C6 BD CC"
#define SANDY_BRIDGE_EP		"2D"
#define IVY_TO_BROADWELL_EP	"3E 3F 4F 56"
#define SKYLAKE_X		"55"
#define XEON_PHI		"57 85"

#define INTEL_PREFIX		"uncore_"

/*
 * From the format/ attributes in arch/x86/events and drivers/perf. Every entry applies whose
 * @pmu_prefix starts the PMU's name, and whose @models, if set, include the CPU.
 */
static const struct {
	const char *pmu_prefix;
	const char *models;
	const char *terms;
} drivers[] = {
	{ "", NULL, "config config1 config2 config3 config4 event" },
	{ INTEL_PREFIX, NULL, "umask edge inv" },
	{ "uncore_cbox", SANDY_BRIDGE_EP " " IVY_TO_BROADWELL_EP,
	  "tid_en filter_tid filter_nid filter_opc filter_state" },
	{ "uncore_cbox", IVY_TO_BROADWELL_EP, "filter_link filter_nc filter_c6 filter_isoc" },
	{ "uncore_cha", NULL, "tid_en filter_tid" },
	{ "uncore_cha", SKYLAKE_X " " XEON_PHI,
	  "filter_state filter_all_op filter_nc filter_isoc" },
	{ "uncore_cha", SKYLAKE_X,
	  "filter_rem filter_loc filter_nm filter_not_nm filter_opc0 filter_opc1" },
	{ "uncore_cha", XEON_PHI, "qor filter_link filter_local filter_nnm filter_opc" },
	{ "uncore_iio", NULL, "ch_mask fc_mask" },
	{ "uncore_imc", THRESHOLD_CLIENTS, "chmask" },
	{ "uncore_irp", XEON_PHI, "qor" },
	{ "uncore_pcu", SANDY_BRIDGE_EP " " IVY_TO_BROADWELL_EP, "occ_sel occ_edge" },
	{ "uncore_pcu", SANDY_BRIDGE_EP " " IVY_TO_BROADWELL_EP " " SKYLAKE_X,
	  "occ_invert filter_band0 filter_band1 filter_band2 filter_band3" },
	{ "uncore_pcu", SKYLAKE_X, "occ_edge_det" },
	{ "uncore_pcu", XEON_PHI, "tid_en use_occ_ctr occ_sel occ_invert occ_edge_det" },
	{ "uncore_qpi", NULL,
	  "match0 match1 match_rds match_rnid30 match_rnid4 match_dnid match_mc match_opc "
	  "match_vnw mask0 mask1 mask_rds mask_rnid30 mask_rnid4 mask_dnid mask_mc mask_opc "
	  "mask_vnw" },
	{ "uncore_sbox", NULL, "tid_en" },
	{ "uncore_ubox", IVY_TO_BROADWELL_EP, "filter_tid filter_cid" },
	{ "uncore_ubox", XEON_PHI, "tid_en" },

	{ "amd_df", NULL, "umask" },
	{ "amd_l3", NULL, "umask coreid sliceid slicemask threadmask enallcores enallslices" },
	{ "amd_umc", NULL, "rdwrmask" },

	{ "arm_cmn", NULL,
	  "type eventid occupid bynodeid nodeid wp_dev_sel wp_chn_sel wp_grp wp_exclusive "
	  "wp_combine wp_val wp_mask" },
	{ "hisi_sccl,hha", NULL, "srcid_cmd srcid_msk tracetag_en datasrc_skt" },
	{ "hisi_sccl,l3c", NULL, "tt_core tt_req datasrc_cfg datasrc_skt" },
	{ "imx8_ddr", NULL, "axi_id axi_mask axi_port axi_channel" },
	{ "imx9_ddr", NULL, "counter axi_id axi_mask" },
	{ "smmuv3_pmcg", NULL, "filter_stream_id filter_span filter_enable" },
};

static const char *const threshold_terms[] = { "thresh", "threshold", "cmask" };

static bool is_for_intel_model(const struct pmucat_uncore_desc *desc, const char *models)
{
	return pmucat_cpuid_has_intel_model(desc->extension->catalog->cpus, models);
}

const char *pmucat_uncore_get_threshold_term(const struct pmucat_uncore *uncore)
{
	struct pmucat_field field;

	for (size_t i = 0; uncore->first_instance && i < ARRAY_SIZE(threshold_terms); i++)
		if (pmucat_find_term_field(uncore->first_instance, NULL,
					   pmucat_span_from_string(threshold_terms[i]), &field))
			return threshold_terms[i];
	if (is_for_intel_model(uncore->desc, CMASK_CLIENTS))
		return "cmask";
	return is_for_intel_model(uncore->desc, THRESHOLD_CLIENTS) ? "threshold" : "thresh";
}

bool pmucat_uncore_is_threshold_term(struct pmucat_span name)
{
	return pmucat_span_is_one_of(name, threshold_terms, ARRAY_SIZE(threshold_terms));
}

/* @list is "a b c", or "a=1,b=2". */
static bool list_has_term(const char *list, struct pmucat_span name)
{
	while (*list) {
		if (pmucat_spans_are_equal(pmucat_make_span(list, strcspn(list, " ,=")), name))
			return true;
		list += strcspn(list, " ,");
		list += !!*list;
	}
	return false;
}

static bool is_intel_desc(const struct pmucat_uncore_desc *desc)
{
	return !strncmp(desc->pmu, INTEL_PREFIX, strlen(INTEL_PREFIX));
}

static bool is_known_term(const struct pmucat_uncore *uncore, struct pmucat_span name)
{
	const struct pmucat_uncore_desc *desc = uncore->desc;
	const struct pmucat_uncore_entry *entry;

	if (is_intel_desc(desc) && pmucat_uncore_is_threshold_term(name))
		return pmucat_span_equals(name, pmucat_uncore_get_threshold_term(uncore));
	for (size_t i = 0; i < ARRAY_SIZE(drivers); i++)
		if (!strncmp(desc->pmu, drivers[i].pmu_prefix, strlen(drivers[i].pmu_prefix)) &&
		    list_has_term(drivers[i].terms, name) &&
		    (!drivers[i].models || is_for_intel_model(desc, drivers[i].models)))
			return true;
	/* A table may be for a newer driver than those above. */
	pmucat_for_each_uncore_entry(entry, desc->extension) {
		if (pmucat_uncore_desc_has_entry(desc, entry) && list_has_term(entry->terms, name))
			return true;
		cond_resched();
	}
	return false;
}

int pmucat_uncore_check_known_terms(const struct pmucat_uncore *uncore,
				    const struct pmucat_terms *terms, struct pmucat_error *error)
{
	const struct pmucat_term *term;

	pmucat_for_each_term(term, terms) {
		if (is_known_term(uncore, term->name))
			continue;
		if (is_intel_desc(uncore->desc) && pmucat_uncore_is_threshold_term(term->name))
			return pmucat_fail(error, -EINVAL, "%s has no term '%.*s'; write %s",
					   uncore->desc->pmu, PMUCAT_SPAN_ARGS(term->name),
					   pmucat_uncore_get_threshold_term(uncore));
		return pmucat_fail(error, -EINVAL, "%s has no term '%.*s'", uncore->desc->pmu,
				   PMUCAT_SPAN_ARGS(term->name));
	}
	return 0;
}
