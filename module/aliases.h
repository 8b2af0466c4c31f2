/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The files that the module adds to a PMU's sysfs directory. The caller stages the
 * complete set of files, then commits or aborts. Only staging can fail, and it removes
 * no file. All functions require pmucat_bus_lock.
 */
#ifndef PMUCAT_ALIASES_H
#define PMUCAT_ALIASES_H

#include "bus.h"
#include "core/catalog/catalog.h"

enum pmucat_pmu_dir {
	PMUCAT_PMU_EVENTS,
	PMUCAT_PMU_FORMAT,
};

/* Whether the event @name has been staged since the last commit or abort. */
bool pmucat_alias_is_staged(const struct pmucat_device *device, const char *name);

/*
 * Stages the file of event or field @index of @desc. @desc must remain valid until a
 * later commit drops the file. Returns -EEXIST if the name is in use.
 */
int pmucat_alias_stage_core_file(struct pmucat_device *device, enum pmucat_pmu_dir dir,
				 const struct pmucat_pmu_desc *desc, u32 index);

/* The same for an uncore event. Unstaging an @entry that is not staged has no effect. */
int pmucat_alias_stage_uncore(struct pmucat_device *device,
			      const struct pmucat_uncore_entry *entry);
void pmucat_alias_unstage_uncore(struct pmucat_device *device,
				 const struct pmucat_uncore_entry *entry);

/* Removes every added file that is not staged, and retargets the others. */
void pmucat_aliases_commit(struct pmucat_device *device);
/* Removes the files that staging created. */
void pmucat_aliases_abort(struct pmucat_device *device);

#endif
