// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <math.h>

#include "cli/util/json.h"
#include "cli/util/terminal.h"

const char *const cli_config_names[] = { "config", "config1", "config2", "config3", "config4" };

__u64 cli_get_config_word(const struct pmucat_code *config, unsigned int word)
{
	__u64 words[] = { config->config, config->config1, config->config2, config->config3,
			  config->config4 };

	return words[word];
}

struct json_object *cli_json_add_value(struct json_object *parent, const char *key,
				       struct json_object *value)
{
	if (parent && (key ? json_object_object_add(parent, key, value) :
			     json_object_array_add(parent, value)))
		cli_exit_out_of_memory();
	return value;
}

struct json_object *cli_json_add_object(struct json_object *parent, const char *key)
{
	return cli_json_add_value(parent, key, cli_check_alloc(json_object_new_object()));
}

struct json_object *cli_json_add_array(struct json_object *parent, const char *key)
{
	return cli_json_add_value(parent, key, cli_check_alloc(json_object_new_array()));
}

void cli_json_add_string(struct json_object *parent, const char *key, const char *text)
{
	/* json-c would print invalid UTF-8 unchanged. */
	[[CLI_AUTO_FREE]] char *copy = text ? cli_strdup(text) : nullptr;

	if (copy)
		pmucat_sanitize(copy);
	cli_json_add_value(parent, key,
			   copy ? cli_check_alloc(json_object_new_string(copy)) : nullptr);
}

void cli_json_add_split_string(struct json_object *parent, const char *key, const char *text,
			       const char *delimiters)
{
	struct json_object *array = cli_json_add_array(parent, key);
	[[CLI_AUTO_FREE]] char *copy = cli_strdup(text);

	for (char *rest = copy, *token; (token = strtok_r(rest, delimiters, &rest));)
		cli_json_add_string(array, nullptr, token);
}

void cli_json_add_hex(struct json_object *parent, const char *key, __u64 value)
{
	char hex[CLI_HEX_SIZE];

	cli_json_add_string(parent, key, cli_format_hex(hex, value));
}

void cli_json_add_integer(struct json_object *parent, const char *key, long long value)
{
	cli_json_add_value(parent, key, cli_check_alloc(json_object_new_int64(value)));
}

void cli_json_add_double(struct json_object *parent, const char *key, double value)
{
	cli_json_add_value(parent, key,
			   isfinite(value) ? cli_check_alloc(json_object_new_double(value)) :
					     nullptr);
}

void cli_json_add_bool(struct json_object *parent, const char *key, bool value)
{
	cli_json_add_value(parent, key, cli_check_alloc(json_object_new_boolean(value)));
}

static void add_modifiers(struct json_object *object, const struct pmucat_code *config)
{
	static const struct {
		const char *key;
		unsigned int flag;
	} optional_flags[] = {
		{ .key = "exclude_idle", .flag = PMUCAT_EXCLUDE_IDLE },
		{ .key = "pinned", .flag = PMUCAT_PINNED },
		{ .key = "exclusive", .flag = PMUCAT_EXCLUSIVE },
		{ .key = "sample_read", .flag = PMUCAT_SAMPLE_READ },
		{ .key = "weak", .flag = PMUCAT_WEAK },
		{ .key = "percore", .flag = PMUCAT_PER_CORE },
		{ .key = "system_wide", .flag = PMUCAT_SYSTEM_WIDE },
		{ .key = "new_group", .flag = PMUCAT_NEW_GROUP },
	};

	cli_json_add_integer(object, "precise_ip", PMUCAT_PRECISE_IP(config->flags));
	if (config->flags & PMUCAT_PERIOD)
		cli_json_add_integer(object, "period", (long long)config->period);
	else
		cli_json_add_string(object, "period", nullptr);
	if (config->flags & PMUCAT_FREQUENCY)
		cli_json_add_integer(object, "freq", (long long)config->period);
	if (config->flags & (PMUCAT_GUEST | PMUCAT_HOST)) {
		cli_json_add_bool(object, "exclude_guest", !(config->flags & PMUCAT_GUEST));
		cli_json_add_bool(object, "exclude_host", !(config->flags & PMUCAT_HOST));
	}
	for (size_t i = 0; i < ARRAY_SIZE(optional_flags); i++)
		if (config->flags & optional_flags[i].flag)
			cli_json_add_bool(object, optional_flags[i].key, true);
}

void cli_json_add_event_config(struct json_object *object, const struct pmucat_code *config)
{
	unsigned int word;

	cli_json_add_integer(object, "type", config->type);
	cli_json_add_bool(object, "on_host", config->flags & PMUCAT_ON_HOST);
	for (word = 0; word < config->nr_configs; word++)
		cli_json_add_hex(object, cli_config_names[word], cli_get_config_word(config, word));
	for (; word < 2; word++)
		cli_json_add_string(object, cli_config_names[word], nullptr);
	cli_json_add_bool(object, "exclude_user", config->flags & PMUCAT_EXCLUDE_USER);
	cli_json_add_bool(object, "exclude_kernel", config->flags & PMUCAT_EXCLUDE_KERNEL);
	cli_json_add_bool(object, "exclude_hv", config->flags & PMUCAT_EXCLUDE_HV);
	add_modifiers(object, config);
}

void cli_json_add_terms(struct json_object *object, const char *terms)
{
	struct json_object *values = cli_json_add_object(object, "terms");
	[[CLI_AUTO_FREE]] char *copy = cli_strdup(terms);

	for (char *rest = copy, *value; (value = strtok_r(rest, ",", &rest));) {
		const char *name = strsep(&value, "=");

		cli_json_add_hex(values, name, value ? strtoull(value, nullptr, 0) : 1);
	}
}

void cli_json_add_error(struct json_object *object, const struct pmucat_error *error)
{
	cli_json_add_string(object, "error", error->message);
	cli_json_add_string(object, "errno", strerrorname_np(-error->code));
	cli_json_add_integer(object, "offset", error->offset);
	cli_json_add_integer(object, "length", error->length);
}

void cli_json_print_value(struct json_object *value, int flags, FILE *stream)
{
	flags |= JSON_C_TO_STRING_NOSLASHESCAPE;
	fputs(cli_check_alloc((void *)json_object_to_json_string_ext(value, flags)), stream);
}

void cli_json_print_document(struct json_object *document, FILE *stream)
{
	int pretty = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED;

	cli_json_print_value(document, cli_is_terminal(stream) ? pretty : JSON_C_TO_STRING_PLAIN,
			     stream);
	fputc('\n', stream);
	json_object_put(document);
}
