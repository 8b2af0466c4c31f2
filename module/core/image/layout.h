/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * The layout of an image of version 2, for its reader and its writer:
 *
 *	header, a struct pmucat_image_section for each section, CRC-32 of those, the sections
 *
 * A section is its records, and then their strings. A member that names a string
 * holds its size with the NUL, or 0 if it is absent. The strings lie in the order of
 * those members, so none is shared and checking them all takes linear time.
 */
#ifndef PMUCAT_IMAGE_LAYOUT_H
#define PMUCAT_IMAGE_LAYOUT_H

#include "core/base/compat.h"

#define PMUCAT_IMAGE_MAGIC		"\x89PMUCAT\n"
#define PMUCAT_IMAGE_VERSION		2
#define PMUCAT_IMAGE_MAX_SECTIONS	128

/* Every version has its magic, its number and its size at these offsets. */
struct pmucat_image_header {
	u8 magic[8];
	__le16 version;
	__le16 nr_sections;
	__le32 size;
};

/* In the order of an image's sections, but for the last. */
enum pmucat_section_type {
	/* The core, which every image has. */
	PMUCAT_SECTION_IDENTITY,
	PMUCAT_SECTION_DESC,
	PMUCAT_SECTION_FIELDS,
	PMUCAT_SECTION_REGISTERS,
	PMUCAT_SECTION_EVENTS,
	PMUCAT_SECTION_SYNONYMS,
	PMUCAT_SECTION_TEXT,
	/* The extension: none of these, or all but the optional last one. */
	PMUCAT_SECTION_UNCORE_DESCS,
	PMUCAT_SECTION_UNCORE_EVENTS,
	PMUCAT_SECTION_METRICS,
	PMUCAT_SECTION_LATENCIES,
	/* Optional, between the registers and the events. */
	PMUCAT_SECTION_LOOKUP,
	PMUCAT_SECTION_TYPES
};

/* A reader that does not know the section's type or PMU must reject the image. */
#define PMUCAT_SECTION_REQUIRED	BIT(0)

struct pmucat_image_section {
	u8 type;
	u8 desc_index; /* 0 for the core, and for the catalog as a whole */
	u8 flags;
	u8 record_size;
	__le32 count;
	__le32 size;
	__le32 crc;
};

struct pmucat_image_identity {
	__le32 flags;
	__le16 name;
	__le16 cpus;
	__le16 alias;
	__le16 title;
	__le16 source;
	__le16 release;
	__le16 revision;
	__le16 reserved;
};

struct pmucat_image_desc {
	__le32 flags;
	__le16 family;
	__le16 pmu;
	u8 counters;
	u8 counters_no_smt;
	__le16 fixed_counters;
};

#define PMUCAT_IMAGE_FIELD_TERM	BIT(0)

struct pmucat_image_field {
	__le64 bits;
	__le16 name;
	__le16 alias;
	u8 word;
	u8 role;
	u8 flags;
	u8 reserved;
};

struct pmucat_image_register {
	__le64 config;
	__le64 valid;
	__le32 msr;
	u8 field;
	u8 reserved[3];
};

struct pmucat_image_synonym {
	__le16 name;
	__le16 target;
};

struct pmucat_image_event {
	__le64 config;
	__le64 config1;
	__le32 counters;
	__le32 counters_no_smt;
	__le16 name;
	__le16 flags;
	u8 role;
	u8 offcore;
	__le16 reserved;
};

/* One for each event, in the same order. */
struct pmucat_image_text {
	__le16 topic;
	__le16 description;
	__le16 errata;
	__le16 reserved;
	__le32 period;
};

struct pmucat_image_uncore_desc {
	__le16 pmu;
	__le16 compat;
	u8 counters;
	u8 flags;
};

struct pmucat_image_uncore_event {
	__le16 name;
	__le16 terms;
	__le16 description;
	__le16 scale;
	__le16 counters;
	__le16 driver_counters;
	u8 desc_index;
	u8 flags;
};

struct pmucat_image_metric {
	__le16 name;
	__le16 formula;
	__le16 threshold;
	__le16 scale;
	__le16 groups;
	__le16 description;
};

struct pmucat_image_latency {
	__le32 millicycles;
	__le16 event;
	__le16 reserved;
};

/* A range of events whose names have the same first token; see lookup.h. */
struct pmucat_image_lookup {
	__le32 hash;
	__le16 first_event;
	__le16 nr_events;    /* 0: the token is in a synonym */
	__le32 names_offset; /* of the first event's name, in the events section */
	__le32 crc;          /* of the events' records, XOR that of their names */
};

/* No compiler may pad these, whatever alignment it gives 64-bit members. */
static_assert(sizeof(struct pmucat_image_header) == 16, "header");
static_assert(sizeof(struct pmucat_image_section) == 16, "section");
static_assert(sizeof(struct pmucat_image_identity) == 20, "identity");
static_assert(sizeof(struct pmucat_image_desc) == 12, "PMU");
static_assert(sizeof(struct pmucat_image_field) == 16, "field");
static_assert(sizeof(struct pmucat_image_register) == 24, "register");
static_assert(sizeof(struct pmucat_image_synonym) == 4, "synonym");
static_assert(sizeof(struct pmucat_image_event) == 32, "event");
static_assert(sizeof(struct pmucat_image_text) == 12, "text");
static_assert(sizeof(struct pmucat_image_uncore_desc) == 6, "uncore PMU");
static_assert(sizeof(struct pmucat_image_uncore_event) == 14, "uncore event");
static_assert(sizeof(struct pmucat_image_metric) == 12, "metric");
static_assert(sizeof(struct pmucat_image_latency) == 8, "latency");
static_assert(sizeof(struct pmucat_image_lookup) == 16, "lookup");

#endif
