/* SPDX-License-Identifier: GPL-2.0 */
/* The guest program "safety-ioctl": seeded random requests to /dev/pmucat. */
#ifndef SAFETY_IOCTL_H
#define SAFETY_IOCTL_H

#include "system.h"

#define MAX_EVENTS	(PMUCAT_MAX_GROUP + 6)
/* The fill byte of the outputs before a call. */
#define UNTOUCHED	0xa5

struct outputs {
	struct pmucat_spelling spelling;
	struct pmucat_error error;
	struct pmucat_result results[MAX_EVENTS];
	struct pmucat_match matches[PMUCAT_MAX_MATCHES + 1];
	struct pmucat_verdict verdict;
	__u8 skips[2048];
	__u8 image[2048];
};

struct request {
	unsigned int command;
	union {
		struct pmucat_ioc_encode encode;
		struct pmucat_ioc_batch batch;
		struct pmucat_ioc_decode decode;
		struct pmucat_ioc_fit fit;
		struct pmucat_ioc_catalog catalog;
		__u8 bytes[2048];
	};
	struct pmucat_string events[MAX_EVENTS];

	/* Pointers that a successful call must dereference, and fields that it must check for 0. */
	__u64 *pointers[8];
	__u32 *reserved[8];
	unsigned int nr_pointers, nr_reserved;
};

/* Builds a request with valid pointers, and random strings, counts and values. */
void make_random_request(struct request *request, struct outputs *outputs);

/* Whether a call that returned @result wrote all expected bytes and no others. */
bool outputs_are_valid(const struct request *request, const struct outputs *outputs, int result);

#endif
