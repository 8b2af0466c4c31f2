/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Appends events, counters and constraints to a text. */
#ifndef PMUCAT_SCHED_DESCRIBE_H
#define PMUCAT_SCHED_DESCRIBE_H

#include "core/sched/solver.h"

/* Once a message is longer than this, further events are counted and not named. */
#define PMUCAT_MAX_NAMES_LENGTH	280

/* The separator before item @index of @count: nothing, a comma, or @last before the last item. */
void pmucat_add_list_separator(struct pmucat_text *text, u32 index, u32 count, const char *last);

/* @number must be below 100. */
void pmucat_add_small_decimal(struct pmucat_text *text, u32 number);

/* The name of @event, and its privilege levels if it excludes any. */
void pmucat_describe_event(struct pmucat_text *text, const struct pmucat_encoding *event);
/* "A, B and C", for the @events in the bitmask @members. */
void pmucat_describe_events(struct pmucat_text *text, const struct pmucat_encoding *events,
			    u64 members);

/* "counters 0-3 and fixed counter 1", with @last for the " and ". */
void pmucat_describe_counters(struct pmucat_text *text, const struct pmucat_rules *rules,
			      u64 counters, const char *last);

/* "counter 12, CRU_ESCR0": what @solver assigned to constraint @index. */
void pmucat_describe_assignment(struct pmucat_text *text, const struct pmucat_solver *solver,
				u32 index);

/* @prefix and the name of an auxiliary event, if @event needs one. */
void pmucat_describe_aux_event(struct pmucat_text *text, const char *prefix,
			       const struct pmucat_encoding *event, const char *cpu);

/* The counters that can count @event under the default options. Neither is in the module. */
void pmucat_describe_core_constraint(const struct pmucat_encoding *event, struct pmucat_text *text);
void pmucat_describe_uncore_constraint(const struct pmucat_encoding *event,
				       struct pmucat_text *text);

#endif
