/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The part of <pmucat.h> that browses catalogs. Include that header, not this one. */
#ifndef PMUCAT_PUBLIC_CATALOG_H
#define PMUCAT_PUBLIC_CATALOG_H

/**
 * pmucat_catalogs() - List all catalogs, sorted by name.
 * @cat: the handle
 * @catalogs: receives the first @capacity catalogs
 * @capacity: the number of elements in @catalogs
 * @error: receives the error details; may be NULL
 *
 * Return: the number of catalogs, which may exceed @capacity, or a negative errno.
 */
int pmucat_catalogs(struct pmucat *cat, const struct pmucat_catalog **catalogs, size_t capacity,
		    struct pmucat_error *error);

/**
 * pmucat_catalog() - Find a catalog.
 * @cat: the handle
 * @name: the catalog's name or alias, case-insensitive
 * @catalog: receives the catalog
 * @error: receives the error details; may be NULL
 *
 * Return: 0 or a negative errno: -ENODEV if there is no such catalog.
 */
int pmucat_catalog(struct pmucat *cat, const char *name, const struct pmucat_catalog **catalog,
		   struct pmucat_error *error);

/**
 * pmucat_catalog_name() - Get a catalog's name.
 * @catalog: the catalog
 *
 * Return: the name, which is the prefix before "::" in an event string.
 */
const char *pmucat_catalog_name(const struct pmucat_catalog *catalog);

/**
 * pmucat_catalog_title() - Get the name of a catalog's CPU.
 * @catalog: the catalog
 *
 * Return: the CPU's name, or the catalog's name if its source has none.
 */
const char *pmucat_catalog_title(const struct pmucat_catalog *catalog);

/**
 * pmucat_catalog_source() - Get the origin of a catalog's events.
 * @catalog: the catalog
 *
 * Return: one human-readable line.
 */
const char *pmucat_catalog_source(const struct pmucat_catalog *catalog);

/**
 * pmucat_catalog_version() - Get the version of a catalog's source.
 * @catalog: the catalog
 *
 * Return: one line, such as "6.12.122".
 */
const char *pmucat_catalog_version(const struct pmucat_catalog *catalog);

/**
 * pmucat_catalog_cpus() - Get the CPU ids that a catalog applies to.
 * @catalog: the catalog
 *
 * Return: space-separated patterns, with the wildcards '?' and '*'.
 */
const char *pmucat_catalog_cpus(const struct pmucat_catalog *catalog);

/**
 * pmucat_catalog_family() - Get the PMU family whose encoding and counter rules a catalog uses.
 * @catalog: the catalog
 *
 * Return: a name such as "x86".
 */
const char *pmucat_catalog_family(const struct pmucat_catalog *catalog);

/**
 * pmucat_catalog_pmu() - Get the name of the PMU that counts a catalog's events.
 * @cat: the handle
 * @catalog: the catalog
 *
 * Return: the name of the host's PMU if there is one, or else the default name.
 */
const char *pmucat_catalog_pmu(struct pmucat *cat, const struct pmucat_catalog *catalog);

#define PMUCAT_CATALOG_BUILT_IN		(1U << 0)
#define PMUCAT_CATALOG_ADDITION		(1U << 1)	/* an overlay on a base catalog */
#define PMUCAT_CATALOG_FOR_HOST		(1U << 2)	/* matches a CPU of the host */
#define PMUCAT_CATALOG_FOR_CPU		(1U << 3)	/* matches the handle's CPU */
/* What pmucat_fit() depends on. Without counter rules, only a probe gives a result. */
#define PMUCAT_CATALOG_HAS_RULES	(1U << 4)
#define PMUCAT_CATALOG_COUNTERS_VARY	(1U << 5)	/* the counter count varies */
#define PMUCAT_CATALOG_SMT_MATTERS	(1U << 6)
#define PMUCAT_CATALOG_THREAD_MATTERS	(1U << 7)

/**
 * pmucat_catalog_flags() - Get a catalog's flags.
 * @cat: the handle
 * @catalog: the catalog
 *
 * Return: PMUCAT_CATALOG_* bits.
 */
unsigned int pmucat_catalog_flags(struct pmucat *cat, const struct pmucat_catalog *catalog);

/**
 * pmucat_catalog_counters() - Count the general-purpose counters of a catalog's CPU.
 * @catalog: the catalog
 * @options: as for pmucat_fit(); may be NULL
 *
 * Return: the number of general-purpose counters, or 0 if it is unknown.
 */
unsigned int pmucat_catalog_counters(const struct pmucat_catalog *catalog,
				     const struct pmucat_conditions *options);

/**
 * pmucat_catalog_fixed_counters() - Get the x86 fixed counters of a catalog's CPU.
 * @catalog: the catalog
 *
 * Return: a bitmask with bit n set for fixed counter n.
 */
unsigned int pmucat_catalog_fixed_counters(const struct pmucat_catalog *catalog);

