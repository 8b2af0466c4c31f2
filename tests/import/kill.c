// SPDX-License-Identifier: GPL-2.0
/* A library to preload: the process is killed just before its rename() number $KILL_AT. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those are reserved. */
[[gnu::visibility("default")]] int rename(const char *from, const char *to)
{
	static long count;

	if (++count == strtol(getenv("KILL_AT") ?: "0", nullptr, 10))
		raise(SIGKILL);
	return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
