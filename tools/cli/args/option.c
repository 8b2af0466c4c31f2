// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/args/option.h"
#include "cli/util/log.h"

/* The getopt key of a long option is this plus its index. */
constexpr int FIRST_LONG_KEY = 0x100;
constexpr size_t MAX_SEPARATOR_LENGTH = 4;

static int parse_number_option(const struct cli_option *option, const char *value)
{
	char *end, letter[] = { (char)option->letter, '\0' };
	unsigned long number = strtoul(value, &end, strncasecmp(value, "0x", 2) ? 10 : 16);

	if (!isdigit((unsigned char)*value) || *end || !number || number > option->max)
		return cli_report_usage_error("%s%s takes a number from 1 to %u, not '%s'",
					      option->name ? "--" : "-", option->name ?: letter,
					      option->max, value);
	*option->number = number;
	return CLI_OK;
}

/* Handles one result of getopt_long(). @argument is the word that it consumed last. */
static int handle_getopt_result(const struct cli_option *option, int key, const char *argument)
{
	if (key == ':')
		return cli_report_usage_error("%s needs a value", argument);
	if (key == '?' && optopt > 0 && optopt < FIRST_LONG_KEY && strncmp(argument, "--", 2))
		return cli_report_usage_error("unknown option -%c", optopt);
	if (key == '?')
		return cli_report_usage_error("unknown option %s", argument);

	if (key >= FIRST_LONG_KEY)
		option += key - FIRST_LONG_KEY;
	while (key < FIRST_LONG_KEY && option->letter != key)
		option++;
	if (option->callback)
		return option->callback(optarg, option->data);
	if (option->number)
		return parse_number_option(option, optarg);
	if (option->string)
		*option->string = optarg;
	else
		*option->flag = true;
	return CLI_OK;
}

int cli_parse_options(const struct cli_option *options, size_t count, int argc, char **argv,
		      bool stops_at_operand)
{
	struct option long_options[CLI_MAX_OPTIONS + 1] = { }, *next = long_options;
	char short_options[sizeof("+:") + 2 * CLI_MAX_OPTIONS] = "";
	char *end = stpcpy(short_options, stops_at_operand ? "+:" : ":");
	int key, status = CLI_OK;

	for (size_t i = 0; i < count; i++) {
		if (options[i].letter)
			end += sprintf(end, options[i].has_value ? "%c:" : "%c", options[i].letter);
		if (options[i].name)
			*next++ = (struct option){ .name = options[i].name,
						   .has_arg = options[i].has_value,
						   .val = FIRST_LONG_KEY + (int)i };
	}
	optind = 0;
	while (!status &&
	       (key = getopt_long(argc, argv, short_options, long_options, nullptr)) != -1)
		status = handle_getopt_result(options, key, argv[optind - 1]);
	return status;
}

int cli_parse_separator(const char *value, void *data)
{
	const char *separator = strcmp(value, "\\t") ? value : "\t";
	size_t length = strlen(separator);

	while (length && !isalnum((unsigned char)separator[length - 1]))
		length--;
	if (length || !*value || strlen(value) > MAX_SEPARATOR_LENGTH ||
	    strpbrk(value, "\".-+<>\r\n"))
		return cli_report_usage_error("-x takes up to %zu characters that no number has, such as ',', not '%s'",
					      MAX_SEPARATOR_LENGTH, value);
	*(const char **)data = separator;
	return CLI_OK;
}
