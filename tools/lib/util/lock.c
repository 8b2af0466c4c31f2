// SPDX-License-Identifier: GPL-2.0 OR MIT
/* checkpatch: VOLATILE: it keeps the compiler from removing an allocation. */
#include <stdlib.h>

#include "lib/util/lock.h"

/* Writers have priority, so that busy threads cannot delay a fork() indefinitely. */
#define FORK_LOCK_INITIALIZER	PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP

/* Held for reading by each thread that holds a mutex, and for writing across fork(). */
static pthread_rwlock_t fork_lock = FORK_LOCK_INITIALIZER;
/* Mutexes nest, and a callback that runs under one may fork. Only the outermost takes fork_lock. */
static thread_local unsigned int lock_depth;

static void release_fork_lock(void)
{
	if (!--lock_depth)
		pthread_rwlock_unlock(&fork_lock);
}

void pmucat_lock_mutex(pthread_mutex_t *mutex)
{
	if (!lock_depth++)
		pthread_rwlock_rdlock(&fork_lock);
	pthread_mutex_lock(mutex);
}

void pmucat_unlock_mutex(pthread_mutex_t *mutex)
{
	pthread_mutex_unlock(mutex);
	release_fork_lock();
}

static void lock_before_fork(void)
{
	if (!lock_depth++)
		pthread_rwlock_wrlock(&fork_lock);
}

/* The lock records the parent's thread id and waiting threads, so the child cannot unlock it. */
static void reset_fork_lock_in_child(void)
{
	fork_lock = (pthread_rwlock_t)FORK_LOCK_INITIALIZER;
	if (--lock_depth)
		pthread_rwlock_rdlock(&fork_lock);
}

/*
 * Prepare handlers run in the reverse order of registration, and must follow the lock order: the
 * program's locks, then fork_lock, then the allocator's. So register before main(), but after the
 * first malloc(), in which a replacement allocator registers its own handlers.
 */
[[gnu::constructor]] static void register_fork_handlers(void)
{
	void *volatile first_allocation = malloc(1);

	free(first_allocation);
	pthread_atfork(lock_before_fork, release_fork_lock, reset_fork_lock_in_child);
}
