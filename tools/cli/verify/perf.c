// SPDX-License-Identifier: GPL-2.0 OR MIT
/* perf -vv prints each attr but not the event's name, so a numbered dummy event precedes each. */
#include "cli/process/spawn.h"
#include "cli/verify/check.h"

/* Keeps perf's file descriptors well below the usual RLIMIT_NOFILE. */
#define MAX_BATCH_SIZE	200
#define DELIMITERS	"\n /"

struct attr {
	unsigned long long type, config, config1;
};

/* Returns the number after @label in the text @attr, or 0: perf omits members that are 0. */
static unsigned long long parse_attr_member(const char *attr, const char *label)
{
	const char *found = strstr(attr, label);

	return found ? strtoull(found + strlen(label), nullptr, 0) : 0;
}

static bool parse_next_attr(char **rest, struct attr *attr)
{
	char *start = strstr(*rest, "perf_event_attr:"),
	     *end = start ? strstr(start, "\n--") : nullptr;

	if (!end)
		return false;
	*end = '\0';
	*rest = end + 1;
	attr->type = parse_attr_member(start, "\n  type ");
	attr->config = parse_attr_member(start, "\n  config ");
	attr->config1 = parse_attr_member(start, "config1 } ");
	return true;
}

struct query {
	struct verify_check *check;
	const char *pmu; /* qualifies the names as PMU/NAME/; or nullptr */
	const struct verify_event **events;
};

static void compare_attr(struct verify_check *check, const struct verify_event *event,
			 const struct attr *attr)
{
	const struct pmucat_code *config = &event->config;

	verify_increment_tested(check);
	if (attr->config == config->config && attr->config1 == config->config1)
		return;
	verify_add_mismatch(check, "%s is 0x%llx 0x%llx to perf, and 0x%llx 0x%llx to pmucat",
			    event->string, attr->config, attr->config1, config->config,
			    config->config1);
	verify_set_reason(check,
			  "perf prefers its own table. Give it the strings of 'pmucat encode', or set PERF_CPUID=0 while the module is loaded");
}

static char *format_event_list(const struct query *query, size_t first, size_t count)
{
	size_t length;
	char *list;
	FILE *stream = cli_check_alloc(open_memstream(&list, &length));

	for (size_t i = first; i < first + count; i++) {
		fprintf(stream, "%ssoftware/config=%d,config1=%zu/,", i > first ? "," : "",
			PERF_COUNT_SW_DUMMY, i + 1);
		if (query->pmu)
			fprintf(stream, "%s/%s/", query->pmu, query->events[i]->name);
		else
			fputs(query->events[i]->name, stream);
	}
	cli_close_memstream(stream);
	return list;
}

/* Returns the number of events that perf processed: it stops at some that fail to open. */
static size_t compare_perf_batch(const struct query *query, size_t first, size_t count)
{
	[[CLI_AUTO_FREE]] char *list = format_event_list(query, first, count);
	const char *const command[] = { "perf", "stat", "-vv", "-e", list, "true", nullptr };
	[[CLI_AUTO_FREE]] char *output = cli_capture_output(command);
	char *rest = output;
	size_t number = 0, last = first;
	struct attr attr;

	while (rest && parse_next_attr(&rest, &attr)) {
		if (attr.type == PERF_TYPE_SOFTWARE && attr.config == PERF_COUNT_SW_DUMMY) {
			if (attr.config1 > last && attr.config1 <= first + count)
				number = attr.config1;
		} else if (number && attr.type == query->events[number - 1]->config.type) {
			compare_attr(query->check, query->events[number - 1], &attr);
			last = number;
			number = 0;
		}
	}
	return last - first;
}

/* One name that perf cannot parse fails its batch, so halve the batch to isolate and skip it. */
static void compare_all_with_perf(const struct query *query, size_t count)
{
	size_t first = 0, batch_size = MAX_BATCH_SIZE;

	while (first < count) {
		size_t done_count = compare_perf_batch(query, first,
						       MIN(batch_size, count - first));

		first += done_count ?: batch_size == 1;
		batch_size = done_count || batch_size == 1 ? MAX_BATCH_SIZE : batch_size / 2;
	}
}

/* perf lists an alias as "NAME" or "PMU/NAME/". */
static bool is_in_perf_list(const char *list, const char *name)
{
	for (const char *found = list; (found = strcasestr(found, name)); found++)
		if ((found == list || strchr(DELIMITERS, found[-1])) &&
		    strchr(DELIMITERS, found[strlen(name)]))
			return true;
	return false;
}

void verify_check_perf(const struct verify *verify, const struct verify_core *core,
		       struct verify_check *check)
{
	const char *const command[] = { "perf", "list", "--raw-dump", "pmu", nullptr };
	[[CLI_AUTO_FREE]] char *list = cli_capture_output(command);
	struct query query = { .check = check };
	struct pmucat_trial probe = { .flags = PMUCAT_TRY_OPEN_ONLY };
	size_t count = 0;

	if (!list) {
		verify_set_reason(check, "perf is not installed");
		return;
	}
	query.events = cli_check_alloc(calloc(core->event_count, sizeof(void *)));
	if (verify->nr_cores > 1)
		query.pmu = pmucat_catalog_pmu(verify->cli->cat, core->catalog);
	/* Skip the top-down events, which perf reorders away from their dummy events. */
	for (size_t i = 0; i < core->event_count; i++)
		if (is_in_perf_list(list, core->events[i].name) &&
		    !strcasestr(core->events[i].name, "slots") &&
		    !strcasestr(core->events[i].name, "topdown"))
			query.events[count++] = &core->events[i];

	if (pmucat_try(&core->events->config, 1, &probe) == PMUCAT_FORBIDDEN)
		verify_skip_if_inconclusive(check, PMUCAT_FORBIDDEN, &probe);
	else if (!count)
		verify_set_reason(check,
				  "perf knows none of the catalogs' event names; 'pmucat status' gives the reason");
	else
		compare_all_with_perf(&query, count);
	free(query.events);
}
