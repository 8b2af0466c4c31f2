/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * libpmucat: CPU performance events by name.
 *
 *	struct perf_event_attr attr = { .size = sizeof(attr) };
 *	struct pmucat *cat = pmucat_open(PMUCAT_LOCAL);
 *	int err = pmucat_encode(cat, "knl::INST_RETIRED.ANY_P:u", &attr, NULL);
 *	pmucat_close(cat);
 *
 * A handle may be shared by threads, and remains usable in a child after fork().
 * Functions that return int fail with a negative errno, and then fill in @error
 * unless it is NULL. Catalogs, events and their strings are owned by the handle
 * and are valid until it is closed. The arguments of a callback are valid only
 * during the call; a later release may append members to such a structure.
 */
#ifndef PMUCAT_H
#define PMUCAT_H

#include <linux/perf_event.h>
#include <stdbool.h>
#include <stddef.h>

#include "pmucat_uapi.h"

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* A buffer size that holds any event string, including added privilege modifiers. */
#define PMUCAT_EVENT_SIZE	(PMUCAT_MAX_STRING + 8)

struct pmucat;
struct pmucat_catalog;
struct pmucat_event;
struct pmucat_field;

/* The catalog sources of a handle. Each catalog is read once, at first use. */
enum pmucat_mode {
	PMUCAT_AUTO,   /* built-in catalogs, then the module's, then the images in PMUCAT_PATH */
	PMUCAT_LOCAL,  /* built-in catalogs, then the images in PMUCAT_PATH */
	PMUCAT_KERNEL, /* built-in catalogs, then the module's; see pmucat_open() */
};

/**
 * pmucat_open() - Create a handle for the host.
 * @mode: the catalog sources
 *
 * With PMUCAT_KERNEL, each call that encodes, decodes or schedules (pmucat_fit()) is an ioctl to
 * the module. Listing, planning and measuring use copies of the module's catalogs, read once.
 *
 * Return: the handle, or NULL with errno set.
 */
struct pmucat *pmucat_open(enum pmucat_mode mode);

/**
 * pmucat_open_cpu() - Create a handle for a machine with another CPU.
 * @mode: the catalog sources
 * @cpu: a CPU id such as "GenuineIntel-6-BA-2", or a catalog's name; NULL for the host
 *
 * Return: the handle, or NULL with errno set: EINVAL if @cpu is malformed.
 */
struct pmucat *pmucat_open_cpu(enum pmucat_mode mode, const char *cpu);

/**
 * pmucat_close() - Free a handle and its catalogs.
 * @cat: the handle, or NULL
 */
void pmucat_close(struct pmucat *cat);

/**
 * pmucat_skip_bad_images() - Skip the images in PMUCAT_PATH that cannot be read.
 * @cat: a handle that is not shared yet
 * @report: called for each such image, possibly more than once; must not use the handle
 * @context: passed to @report
 *
 * By default, an unreadable image fails with -EIO every call whose result it could affect. After
 * this call, only a call that is known to need that image fails.
 */
void pmucat_skip_bad_images(struct pmucat *cat, void (*report)(const char *message, void *context),
			    void *context);

/**
 * pmucat_encode() - Encode an event string into a perf_event_attr.
 * @cat: the handle
 * @event: the event string
 * @attr: receives the type, the config words, exclude_user, exclude_kernel and exclude_hv, the
 *	modifiers in @event, and the size if that is 0. An event of another CPU gets the type
 *	PMUCAT_TYPE_NONE, which perf_event_open() rejects
 * @error: receives the error details; may be NULL
 *
 * Return: 0, or one of these errors, with @attr unchanged.
 *
 * * -ENODEV     - no such catalog, or none for the CPU
 * * -ENOENT     - no such event or umask
 * * -ENOTUNIQ   - the string is ambiguous, or needs several attrs
 * * -ERANGE     - a value is too large for its field
 * * -E2BIG      - the string is longer than PMUCAT_MAX_STRING
 * * -EOPNOTSUPP - the host's driver or the CPU model does not support the event
 * * -EOVERFLOW  - @attr is too small for a config word that the event needs
 * * -EINVAL     - any other error in the string
 */
int pmucat_encode(struct pmucat *cat, const char *event, struct perf_event_attr *attr,
		  struct pmucat_error *error);

/**
 * pmucat_describe() - Encode an event string into an event config and its names.
 * @cat: the handle
 * @event: the event string
 * @config: receives the event config: type, config words and flags
 * @names: receives the catalog's name, the event's name and the string for perf; may be NULL
 * @error: receives the error details; may be NULL
 *
 * Return: as pmucat_encode().
 */
