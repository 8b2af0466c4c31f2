// SPDX-License-Identifier: GPL-2.0
/* Seeded properties of formulas. */
/* checkpatch: SPACING: an array literal is indexed. */
#include <math.h>

#include "../common/checks.h"
#include "lib/metric/bind.h"
#include "lib/metric/core_types.h"

#define ROUNDS		20000
#define NR_EVENTS	3

static unsigned short seed[3] = { 1, 2, 3 };
static const char *const events[NR_EVENTS] = { "cycles", "branch\\-misses", "cpu@event\\=0x3@" };
static const char *const recorded_names[NR_EVENTS] = { "cpu-cycles", "branch-misses", "r3" };
static double counts[NR_EVENTS];

static unsigned int get_random_below(unsigned int limit)
{
	return (nrand48(seed) >> 4) % limit;
}

/* Writes a random formula of at least the precedence @rank, and returns its value or NAN. */
static double generate_formula_and_value(FILE *text, int rank, int depth)
{
	static const char symbols[] = "?<+-*/";
	static const int ranks[] = { 0, 1, 2, 2, 3, 3 };
	unsigned int choice = get_random_below(depth ? 10 : 2), event = get_random_below(NR_EVENTS);
	double a, b, condition;

	if (choice == 0) {
		a = get_random_below(8) / 2.0;
		fprintf(text, get_random_below(2) ? "%g" : "%.2e", a);
		return a;
	}
	if (choice == 1) {
		fputs(events[event], text);
		return counts[event];
	}
	if (choice < 4) {
		fputs(choice == 2 ? "max(" : "d_ratio(", text);
		a = generate_formula_and_value(text, 0, depth - 1);
		fputs(", ", text);
		b = generate_formula_and_value(text, 0, depth - 1);
		fputc(')', text);
		if (isnan(a) || isnan(b))
			return NAN;
		return choice == 2 ? max(a, b) : b ? a / b : 0;
	}
	choice -= 4;
	fputs(ranks[choice] < rank ? "(" : "", text);
	a = generate_formula_and_value(text, ranks[choice] + (choice < 2), depth - 1);
	if (choice) {
		fprintf(text, " %c ", symbols[choice]);
		condition = 0;
	} else {
		fputs(" if ", text);
		condition = generate_formula_and_value(text, 1, depth - 1);
		fputs(" else ", text);
	}
	b = generate_formula_and_value(text, ranks[choice] + !!choice, depth - 1);
	fputs(ranks[choice] < rank ? ")" : "", text);
	if (!choice)
		return isnan(condition) ? NAN : condition ? a : b;
	if (isnan(a) || isnan(b) || (symbols[choice] == '/' && !b))
		return NAN;
	return (double[]){ 0, a < b, a + b, a - b, a * b, b ? a / b : 0 }[choice];
}

static bool test_random_formula(struct pmucat *cat)
{
	struct pmucat_bound_metric metric = { .public = { .name = "random", .factor = 1 } };
	struct pmucat_selected_metric selected = { .metric = &metric };
	const struct pmucat_figure *result;
	struct pmucat_measurement *m;
	double expected;
	size_t size, i;
	FILE *stream;
	char *text;
	bool passed;

	for (i = 0; i < NR_EVENTS; i++)
		counts[i] = get_random_below(4) ? get_random_below(1000) : 0;
	stream = open_memstream(&text, &size);
	expected = generate_formula_and_value(stream, 0, 4);
	if (fclose(stream) || pmucat_measurement_create(cat, true, &m, nullptr))
		abort();
	metric.core = m->cores;
	metric.formula = pmucat_bind_formula(m, &metric, text, false);
	pmucat_append(m, m->selected, m->selected_count, &selected);
	pmucat_resolve_selected_metrics(m);
	for (i = 0; i < NR_EVENTS; i++)
		pmucat_measurement_record(m, recorded_names[i],
					  &(struct pmucat_count){ .value = counts[i], .share = 1 },
					  "", nullptr);
	result = pmucat_measurement_figure(m, 0);
	passed = isnan(expected) ? !!result->why : !result->why && result->value == expected;
	if (!passed)
		diag("%s: got %g, expected %g", text, result->value, expected);
	pmucat_measurement_free(m);
	free(text);
	return passed;
}

static void check_constant_folding_error(struct pmucat *cat, const char *text, const char *expected)
{
	struct pmucat_bound_metric metric = { };
	const struct pmucat_operation *root;
	struct pmucat_measurement *m;

	if (!cat || pmucat_measurement_create(cat, true, &m, nullptr))
		abort();
	metric.core = m->cores;
	root = pmucat_bind_formula(m, &metric, text, false)->root;
	check(root->opcode == PMUCAT_OP_ERROR && !strcmp(root->reason, expected),
	      "folding %s reports that %s", text, expected);
	pmucat_measurement_free(m);
}

int main(void)
{
	struct pmucat *cat = pmucat_open_cpu(PMUCAT_LOCAL, "knl");
	int round;

	begin_checks();
	for (round = 0; cat && round < ROUNDS && test_random_formula(cat);)
		round++;
	check_eq(ROUNDS, round,
		 "random formulas, folded and computed, match a reference evaluation");
	check_constant_folding_error(cat, "1e200 * 1e200",
				     "a constant in the formula is too large");
	check_constant_folding_error(cat, "1e200 / 1e-200",
				     "a constant in the formula is too large");
	check_constant_folding_error(cat, "1 / (2 - 2)", "the formula divides by zero");
	pmucat_close(cat);
	return end_checks();
}
