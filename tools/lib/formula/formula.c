// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Builds the tree of a formula for the parser, and defines its operators. */
#include <locale.h>
#include <math.h>

#include "lib/formula/formula.h"

/* The operands of PMUCAT_OP_MODULO must convert to long long. */
constexpr double MAX_INTEGER = 9e18;

double pmucat_apply_operator(enum pmucat_opcode opcode, double a, double b)
{
	switch (opcode) {
	case PMUCAT_OP_ADD:
		return a + b;
	case PMUCAT_OP_SUBTRACT:
		return a - b;
	case PMUCAT_OP_MULTIPLY:
		return a * b;
	case PMUCAT_OP_DIVIDE:
		return b ? a / b : NAN;
	case PMUCAT_OP_RATIO:
		return b ? a / b : 0;
	case PMUCAT_OP_MODULO:
		if (fabs(a) < MAX_INTEGER && fabs(b) < MAX_INTEGER && fabs(b) >= 1)
			return (double)((long long)a % (long long)b);
		return NAN;
	case PMUCAT_OP_MIN:
		return min(a, b);
	case PMUCAT_OP_MAX:
		return max(a, b);
	case PMUCAT_OP_LESS:
		return a < b;
	case PMUCAT_OP_AND:
		return a && b;
	case PMUCAT_OP_OR:
		return a || b;
	default:
		return !a != !b;
	}
}

double pmucat_parse_decimal(const char *text, const char **end)
{
	/* The C library returns one static object for this locale, so this cannot fail. */
	locale_t c_locale = newlocale(LC_ALL_MASK, "C", nullptr);
	double number = strtod_l(text, (char **)end, c_locale);

	freelocale(c_locale);
	return number;
}

u16 pmucat_formula_add_operation(struct pmucat_formula_parser *parser, enum pmucat_opcode opcode,
				 u16 first, u16 second, u16 third)
{
	struct pmucat_formula *formula = parser->formula;
	struct pmucat_operation *operation = &formula->operations[formula->count];
	const u16 indexes[] = { first, second, third };

	*operation = (struct pmucat_operation){ .opcode = opcode };
	for (u32 i = 0; i < pmucat_get_operand_count(operation); i++) {
		operation->operands[i] = &formula->operations[indexes[i]];
		operation->depth = max_t(u16, operation->depth, operation->operands[i]->depth + 1);
	}
	formula->root = operation;
	return formula->count++;
}

u16 pmucat_formula_add_number(struct pmucat_formula_parser *parser, double number)
{
	u16 index = pmucat_formula_add_operation(parser, PMUCAT_OP_NUMBER, 0, 0, 0);

	parser->formula->operations[index].number = number;
	return index;
}

/* '@' stands for '/', and a backslash escapes a character that would be an operator. */
u16 pmucat_formula_add_name(struct pmucat_formula_parser *parser, const char *text)
{
	enum pmucat_opcode opcode = *text == '#' ? PMUCAT_OP_CONSTANT : PMUCAT_OP_NAME;
	u16 index = pmucat_formula_add_operation(parser, opcode, 0, 0, 0);

	parser->formula->operations[index].name = parser->names;
	for (text += *text == '#'; *text; text++)
		if (*text != '\\')
			*parser->names++ = (char)(*text == '@' ? '/' : *text);
	*parser->names++ = '\0';
	return index;
}