/**
 * pmucat_catalog_base() - Find the catalog whose counter rules a catalog follows.
 * @cat: the handle
 * @catalog: the catalog
 * @base: receives the base catalog of an overlay, or else @catalog itself
 * @error: receives the error details; may be NULL
 *
 * Return: 0 or a negative errno.
 */
int pmucat_catalog_base(struct pmucat *cat, const struct pmucat_catalog *catalog,
			const struct pmucat_catalog **base, struct pmucat_error *error);

/**
 * pmucat_main_catalog() - Find the active base catalog for the handle's CPU.
 * @cat: the handle
 *
 * Return: the catalog, which on a hybrid CPU is that of the big cores; or NULL if there is none.
 */
const struct pmucat_catalog *pmucat_main_catalog(struct pmucat *cat);

/**
 * pmucat_catalog_events() - Count the events that pmucat_catalog_next() returns.
 * @catalog: the catalog
 *
 * Return: the number of events.
 */
size_t pmucat_catalog_events(const struct pmucat_catalog *catalog);

/**
 * pmucat_catalog_next() - Iterate over the events that need no further umask.
 * @catalog: the catalog
 * @previous: NULL for the first
 *
 * Return: the next event, or NULL after the last.
 */
const struct pmucat_event *pmucat_catalog_next(const struct pmucat_catalog *catalog,
					       const struct pmucat_event *previous);

/**
 * pmucat_catalog_event() - Find an event or a umask by its name in the catalog.
 * @catalog: the catalog
 * @name: such as "UOPS_RETIRED.ALL", case-insensitive
 *
 * Return: the event, or NULL.
 */
const struct pmucat_event *pmucat_catalog_event(const struct pmucat_catalog *catalog,
						const char *name);

/**
 * pmucat_catalog_next_mask() - Iterate over the umasks of an event.
 * @catalog: the catalog
 * @base_event: the event's name without umasks
 * @previous: NULL for the first
 *
 * Return: the next umask, which is named EVENT.UMASK, or NULL after the last.
 */
const struct pmucat_event *pmucat_catalog_next_mask(const struct pmucat_catalog *catalog,
						    const char *base_event,
						    const struct pmucat_event *previous);

/**
 * pmucat_event_name() - Get an event's name.
 * @event: the event
 *
 * Return: the name as the vendor writes it.
 */
const char *pmucat_event_name(const struct pmucat_event *event);

/**
 * pmucat_event_topic() - Get an event's topic.
 * @event: the event
 *
 * Return: a word or two, such as "cache".
 */
const char *pmucat_event_topic(const struct pmucat_event *event);

/**
 * pmucat_event_description() - Get an event's description.
 * @event: the event
 *
 * Return: one paragraph.
 */
const char *pmucat_event_description(const struct pmucat_event *event);

/**
 * pmucat_event_errata() - Get an event's errata.
 * @event: the event
 *
 * Return: the text, or NULL if no erratum is known.
 */
const char *pmucat_event_errata(const struct pmucat_event *event);

/**
 * pmucat_event_is_deprecated() - Test whether the vendor has deprecated an event.
 * @event: the event
 *
 * Return: true if the event is deprecated.
 */
bool pmucat_event_is_deprecated(const struct pmucat_event *event);

/**
 * pmucat_event_needs_companion() - Test whether an event needs an auxiliary event.
 * @catalog: the catalog
 * @event: an event of @catalog
 *
 * Return: true if @event opens only after an auxiliary event in its group. pmucat_plan() adds the
 * auxiliary event, and pmucat_fit() names it.
 */
bool pmucat_event_needs_companion(const struct pmucat_catalog *catalog,
				  const struct pmucat_event *event);

#define PMUCAT_SAMPLING_PRECISE		(1U << 0)	/* supports precise sampling */
#define PMUCAT_SAMPLING_ONLY_PRECISE	(1U << 1)	/* meant only for precise sampling */
#define PMUCAT_SAMPLING_ADDRESS		(1U << 2)	/* a sample can have the data address */
#define PMUCAT_SAMPLING_TAKEN_ALONE	(1U << 3)	/* should be counted alone */

/**
 * pmucat_event_sampling() - Get the vendor's recommendations for sampling an event.
 * @event: the event
 * @period: receives the recommended sample period, or 0 if there is none
 *
 * Return: PMUCAT_SAMPLING_* bits.
 */
unsigned int pmucat_event_sampling(const struct pmucat_event *event, unsigned int *period);

/**
 * pmucat_event_config() - Get one of an event's config words.
 * @event: the event
 * @word: 0 for config, and n for configN
 *
 * Return: the value of the config word.
 */
__u64 pmucat_event_config(const struct pmucat_event *event, unsigned int word);

/**
 * pmucat_catalog_next_field() - Iterate over the bit fields of a catalog's config words.
 * @catalog: the catalog
 * @config: skip the register fields that this event config does not use; may be NULL
 * @previous: NULL for the first
 *
 * Return: the next field, or NULL after the last.
 */
