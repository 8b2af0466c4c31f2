// SPDX-License-Identifier: GPL-2.0
/*
 * A per-package metric has no value if the CPU list excludes a domain of any of its events. A host
 * may have no uncore PMU, so the linker replaces pmucat_counters_start() with a mock.
 */
#include "../common/checks.h"
#include "lib/counting/counters.h"
#include "lib/metric/bind.h"
#include "lib/metric/core_types.h"

constexpr int EVENT_COUNT = PMUCAT_MAX_GROUP + 2;
constexpr int FIRST_CONFIG = 0x100;

static int excluding_index; /* of the event that lacks a domain; or -1 */

typeof(pmucat_counters_start) __wrap_pmucat_counters_start;

int __wrap_pmucat_counters_start(const struct pmucat_counting_options *options,
				 const struct pmucat_target *target,
				 struct pmucat_counters **result, struct pmucat_error *error)
{
	for (auto event = options->events; event < options->events + options->event_count; event++)
		event->excludes_domains = (int)event->config.config ==
					  FIRST_CONFIG + excluding_index;
	return 0;
}

static bool run_and_detect_invalidated_metric(struct pmucat *cat, int event_index)
{
	struct pmucat_bound_metric metric = { .public = { .name = "mean", .factor = 1 } };
	struct pmucat_selected_metric selected = { .metric = &metric };
	struct pmucat_target target = { .cpus = "0" };
	char formula[PMUCAT_MAX_TEXT];
	struct pmucat_text text = pmucat_text_init(formula, sizeof(formula));
	const struct pmucat_plan *plan;
	struct pmucat_measurement *m;
	bool is_invalidated;

	for (int i = 0; i < EVENT_COUNT; i++)
		pmucat_text_printf(&text, "%s software@config\\=%#x@", i ? " +" : "(",
				   FIRST_CONFIG + i);
	pmucat_text_add(&text, ") / #num_packages");
	if (pmucat_measurement_create(cat, true, &m, nullptr))
		abort();
	metric.core = m->cores;
	metric.public.formula = formula;
	metric.formula = pmucat_bind_formula(m, &metric, formula, false);
	pmucat_append(m, m->selected, m->selected_count, &selected);
	pmucat_resolve_selected_metrics(m);
	excluding_index = event_index;
	if (m->event_count != EVENT_COUNT || pmucat_measurement_plan(m, nullptr, &plan, nullptr) ||
	    pmucat_measurement_start(m, &target, PMUCAT_ALL_GROUPS, nullptr))
		abort();
	is_invalidated = selected.skip_reason && strstr(selected.skip_reason, "needs all packages");
	pmucat_measurement_free(m);
	return is_invalidated;
}

int main(void)
{
	struct pmucat *cat = pmucat_open(PMUCAT_LOCAL);

	if (!cat)
		abort();
	begin_checks();
	check(!run_and_detect_invalidated_metric(cat, -1),
	      "a per-package metric is valid with all domains");
	check(run_and_detect_invalidated_metric(cat, 0),
	      "and invalid if its first event lacks a domain");
	check(run_and_detect_invalidated_metric(cat, EVENT_COUNT - 1),
	      "and if an event after the first PMUCAT_MAX_GROUP does");
	pmucat_close(cat);
	return end_checks();
}
