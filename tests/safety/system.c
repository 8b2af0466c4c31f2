// SPDX-License-Identifier: GPL-2.0
#include <dirent.h>
#include <grp.h>
#include <stdarg.h>
#include <sys/ioctl.h>
#include <time.h>

#include "system.h"

#define USER_ID	1000

static __u64 random_state;

long require_success(long result, const char *what)
{
	if (result >= 0)
		return result;
	check(false, "%s: %s", what, strerror(result == -1 ? errno : -result));
	exit(1);
}

const char *format_string(const char *text, ...)
{
	static char buffers[8][256];
	static unsigned int next;
	char *buffer = buffers[next++ % COUNT(buffers)];
	va_list args;

	va_start(args, text);
	vsnprintf(buffer, sizeof(*buffers), text, args);
	va_end(args);
	return buffer;
}

long result_or_errno(long result)
{
	return result < 0 ? -errno : result;
}

int write_file_bytes(const char *path, const void *bytes, size_t size)
{
	int file = open(path, O_WRONLY);
	long written;

	if (file < 0)
		return -errno;
	written = result_or_errno(write(file, bytes, size));
	close(file);
	return written < 0 ? written : (size_t)written == size ? 0 : -EIO;
}

int write_file_text(const char *path, const char *text)
{
	return write_file_bytes(path, text, strlen(text));
}

int read_file_text(const char *path, char *text, size_t size)
{
	int file = open(path, O_RDONLY);
	long nr_read, length = 0;

	*text = '\0';
	if (file < 0)
		return -errno;
	while ((nr_read = result_or_errno(read(file, text + length, size - 1 - length))) > 0)
		length += nr_read;
	close(file);
	text[length] = '\0';
	return nr_read < 0 ? nr_read : length;
}

int call_ioctl(int device, unsigned int command, void *argument)
{
	return result_or_errno(ioctl(device, command, argument));
}

int encode_event(int device, const char *event, struct pmucat_code *code)
{
	struct pmucat_ioc_encode request = { .event = make_string_arg(event) };
	int err = call_ioctl(device, PMUCAT_IOC_ENCODE, &request);

	*code = request.code;
	return err;
}

int get_catalog_state(int device, const char *catalog, struct pmucat_state *state)
{
	struct pmucat_ioc_catalog request = { };
	int err;

	snprintf(request.state.name, sizeof(request.state.name), "%s", catalog);
	err = call_ioctl(device, PMUCAT_IOC_CATALOG, &request);
	*state = request.state;
	return err;
}

bool path_exists(const char *path)
{
	return !access(path, F_OK);
}

bool file_content_equals(const char *path, const char *expected)
{
	char text[4096];

	return read_file_text(path, text, sizeof(text)) >= 0 && !strcmp(text, expected);
}

int count_files(const char *directory)
{
	DIR *dir = opendir(directory);
	int count = 0;

	if (!dir)
		return -errno;
	while (readdir(dir))
		count++;
	closedir(dir);
	return count - 2;
}

struct pmucat_string make_string_arg(const char *text)
{
	return (struct pmucat_string){ .text = ADDRESS(text), .length = strlen(text) };
}

void *map_shared_memory(size_t size)
{
	void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1,
			    0);

	require_success(memory == MAP_FAILED ? -1 : 0, "mmap");
	return memory;
}

void drop_privileges(void)
{
	require_success(setgroups(0, nullptr), "setgroups");
	require_success(setgid(USER_ID), "setgid");
	require_success(setuid(USER_ID), "setuid");
}

int wait_for_child(pid_t child)
{
	int status;

	require_success(waitpid(child, &status, 0), "waitpid");
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

double get_monotonic_seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec + now.tv_nsec / 1e9;
}

void seed_random(__u64 seed)
{
	random_state = seed;
}

/* SplitMix64, as the sequence must not depend on the C library or the word size. */
__u64 get_random_bits(void)
{
	__u64 bits = random_state += 0x9e3779b97f4a7c15ULL;

	bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ULL;
	bits = (bits ^ bits >> 27) * 0x94d049bb133111ebULL;
	return bits ^ bits >> 31;
}

__u32 get_random_below(__u32 limit)
{
	return get_random_bits() % limit;
}
