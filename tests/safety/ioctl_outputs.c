// SPDX-License-Identifier: GPL-2.0
/* Rebuilds the outputs from their defined fields. Any byte that differs is a kernel leak. */
#include <stddef.h>

#include "ioctl.h"

/* checkpatch: MACRO_ARG_REUSE: the argument names a member of two structures. */
/* checkpatch: MACRO_ARG_PRECEDENCE: a member cannot be in parentheses. */
#define COPY(member)		(expected->member = outputs->member)
#define COPY_TEXT(member) \
	check_and_copy_text(expected->member, outputs->member, sizeof(expected->member))

static bool is_valid;

static void check_and_copy_text(char *expected, const char *text, size_t size)
{
	size_t length = strnlen(text, size - 1), i;

	for (i = 0; i < length; i++)
		is_valid &= text[i] >= ' ' && text[i] <= '~';
	memcpy(expected, text, length);
	expected[length] = '\0';
}

static struct pmucat_code check_and_mask_config(struct pmucat_code code)
{
	/* A fuzzed string can end in a valid modifier, such as :D. */
	code.flags &= PMUCAT_EXCLUDE_USER | PMUCAT_EXCLUDE_KERNEL | PMUCAT_EXCLUDE_HV |
		      PMUCAT_ON_HOST | PMUCAT_SETTINGS;
	is_valid &= code.type < 256 || code.type == PMUCAT_TYPE_NONE;
	is_valid &= code.nr_configs == 2 || !code.type;
	is_valid &= !(code.config2 | code.config3 | code.config4);
	is_valid &= !(code.reserved | code.period);
	return code;
}

static void validate_and_copy_error(struct outputs *expected, const struct outputs *outputs,
				    int result)
{
	if (outputs->error.code == expected->error.code)
		return;
	expected->error = (struct pmucat_error){ .code = result,
						 .index = outputs->error.index,
						 .offset = outputs->error.offset,
						 .length = outputs->error.length };
	is_valid &= expected->error.index < PMUCAT_MAX_GROUP && *outputs->error.message &&
		    expected->error.offset <= PMUCAT_MAX_STRING &&
		    expected->error.length <= PMUCAT_MAX_STRING + 1;
	COPY_TEXT(error.message);
}

static void rebuild_expected_names(struct outputs *expected, const struct outputs *outputs)
{
	memset(&expected->spelling, 0, sizeof(expected->spelling));
	COPY_TEXT(spelling.catalog);
	COPY_TEXT(spelling.name);
	COPY_TEXT(spelling.perf);
	COPY_TEXT(spelling.label);
	COPY_TEXT(spelling.pmu);
}

static void rebuild_expected_batch_results(struct outputs *expected, const struct outputs *outputs,
					   __u32 count)
{
	while (count--) {
		const struct pmucat_result *result = &outputs->results[count];

		expected->results[count] = (struct pmucat_result){ .error = result->error };
		is_valid &= result->error <= 0 && result->error > -256;
		if (!result->error)
			expected->results[count].code = check_and_mask_config(result->code);
	}
}

static void rebuild_expected_matches(struct outputs *expected, const struct outputs *outputs,
				     int count)
{
	while (count--) {
		COPY_TEXT(matches[count].name);
		COPY_TEXT(matches[count].event);
	}
}

static void rebuild_expected_schedule_result(struct outputs *expected,
					     const struct outputs *outputs, __u32 nr_requested)
{
	__u32 count = outputs->verdict.answer == PMUCAT_FITS ? nr_requested : 0;

	memset(&expected->verdict, 0, offsetof(struct pmucat_verdict, events[count]));
	expected->verdict.answer = outputs->verdict.answer % (PMUCAT_CANNOT_TELL + 1);
	expected->verdict.count = count;
	expected->verdict.conflict = outputs->verdict.conflict & ~0ULL >> (64 - nr_requested);
	COPY_TEXT(verdict.resource);
	COPY_TEXT(verdict.message);
	while (count--) {
		expected->verdict.events[count].code =
			check_and_mask_config(outputs->verdict.events[count].code);
		expected->verdict.events[count].input = outputs->verdict.events[count].input %
							nr_requested;
		COPY_TEXT(verdict.events[count].counter);
	}
}

static void check_catalog_state_bytes(const struct pmucat_state *outputs)
{
	struct pmucat_state state = { }, *expected = &state;

	COPY_TEXT(name);
	COPY_TEXT(pmu);
	COPY_TEXT(why);
	state.flags = outputs->flags & (2 * PMUCAT_STATE_DISPLACED - 1);
	COPY(rows);
	COPY(image_size);
	memcpy(state.skipped, outputs->skipped, PMUCAT_SKIP_REASONS * sizeof(*state.skipped));
	is_valid &= !memcmp(expected, outputs, sizeof(state));
}

static void rebuild_expected_catalog(struct outputs *expected, const struct outputs *outputs,
				     const struct pmucat_ioc_catalog *request)
{
	__u32 i;

	check_catalog_state_bytes(&request->state);
	for (i = 0; request->skips && i < request->state.rows; i++)
		expected->skips[i] = outputs->skips[i] % PMUCAT_SKIP_REASONS;
	if (request->image)
		memcpy(expected->image, outputs->image, request->state.image_size);
}

bool outputs_are_valid(const struct request *request, const struct outputs *outputs, int result)
{
	static struct outputs expected;

	memset(&expected, UNTOUCHED, sizeof(expected));
	is_valid = true;
	/* One buffer may have been written before the other was found too small. */
	if (result == -ENOSPC)
		memcpy(expected.image, outputs->image, sizeof(expected.image));
	if (result < 0)
		validate_and_copy_error(&expected, outputs, result);
	else if (request->command == PMUCAT_IOC_ENCODE && request->encode.spelling)
		rebuild_expected_names(&expected, outputs);
	else if (request->command == PMUCAT_IOC_BATCH)
		rebuild_expected_batch_results(&expected, outputs, request->batch.count);
	else if (request->command == PMUCAT_IOC_DECODE)
		rebuild_expected_matches(&expected, outputs, result);
	else if (request->command == PMUCAT_IOC_FIT)
		rebuild_expected_schedule_result(&expected, outputs, request->fit.count);
	else if (request->command == PMUCAT_IOC_CATALOG)
		rebuild_expected_catalog(&expected, outputs, &request->catalog);
	if (request->command == PMUCAT_IOC_ENCODE)
		is_valid &= check_and_mask_config(request->encode.code).flags ==
			    request->encode.code.flags;
	return is_valid && !memcmp((void *)&expected, outputs, sizeof(expected));
}
