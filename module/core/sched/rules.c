// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/sched/rules.h"

void pmucat_context_init(struct pmucat_pmu_context *context, const struct pmucat_pmu_desc *desc,
			 const char *cpu, const struct pmucat_conditions *options)
{
	const struct pmucat_rules *rules = desc->family->rules;

	*context = (struct pmucat_pmu_context){
		.rules = rules,
		.desc = desc,
		.cpu = cpu,
		.flags = options->flags,
		.absent_fixed = options->absent_fixed,
		.rules_present = options->rules_present,
		.rules_absent = options->rules_absent,
		.nr_general = rules->nr_general ?: options->counters,
		.watchdog_config = rules->watchdog_config,
	};
	if (!context->nr_general && context->flags & PMUCAT_FIT_SMT_OFF)
		context->nr_general = desc->counters_no_smt;
	if (!context->nr_general)
		context->nr_general = desc->counters;
}

void pmucat_context_prepare(struct pmucat_pmu_context *context, bool best_case,
			    const struct pmucat_encoding *events, u32 count)
{
	u32 nr_general = context->nr_general;

	context->best_case = best_case;
	if (!nr_general &&
	    pmucat_context_should_assume_best(context, "the number of counters is not known"))
		nr_general = PMUCAT_MAX_COUNTERS;
	context->general = BIT_ULL(nr_general ?: 1) - 1;
	if (context->rules->prepare)
		context->rules->prepare(context, events, count);
}

static noinline void get_generic_constraint(struct pmucat_pmu_context *context,
					    const struct pmucat_encoding *event,
					    struct pmucat_constraint *constraint)
{
	struct pmucat_encoding mapped = *event;
	int err = context->rules->map_generic(context, event, &mapped.config);

	if (err == -ENOENT)
		constraint->reject_reason = "is a generic event that the driver lacks on this CPU";
	else if (err)
		context->unknown_reason = "the driver's code for a generic event is not known";
	else if (context->rules->get_constraint)
		context->rules->get_constraint(context, &mapped, constraint);
	else
		pmucat_add_alternative(constraint, mapped.config.config, 1);
}

void pmucat_context_get_constraint(struct pmucat_pmu_context *context,
				   const struct pmucat_encoding *event, u32 thread,
				   struct pmucat_constraint *constraint)
{
	memset(constraint, 0, offsetof(struct pmucat_constraint, alternatives));
	constraint->valid_counters = U64_MAX;
	constraint->priority = PMUCAT_PRIORITY_NORMAL;
	constraint->thread = thread;
	constraint->general_limit = PMUCAT_MAX_COUNTERS;
	if (unlikely(event->config.flags & PMUCAT_EXCLUSIVE) &&
	    context->flags & PMUCAT_FIT_WATCHDOG)
		context->unknown_reason =
			"kernels differ in whether an exclusive group runs beside the watchdog";
	if (unlikely(pmucat_is_generic_event(event)))
		get_generic_constraint(context, event, constraint);
	else
		context->rules->get_constraint(context, event, constraint);
}

bool pmucat_map_generic_to_native(const struct pmucat_generic_mapping *table,
				  const struct pmucat_encoding *event, struct pmucat_code *config)
{
	for (; table && table->native; table++) {
		/* The upper half of a generic config may hold the PMU type. */
		if (table->event_type == event->event_type &&
		    table->config == (u32)event->config.config) {
			config->config = table->native;
			return true;
		}
	}
	return false;
}

bool pmucat_find_aux_event(const struct pmucat_encoding *event, const char *cpu,
			   struct pmucat_aux_event *aux)
{
	const struct pmucat_rules *rules = event->desc->family->rules;

	return rules && rules->get_aux_event && !pmucat_is_generic_event(event) &&
	       rules->get_aux_event(event, cpu ?: pmucat_encoding_get_host_cpu(event), aux);
}

struct pmucat_encoding pmucat_encode_aux_event(const struct pmucat_encoding *event,
					       const struct pmucat_aux_event *aux)
{
	u32 inherited = PMUCAT_EXCLUDE_ALL | PMUCAT_ON_HOST | PMUCAT_GUEST | PMUCAT_HOST;

	return (struct pmucat_encoding){
		.desc = pmucat_encoding_get_base_desc(event),
		.config.config = aux->config,
		.config.type = event->config.type,
		.config.flags = (event->config.flags & inherited) | PMUCAT_COMPANION,
		.config.nr_configs = event->config.nr_configs,
		.binding = event->binding,
	};
}
