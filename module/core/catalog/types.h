/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* A PMU description: one type of core PMU, with its bit fields, its events and their indexes. */
/* checkpatch: MACRO_ARG_REUSE: an iterator names its cursor more than once. */
#ifndef PMUCAT_CATALOG_TYPES_H
#define PMUCAT_CATALOG_TYPES_H

#include "core/base/token.h"
#include "core/catalog/field.h"

#define PMUCAT_MAX_EVENT_NAME	127
#define PMUCAT_MAX_NAME_TOKENS	8	/* the parts between its dots */
#define PMUCAT_MAX_REGISTERS	32

/* The numbers of the roles and flags below are stored in images. */
enum pmucat_role {
	PMUCAT_LISTED = 0,        /* countable, and has a sysfs file */
	PMUCAT_UNLISTED = 1,      /* countable, but only by name in an event string */
	PMUCAT_BASE_EVENT = 2,    /* EVENT, which counts nothing without a umask */
	PMUCAT_PARTIAL_EVENT = 3, /* EVENT.UMASK, which must be combined with another umask */
	PMUCAT_ROLES
};

#define PMUCAT_EVENT_DEPRECATED	BIT(0)
#define PMUCAT_EVENT_PAIRED	BIT(1)	/* AMD: takes two adjacent counters */
/* What an offcore entry supplies. A complete response is both supplier and snoop. */
#define PMUCAT_EVENT_REQUEST	BIT(2)
#define PMUCAT_EVENT_SUPPLIER	BIT(3)
#define PMUCAT_EVENT_SNOOP	BIT(4)
#define PMUCAT_EVENT_EXCLUSIVE_RESPONSE	BIT(5)	/* its response excludes every other */
/* The vendor's sampling attributes. */
#define PMUCAT_EVENT_PRECISE	BIT(6)	/* its samples can have the exact instruction */
#define PMUCAT_EVENT_ONLY_PRECISE BIT(7)	/* it is meant only for precise sampling */
#define PMUCAT_EVENT_HAS_ADDRESS BIT(8)	/* its samples can have the address of the data */
#define PMUCAT_EVENT_TAKEN_ALONE BIT(9)	/* no other event should run with it */
#define PMUCAT_EVENT_FLAGS	GENMASK(9, 0)

#define PMUCAT_EVENT_RESPONSE	(PMUCAT_EVENT_SUPPLIER | PMUCAT_EVENT_SNOOP)
#define PMUCAT_EVENT_OFFCORE	(PMUCAT_EVENT_REQUEST | PMUCAT_EVENT_RESPONSE)

/*
 * An entry of a PMU's event table. A umask's entry is named EVENT.UMASK, and holds the event's
 * bits as well as its own. Only modifiers set the words after config1.
 */
struct pmucat_event {
	const char *name;
	const char *topic;
	const char *description;
	const char *errata; /* or NULL */
	u64 config;
	u64 config1;
	u32 counters;        /* the general counters that count it correctly; 0 for any */
	u32 counters_no_smt; /* the same with SMT off; 0 for the same as @counters */
	u16 flags;
	u8 role;
	u8 offcore; /* bit n: may use offcore response register n */
	u32 period; /* the vendor's sampling period; 0 for none */
};

/* Another name for an entry. */
struct pmucat_synonym {
	const char *name;
	const char *target;
};

#define PMUCAT_MSR_OFFCORE_0	0x1a6
#define PMUCAT_MSR_OFFCORE_1	0x1a7
/* The four off-module response registers of later CPUs are their offcore registers. */
#define PMUCAT_MSR_OFFMODULE_0	0x3e0
#define PMUCAT_MAX_OFFCORE	4

/* An x86 MSR that takes config1. Several codes may share one. */
struct pmucat_register {
	u64 config; /* the code and umask fields of the events that use it */
	u64 valid;  /* the bits that the kernel accepts */
	u32 msr;
	u8 field; /* index of its term among the PMU's fields */
};

/* The parents in the name index; see names.h. */
enum {
	PMUCAT_NO_CHILDREN,
	PMUCAT_PARENT_ROOT,
	PMUCAT_PARENT_FIELDS,
	PMUCAT_PARENT_NODES,
};

