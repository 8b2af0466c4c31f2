/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* Gives each run of a command the same standard input, or detects that this is impossible. */
#ifndef PMUCAT_CLI_PROCESS_STDIN_REPLAY_H
#define PMUCAT_CLI_PROCESS_STDIN_REPLAY_H

#include "cli/cli.h"

struct cli_stdin_replay {
	off_t offset;     /* of a seekable input before the first run; else -1 */
	int inotify_fd;   /* reports reads from a pipe or a socket; else -1 */
	int unread_bytes; /* in the pipe or socket before the first run */
};

/* Call it before the first run. */
[[nodiscard]] int cli_stdin_replay_init(struct cli_stdin_replay *replay);
/* Call it before each later run. Fails if an earlier one read from a pipe or a socket. */
[[nodiscard]] int cli_stdin_replay_rewind(const struct cli_stdin_replay *replay);
void cli_stdin_replay_close(const struct cli_stdin_replay *replay);

#endif
