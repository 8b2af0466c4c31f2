/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Builds and prints the documents of --json. */
#ifndef PMUCAT_CLI_UTIL_JSON_H
#define PMUCAT_CLI_UTIL_JSON_H

#include <json-c/json.h>

#include "cli/cli.h"

extern const char *const cli_config_names[5];
__u64 cli_get_config_word(const struct pmucat_code *config, unsigned int word);

/* These add a value to @parent, if not nullptr: under @key, or to an array if @key is nullptr. */
struct json_object *cli_json_add_value(struct json_object *parent, const char *key,
				       struct json_object *value);
struct json_object *cli_json_add_object(struct json_object *parent, const char *key);
struct json_object *cli_json_add_array(struct json_object *parent, const char *key);
/* Adds null if @text is nullptr. */
void cli_json_add_string(struct json_object *parent, const char *key, const char *text);
void cli_json_add_split_string(struct json_object *parent, const char *key, const char *text,
			       const char *delimiters);
void cli_json_add_hex(struct json_object *parent, const char *key, __u64 value);
void cli_json_add_integer(struct json_object *parent, const char *key, long long value);
/* Adds null if @value is not finite. */
void cli_json_add_double(struct json_object *parent, const char *key, double value);
void cli_json_add_bool(struct json_object *parent, const char *key, bool value);
void cli_json_add_event_config(struct json_object *object, const struct pmucat_code *config);
/* Adds @terms, such as "event=0x5,umask=0xcf", as the object "terms". */
void cli_json_add_terms(struct json_object *object, const char *terms);
void cli_json_add_error(struct json_object *object, const struct pmucat_error *error);

/* Prints @value with json-c's @flags, and does not free it. */
void cli_json_print_value(struct json_object *value, int flags, FILE *stream);
/* Prints and frees @document. */
void cli_json_print_document(struct json_object *document, FILE *stream);

#endif
