/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The types and macros that all files of the command share. */
/* checkpatch: COMPLEX_MACRO: CLI_AUTO_FREE expands to an attribute. */
#ifndef PMUCAT_CLI_H
#define PMUCAT_CLI_H

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "pmucat.h"

#define __printf(string, first)	__attribute__((format(printf, string, first)))
#define ARRAY_SIZE(array)	(sizeof(array) / sizeof(typeof(*(array))))

/* [[CLI_AUTO_FREE]] frees a pointer at the end of its scope. It applies to every declarator. */
#define CLI_AUTO_FREE		gnu::cleanup(cli_free_pointer)

static inline void cli_free_pointer(void *address)
{
	void *pointer;

	memcpy(&pointer, address, sizeof(pointer));
	free(pointer);
}

enum cli_exit_status {
	CLI_OK,
	CLI_NEGATIVE, /* the query's result is "no" */
	CLI_ERROR,    /* a usage or system error */
	CLI_UNKNOWN,
};

static inline int cli_merge_status(int status, int other)
{
	return status > other ? status : other;
}

struct cli {
	struct pmucat *cat;
	enum pmucat_mode mode;
	const char *cpu;
	bool json;
};

struct cli_command {
	const char *name;
	const char *arguments;
	const char *summary;
	const char *description; /* this and @option_help may be nullptr */
	const char *option_help;
	const char *examples;
	const struct cli_option *options; /* these override common options of the same name */
	bool runs_program;                /* option parsing stops at the first operand */
	/* Returns an enum cli_exit_status. @argv holds only the operands. */
	int (*run)(struct cli *cli, int argc, char **argv);
};

#endif