#define PMUCAT_NO_ENTRY	U16_MAX

struct pmucat_node {
	u32 parent;
	u32 children; /* the parent of the tokens that may follow */
	u32 key;      /* index into keys */
	u16 entry;    /* what the name means if it ends here; or the index of a field */
	u16 origin;   /* the entry whose name has the token; none for a synonym */
	u8 offset;    /* of the token in that name */
	u8 length;
};

/* In libpmucat, reads the entries of a catalog that is not complete. */
struct pmucat_entry_loader {
	/* Adds the entries whose names start with @token, and returns its node or NULL. */
	struct pmucat_node *(*load_token)(struct pmucat_entry_loader *loader,
					  const struct pmucat_token *token);
	/* Set when a result depends on other entries. That result must then be discarded. */
	bool *needs_all;
};

struct pmucat_names {
	u32 *slots; /* 0, or the index of a node; node 0 is not used */
	struct pmucat_node *nodes;
	u64 *keys;
	u32 shift;
	u32 last_slot;
	struct pmucat_entry_loader *loader; /* NULL once the index is complete */
	u32 nr_nodes, max_nodes;
	u32 nr_keys, max_keys;
};

/* Hash tables of chains. A link is an entry's index plus one, and 0 ends a chain. */
struct pmucat_chains {
	u16 *first; /* by slot */
	u16 *other; /* by a key's first entry: that of the slot's next key */
	u16 *next;  /* by entry: the next with the same key */
};

struct pmucat_values {
	struct pmucat_chains exact;
	struct pmucat_chains by_code;
	u32 shift;
};

#define PMUCAT_DESC_COUNTERS_ASSUMED	BIT(0)	/* no source gave the number of counters */
#define PMUCAT_DESC_LONG_CHAINS	BIT(1)	/* Arm before PMUv3.5: 'long' takes a pair */
#define PMUCAT_DESC_LONG_NATIVE	BIT(2)	/* PMUv3.5 or later; with neither, unknown */
#define PMUCAT_DESC_ANY_ARCH_ONLY	BIT(3)	/* any-thread works on three events only */
#define PMUCAT_DESC_FLAGS		GENMASK(3, 0)

struct pmucat_pmu_desc {
	const struct pmucat_catalog *catalog;
	const char *pmu; /* the kernel's name for it */
	const struct pmucat_family *family;
	u32 flags;
	u8 counters;        /* general ones; 0 if unknown */
	u8 counters_no_smt; /* 0 for the same as @counters */
	u16 fixed_counters; /* bit n: x86 fixed counter n exists */

	const struct pmucat_field *fields;
	const struct pmucat_register *registers;
	const struct pmucat_event *events;
	const struct pmucat_synonym *synonyms;
	u32 nr_fields;
	u32 nr_registers;
	u32 nr_events;
	u32 nr_synonyms;

	/* These are derived when its catalog is validated. */
	const void *driver; /* the family's data on the driver of its CPUs */
	u32 nr_listed;
	u32 nr_configs; /* as in struct pmucat_code */
	u64 role_bits[PMUCAT_FIELD_ROLES][PMUCAT_CONFIG_WORDS];
	u64 known_bits[PMUCAT_CONFIG_WORDS];
	u64 request_bits; /* the union of the offcore matrix's requests */
	struct pmucat_names names;
	struct pmucat_values values;
};

#define pmucat_for_each_event(event, desc) \
	for (event = (desc)->events; event < (desc)->events + (desc)->nr_events; event++)

#define pmucat_for_each_field(field, desc) \
	for (field = (desc)->fields; field < (desc)->fields + (desc)->nr_fields; field++)

static inline bool pmucat_event_is_countable(const struct pmucat_event *event)
{
	return event->role <= PMUCAT_UNLISTED;
}

static inline struct pmucat_code pmucat_event_to_config(const struct pmucat_event *event)
{
	return (struct pmucat_code){ .config = event->config, .config1 = event->config1 };
}

/* The bits of config that a name determines. */
static inline u64 pmucat_desc_get_selector_bits(const struct pmucat_pmu_desc *desc)
{
	return desc->role_bits[PMUCAT_FIELD_CODE][0] | desc->role_bits[PMUCAT_FIELD_UMASK][0];
}

#endif
