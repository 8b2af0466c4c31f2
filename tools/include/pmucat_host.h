/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The part of <pmucat.h> that describes the host. Include that header, not this one. */
#ifndef PMUCAT_PUBLIC_HOST_H
#define PMUCAT_PUBLIC_HOST_H

/**
 * pmucat_host_cpu() - Get one of the host's distinct CPU ids.
 * @cat: the handle
 * @index: from 0
 *
 * Return: an id, or NULL past the last.
 */
const char *pmucat_host_cpu(struct pmucat *cat, size_t index);

/**
 * struct pmucat_core_pmu - A core PMU of the host.
 * @name: the PMU's directory on the event_source bus
 * @driver: the name of its driver, or NULL if the driver exports none
 * @type: for perf_event_attr
 */
struct pmucat_core_pmu {
	const char *name;
	const char *driver;
	__u32 type;
};

/**
 * pmucat_host_pmus() - Iterate over the host's core PMUs.
 * @cat: the handle
 * @callback: called for each element
 * @context: passed to @callback
 */
void pmucat_host_pmus(struct pmucat *cat,
		      void (*callback)(const struct pmucat_core_pmu *pmu, void *context),
		      void *context);

/**
 * pmucat_has_module() - Test whether a handle can query the module.
 * @cat: the handle
 *
 * Return: true if the handle has the module's device open.
 */
bool pmucat_has_module(const struct pmucat *cat);

/**
 * struct pmucat_standing - The status of a catalog on the host.
 * @catalog: the catalog
 * @state: the module's status for the catalog, or NULL if the module has not loaded it
 * @serves: the catalog is active: the handle resolves unqualified names in it
 * @displaced_by: the base catalog that overrides this one, or NULL
 * @why_displaced: that catalog and the reason, as a clause; or NULL
 * @differs_from: the image of this name in PMUCAT_PATH, if it differs from the module's; or NULL
 */
struct pmucat_standing {
	const struct pmucat_catalog *catalog;
	const struct pmucat_state *state;
	bool serves;
	const struct pmucat_catalog *displaced_by;
	const char *why_displaced;
	const char *differs_from;
};

/**
 * pmucat_host_catalogs() - Iterate over the host's catalogs, and any others in the module.
 * @cat: a handle from pmucat_open()
 * @callback: called for each element
 * @context: passed to @callback
 * @error: receives the error details; may be NULL
 *
 * Return: 0 or a negative errno. If an image cannot be read, the other catalogs are still reported.
 */
int pmucat_host_catalogs(struct pmucat *cat,
			 void (*callback)(const struct pmucat_standing *status, void *context),
			 void *context, struct pmucat_error *error);

/**
 * pmucat_event_skip() - Get the reason that the module created no perf alias for an event.
 * @cat: the handle
 * @catalog: the catalog
 * @event: an event of @catalog
 *
 * Return: an enum pmucat_skip, which is 0 if the alias exists; or a negative errno: -ENODEV if the
 * catalog is not attached, and -ESTALE if the module now has another version of it.
 */
int pmucat_event_skip(struct pmucat *cat, const struct pmucat_catalog *catalog,
		      const struct pmucat_event *event);

/**
 * pmucat_skip_reason() - Get the text for a result of pmucat_event_skip().
 * @skip: the skip reason
 *
 * Return: a clause.
 */
const char *pmucat_skip_reason(enum pmucat_skip skip);

/**
 * pmucat_hidden_event() - Test whether the host's driver hides an event that would read 0.
 * @cat: the handle
 * @event: a raw event string; the name of a hidden event does not encode
 *
 * Return: the catalog's event with that config if the driver hides it, or else NULL.
 */
const struct pmucat_event *pmucat_hidden_event(struct pmucat *cat, const char *event);

typedef void pmucat_state_visit_t(const struct pmucat_state *status, void *context);

/**
 * pmucat_load() - Load images into the module: all of them, or none. Requires root.
 * @cat: the handle
 * @files: the paths of the images
 * @count: at most PMUCAT_MAX_CATALOGS
 * @callback: called afterwards with the module's status for each catalog; may be NULL
 * @context: passed to @callback
 * @error: receives the error details; may be NULL
 *
 * NAME.pmucat is loaded as NAME, and any other file under the name stored in the image. An image
 * replaces a loaded catalog of that name. @cat keeps the catalogs that it has already read.
 *
 * Return: 0 or a negative errno: -EEXIST if a built-in catalog has the name.
 */
int pmucat_load(struct pmucat *cat, const char *const *files, size_t count,
		pmucat_state_visit_t *callback, void *context, struct pmucat_error *error);

/**
 * pmucat_load_host() - Load the host's images from PMUCAT_PATH, as pmucat_load() does.
 * @cat: the handle
 * @callback: called afterwards with the module's status for each catalog; may be NULL
 * @context: passed to @callback
 * @error: receives the error details; may be NULL
 *
 * Return: 0 or a negative errno: -ENODEV if no catalog matches the host's CPU.
 */
int pmucat_load_host(struct pmucat *cat, pmucat_state_visit_t *callback, void *context,
		     struct pmucat_error *error);

/**
 * pmucat_unload() - Unload catalogs from the module. Requires root.
 * @cat: the handle
 * @name: a catalog's name; NULL removes every catalog, group and alias request in configfs
 * @callback: called with the name of each unloaded catalog; may be NULL
 * @context: passed to @callback
 * @error: receives the error details; may be NULL
 *
 * Return: 0 or a negative errno: -ENODEV if the catalog is not loaded, and -EBUSY if it is built
 * in or was loaded from the firmware directory.
 */
int pmucat_unload(struct pmucat *cat, const char *name,
		  void (*callback)(const char *name, void *context), void *context,
		  struct pmucat_error *error);

#endif
