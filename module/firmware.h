/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMUCAT_FIRMWARE_H
#define PMUCAT_FIRMWARE_H

/* Loads the installed images that match a CPU of the host. A bad image is only logged. */
int pmucat_firmware_load(void);

#endif
