// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/process/stdin_replay.h"
#include "cli/util/log.h"

static int count_unread_bytes(int fd)
{
	int count;

	return ioctl(fd, FIONREAD, &count) ? 0 : count;
}

int cli_stdin_replay_init(struct cli_stdin_replay *replay)
{
	struct stat status;

	*replay = (struct cli_stdin_replay){
		.offset = lseek(STDIN_FILENO, 0, SEEK_CUR),
		.inotify_fd = -1,
	};
	if (fstat(STDIN_FILENO, &status) || !(S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)))
		return CLI_OK;
	/* ssh and CI runners connect a pipe even to a command that never reads it. */
	replay->unread_bytes = count_unread_bytes(STDIN_FILENO);
	replay->inotify_fd = inotify_init1(IN_CLOEXEC);
	if (replay->inotify_fd < 0 ||
	    inotify_add_watch(replay->inotify_fd, "/proc/self/fd/0", IN_ACCESS | IN_ONESHOT) < 0)
		return cli_report_error("cannot watch the pipe on standard input: %m");
	return CLI_OK;
}

int cli_stdin_replay_rewind(const struct cli_stdin_replay *replay)
{
	if (replay->offset >= 0 && lseek(STDIN_FILENO, replay->offset, SEEK_SET) < 0)
		return cli_report_error("cannot rewind standard input: %m");
	/* inotify misses recv() and, on older kernels, splice(). */
	if (replay->inotify_fd >= 0 && (count_unread_bytes(replay->inotify_fd) ||
					count_unread_bytes(STDIN_FILENO) < replay->unread_bytes))
		return cli_report_error("--exact cannot rewind the pipe on standard input; use a file");
	return CLI_OK;
}

void cli_stdin_replay_close(const struct cli_stdin_replay *replay)
{
	if (replay->inotify_fd >= 0)
		close(replay->inotify_fd);
}
