// SPDX-License-Identifier: GPL-2.0
/*
 * The importer. An input is a byte for the CPU, a byte for the other options, and
 * one file. With form feeds it is several, which form a tree. All go into the current directory.
 */
#include <sys/stat.h>
#include <unistd.h>

#include "import/import.h"
#include "properties.h"

#define TREE "tree"
#define ESCAPED "\033[m"

/* As Linux's mapfile names a directory and Intel's names files, both can use this one. */
static const char *const tree_files[] = {
	TREE "/mapfile.csv", TREE "/cpu/a_core.json",  TREE "/cpu/a_matrix.json",
	TREE "/common.json", TREE "/cpu/a_matrix.tsv",
};

/* clang-format off */
static const char *const cpus[] = {
	nullptr, "GenuineIntel-6-4E", "GenuineIntel-6-57", "GenuineIntel-6-97", "GenuineIntel-6-2C",
	"GenuineIntel-6-FE", "AuthenticAMD-25-11", "AuthenticAMD-16-2", "0x00000000410fd0c0",
	"0x00000000481fd010", "0x004e1202", "0x003e0301", "0x489-0x8000000000000007-0x1",
	"IBM,3931,*", "GenuineIntel-15-4", "GenuineIntel-6-8F",
};

/* clang-format on */

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	require((!mkdir(TREE, 0777) && !mkdir(TREE "/cpu", 0777)) || errno == EEXIST, TREE ": %m");
	require(!mkdir(ESCAPED, 0777) || errno == EEXIST, "mkdir: %m");
	return 0;
}

static void write_file(const char *path, const void *bytes, size_t size)
{
	FILE *file = fopen(path, "we");

	require(file && fwrite(bytes, 1, size, file) == size && !fclose(file), "%s: %m", path);
}

static void split_input_into_tree_files(const char *text, size_t size)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(tree_files); i++) {
		const char *end = memchr(text, '\f', size);
		size_t length = end ? (size_t)(end - text) : size;

		unlink(tree_files[i]);
		if (length)
			write_file(tree_files[i], text, length);
		text += length + !!end;
		size -= length + !!end;
	}
}

static bool is_printable(const char *text)
{
	return pmucat_text_is_printable(text, INT_MAX);
}

static void check_import_result(const struct import *import, int err, u32 choice)
{
	const struct import_image *image;
	const struct import_note *note;

	require(err == import->err && !err == !*import->message && is_printable(import->message),
		"error %d has the wrong message", err);
	require(err || import->images || import->options.skip_built_in, "success without an image");
	for (note = import->notes; note; note = note->next)
		require(is_printable(note->catalog) && is_printable(note->event) &&
				is_printable(note->file) && is_printable(note->reason) &&
				*note->reason,
			"a note on catalog %s has unprintable text or no reason", note->catalog);
	for (image = import->images; image; image = image->next)
		require(!strpbrk(image->name, "/.") &&
				!fuzz_check_image(image->data, image->size, choice),
			"%s is not valid", image->name);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static const char *const names[] = { "a_core", "a_cove_core.tsv", ESCAPED "/a b.json",
					     ".tsv" };
	static const char *const pmus[] = { nullptr, nullptr, "cpu_core", "cpu_atom" };
	static const char *const sources[] = { TREE, TREE, TREE "/cpu", TREE "/cpu/a_core.json" };
	struct fuzz_input input = { .data = data, .size = size };
	const char *cpu = fuzz_pick_element(&input, cpus);
	u8 choice = fuzz_consume_integer(&input, 1);
	static struct import import;
	int err;

	import.options = (struct import_options){
		.cpus = &cpu,
		.nr_cpus = !!cpu,
		.pmu = pmus[FIELD_GET(GENMASK(3, 2), choice)],
		.name = choice & BIT(6) ? "named" : nullptr,
		.skip_built_in = choice & BIT(7),
	};
	if (memchr(input.data, '\f', input.size)) {
		split_input_into_tree_files((const char *)input.data, input.size);
		err = import_from_path(&import, sources[choice % ARRAY_SIZE(sources)]);
	} else {
		const char *name = names[choice % ARRAY_SIZE(names)];

		unlink(name);
		write_file(name, input.data, input.size);
		err = import_from_path(&import, name);
	}
	check_import_result(&import, err, pmucat_crc32(data, size));
	import_free(&import);
	return 0;
}
