// SPDX-License-Identifier: GPL-2.0
/*
 * Event strings and lists of them, against the built-in catalogs and the images in
 * PMUCAT_PATH. An input is a byte for the CPU, a byte for the schedule options, and a list.
 */
#include "core/syntax/list.h"
#include "pmucat.h"
#include "lib/store/handle.h"
#include "properties.h"

/* Suggestions cost a hundred times what the rest does, so not every input asks for a message. */
#define INPUTS_PER_MESSAGE	16

static struct pmucat_set set;

/* clang-format off */
static const char *const cpus[] = {
	nullptr, "GenuineIntel-6-57-1", "GenuineIntel-15-2-1", "GenuineIntel-15-4-1",
	"0x00000000481fd010", "0x003e0301", "GenuineIntel-6-4E-3", "GenuineIntel-6-97-2",
};

/* clang-format on */

/* The set has no loader and no bindings, so that only the input determines a result. */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	static const struct pmucat_catalog *catalogs[PMUCAT_MAX_CATALOGS];
	static struct pmucat_set_entry entries[PMUCAT_MAX_CATALOGS];
	static struct pmucat *cat;
	struct pmucat_error error = { };
	int count, i;

	cat = pmucat_open(PMUCAT_LOCAL);
	require(cat, "pmucat_open: %m");
	count = pmucat_catalogs(cat, catalogs, ARRAY_SIZE(catalogs), &error);
	require(count > 0 && count <= PMUCAT_MAX_CATALOGS, "%d catalogs: %s", count, error.message);
	for (i = 0; i < count; i++) {
		const struct pmucat_set_entry *entry = pmucat_set_find_name(&cat->set,
									    catalogs[i]->name);

		require(!pmucat_set_get_extension(&cat->set, entry, &entries[i].extension, &error),
			"%s", error.message);
		entries[i].catalog = catalogs[i];
		pmucat_set_add(&set, &entries[i]);
	}
	return 0;
}

/* Encodings point into these. */
static char *copies[PMUCAT_MAX_GROUP + 1];
static u32 nr_copies;

/* Encodes an exact-size copy, so that ASan detects a read past the end. */
static bool encode_string_copy(const char *cpu, const char *text, size_t length, bool needs_message,
			       struct pmucat_encoding *encoding)
{
	char *copy = malloc(length);
	struct pmucat_error error;
	int err;

	require(copy, "out of memory for a string of %zu bytes", length);
	copies[nr_copies++] = memcpy(copy, text, length);
	err = pmucat_encode_string(&set, cpu, copy, length, encoding, nullptr);
	if (needs_message) {
		require(pmucat_encode_string(&set, cpu, copy, length, encoding, &error) == err,
			"asking for a message changes the result, %d", err);
		if (err)
			fuzz_check_error(err, &error, length);
	}
	return !err;
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	struct fuzz_input input = { .data = data, .size = size };
	const char *cpu = fuzz_pick_element(&input, cpus);
	struct pmucat_conditions options =
		fuzz_generate_schedule_options(fuzz_consume_integer(&input, 1));
	struct pmucat_list list = { .text = (const char *)input.data, .length = input.size };
	static struct pmucat_encoding events[PMUCAT_MAX_GROUP];
	u32 crc = pmucat_crc32(data, size);
	bool needs_message = crc % INPUTS_PER_MESSAGE == 0;
	struct pmucat_error error;
	struct pmucat_list_item item;
	u32 count = 0;
	int found;

	/* Stop at the first invalid event, as a real caller does. */
	while ((found = pmucat_list_parse_next_item(&list, &item, &error)) > 0 &&
	       count < PMUCAT_MAX_GROUP) {
		require(item.length && item.text >= list.text &&
				item.text + item.length <= list.text + list.offset,
			"list item %u is empty or outside the parsed text", count);
		if (!encode_string_copy(cpu, item.text, item.length, needs_message, &events[count]))
			break;
		count++;
	}
	if (found < 0)
		fuzz_check_error(found, &error, list.length);
	/* A library's caller may pass what the list's parser would have split. */
	if (!count && list.length)
		count = encode_string_copy(cpu, list.text, list.length, needs_message, events);
	if (count) {
		fuzz_check_round_trips(&set, cpu, &events[crc / INPUTS_PER_MESSAGE % count]);
		fuzz_schedule_and_check_group(events, count, cpu, &options);
	}
	while (nr_copies)
		free(copies[--nr_copies]);
	return 0;
}
