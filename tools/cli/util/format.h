/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Checked allocation and string helpers. The caller frees each allocated string. */
#ifndef PMUCAT_CLI_UTIL_FORMAT_H
#define PMUCAT_CLI_UTIL_FORMAT_H

#include "cli/cli.h"
#include "lib/util/array.h"

#define CLI_HEX_SIZE	sizeof("0xffffffffffffffff")

/* Ensures capacity for @extra more elements in *@array, or exits. */
#define cli_grow_array(array, count, extra) \
	(pmucat_array_grow(array, count, extra) ? (void)0 : cli_exit_out_of_memory())

[[noreturn]] void cli_exit_out_of_memory(void);
void *cli_check_alloc(void *pointer);
__printf(1, 2) char *cli_asprintf(const char *format, ...);
char *cli_strdup(const char *text);
/* Closes a stream from open_memstream(), or exits if a write ran out of memory. */
void cli_close_memstream(FILE *stream);
const char *cli_format_hex(char buffer[CLI_HEX_SIZE], __u64 value);
/* Ignores case. */
bool cli_contains_name(const char *const *names, size_t count, const char *name);
/* Escapes @text for use between the single quotes of a shell command. */
void cli_print_shell_escaped(const char *text, FILE *stream);

#endif
