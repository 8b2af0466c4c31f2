/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A PMU family: the rules that its CPUs share. Every operation is optional. */
#ifndef PMUCAT_FAMILY_H
#define PMUCAT_FAMILY_H

#include "core/catalog/catalog.h"

#define PMUCAT_EXCLUDE_ALL (PMUCAT_EXCLUDE_USER | PMUCAT_EXCLUDE_KERNEL | PMUCAT_EXCLUDE_HV)

/* An event while its string is being parsed. */
struct pmucat_resolved_event {
	const struct pmucat_pmu_desc *desc;
	const struct pmucat_event *first_entry; /* the first entry named; NULL for a raw event */
	struct pmucat_code config;
	u64 modifier_bits[2]; /* the bits of config and config1 that modifiers gave */
	u16 flags;            /* of all the entries named */
	u8 offcore;           /* the offcore registers that all of them can use; else U8_MAX */
	u8 nr_entries;        /* how many were named: 0, 1 or 2 for more */
};

/* An event that the kernel's driver has a name for. */
struct pmucat_driver_event {
	const char *name;
	u64 config;
	u64 config1;
	bool needs_file; /* on the host, it counts only if the driver shows it in events/ */
};

typedef bool pmucat_driver_event_callback_t(const struct pmucat_driver_event *event, void *context);

struct pmucat_binding;
struct pmucat_pmu;
struct pmucat_rules;

struct pmucat_family {
	const char *name;        /* stored in images */
	bool has_hypervisor;     /* as a privilege level that can be counted */
	bool has_no_format;      /* its driver has no format/, so perf needs r<hex> */
	bool any_pmu_name;       /* its driver names the PMU after the firmware's tables */
	bool needs_own_driver;   /* under a generic driver the vendor's codes mean other things */
	bool has_intel_suffixes; /* strings may have SUP, USER, c1 and so on */
	bool built_in_only;      /* its rules hold for one table, not for an image's */

	/* Returns the value for @desc->driver. */
	const void *(*find_driver)(const struct pmucat_pmu_desc *desc);
	/* Adds a second or later umask to @parsed. */
	int (*combine_umask)(struct pmucat_resolved_event *parsed, const struct pmucat_event *umask,
			     struct pmucat_error *error);
	/* Sets defaults for what the string does not specify. */
	int (*apply_defaults)(struct pmucat_resolved_event *parsed, struct pmucat_error *error);
	/* Rejects what the kernel would reject or ignore, or what can only count zero. */
	int (*validate_config)(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			       const char *cpu, struct pmucat_error *error);
	/*
	 * Runs before validate_config. If it is set, only its errors make an image invalid. No
	 * check may be added here, as the images that users have stored must continue to load.
	 */
	int (*validate_entry)(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			      const char *cpu, struct pmucat_error *error);
	/* Rejects what the host's driver would reject. */
	int (*validate_for_driver)(const struct pmucat_binding *binding,
				   const struct pmucat_code *config, struct pmucat_error *error);
	/* These two write and read @binding->hidden. */
	void (*find_hidden_events)(const struct pmucat_pmu *pmu, struct pmucat_binding *binding);
	bool (*is_hidden)(const struct pmucat_binding *binding, u64 config);
	/* Calls @callback for each of the driver's events until it returns true; returns that. */
	bool (*for_each_driver_event)(const struct pmucat_pmu_desc *desc, const char *cpu,
				      pmucat_driver_event_callback_t *callback, void *context);
	/* The CPUs of the table in Linux's directory @name, if mapfiles get them wrong. */
	const char *(*get_table_cpus)(const char *name);
	/* Converts the value of a hardware register to a config and exclude flags. */
	void (*convert_register)(struct pmucat_code *config);

	/* "PMU/EVENT" for the family's events that are neither core nor uncore; ends in NULL. */
	const char *const *other_events;
	const struct pmucat_rules *rules; /* for the scheduler; without them it must probe */
};

const struct pmucat_family *pmucat_family_find(const char *name);

/* Whether the CPU, as opposed to the host's driver, can count @config. @cpu may be NULL. */
int pmucat_config_validate(const struct pmucat_pmu_desc *desc, const struct pmucat_code *config,
			   const char *cpu, struct pmucat_error *error);
/* The subset of those checks that each entry of a valid image passes. */
int pmucat_config_validate_entry(const struct pmucat_pmu_desc *desc,
				 const struct pmucat_code *config, struct pmucat_error *error);

#endif
