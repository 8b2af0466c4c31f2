/* SPDX-License-Identifier: GPL-2.0 */
/* Core operations under the registry's read lock, for the ioctls, configfs and exports. */
#ifndef PMUCAT_SERVICE_H
#define PMUCAT_SERVICE_H

#include "core/event/encode.h"

void pmucat_service_resolve_cpu_id(const char *input, char id[PMUCAT_ID_SIZE]);
int pmucat_service_encode(const char *cpu, const char *event, size_t length,
			  struct pmucat_code *config, struct pmucat_spelling *names,
			  struct pmucat_error *error);
int pmucat_service_decode(const char *catalog, size_t length, const struct pmucat_code *config,
			  struct pmucat_match *matches, u32 capacity, struct pmucat_error *error);
int pmucat_service_schedule(const char *cpu, const char *const *events, size_t count,
			    const struct pmucat_conditions *options, struct pmucat_verdict *result,
			    struct pmucat_error *error);

#endif
