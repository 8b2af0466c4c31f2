// SPDX-License-Identifier: GPL-2.0
/*
 * Formulas. An input is a byte of settings, a formula, a newline and counts.
 * The formula is bound for a Knights Landing, sometimes planned, and computed from the counts.
 */
#include <math.h>

#include "lib/metric/bind.h"
#include "lib/metric/core_types.h"
#include "lib/metric/counts.h"
#include "properties.h"

#define INPUTS_PER_PLAN	8

static struct pmucat *cat;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	cat = pmucat_open_cpu(PMUCAT_LOCAL, "knl");
	require(cat, "pmucat_open: %m");
	return 0;
}

/* Every three bytes are one count: its event, its run and group, and its value. */
static void add_counts_from_input(struct pmucat_measurement *m, const u8 *data, size_t size)
{
	for (size_t i = 0; i + 3 <= size && m->event_count; i += 3) {
		struct pmucat_count count = {
			.value = data[i + 2] >> 1,
			.share = data[i + 2] % 2 ? 1 : 0.5,
			.run = data[i + 1] % 4,
			.group = data[i + 1] / 4 % 4,
			.why = data[i + 1] >= 240 ? "not counted" : nullptr,
		};

		pmucat_add_count(m, m->events[data[i] % m->event_count], &count, nullptr);
	}
}

static void plan_and_check_metric_groups(struct pmucat_measurement *m)
{
	const struct pmucat_figure *value;
	const struct pmucat_plan *plan;
	struct pmucat_error error;

	require(!pmucat_measurement_plan(m, nullptr, &plan, &error), "%s", error.message);
	value = pmucat_measurement_figure(m, 0);
	require(!value->is_pending || value->nr_groups, "the planned metric %s is in no group",
		value->metric->name);
	require(!value->nr_groups || value->groups[value->nr_groups - 1] < pmucat_plan_groups(plan),
		"metric %s is in a group beyond the plan's %zu", value->metric->name,
		pmucat_plan_groups(plan));
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct pmucat_bound_metric metric = { .public = { .name = "fuzzed", .factor = 100 } };
	struct pmucat_selected_metric selected = { .metric = &metric };
	struct fuzz_input input = { .data = data, .size = size };
	bool is_threshold = fuzz_consume_integer(&input, 1) & 1;
	char *text = calloc(1, input.size + 2), *counts;
	const struct pmucat_figure *value;
	struct pmucat_measurement *m;

	require(text && !pmucat_measurement_create(cat, true, &m, nullptr),
		"out of memory for the formula or the measurement");
	memcpy(text, input.data, input.size);
	counts = strchrnul(text, '\n');
	*counts++ = '\0';
	metric.core = m->cores;
	metric.formula = pmucat_bind_formula(m, &metric, text, is_threshold);
	pmucat_append(m, m->selected, m->selected_count, &selected);
	pmucat_resolve_selected_metrics(m);
	require(!m->error.code, "%s", m->error.message);
	if (pmucat_crc32(data, size) % INPUTS_PER_PLAN == 0)
		plan_and_check_metric_groups(m);
	add_counts_from_input(m, (const u8 *)counts, max(text + input.size - counts, 0L));
	value = pmucat_measurement_figure(m, 0);
	require(value->why ? *value->why : isfinite(value->value),
		"the formula '%s' has no value and no reason", text);
	pmucat_measurement_free(m);
	free(text);
	return 0;
}
