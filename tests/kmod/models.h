/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMUCAT_SIM_MODELS_H
#define PMUCAT_SIM_MODELS_H

/* Returns the specification of model @name, in the syntax of sim.c, or NULL. */
const char *sim_find_model(const char *name);

#endif
