// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/process/spawn.h"
#include "cli/util/log.h"

/* Redirects the child's stdout and stderr to @output_fd. Returns 0 or an errno. */
static int spawn_program(const char *const *argv, int output_fd, pid_t *child)
{
	posix_spawn_file_actions_t actions;
	int err;

	posix_spawn_file_actions_init(&actions);
	err = posix_spawn_file_actions_adddup2(&actions, output_fd, STDOUT_FILENO);
	if (!err)
		err = posix_spawn_file_actions_adddup2(&actions, output_fd, STDERR_FILENO);
	if (!err)
		err = posix_spawnp(child, argv[0], &actions, nullptr, (char *const *)argv, environ);
	posix_spawn_file_actions_destroy(&actions);
	return err;
}

int cli_run_program(const char *const *argv)
{
	int err, status;
	pid_t child;

	fflush(stdout);
	err = spawn_program(argv, STDERR_FILENO, &child);
	if (err) {
		cli_report_exec_error(argv[0], err);
		return -1;
	}
	if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
		return -1;
	return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

char *cli_capture_output(const char *const *argv)
{
	char *output = nullptr;
	size_t size = 0;
	int pipe_fds[2], err;
	FILE *stream;
	pid_t child;

	if (pipe2(pipe_fds, O_CLOEXEC))
		return nullptr;
	err = spawn_program(argv, pipe_fds[1], &child);
	close(pipe_fds[1]);
	stream = cli_check_alloc(fdopen(pipe_fds[0], "r"));
	if (!err && getdelim(&output, &size, '\0', stream) < 0) {
		free(output);
		output = nullptr;
	}
	fclose(stream);
	if (!err)
		waitpid(child, nullptr, 0);
	return output;
}
