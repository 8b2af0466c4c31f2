/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The grammar of formulas. The value of every symbol is the index of its operation. */
%define api.pure full
%define api.prefix {pmucat_yy}
%define api.token.prefix {TOKEN_}
%define api.value.type {u16}
%param {void *scanner}
%parse-param {struct pmucat_formula_parser *parser}

%code requires {
#include "lib/formula/formula.h"
}

%code provides {
int pmucat_yylex(u16 *value, void *scanner);
}

%code {
/* A formula is short enough for a stack that never grows. */
#define YYINITDEPTH	(2 * PMUCAT_MAX_TEXT)
#define YYMAXDEPTH	YYINITDEPTH

#define ADD_BINARY(opcode, a, b)	pmucat_formula_add_operation(parser, PMUCAT_OP_##opcode, a, b, 0)
#define SET_OPCODE(opcode_, name)	(parser->formula->operations[name].opcode = PMUCAT_OP_##opcode_, name)

static void pmucat_yyerror(void *scanner, struct pmucat_formula_parser *parser, const char *message)
{
	parser->syntax_error = message;
}
}

%token NUMBER NAME CONSTANT IF ELSE MIN MAX D_RATIO SOURCE_COUNT AGGR_NR HAS_EVENT IS_CPU

/* The lexer chooses which of the two precedence levels a comparison has. */
%left LOOSE_LESS LOOSE_GREATER
%left '|'
%left '^'
%left '&'
%left '<' '>'
%left '+' '-'
%left '*' '/' '%'
%precedence NEGATION

%%

/* Bison counts syntax errors in yynerrs, and never reads the count. */
formula
	: conditional			{ (void)yynerrs; }
	;

conditional
	: value
	| value IF value ELSE conditional	{ $$ = pmucat_formula_add_operation(parser, PMUCAT_OP_IF, $1, $5, $3); }
	;

value
	: NUMBER
	| NAME
	| CONSTANT
	| '(' conditional ')'			{ $$ = $2; }
	| '-' value %prec NEGATION		{ $$ = ADD_BINARY(SUBTRACT, pmucat_formula_add_number(parser, 0), $2); }
	| value '+' value			{ $$ = ADD_BINARY(ADD, $1, $3); }
	| value '-' value			{ $$ = ADD_BINARY(SUBTRACT, $1, $3); }
	| value '*' value			{ $$ = ADD_BINARY(MULTIPLY, $1, $3); }
	| value '/' value			{ $$ = ADD_BINARY(DIVIDE, $1, $3); }
	| value '%' value			{ $$ = ADD_BINARY(MODULO, $1, $3); }
	| value '<' value			{ $$ = ADD_BINARY(LESS, $1, $3); }
	| value '>' value			{ $$ = ADD_BINARY(LESS, $3, $1); }
	| value LOOSE_LESS value		{ $$ = ADD_BINARY(LESS, $1, $3); }
	| value LOOSE_GREATER value		{ $$ = ADD_BINARY(LESS, $3, $1); }
	| value '&' value			{ $$ = ADD_BINARY(AND, $1, $3); }
	| value '|' value			{ $$ = ADD_BINARY(OR, $1, $3); }
	| value '^' value			{ $$ = ADD_BINARY(XOR, $1, $3); }
	| MIN '(' conditional ',' conditional ')'		{ $$ = ADD_BINARY(MIN, $3, $5); }
	| MAX '(' conditional ',' conditional ')'		{ $$ = ADD_BINARY(MAX, $3, $5); }
	| D_RATIO '(' conditional ',' conditional ')'	{ $$ = ADD_BINARY(RATIO, $3, $5); }
	| SOURCE_COUNT '(' NAME ')'		{ $$ = SET_OPCODE(SOURCE_COUNT, $3); }
	| HAS_EVENT '(' NAME ')'		{ $$ = SET_OPCODE(HAS_EVENT, $3); }
	| IS_CPU '(' NAME ')'			{ $$ = SET_OPCODE(IS_CPU, $3); }
	| AGGR_NR '(' NAME ')'			{ $$ = SET_OPCODE(AGGR_NR, $3); }
	;
