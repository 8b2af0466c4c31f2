// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Users also copy images by hand, so the index holds only for files that have not changed since
 * it was written. Overwriting a file does not change its directory, so that takes a stat() each.
 * A complete index is trusted without one for the installation's images of other CPUs.
 */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/image/image.h"
#include "core/image/lookup.h"
#include "lib/store/index.h"

#define MAX_INDEX_SIZE	(1 << 20)

struct pmucat_index_slot {
	const char *name;
	const char *matching_cpus; /* or nullptr */
	bool is_users;
};

static bool is_time_before(const struct timespec *a, const struct timespec *b)
{
	return a->tv_sec != b->tv_sec ? a->tv_sec < b->tv_sec : a->tv_nsec < b->tv_nsec;
}

/* Returns the text, for free(); or nullptr if there is none, or the directory changed after it. */
static char *read_index_if_fresh(struct pmucat_index *index)
{
	int fd = openat(index->directory_fd, PMUCAT_INDEX, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	struct stat status, directory_status;
	char *text = nullptr;

	if (fd < 0)
		return nullptr;
	if (!fstat(fd, &status) && !fstat(index->directory_fd, &directory_status) &&
	    status.st_size <= MAX_INDEX_SIZE &&
	    !is_time_before(&status.st_ctim, &directory_status.st_mtim))
		text = malloc(status.st_size + 1);
	if (text && read(fd, text, status.st_size) == status.st_size) {
		text[status.st_size] = '\0';
		index->change_time = status.st_ctim;
		/* The writer's stamp, which no later change or copy can produce. */
		index->is_complete = status.st_ctim.tv_nsec &&
				     directory_status.st_mtim.tv_nsec == status.st_ctim.tv_nsec &&
				     directory_status.st_mtim.tv_sec == status.st_ctim.tv_sec - 1;
	} else {
		free(text);
		text = nullptr;
	}
	close(fd);
	return text;
}

static char *terminate_at_delimiter(char *text, char delimiter)
{
	char *end = strchrnul(text, delimiter);

	if (*end)
		*end++ = '\0';
	return end;
}

/* The slot that has @name, or else the empty one where it belongs. */
static struct pmucat_index_slot *find_slot(const struct pmucat_index *index, const char *name)
{
	u32 slot = pmucat_lookup_hash_name(name) & index->last_slot;

	while (index->slots[slot].name && strcmp(index->slots[slot].name, name))
		slot = (slot + 1) & index->last_slot;
	return &index->slots[slot];
}

void pmucat_index_open(struct pmucat_index *index, int directory_fd,
		       bool (*matches_cpus)(const char *cpus, void *context), void *context)
{
	u32 line_count = 1;
	char *users = nullptr, *line, *next;

	index->directory_fd = directory_fd;
	index->text = read_index_if_fresh(index);
	if (!index->text)
		return;
	for (line = index->text; (line = strchr(line, '\n')); line++)
		line_count++;
	index->last_slot = BIT(fls64(line_count + line_count / 4)) - 1;
	index->slots = calloc(index->last_slot + 1, sizeof(*index->slots));

	line = index->text;
	if (!strncmp(line, PMUCAT_INDEX_USERS, strlen(PMUCAT_INDEX_USERS))) {
		line = terminate_at_delimiter(line, '\n');
		users = terminate_at_delimiter(index->text, ',');
	}
	index->is_complete &= users && index->slots;

	/* A name has a second line while it is being replaced, or if it hides a shipped image. */
	for (; index->slots && *line; line = next) {
		const char *name = line, *cpus;
		struct pmucat_index_slot *slot;

		next = terminate_at_delimiter(line, '\n');
		cpus = terminate_at_delimiter(line, ' ');
		if (!strncmp(name, PMUCAT_SHIPPED, strlen(PMUCAT_SHIPPED)))
			name += strlen(PMUCAT_SHIPPED);
		slot = find_slot(index, name);
		slot->name = name;
		if (matches_cpus(cpus, context))
			slot->matching_cpus = cpus;
	}
	for (; index->is_complete && *users; users = next) {
		next = terminate_at_delimiter(users, ',');
		find_slot(index, users)->is_users = true;
	}
}

const char *pmucat_index_next_name(const struct pmucat_index *index, u32 *slot)
{
	while (*slot <= index->last_slot)
		if (index->slots[(*slot)++].name)
			return index->slots[*slot - 1].name;
	return nullptr;
}

void pmucat_index_close(struct pmucat_index *index)
{
	free(index->slots);
	free(index->text);
}

bool pmucat_index_find(const struct pmucat_index *index, const char *file_name, const char *name,
		       const char **cpus)
{
	const struct pmucat_index_slot *slot;
	struct stat status;

	*cpus = nullptr;
	if (!index->slots)
		return false;
	slot = find_slot(index, name);
	if (index->is_complete && !slot->is_users && !slot->matching_cpus)
		return true;
	if (!slot->name || fstatat(index->directory_fd, file_name, &status, 0) ||
	    !is_time_before(&status.st_ctim, &index->change_time))
		return false;
	*cpus = slot->matching_cpus;
	return true;
}
