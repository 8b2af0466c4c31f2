/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A metric's formula or threshold, as a tree. grammar.y and lexer.l have the syntax. */
/* checkpatch: MACRO_ARG_REUSE: an iterator names its cursor more than once. */
#ifndef PMUCAT_LIB_FORMULA_FORMULA_H
#define PMUCAT_LIB_FORMULA_FORMULA_H

#include "core/base/text.h"

#define PMUCAT_MAX_FORMULA_DEPTH	256
#define PMUCAT_MAX_REFERENCE_DEPTH	32

enum pmucat_opcode {
	PMUCAT_OP_NUMBER,
	/* These have a name. */
	PMUCAT_OP_NAME,         /* of an event, in perf's syntax, or of a metric */
	PMUCAT_OP_CONSTANT,     /* without its '#' */
	PMUCAT_OP_SOURCE_COUNT, /* how many instances count the event */
	PMUCAT_OP_AGGR_NR,      /* and how many CPUs those instances are opened on */
	PMUCAT_OP_HAS_EVENT,
	PMUCAT_OP_IS_CPU,
	/* Binding turns those into numbers, or into these. */
	PMUCAT_OP_EVENT,
	PMUCAT_OP_METRIC,
	PMUCAT_OP_ESTIMATE, /* a number that is the vendor's default, and not a measurement */
	PMUCAT_OP_UNKNOWN,  /* a constant that has no value */
	PMUCAT_OP_ERROR,    /* an event or metric that is invalid or absent on this CPU */
	/* These have two operands. */
	PMUCAT_OP_ADD,
	PMUCAT_OP_SUBTRACT,
	PMUCAT_OP_MULTIPLY,
	PMUCAT_OP_DIVIDE,
	PMUCAT_OP_MODULO,
	PMUCAT_OP_RATIO, /* 0 for a zero divisor */
	PMUCAT_OP_MIN,
	PMUCAT_OP_MAX,
	PMUCAT_OP_LESS,
	PMUCAT_OP_AND,
	PMUCAT_OP_OR,
	PMUCAT_OP_XOR,
	/* The first operand if the third is not 0, and else the second. */
	PMUCAT_OP_IF,
};

struct pmucat_operation {
	enum pmucat_opcode opcode;
	u16 depth;
	union {
		struct pmucat_operation *operands[3];
		double number;
		const char *name;
		const char *reason;
		struct pmucat_input_event *event;
		struct pmucat_bound_metric *metric;
	};
};

/* An operation comes after its operands. */
struct pmucat_formula {
	struct pmucat_operation *root; /* the last operation */
	u32 count;
	struct pmucat_operation operations[];
};

#define pmucat_for_each_operation(operation, formula)					\
	for (auto operation = (formula)->operations; operation <= (formula)->root; operation++)

static inline u32 pmucat_get_operand_count(const struct pmucat_operation *operation)
{
	if (operation->opcode < PMUCAT_OP_ADD)
		return 0;
	return operation->opcode == PMUCAT_OP_IF ? 3 : 2;
}

/*
 * Defined in lexer.l. The caller frees *@formula. Linux passes a formula through Python, where '&'
 * and '|' have higher precedence than a comparison. A threshold goes straight to perf, where they
 * have lower precedence.
 */
int pmucat_formula_parse(const char *text, bool is_threshold, struct pmucat_formula **formula,
			 struct pmucat_error *error);

/* Applies a binary operator. The result is not finite on overflow or division by zero. */
double pmucat_apply_operator(enum pmucat_opcode opcode, double a, double b);

/* strtod() with a decimal point, whatever the program's locale. */
double pmucat_parse_decimal(const char *text, const char **end);

/* The rest is for the parser and the lexer. */

struct pmucat_formula_parser {
	struct pmucat_formula *formula;
	char *names; /* where the next name is stored */
	bool is_threshold;
	u32 offset; /* of the last token */
	u32 length;
	const char *syntax_error;
};

/* These return the index of the new operation. */
u16 pmucat_formula_add_operation(struct pmucat_formula_parser *parser, enum pmucat_opcode opcode,
				 u16 first, u16 second, u16 third);
u16 pmucat_formula_add_number(struct pmucat_formula_parser *parser, double number);
u16 pmucat_formula_add_name(struct pmucat_formula_parser *parser, const char *text);

#endif
