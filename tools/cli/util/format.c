// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/util/format.h"

void cli_exit_out_of_memory(void)
{
	fputs("pmucat: out of memory\n", stderr);
	exit(CLI_ERROR);
}

void *cli_check_alloc(void *pointer)
{
	if (!pointer)
		cli_exit_out_of_memory();
	return pointer;
}

char *cli_asprintf(const char *format, ...)
{
	va_list args;
	char *text;

	va_start(args, format);
	if (vasprintf(&text, format, args) < 0)
		cli_exit_out_of_memory();
	va_end(args);
	return text;
}

char *cli_strdup(const char *text)
{
	return cli_check_alloc(strdup(text));
}

void cli_close_memstream(FILE *stream)
{
	if (fclose(stream))
		cli_exit_out_of_memory();
}

const char *cli_format_hex(char buffer[CLI_HEX_SIZE], __u64 value)
{
	snprintf(buffer, CLI_HEX_SIZE, "0x%llx", value);
	return buffer;
}

void cli_print_shell_escaped(const char *text, FILE *stream)
{
	for (; *text; text++) {
		if (*text == '\'')
			fputs("'\\''", stream);
		else
			fputc(*text, stream);
	}
}

bool cli_contains_name(const char *const *names, size_t count, const char *name)
{
	while (count--)
		if (!strcasecmp(names[count], name))
			return true;
	return false;
}
