/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The tokens of formulas, and the entry point of the parser. */
%option reentrant bison-bridge prefix="pmucat_yy" extra-type="struct pmucat_formula_parser *"
%option noyywrap nounput noinput nodefault never-interactive 8bit warn

%top{
#include <setjmp.h>

#include "metric-grammar.h"

#define YYSTYPE	u16
#define YY_DECL	int pmucat_yylex(u16 *yylval_param, void *yyscanner)
}

%{
/* flex would exit the process on ENOMEM. */
static thread_local jmp_buf no_memory;
#define YY_FATAL_ERROR(message)	((void)yy_fatal_error, longjmp(no_memory, 1))

#define YY_USER_ACTION	yyextra->offset += yyextra->length; yyextra->length = yyleng;
%}

number	([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?
word	([0-9a-zA-Z_.:?]|\\[-,=])+

%%

if			return TOKEN_IF;
else			return TOKEN_ELSE;
min			return TOKEN_MIN;
max			return TOKEN_MAX;
d_ratio			return TOKEN_D_RATIO;
source_count		return TOKEN_SOURCE_COUNT;
aggr_nr			return TOKEN_AGGR_NR;
has_event		return TOKEN_HAS_EVENT;
strcmp_cpuid_str	return TOKEN_IS_CPU;

{number} {
	*yylval = pmucat_formula_add_number(yyextra, pmucat_parse_decimal(yytext, nullptr));
	return TOKEN_NUMBER;
}
#[0-9a-zA-Z_]+ {
	*yylval = pmucat_formula_add_name(yyextra, yytext);
	return TOKEN_CONSTANT;
}
{word}(@({word}|[-,=])*@{word}?)? {
	*yylval = pmucat_formula_add_name(yyextra, yytext);
	return TOKEN_NAME;
}

"<"			return yyextra->is_threshold ? '<' : TOKEN_LOOSE_LESS;
">"			return yyextra->is_threshold ? '>' : TOKEN_LOOSE_GREATER;
[-+*/%&|^(),]		return *yytext;
[ \t\r\n]+		;
.			return TOKEN_PMUCAT_YYUNDEF;
<<EOF>>			{ yyextra->offset += yyextra->length; yyextra->length = 0; return 0; }

%%

/* Returns nonzero on a syntax error or ENOMEM. */
static int run_parser(struct pmucat_formula_parser *parser, char *text, size_t length)
{
	yyscan_t scanner;
	int err;

	if (yylex_init_extra(parser, &scanner))
		return -ENOMEM;
	if (setjmp(no_memory)) {
		err = -ENOMEM;
	} else {
		yy_scan_buffer(text, length + 2, scanner);
		err = pmucat_yyparse(scanner, parser);
	}
	yylex_destroy(scanner);
	return err;
}

static int report_syntax_error(const struct pmucat_formula_parser *parser, const char *text,
			       struct pmucat_error *error)
{
	if (!parser->syntax_error)
		return pmucat_fail(error, -ENOMEM, "out of memory for the formula parser");
	if (!text[parser->offset])
		return pmucat_fail(error, -EINVAL, "unexpected end of the formula");
	return pmucat_fail(error, -EINVAL, "unexpected '%.*s' at column %u",
			   (int)min(parser->length, 40U), text + parser->offset,
			   parser->offset + 1);
}

int pmucat_formula_parse(const char *text, bool is_threshold, struct pmucat_formula **formula,
			 struct pmucat_error *error)
{
	struct pmucat_formula_parser parser = { .is_threshold = is_threshold };
	size_t length = strnlen(text, PMUCAT_MAX_TEXT + 1), capacity = 2 * length + 1;
	char copy[PMUCAT_MAX_TEXT + 2];
	int err = 0;

	if (length > PMUCAT_MAX_TEXT)
		return pmucat_fail(error, -E2BIG, "the formula has more than %u bytes",
				   PMUCAT_MAX_TEXT);
	/* No byte of the text produces more than two operations, or two bytes of names. */
	parser.formula =
		malloc(sizeof(**formula) + capacity * (sizeof(struct pmucat_operation) + 1));
	if (!parser.formula)
		return pmucat_fail(error, -ENOMEM, "out of memory for the parsed formula");
	parser.formula->count = 0;
	parser.names = (char *)(parser.formula->operations + capacity);

	/* flex scans in place, and requires two NULs at the end. */
	memcpy(copy, text, length + 1);
	copy[length + 1] = '\0';
	if (run_parser(&parser, copy, length))
		err = report_syntax_error(&parser, text, error);
	else if (parser.formula->root->depth > PMUCAT_MAX_FORMULA_DEPTH)
		err = pmucat_fail(error, -E2BIG, "the formula is nested more than %u deep",
				  PMUCAT_MAX_FORMULA_DEPTH);
	if (err)
		free(parser.formula);
	else
		*formula = parser.formula;
	return err;
}
