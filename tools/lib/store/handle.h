/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The members of a libpmucat handle. */
#ifndef PMUCAT_LIB_STORE_HANDLE_H
#define PMUCAT_LIB_STORE_HANDLE_H

#include "core/event/encode.h"
#include "core/host/precedence.h"
#include "lib/util/lock.h"
#include "pmucat.h"

struct pmucat {
	enum pmucat_mode mode;
	int device;                  /* -1 if the module is not used */
	char cpu_id[PMUCAT_ID_SIZE]; /* what set.cpu points to, unless that is nullptr */
	const char *named_cpus;      /* if a name chose cpu_id, the patterns of all its CPUs */
	char *path;                  /* directories of images, separated by colons */
	void (*report)(const char *message, void *context); /* of bad images; may be nullptr */
	void *report_context;

	/* The complete catalogs. Each is loaded at first use, and read without a lock. */
	struct pmucat_set set;
	bool is_eager; /* lazy encoding has ended */

	pthread_mutex_t lock; /* for writers of @set, and for what follows */
	/* The catalogs that lazy encoding opened; after it, those that failed to complete. */
	struct pmucat_set incomplete;
	u32 nr_lazy_encodings;
	bool needs_all; /* as in struct pmucat_entry_loader */
	bool has_all;
	bool has_cpus;
	bool has_pmus;
	struct pmucat_host host;
	struct pmucat_pmu_list *instances; /* or nullptr until they are needed */
};

static inline int pmucat_check_output_overflow(const struct pmucat_text *text, const char *event,
					       struct pmucat_error *error)
{
	if (text->overflow)
		return pmucat_fail(error, -ENOSPC, "a %zu-byte buffer cannot hold %.100s",
				   text->size, event);
	return 0;
}

/* Encodes in this process, whatever the mode, from complete catalogs. */
static inline int pmucat_encode_local(struct pmucat *cat, const char *event,
				      struct pmucat_encoding *encoding, struct pmucat_error *error)
{
	return pmucat_encode_string(&cat->set, cat->set.cpu, event, pmucat_get_capped_strlen(event),
				    encoding, error);
}

/* Returns the errno for an image that failed with @err, as most errnos would blame the string. */
int pmucat_remap_image_error(int err, struct pmucat_error *error);

/* For a bad image that @error describes: 0 if it was reported, and may be skipped. */
int pmucat_store_skip_bad_image(const struct pmucat *cat, int err, struct pmucat_error *error);

#endif
