/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The part of <pmucat.h> about uncore PMUs. Include that header, not this one. */
#ifndef PMUCAT_PUBLIC_UNCORE_H
#define PMUCAT_PUBLIC_UNCORE_H

/**
 * struct pmucat_uncore_event - An event of a memory controller, a cache or an interconnect.
 * @catalog: the catalog that has the event
 * @name: the name as the vendor writes it
 * @pmu: perf's name for the PMU, without an instance number, such as "uncore_imc"
 * @terms: such as "event=0x5,umask=0xcf"; only a running driver knows their bits
 * @description: one paragraph
 * @scale: a factor and its unit, such as "64Bytes"; or NULL
 * @is_deprecated: the vendor has deprecated the event
 * @is_experimental: the vendor has not tested the event
 */
struct pmucat_uncore_event {
	const struct pmucat_catalog *catalog;
	const char *name;
	const char *pmu;
	const char *terms;
	const char *description;
	const char *scale;
	bool is_deprecated;
	bool is_experimental;
};

typedef void pmucat_uncore_visit_t(const struct pmucat_uncore_event *event, void *context);

/**
 * pmucat_list_uncore() - Iterate over uncore events, sorted by name.
 * @cat: the handle
 * @catalog: the catalog to list; NULL for the catalogs of the handle's CPU
 * @callback: called for each element
 * @context: passed to @callback
 * @error: receives the error details; may be NULL
 *
 * A built-in catalog has the uncore events of an installed image for its CPU.
 *
 * Return: 0 or a negative errno.
 */
int pmucat_list_uncore(struct pmucat *cat, const struct pmucat_catalog *catalog,
		       pmucat_uncore_visit_t *callback, void *context, struct pmucat_error *error);

/**
 * struct pmucat_instance - An event's encoding for one PMU instance.
 * @name: the instance's directory on the event_source bus; empty for a software event
 * @cpus: the CPUs to open the event on, such as "0,56"; NULL for any CPU
 * @code: the event config, for pmucat_fill_attr()
 */
struct pmucat_instance {
	const char *name;
	const char *cpus;
	struct pmucat_code code;
};

/**
 * pmucat_encode_instances() - Encode an event for each PMU instance of the host that counts it.
 * @cat: the handle
 * @event: the event string
 * @callback: called for each instance; a nonzero return value stops the iteration
 * @context: passed to @callback
 * @error: receives the error details; may be NULL
 *
 * An uncore event's count is the sum over its instances, and over the CPUs of each. Any other
 * event has one instance, and an event of another CPU has none.
 *
 * Return: 0, the nonzero return value of @callback, or an errno of pmucat_encode().
 */
int pmucat_encode_instances(struct pmucat *cat, const char *event,
			    int (*callback)(const struct pmucat_instance *instance, void *context),
			    void *context, struct pmucat_error *error);

/**
 * struct pmucat_host_unit - The status on the host of one kind of uncore PMU.
 * @catalog: the catalog that describes the PMU
 * @pmu: perf's name for the PMU, without an instance number
 * @driver: the kernel module that provides the PMU, or NULL if unknown
 * @events: the number of events that @catalog has for the PMU
 * @instances: the number of instances that the host has
 * @aliases: the number of events that have a perf alias in the instances' directories
 */
struct pmucat_host_unit {
	const struct pmucat_catalog *catalog;
	const char *pmu;
	const char *driver;
	unsigned int events;
	unsigned int instances;
	unsigned int aliases;
};

/**
 * pmucat_host_units() - Iterate over the kinds of uncore PMU that the host has, or should have.
 * @cat: a handle from pmucat_open()
 * @callback: called for each element
 * @context: passed to @callback
 * @error: receives the error details; may be NULL
 *
 * Return: 0 or a negative errno.
 */
int pmucat_host_units(struct pmucat *cat,
		      void (*callback)(const struct pmucat_host_unit *status, void *context),
		      void *context, struct pmucat_error *error);

/**
 * pmucat_attach() - Create perf aliases for uncore events that have none by default. Requires root.
 * @cat: the handle
 * @events: the names; all of them are attached, or none
 * @count: at most PMUCAT_MAX_ATTACHED
 * @error: receives the error details; may be NULL
 *
 * Return: as pmucat_encode(), or -ENODEV if the host lacks a PMU or the module an event.
 */
int pmucat_attach(struct pmucat *cat, const char *const *events, size_t count,
		  struct pmucat_error *error);

/**
 * pmucat_detach() - Remove an alias that pmucat_attach() created. Requires root.
 * @cat: the handle
 * @event: the name
 * @error: receives the error details; may be NULL
 *
 * Return: as pmucat_attach().
 */
int pmucat_detach(struct pmucat *cat, const char *event, struct pmucat_error *error);

#endif