int pmucat_describe(struct pmucat *cat, const char *event, struct pmucat_code *config,
		    struct pmucat_spelling *names, struct pmucat_error *error);

/**
 * pmucat_normalize() - Format an event string in its catalog's canonical form, with all modifiers.
 * @cat: the handle
 * @event: the event string
 * @buffer: receives the equivalent string
 * @size: of @buffer; PMUCAT_EVENT_SIZE is always enough
 * @error: receives the error details; may be NULL
 *
 * Return: as pmucat_encode(), or -ENOSPC if @size is too small.
 */
int pmucat_normalize(struct pmucat *cat, const char *event, char *buffer, size_t size,
		     struct pmucat_error *error);

/**
 * pmucat_expand() - Expand an event string into one string for each core type that counts it.
 * @cat: the handle
 * @event: the event string
 * @callback: called for each string; a nonzero return value stops the iteration
 * @context: passed to @callback
 * @error: receives the error details; may be NULL
 *
 * On a hybrid CPU, a name without a catalog or PMU prefix is an event of each core type, and perf
 * counts them all. Any other string is passed to @callback unchanged.
 *
 * Return: 0, the nonzero return value of @callback, or an errno of pmucat_encode().
 */
int pmucat_expand(struct pmucat *cat, const char *event,
		  int (*callback)(const char *event, void *context), void *context,
		  struct pmucat_error *error);

/**
 * pmucat_encode_batch() - Encode an array of event strings.
 * @cat: the handle
 * @events: the event strings
 * @count: at most PMUCAT_MAX_BATCH
 * @results: receives one result for each string; an invalid string fails only its own result
 *
 * Return: 0 or a negative errno.
 */
int pmucat_encode_batch(struct pmucat *cat, const char *const *events, size_t count,
			struct pmucat_result *results);

/**
 * pmucat_fill_attr() - Copy an event config into a perf_event_attr, as pmucat_encode() does.
 * @config: from a result or a counter assignment (struct pmucat_placement)
 * @attr: receives the type PMUCAT_TYPE_NONE if it is too small for the config words
 */
void pmucat_fill_attr(const struct pmucat_code *config, struct perf_event_attr *attr);

/**
 * pmucat_decode() - Find the event names for a raw config value.
 * @cat: the handle
 * @catalog: the name of the catalog to search, or of an uncore PMU of the host
 * @config: the value of attr.config
 * @config1: the value of attr.config1
 * @matches: receives the names, best match first
 * @capacity: the number of elements in @matches
 * @error: receives the error details; may be NULL
 *
 * Return: the number of matches, or a negative errno: -ENOENT if no event matches.
 */
int pmucat_decode(struct pmucat *cat, const char *catalog, __u64 config, __u64 config1,
		  struct pmucat_match *matches, size_t capacity, struct pmucat_error *error);

/**
 * pmucat_decode_code() - Find the event names for an event config with any config words.
 * @cat: the handle
 * @catalog: the name of the catalog to search, or of an uncore PMU of the host
 * @config: the event config; only its config words are read
 * @matches: receives the names, best match first
 * @capacity: the number of elements in @matches
 * @error: receives the error details; may be NULL
 *
 * Return: as pmucat_decode().
 */
int pmucat_decode_code(struct pmucat *cat, const char *catalog, const struct pmucat_code *config,
		       struct pmucat_match *matches, size_t capacity, struct pmucat_error *error);

/**
 * pmucat_fit() - Schedule a group: assign its events to counters, or explain the conflict.
 * @cat: the handle
 * @events: the event strings
 * @count: 1 to PMUCAT_MAX_GROUP
 * @options: the schedule options, or NULL for the defaults; pmucat_detect() finds the host's
 * @result: receives the schedule result
 * @error: receives the error details; may be NULL
 *
 * If no counter rule applies and the events are the host's, the group is probed with pmucat_try(),
 * unless @options has PMUCAT_FIT_NO_TRIAL.
 *
 * Return: 0 for any schedule result, or a negative errno.
 */
int pmucat_fit(struct pmucat *cat, const char *const *events, size_t count,
	       const struct pmucat_conditions *options, struct pmucat_verdict *result,
	       struct pmucat_error *error);

#include "pmucat_uncore.h"
#include "pmucat_plan.h"
#include "pmucat_metric.h"
#include "pmucat_measurement.h"
#include "pmucat_results.h"
#include "pmucat_catalog.h"
#include "pmucat_host.h"
#include "pmucat_text.h"

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
