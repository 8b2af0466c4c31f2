/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The layout of an image of version 1, which users have stored:
 *
 *	header, strings, fields, registers, events, synonyms, CRC-32
 *
 * Its fields, registers and synonyms, and its references to strings, are as in version 2.
 */
#ifndef PMUCAT_IMAGE_VERSION1_H
#define PMUCAT_IMAGE_VERSION1_H

#include "core/image/reader.h"

#define PMUCAT_V1_EVENT_FLAGS	GENMASK(5, 0)

#define PMUCAT_V1_MAX_RECORD	1024	/* the header is one too */

enum pmucat_v1_table {
	PMUCAT_V1_FIELDS,
	PMUCAT_V1_REGISTERS,
	PMUCAT_V1_EVENTS,
	PMUCAT_V1_SYNONYMS,
	PMUCAT_V1_TABLES
};

struct pmucat_v1_extent {
	__le32 count;
	__le32 record_size;
};

struct pmucat_v1_header {
	u8 magic[8];
	__le16 version;
	__le16 header_size;
	__le32 size;
	__le32 strings_size;
	__le32 flags;
	struct pmucat_v1_extent tables[PMUCAT_V1_TABLES];
	__le16 name;
	__le16 cpus;
	__le16 family;
	__le16 pmu;
	__le16 alias;
	__le16 title;
	__le16 source;
	__le16 source_version;
	u8 counters;
	u8 counters_no_smt;
	__le16 fixed_counters;
	__le32 reserved;
};

struct pmucat_v1_event {
	__le64 config;
	__le64 config1;
	__le32 counters;
	__le32 counters_no_smt;
	__le16 name;
	__le16 topic;
	__le16 description;
	__le16 errata;
	__le16 flags;
	u8 role;
	u8 offcore;
	__le32 reserved;
};

static_assert(sizeof(struct pmucat_v1_header) == 80, "header");
static_assert(sizeof(struct pmucat_v1_event) == 40, "event");

/* Checks the sizes and the checksum, and sets the numbers of entries in @counts. */
int pmucat_v1_verify(const u8 *image, size_t size, struct pmucat_pmu_desc *counts,
		     struct pmucat_error *error);
/* @size may cover only the start of the image. */
int pmucat_v1_read_identity(const u8 *image, size_t size, struct pmucat_catalog *catalog,
			    struct pmucat_error *error);
/* Fills in @catalog from its image, which is verified. */
int pmucat_v1_read(struct pmucat_catalog *catalog, struct pmucat_error *error);

#endif
