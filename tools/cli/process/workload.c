// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <fcntl.h>
#include <poll.h>
#include <sys/pidfd.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "cli/process/workload.h"
#include "cli/util/host.h"
#include "cli/util/log.h"

constexpr int SIGNAL_STATUS_BASE = 128;

static int open_pidfd(struct cli_workload *workload, pid_t pid)
{
	workload->pidfd = pidfd_open(pid, 0);
	if (workload->pidfd >= 0)
		return CLI_OK;
	/* The error depends on the kernel version. */
	if (errno == EINVAL || errno == ENOENT)
		return cli_report_error("-p takes a process id, and %d is the id of a secondary thread",
					pid);
	return cli_report_error("cannot watch process %d: %m", pid);
}

static int route_signals_to_fd(struct cli_workload *workload)
{
	struct sigaction hangup;
	sigset_t mask;

	/* If the parent ignored SIGCHLD, the kernel would discard the command's status. */
	signal(SIGCHLD, SIG_DFL);
	sigemptyset(&mask);
	sigaddset(&mask, SIGCHLD);
	sigaddset(&mask, SIGINT);
	sigaddset(&mask, SIGTERM);
	sigaddset(&mask, SIGQUIT);
	/* A blocked signal is queued even if nohup has ignored it. */
	sigaction(SIGHUP, nullptr, &hangup);
	if (hangup.sa_handler != SIG_IGN)
		sigaddset(&mask, SIGHUP);
	workload->signal_fd = signalfd(-1, &mask, SFD_CLOEXEC);
	if (workload->signal_fd < 0)
		return cli_report_error("cannot create a signalfd: %m");
	/* With these blocked, a write of the report fails and the command keeps running. */
	sigaddset(&mask, SIGPIPE);
	sigaddset(&mask, SIGXFSZ);
	sigprocmask(SIG_BLOCK, &mask, &workload->original_mask);
	return CLI_OK;
}

int cli_workload_init(struct cli_workload *workload, char **argv, pid_t pid)
{
	struct rlimit limit;

	*workload = (struct cli_workload){ .argv = argv, .pidfd = -1 };
	if (pid && open_pidfd(workload, pid))
		return CLI_ERROR;
	getrlimit(RLIMIT_NOFILE, &workload->original_limit);
	limit = workload->original_limit;
	limit.rlim_cur = limit.rlim_max;
	setrlimit(RLIMIT_NOFILE, &limit);
	return route_signals_to_fd(workload);
}

[[noreturn]] static void exec_command(const struct cli_workload *workload, int start_fd,
				      int exec_error_fd)
{
	char byte;
	int err;

	setrlimit(RLIMIT_NOFILE, &workload->original_limit);
	if (read(start_fd, &byte, 1) != 1)
		_exit(CLI_ERROR);
	sigprocmask(SIG_SETMASK, &workload->original_mask, nullptr);
	execvp(*workload->argv, workload->argv);
	err = errno;
	_exit(write(exec_error_fd, &err, sizeof(err)) < 0 ? CLI_ERROR : CLI_NEGATIVE);
}

int cli_workload_fork(struct cli_workload *workload)
{
	int start[2], exec_error[2];

	if (!workload->argv)
		return CLI_OK;
	if (pipe2(start, O_CLOEXEC) || pipe2(exec_error, O_CLOEXEC))
		return cli_report_error("cannot start %s: %m", *workload->argv);
	workload->child = fork();
	if (workload->child < 0) {
		workload->child = 0;
		return cli_report_error("cannot start %s: %m", *workload->argv);
	}
	if (!workload->child) {
		close(start[1]);
		exec_command(workload, start[0], exec_error[1]);
	}
	close(start[0]);
	close(exec_error[1]);
	workload->start_fd = start[1];
	workload->exec_error_fd = exec_error[0];
	return CLI_OK;
}

void cli_workload_reap(struct cli_workload *workload)
{
	int status = 0;

	if (!workload->child)
		return;
	waitpid(workload->child, &status, 0);
	workload->child = 0;
	workload->status = WIFSIGNALED(status) ? SIGNAL_STATUS_BASE + WTERMSIG(status) :
						 WEXITSTATUS(status);
}

void cli_workload_cancel(struct cli_workload *workload)
{
	if (!workload->child)
		return;
	close(workload->start_fd);
	close(workload->exec_error_fd);
	waitpid(workload->child, nullptr, 0);
	workload->child = 0;
}

int cli_workload_start_exec(struct cli_workload *workload)
{
	int err = 0;

	if (!workload->child)
		return CLI_OK;
	if (write(workload->start_fd, "", 1) < 0 ||
	    read(workload->exec_error_fd, &err, sizeof(err)) < 0)
		err = errno;
	if (err) {
		cli_workload_cancel(workload);
		return cli_report_exec_error(*workload->argv, err);
	}
	close(workload->start_fd);
	close(workload->exec_error_fd);
	return CLI_OK;
}

/* @state is WEXITED or WSTOPPED. */
static bool has_child_wait_state(const struct cli_workload *workload, int state)
{
	siginfo_t info = { };

	return workload->child &&
	       !waitid(P_PID, workload->child, &info, state | WNOHANG | WNOWAIT) && info.si_pid;
}

/* A terminal signals the whole process group, but a hangup only the session leader. */
static bool has_tty_signaled_child(pid_t child, const struct signalfd_siginfo *info)
{
	if (info->ssi_code != SI_KERNEL || getpgid(child) != getpgrp())
		return false;
	return info->ssi_signo != SIGHUP || getsid(0) != getpid();
}

static void forward_signal(const struct cli_workload *workload, const struct signalfd_siginfo *info)
{
	if (has_tty_signaled_child(workload->child, info))
		return;
	kill(workload->child, (int)info->ssi_signo);
	if (has_child_wait_state(workload, WSTOPPED))
		kill(workload->child, SIGCONT);
}

/* Returns whether the workload has ended. */
static bool handle_signal(struct cli_workload *workload)
{
	struct signalfd_siginfo info;

	if (read(workload->signal_fd, &info, sizeof(info)) < 0)
		return false;
	if (info.ssi_signo == SIGCHLD)
		return has_child_wait_state(workload, WEXITED);
	workload->was_signaled = true;
	if (!workload->child)
		return true;
	forward_signal(workload, &info);
	return false;
}

enum cli_wait_result cli_workload_wait(struct cli_workload *workload, double deadline, int fd)
{
	enum { SIGNALS, PROCESS, CALLER };
	struct pollfd sources[] = {
		[SIGNALS] = { .fd = workload->signal_fd, .events = POLLIN },
		[PROCESS] = { .fd = workload->child ? -1 : workload->pidfd, .events = POLLIN },
		[CALLER] = { .fd = fd, .events = POLLIN },
	};

	for (;;) {
		double remaining = MAX(deadline - cli_get_monotonic_time(), 0);
		struct timespec timeout = { .tv_sec = (time_t)remaining };

		timeout.tv_nsec = (long)((remaining - (double)timeout.tv_sec) * 1e9);
		if (ppoll(sources, ARRAY_SIZE(sources), deadline ? &timeout : nullptr, nullptr) < 0)
			continue;
		if (sources[PROCESS].revents ||
		    (sources[SIGNALS].revents && handle_signal(workload)))
			return CLI_WAIT_ENDED;
		if (deadline && cli_get_monotonic_time() >= deadline)
			return CLI_WAIT_TIMEOUT;
		if (sources[CALLER].revents)
			return CLI_WAIT_READABLE;
	}
}
