/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* The workload that pmucat stat waits for: a child command, another process, or only a signal. */
#ifndef PMUCAT_CLI_PROCESS_WORKLOAD_H
#define PMUCAT_CLI_PROCESS_WORKLOAD_H

#include <signal.h>
#include <sys/resource.h>

#include "cli/cli.h"

struct cli_workload {
	char **argv;       /* or nullptr */
	pid_t child;       /* or 0 */
	int status;        /* of the last child, in the shell's convention */
	bool was_signaled; /* pmucat received SIGINT, SIGTERM, SIGHUP or SIGQUIT */

	int signal_fd;
	int pidfd;              /* of a process whose exit ends the wait; or -1 */
	int start_fd;           /* a byte written here lets the child call exec */
	int exec_error_fd;      /* delivers the errno of a failed exec */
	sigset_t original_mask; /* the child restores the mask and the limit */
	struct rlimit original_limit;
};

enum cli_wait_result : uint8_t {
	CLI_WAIT_ENDED,
	CLI_WAIT_TIMEOUT,
	CLI_WAIT_READABLE,
};

/* Blocks the termination signals, and raises RLIMIT_NOFILE. @pid may be 0. */
[[nodiscard]] int cli_workload_init(struct cli_workload *workload, char **argv, pid_t pid);
/* Forks the child, if there is a command. The child blocks until it is released or canceled. */
[[nodiscard]] int cli_workload_fork(struct cli_workload *workload);
void cli_workload_cancel(struct cli_workload *workload);
/* Returns 0, or the shell's exit status for a command that cannot be executed. */
[[nodiscard]] int cli_workload_start_exec(struct cli_workload *workload);
/*
 * Waits for the end of the workload, for @deadline (monotonic seconds; 0 for none) or for @fd
 * (-1 for none). Signals are forwarded to a child, whose exit ends the wait. It is not reaped.
 */
enum cli_wait_result cli_workload_wait(struct cli_workload *workload, double deadline, int fd);
/* Sets @workload->status, if there is a child. */
void cli_workload_reap(struct cli_workload *workload);

#endif
