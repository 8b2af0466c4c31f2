/* SPDX-License-Identifier: GPL-2.0 */
/* What each core's events count for a pipeline whose slots are divided in known fractions. */
#ifndef TESTS_PIPELINE_MODEL_H
#define TESTS_PIPELINE_MODEL_H

enum pipeline_type {
	PIPELINE_INTEL_CLASSIC,     /* Sandy Bridge to Cascade Lake */
	PIPELINE_INTEL_SUNNY_COVE,  /* PERF_METRICS, which miscounts dropped uops and clears */
	PIPELINE_INTEL_GOLDEN_COVE, /* the same, with only the dropped uops */
	PIPELINE_INTEL_LION_COVE,   /* the same, with neither */
	PIPELINE_INTEL_ATOM,        /* Tremont and later */
	PIPELINE_INTEL_SILVERMONT,  /* counts cycles without allocation */
	PIPELINE_INTEL_GOLDMONT,    /* counts issue slots by the cause of their loss */
	PIPELINE_ZEN,
	PIPELINE_ARM,            /* the architected slot events */
	PIPELINE_ARM_V1,         /* 4 frontend stall cycles for each misprediction */
	PIPELINE_ARM_N2,         /* 1 frontend and 3 backend stall cycles for each */
	PIPELINE_ARM_N2_ERRATUM, /* the same, and one spurious frontend slot in each cycle */
	PIPELINE_ARM_FLUSH,      /* STALL_FRONTEND_FLUSH has the cycles of recovery */
	PIPELINE_KUNPENG,
};

struct pipeline {
	enum pipeline_type type;
	unsigned int width; /* slots in a cycle */
	bool has_smt;
	/* Fractions of the slots, which add up to 1. */
	double frontend_bound, bad_speculation, retiring, backend_bound, smt_contention;
};

/* The count of the event @name, in any case; NAN if the model does not have it. */
double pipeline_get_count(const struct pipeline *pipeline, const char *name);

#endif
