// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/event/decode.h"
#include "core/event/format.h"
#include "core/sched/describe.h"
#include "core/sched/group.h"

void pmucat_add_list_separator(struct pmucat_text *text, u32 index, u32 count, const char *last)
{
	if (index)
		pmucat_text_add(text, index + 1 < count ? ", " : last);
}

void pmucat_describe_event(struct pmucat_text *text, const struct pmucat_encoding *event)
{
	pmucat_format_event_name(event, text);
	if (event->config.flags & PMUCAT_EXCLUDE_ALL) {
		pmucat_text_add(text, ":");
		pmucat_text_add(text, pmucat_format_levels(event->config.flags));
	}
}

void pmucat_describe_events(struct pmucat_text *text, const struct pmucat_encoding *events,
			    u64 members)
{
	u32 count = hweight64(members);

	for (u32 i = 0; members; members &= members - 1, i++) {
		if (text->length > PMUCAT_MAX_NAMES_LENGTH) {
			pmucat_text_printf(text, " and %u more", count - i);
			return;
		}
		pmucat_add_list_separator(text, i, count, " and ");
		pmucat_describe_event(text, &events[__ffs64(members)]);
	}
}

void pmucat_describe_aux_event(struct pmucat_text *text, const char *prefix,
			       const struct pmucat_encoding *event, const char *cpu)
{
	struct pmucat_aux_event aux;
	struct pmucat_encoding aux_encoding;

	if (!pmucat_find_aux_event(event, cpu, &aux) || aux.is_self)
		return;
	aux_encoding = pmucat_encode_aux_event(event, &aux);
	pmucat_text_add(text, prefix);
	if (pmucat_values_find_exact(aux_encoding.desc, aux_encoding.config.config, 0))
		pmucat_format_event_name(&aux_encoding, text);
	else
		pmucat_text_printf(text, "r%llx", aux_encoding.config.config);
}

/* pmucat_text_printf() would take longer than the search itself. */
void pmucat_add_small_decimal(struct pmucat_text *text, u32 number)
{
	char digits[] = { '0' + number / 10, '0' + number % 10 };

	if (number < 10)
		pmucat_text_add_bytes(text, digits + 1, 1);
	else
		pmucat_text_add_bytes(text, digits, 2);
}

/* A fast path for every assignment: separate calls keep the string lengths constant. */
static void add_counter_name(struct pmucat_text *text, const struct pmucat_rules *rules,
			     u32 counter, bool is_plural)
{
	if (rules->uses_pmc_names)
		pmucat_text_add(text, "PMC");
	else if (is_plural)
		pmucat_text_add(text, "counters ");
	else
		pmucat_text_add(text, "counter ");
	pmucat_add_small_decimal(text, rules->uses_pmc_names + counter);
}

static void describe_general_counters(struct pmucat_text *text, const struct pmucat_rules *rules,
				      u64 counters)
{
	add_counter_name(text, rules, __ffs64(counters), counters & (counters - 1));
	while (counters) {
		u32 first = __ffs64(counters), length = __ffs64(~(counters >> first));

		if (length > 1) {
			pmucat_text_add(text, "-");
			pmucat_add_small_decimal(text, rules->uses_pmc_names + first + length - 1);
		}
		counters &= U64_MAX << (first + length);
		if (counters) {
			pmucat_text_add(text, ",");
			pmucat_add_small_decimal(text, rules->uses_pmc_names + __ffs64(counters));
		}
	}
}

void pmucat_describe_counters(struct pmucat_text *text, const struct pmucat_rules *rules,
			      u64 counters, const char *last)
{
	u64 dedicated = counters >> PMUCAT_MAX_COUNTERS;
	u32 index = 0;

	if (counters & PMUCAT_GENERAL) {
		describe_general_counters(text, rules, counters & PMUCAT_GENERAL);
		index++;
	}
	if (!dedicated)
		return;
	for (u32 count = index + hweight64(dedicated); dedicated; dedicated &= dedicated - 1) {
		pmucat_add_list_separator(text, index++, count, last);
		pmucat_text_add(text, rules->dedicated_names[__ffs64(dedicated)]);
	}
}

