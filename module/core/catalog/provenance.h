/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Where a catalog's events came from, and which of two catalogs is the newer. */
#ifndef PMUCAT_PROVENANCE_H
#define PMUCAT_PROVENANCE_H

#include "core/base/compat.h"

/* These bits are stored in images. */
#define PMUCAT_OVERLAY		BIT(0)	/* someone's own events, and not a vendor's whole table */
#define PMUCAT_INSTALLED	BIT(1)	/* it is the installation's, and not the user's */
#define PMUCAT_CPUS_GIVEN	BIT(2)	/* the user chose its CPUs, and not the source */
#define PMUCAT_FOR_SOC		BIT(3)	/* it is matched by PMU identifiers, not by CPU id */
#define PMUCAT_PROVENANCE_FLAGS	GENMASK(3, 0)

/* The source of a table from Linux's tree is this and its directory. */
#define PMUCAT_SOURCE_LINUX	"Linux's pmu-events, "
#define PMUCAT_SOURCE_SITE	"files in the form of Linux's pmu-events"

struct pmucat_provenance {
	const char *source;   /* "PUBLISHER[, TABLE][; COPYRIGHT]" */
	const char *release;  /* of the publisher's whole tree, as "6.12.122"; or empty */
	const char *revision; /* of the one table, as "v1.27" */
	u32 flags;
};

/* The version that users are shown. */
static inline const char *pmucat_provenance_get_version(const struct pmucat_provenance *provenance)
{
	return *provenance->release ? provenance->release : provenance->revision;
}

bool pmucat_is_same_table(const struct pmucat_provenance *a, const struct pmucat_provenance *b);

/* Whether both are bases from one publisher, and @a is known to be the newer. */
bool pmucat_is_newer_base(const struct pmucat_provenance *a, const struct pmucat_provenance *b);

#endif
