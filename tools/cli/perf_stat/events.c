// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <search.h>

#include "cli/perf_stat/events.h"
#include "cli/perf_stat/fields.h"

/* A program's own output may have any number of words that resemble an event. */
constexpr size_t MAX_UNKNOWN_EVENTS = 10000;
constexpr size_t NAME_SIZE = PMUCAT_EVENT_SIZE + PMUCAT_ID_SIZE + 4;

static int compare_events(const void *a, const void *b)
{
	const struct cli_count_event *first = a, *second = b;
	int order = strcmp(first->printed_name, second->printed_name);

	return order ?: strcmp(first->unit, second->unit);
}

static int compare_events_ignoring_case(const void *a, const void *b)
{
	const struct cli_count_event *first = a, *second = b;
	int order = strcasecmp(first->printed_name, second->printed_name);

	if (first->match.event_index != second->match.event_index)
		return first->match.event_index < second->match.event_index ? -1 : 1;
	if (first->is_known != second->is_known)
		return first->is_known - second->is_known;
	return order ?: strcmp(first->unit, second->unit);
}

/* perf may print an event as a formula spells it, with '@' for '/' and with escapes. */
static void remove_formula_syntax(const char *printed, char name[NAME_SIZE])
{
	char *end = name;

	for (; *printed && end < name + PMUCAT_EVENT_SIZE; printed++)
		if (!strchr("\\\"'", *printed))
			*end++ = *printed == '@' ? '/' : *printed;
	*end = '\0';
}

/* Moves PMU out of "NAME [PMU]". A hybrid's type of core becomes part of the name. */
static void extract_pmu_suffix(char name[NAME_SIZE], char pmu[PMUCAT_ID_SIZE])
{
	char *suffix = strstr(name, " ["), unqualified[PMUCAT_EVENT_SIZE + 1];

	if (!suffix || suffix[strlen(suffix) - 1] != ']')
		return;
	snprintf(pmu, PMUCAT_ID_SIZE, "%.*s", (int)strlen(suffix) - 3, suffix + 2);
	*suffix = '\0';
	if (!cli_starts_with(pmu, "cpu_") || strchr(name, '/'))
		return;
	cli_copy_string(unqualified, sizeof(unqualified), name);
	snprintf(name, NAME_SIZE, "%s/%s/", pmu, unqualified);
}

/* perf 6.1 and 6.12 print "cpu_core/cycles:u/" for "cpu_core/cycles/u". */
static void move_modifiers_after_slash(char *name)
{
	char *slash = strchr(name, '/'), *colon = slash ? strrchr(slash, ':') : nullptr;
	size_t length = colon ? strspn(colon + 1, CLI_PERF_MODIFIERS) : 0;

	if (!length || strcmp(colon + 1 + length, "/"))
		return;
	*colon = '/';
	colon[1 + length] = '\0';
}

/* "uncore_imc_*" names the same instances as "uncore_imc". */
static void remove_pmu_wildcard(char *name)
{
	char *slash = strchr(name, '/'), *end;

	if (!slash || slash - name < 2 || slash[-1] != '*')
		return;
	end = slash - 1 - (slash[-2] == '_');
	memmove(end, slash, strlen(slash) + 1);
}

static bool has_user_modifier(const char *name)
{
	const char *end = name + strlen(name);

	return end - name > 2 && end[-1] == 'u' && strchr(":/", end[-2]);
}

static void match_measured_event(struct cli_count_sink *sink, const char *pmu,
				 struct cli_count_event *event)
{
	struct pmucat_event_match *match = &event->match;
	int err = pmucat_measurement_match_event(sink->measurement, event->name, event->unit,
						 match);

	if (err == -ENOMEM)
		cli_exit_out_of_memory();
	event->is_known = !err;
	if (err)
		*match = (struct pmucat_event_match){ .event_index = PMUCAT_NO_EVENT,
						      .sum_index = PMUCAT_NO_EVENT };
	event->is_corrected = sink->has_corrected_name &&
			      sink->has_corrected_name(sink->cat, event->name);
	if (match->event_index == PMUCAT_NO_EVENT && has_user_modifier(event->name))
		sink->has_unused_user_counts = true;
	if (!*pmu || match->source != PMUCAT_SOURCE_UNCORE || *match->instance)
		return;
	event->has_instance_suffix = true;
	cli_copy_string(match->instance, sizeof(match->instance), pmu);
	match->sum_index = match->event_index;
	match->event_index = PMUCAT_NO_EVENT;
}

static struct cli_count_event *create_event(struct cli_count_sink *sink, const char *printed_name,
					    const char *unit)
{
	char name[NAME_SIZE], pmu[PMUCAT_ID_SIZE] = "", *strings;
	struct cli_count_event *event;

	remove_formula_syntax(printed_name, name);
	extract_pmu_suffix(name, pmu);
	move_modifiers_after_slash(name);
	remove_pmu_wildcard(name);
	event = cli_check_alloc(calloc(1, sizeof(*event) + strlen(printed_name) + strlen(unit) +
						  strlen(name) + 3));
	strings = (char *)(event + 1);
	event->printed_name = strings;
	strings = stpcpy(strings, printed_name) + 1;
	event->unit = strings;
	strings = stpcpy(strings, unit) + 1;
	event->name = memcpy(strings, name, strlen(name) + 1);
	event->terms = strchr(event->name, '/') ?: event->name;
	match_measured_event(sink, pmu, event);
	return event;
}

const struct cli_count_event *cli_intern_count_event(struct cli_count_events *events,
						     const char *name, const char *unit)
{
	struct cli_count_event key = { .printed_name = name, .unit = unit }, *event;
	void **node = tfind(&key, &events->tree, compare_events);

	if (node)
		return ((const struct cli_count_event *)*node)->canonical;
	event = create_event(events->sink, name, unit);
	if (!event->is_known && events->unknown_count == MAX_UNKNOWN_EVENTS) {
		free(event);
		return nullptr;
	}
	events->unknown_count += !event->is_known;
	cli_check_alloc(tsearch(event, &events->tree, compare_events));
	node = cli_check_alloc(tsearch(event, &events->canonical_tree,
				       compare_events_ignoring_case));
	event->canonical = *node;
	return event->canonical;
}

bool cli_is_known_event(struct cli_count_events *events, const char *name)
{
	const struct cli_count_event *event = cli_intern_count_event(events, name, "");

	return event && event->is_known;
}

/* The canonical tree does not own its events. */
static void free_nothing(void *event)
{
}

void cli_free_count_events(struct cli_count_events *events)
{
	tdestroy(events->canonical_tree, free_nothing);
	tdestroy(events->tree, free);
}