static void add_resource_names(struct pmucat_text *text, const struct pmucat_rules *rules,
			       const struct pmucat_sched_alternative *alt, const char *separator)
{
	for (u32 i = 0; i < alt->nr_uses; i++) {
		if (rules->displayed & BIT_ULL(alt->resources[i])) {
			pmucat_text_add(text, separator);
			pmucat_text_add(text, rules->resources[alt->resources[i]].name);
		}
	}
}

void pmucat_describe_assignment(struct pmucat_text *text, const struct pmucat_solver *solver,
				u32 index)
{
	const struct pmucat_rules *rules = solver->rules;
	u32 counter = solver->counter[index];

	if (counter >= PMUCAT_MAX_COUNTERS)
		pmucat_text_add(text, rules->dedicated_names[counter - PMUCAT_MAX_COUNTERS]);
	else if (solver->constraints[index]->paired)
		describe_general_counters(text, rules, 3ULL << counter);
	else
		add_counter_name(text, rules, counter, false);
	if (rules->displayed)
		add_resource_names(text, rules, pmucat_solver_get_chosen_alt(solver, index), ", ");
}

#ifndef __KERNEL__
static void describe_constraint(struct pmucat_text *text, const struct pmucat_pmu_context *context,
				const struct pmucat_constraint *constraint)
{
	const struct pmucat_sched_alternative *alt, *first = constraint->alternatives;
	const struct pmucat_rules *rules = context->rules;

	if (!constraint->nr_alternatives)
		pmucat_text_printf(text, "none: the event %s", constraint->reject_reason);
	pmucat_for_each_alternative(alt, constraint) {
		u64 counters = alt->counters;

		if (alt != first)
			pmucat_text_add(text, ", or ");
		if (constraint->paired && counters & PMUCAT_GENERAL)
			pmucat_text_add(text, "a pair of ");
		if (!context->nr_general && (counters & PMUCAT_GENERAL) == PMUCAT_GENERAL) {
			counters &= ~PMUCAT_GENERAL;
			pmucat_text_add(text,
					counters ? "general counters or " : "general counters");
		}
		pmucat_describe_counters(text, rules, counters, " or ");
		add_resource_names(text, rules, alt, " with ");
		if (alt->config != first->config && !rules->displayed)
			pmucat_text_printf(text, " as 0x%llx", alt->config);
	}
}

void pmucat_describe_core_constraint(const struct pmucat_encoding *event, struct pmucat_text *text)
{
	static const struct pmucat_conditions default_options;
	const struct pmucat_rules *rules = event->desc->family->rules;
	struct pmucat_pmu_context context;
	struct pmucat_constraint constraint;

	if (!rules) {
		pmucat_text_add(text, event->config.flags & PMUCAT_NO_COUNTER ? "none needed" :
										"not known");
		return;
	}
	if (!rules->get_constraint) {
		pmucat_text_add(text, PMUCAT_OWN_COUNTER_NAME);
		return;
	}
	pmucat_context_init(&context, pmucat_encoding_get_base_desc(event),
			    pmucat_encoding_get_host_cpu(event), &default_options);
	pmucat_context_prepare(&context, !context.nr_general, event, 1);
	/* Assume that the group has any auxiliary event that @event needs. */
	context.aux_present = U32_MAX;
	for (u32 thread = 0; thread <= rules->has_threads; thread++) {
		pmucat_context_get_constraint(&context, event, thread, &constraint);
		if (context.unknown_reason) {
			pmucat_text_printf(text, "not known: %s", context.unknown_reason);
			return;
		}
		if (rules->has_threads)
			pmucat_text_printf(text, "%sthread %u: ", thread ? "; " : "", thread);
		describe_constraint(text, &context, &constraint);
	}
	pmucat_describe_aux_event(text, ", only in a group after an auxiliary event such as ",
				  event, NULL);
}
#endif
