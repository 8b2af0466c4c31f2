/* SPDX-License-Identifier: GPL-2.0 OR MIT */
#ifndef PMUCAT_LIB_METRIC_EVENTS_H
#define PMUCAT_LIB_METRIC_EVENTS_H

#include "lib/metric/measurement.h"

/* Returns the event that @name in a formula means on @core; or nullptr, and sets @reason. */
struct pmucat_input_event *pmucat_bind_event(struct pmucat_measurement *m,
					     struct pmucat_core_type *core, const char *name,
					     const char **reason);
/* Encodes @text into @encoding, and returns the equivalent event of @m, or nullptr. */
struct pmucat_input_event *pmucat_find_input_event(struct pmucat_measurement *m, const char *text,
						   struct pmucat_encoding *encoding);
int pmucat_add_listed_event(struct pmucat_measurement *m, const char *text, u32 event_set_id);
void pmucat_mark_event_needed(struct pmucat_measurement *m, struct pmucat_input_event *event);
/* Sets m->collected to the events below @operation. False past @limit <= PMUCAT_MAX_PLAN events. */
bool pmucat_collect_events(struct pmucat_measurement *m, const struct pmucat_operation *operation,
			   u32 limit);

/* As pmucat_find_input_event(), for needed events only. An input of an alternative becomes one. */
struct pmucat_input_event *pmucat_resolve_recorded_event(struct pmucat_measurement *m,
							 const char *text,
							 struct pmucat_encoding *encoding);
/* Before planning: gives the metrics' events equivalent configs that more counters accept. */
void pmucat_use_less_constrained_configs(struct pmucat_measurement *m);

#endif
