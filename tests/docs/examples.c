// SPDX-License-Identifier: GPL-2.0
/* Usage: doc-examples NAME. Runs the block "c NAME" of docs/library.md, and checks its result. */
#include <err.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>

#include <pmucat.h>

/* The included blocks have the manual's indentation. */
#pragma GCC diagnostic ignored "-Wmisleading-indentation"

static bool run_encode_example(void)
{
#include "docs/encode.inc"
	return attr.type != PMUCAT_TYPE_NONE && attr.exclude_kernel && !attr.exclude_user;
}

static bool run_ioctl_example(void)
{
#include "docs/ioctl.inc"
	return request.code.config == 0x1e;
}

int main(int argc, char **argv)
{
	if (argc == 2 && !strcmp(argv[1], "encode"))
		return !run_encode_example();
	if (argc == 2 && !strcmp(argv[1], "ioctl"))
		return !run_ioctl_example();
	errx(2, "expected one argument: encode or ioctl");
}
