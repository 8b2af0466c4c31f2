// SPDX-License-Identifier: GPL-2.0
/* Usage: on-terminal COMMAND... Runs it on a terminal of 80 columns, for guests that lack script.
 */
#include <pty.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	struct winsize size = { .ws_row = 24, .ws_col = 80 };
	int terminal, status;
	char bytes[4096];
	ssize_t length;
	pid_t child;

	if (!mkdir("/dev/pts", 0755))
		mount("devpts", "/dev/pts", "devpts", 0, nullptr);
	child = argc > 1 ? forkpty(&terminal, nullptr, nullptr, &size) : -1;
	if (!child)
		execvp(argv[1], argv + 1);
	if (child <= 0) {
		perror("on-terminal");
		return 2;
	}
	while ((length = read(terminal, bytes, sizeof(bytes))) > 0)
		fwrite(bytes, 1, length, stdout);
	return waitpid(child, &status, 0) > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : 2;
}
