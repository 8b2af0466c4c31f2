/* SPDX-License-Identifier: GPL-2.0 */
/* /dev/pmucat */
#ifndef PMUCAT_IOCTL_H
#define PMUCAT_IOCTL_H

int pmucat_ioctl_init(void);
void pmucat_ioctl_exit(void);

#endif
