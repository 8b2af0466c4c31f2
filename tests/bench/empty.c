// SPDX-License-Identifier: GPL-2.0
/* The baseline for a first encoding: a process that only prints a number. */
#include <stdio.h>

int main(int argc, char **argv)
{
	printf("%#x\n", argc);
	return 0;
}