const struct pmucat_field *pmucat_catalog_next_field(const struct pmucat_catalog *catalog,
						     const struct pmucat_code *config,
						     const struct pmucat_field *previous);

/**
 * pmucat_field_name() - Get a field's name.
 * @field: the field
 *
 * Return: the name that event strings and perf's terms use.
 */
const char *pmucat_field_name(const struct pmucat_field *field);

/**
 * pmucat_field_is_modifier() - Test whether a field may be set on any event.
 * @field: the field
 *
 * Return: true for a modifier, such as "cmask".
 */
bool pmucat_field_is_modifier(const struct pmucat_field *field);

/**
 * pmucat_field_bits() - Format a field's bit ranges.
 * @field: the field
 * @text: receives the ranges in sysfs format: "config:0-7,32-35"
 * @size: of @text; PMUCAT_NAME_SIZE is always enough
 */
void pmucat_field_bits(const struct pmucat_field *field, char *text, size_t size);

/**
 * pmucat_field_value() - Extract a field from an event config.
 * @field: the field
 * @config: the config of an event of the field's catalog
 *
 * Return: the field's value in @config.
 */
__u64 pmucat_field_value(const struct pmucat_field *field, const struct pmucat_code *config);

/**
 * pmucat_search() - Find the core events that contain all of the given words.
 * @cat: the handle
 * @words: the words
 * @count: the number of words
 * @callback: called for each event; may read the event, and the name and title of its catalog
 * @context: passed to @callback
 * @error: receives the error details; may be NULL
 *
 * Names, topics and descriptions are searched, ignoring case, in all catalogs or in those of the
 * CPU given to pmucat_open_cpu(). A word that is a catalog's name selects that catalog.
 *
 * Return: 0 or a negative errno: -ENODEV if the CPU of pmucat_open_cpu() has no catalog.
 */
int pmucat_search(struct pmucat *cat, const char *const *words, size_t count,
		  void (*callback)(const struct pmucat_catalog *catalog,
				   const struct pmucat_event *event, void *context),
		  void *context, struct pmucat_error *error);

/**
 * struct pmucat_finder - Search callbacks. Any of them may be NULL.
 * @event: called for each core event
 * @uncore: called for each uncore event
 * @metric: called for each metric
 * @context: passed to each callback
 */
struct pmucat_finder {
	void (*event)(const struct pmucat_catalog *catalog, const struct pmucat_event *event,
		      void *context);
	pmucat_uncore_visit_t *uncore;
	pmucat_metric_visit_t *metric;
	void *context;
};

/**
 * pmucat_search_all() - Search as pmucat_search() does, including uncore events and metrics.
 * @cat: the handle
 * @words: the words
 * @count: the number of words
 * @callbacks: called for each match
 * @error: receives the error details; may be NULL
 *
 * Return: as pmucat_search().
 */
int pmucat_search_all(struct pmucat *cat, const char *const *words, size_t count,
		      const struct pmucat_finder *callbacks, struct pmucat_error *error);

/**
 * struct pmucat_explanation - The meaning of an event string in one catalog.
 * @catalog: the catalog
 * @event: the closest event of @catalog, or NULL
 * @name: the catalog's name for the event, without modifiers
 * @stem: the base event, which is @name without umasks, for pmucat_catalog_next_mask()
 * @is_stem: the string has no umask and no modifier
 * @code: the event config. If the event needs a umask, this and the following members are NULL
 * @terms: "event=0xc0,cmask=0x2"
 * @counters: the counters that can count the event, as text
 * @perf: a string for perf -e that needs no alias
 * @named: the event that has exactly @name, or NULL
 * @record: the perf record options that sample the event as its vendor recommends, quoted for a
 *	shell; or NULL
 * @pmu: perf's name for the event's PMU
 * @is_uncore: @pmu is an uncore PMU, so the fields of @catalog do not apply
 * @uncore: the uncore event that the string names, ignoring modifiers; or NULL
 */
struct pmucat_explanation {
	const struct pmucat_catalog *catalog;
	const struct pmucat_event *event;
	const char *name;
	const char *stem;
	bool is_stem;
	const struct pmucat_code *code;
	const char *terms;
	const char *counters;
	const char *perf;
	const struct pmucat_event *named;
	const char *record;
	const char *pmu;
	bool is_uncore;
	const struct pmucat_uncore_event *uncore;
};

typedef void pmucat_explanation_visit_t(const struct pmucat_explanation *explanation,
					void *context);

/**
 * pmucat_explain() - Get all the information about an event string.
 * @cat: the handle
 * @event: the event string
 * @callback: called for each catalog that has the event
 * @context: passed to @callback
 * @error: receives the error details; may be NULL
 *
 * Unlike pmucat_encode(), this accepts an event that still needs a umask, and a name that several
 * catalogs have, as on a hybrid CPU.
 *
 * Return: as pmucat_encode().
 */
int pmucat_explain(struct pmucat *cat, const char *event, pmucat_explanation_visit_t *callback,
		   void *context, struct pmucat_error *error);

#endif
