/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The importer converts vendor event tables to catalog images. All images are built in memory,
 * so a failed import writes nothing. Each directory depends only on those listed before it:
 *
 *	base/		the arena, errors, notes and CPU id patterns
 *	text/		text, JSON and CSV files, with line numbers
 *	formats/	the vendor formats, parsed into tables of entries
 *	output/		the image writer, and the installation of images
 *	build/		converts tables to a catalog
 *	source/		finds the tables of each CPU
 */
#ifndef PMUCAT_IMPORT_H
#define PMUCAT_IMPORT_H

#include <limits.h>

#include "pmucat.h"

#define IMPORT_MAX_FILE_SIZE		(64 << 20)
#define IMPORT_MAX_DEPTH	32

/* Every member is optional. */
struct import_options {
	const char *name;
	const char *pmu;         /* the hybrid core PMU of events without a Unit */
	const char *arch_events; /* the file or directory that defines ArchStdEvent names */
	const char *const *cpus;
	size_t nr_cpus;
	bool skip_built_in;
	bool is_packaged; /* mark the images as packaged, not as a user's */
	bool replace;     /* replace images even if events or CPUs are lost */
	/* For an update: the directories of the installed images, separated by colons. */
	const char *installed_path;
	void (*progress)(const char *catalog, unsigned int nr_done);
};

enum import_note_type {
	IMPORT_NOTE_SKIPPED,
	IMPORT_NOTE_CORRECTED,
	IMPORT_NOTE_WARNING,
	IMPORT_NOTE_REPLACED,
	IMPORT_NR_NOTE_TYPES
};

/* Every string is printable, and may be empty. */
struct import_note {
	struct import_note *next;
	enum import_note_type type;
	const char *catalog;
	const char *event;
	const char *file;
	unsigned int line;
	const char *reason;
};

struct import_image {
	struct import_image *next;
	const char *name;
	const char *pmu;
	const char *cpus;
	unsigned int nr_events;
	unsigned int nr_uncore_events;
	unsigned int nr_metrics;
	const void *data;
	size_t size;
};

/* Set @options and zero the other members. Always call import_free(), also after an error. */
struct import {
	struct import_options options;

	struct import_image *images; /* sorted by name */
	struct import_note *notes;   /* in order of creation */
	unsigned int nr_images;
	unsigned int nr_notes[IMPORT_NR_NOTE_TYPES];
	unsigned int nr_uncore_events;
	unsigned int nr_metrics;

	int err; /* the first error */
	char message[PATH_MAX + PMUCAT_MESSAGE_SIZE];

	const char *source_path; /* the last one given to import_from_path(), for messages */
	bool is_quiet;           /* notes are dropped */
	struct import_note *last_note;
	struct import_block *blocks;
	struct import_arch_std *arch_std;
};

/* These return 0, or a negative errno and set @import->message. */

/* @path is a source tree, the directory of one CPU, or one file. */
int import_from_path(struct import *import, const char *path);
/* Writes the images into @directory, which is created if necessary, and updates its index. */
int import_install_images(struct import *import, const char *directory);

/* Returns -EALREADY if the images are older or smaller than those in @path for the same CPUs. */
int import_check_downgrade(struct import *import, const char *path);

bool import_has_larger_built_in(struct import *import);

void import_free(struct import *import);

/* Whether @event contains a name whose code the importer corrects and perf does not. */
bool import_is_corrected_event(struct pmucat *cat, const char *event);

#endif
