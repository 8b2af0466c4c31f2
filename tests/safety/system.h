/* SPDX-License-Identifier: GPL-2.0 */
/* Files, ioctls and processes. Needs only the C library, so that it builds for 32 bits too. */
#ifndef SAFETY_SYSTEM_H
#define SAFETY_SYSTEM_H

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../common/checks.h"
#include "pmucat_uapi.h"

#define DEVICE		"/dev/pmucat"
#define TREE		"/sys/kernel/pmucat/"
#define CATALOGS	"/sys/kernel/config/pmucat/catalogs/"
#define GROUPS		"/sys/kernel/config/pmucat/groups/"
#define PMUS		"/sys/bus/event_source/devices/"

#define COUNT(array)	(sizeof(array) / sizeof(*(array)))
#define ADDRESS(p)	((__u64)(uintptr_t)(p))

/* For steps that are not under test. Ends the program if @result is negative. */
long require_success(long result, const char *what);

/* Valid until the eighth call after it. */
PRINTF(1) const char *format_string(const char *text, ...);

/* These return -errno on failure. A file is written with one write(), and read to its end. */
long result_or_errno(long result);
int write_file_bytes(const char *path, const void *bytes, size_t size);
int write_file_text(const char *path, const char *text);
int read_file_text(const char *path, char *text, size_t size);
int call_ioctl(int device, unsigned int command, void *argument);
int encode_event(int device, const char *event, struct pmucat_code *code);
int get_catalog_state(int device, const char *catalog, struct pmucat_state *state);

bool path_exists(const char *path);
bool file_content_equals(const char *path, const char *expected);
int count_files(const char *directory);

struct pmucat_string make_string_arg(const char *text);
void *map_shared_memory(size_t size);
void drop_privileges(void);
/* The exit status, or 128 plus the signal. */
int wait_for_child(pid_t child);
double get_monotonic_seconds(void);

void seed_random(__u64 seed);
__u64 get_random_bits(void);
__u32 get_random_below(__u32 limit);

#endif
