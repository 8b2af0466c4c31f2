/* SPDX-License-Identifier: GPL-2.0 */
/* Properties that must hold for any input. A violation aborts. */
#ifndef PMUCAT_FUZZ_PROPERTIES_H
#define PMUCAT_FUZZ_PROPERTIES_H

#include "core/event/encode.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const u8 *data, size_t size);

[[noreturn]] __printf(3, 4) void fuzz_abort_on_violation(const char *file, int line,
							 const char *format, ...);

#define require(condition, ...) \
	((condition) ? (void)0 : fuzz_abort_on_violation(__FILE__, __LINE__, __VA_ARGS__))

/* An input that is consumed from its start. Past its end, it reads as zeros. */
struct fuzz_input {
	const u8 *data;
	size_t size;
};

/* Returns a little-endian number of @bytes bytes. */
u64 fuzz_consume_integer(struct fuzz_input *input, size_t bytes);

#define fuzz_pick_element(input, ...) \
	((__VA_ARGS__)[fuzz_consume_integer(input, 1) % ARRAY_SIZE((__VA_ARGS__))])

/* Returns valid options, from the bits of @choice. */
struct pmucat_conditions fuzz_generate_schedule_options(u8 choice);

/* @error explains @err, and points into a string of @length bytes. */
void fuzz_check_error(int err, const struct pmucat_error *error, size_t length);

/* The names of @encoding, and its string for perf, all encode back to it. */
void fuzz_check_round_trips(struct pmucat_set *set, const char *cpu,
			    const struct pmucat_encoding *encoding);

/* The scheduler assigns every event once, or names a subset that cannot be scheduled. */
void fuzz_schedule_and_check_group(const struct pmucat_encoding *events, u32 count, const char *cpu,
				   const struct pmucat_conditions *options);

/* Reads an image and, unless that fails with -errno, uses the catalog. @choice varies how. */
int fuzz_check_image(const void *image, size_t size, u32 choice);

#endif
