/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/*
 * Every mutex of the library is taken through these functions. fork() waits until no other thread
 * holds one, so a child inherits unlocked mutexes and consistent handles.
 */
#ifndef PMUCAT_LIB_UTIL_LOCK_H
#define PMUCAT_LIB_UTIL_LOCK_H

#include <pthread.h>

void pmucat_lock_mutex(pthread_mutex_t *mutex);
void pmucat_unlock_mutex(pthread_mutex_t *mutex);

#endif
