// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "cli/output/file.h"
#include "cli/util/log.h"

static char *make_sibling_path(const char *path, const char *name)
{
	const char *slash = strrchr(path, '/');
	int length = slash && *name != '/' ? (int)(slash + 1 - path) : 0;

	return cli_asprintf("%.*s%s", length, path, name);
}

static bool is_in_procfs(const char *path)
{
	[[CLI_AUTO_FREE]] char *directory = make_sibling_path(path, ".");
	struct statfs status;

	return !statfs(directory, &status) && status.f_type == PROC_SUPER_MAGIC;
}

/*
 * Follows symbolic links to a file that need not exist, and returns its path for free(). Returns
 * nullptr for a link such as /dev/fd/3, which refers to a file that another process has open.
 */
static char *resolve_links(const char *path)
{
	char *resolved = cli_strdup(path);

	for (int depth = 0; resolved && depth < MAXSYMLINKS; depth++) {
		char target[PATH_MAX] = "", *next;

		if (readlink(resolved, target, sizeof(target) - 1) < 0)
			return resolved;
		next = is_in_procfs(resolved) ? nullptr : make_sibling_path(resolved, target);
		free(resolved);
		resolved = next;
	}
	free(resolved);
	return nullptr;
}

/* The workload also writes to stdout and stderr, so these must keep their inode and offset. */
static int find_standard_stream(const struct stat *status)
{
	for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
		struct stat stream;

		if (!fstat(fd, &stream) && stream.st_dev == status->st_dev &&
		    stream.st_ino == status->st_ino)
			return fd;
	}
	return -1;
}

static int open_direct_stream(struct cli_output_file *file, int standard_fd)
{
	int fd;

	if (standard_fd >= 0)
		fd = fcntl(standard_fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
	else
		fd = open(file->name, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
	if (fd < 0)
		return cli_report_error("cannot write %s: %m", file->name);
	file->stream = cli_check_alloc(fdopen(fd, "w"));
	return CLI_OK;
}

/* Runs before counting starts, so that a mistyped path does not lose a long run. */
static int check_writable(const struct cli_output_file *file, bool exists)
{
	[[CLI_AUTO_FREE]] char *directory = make_sibling_path(file->path, ".");

	if (faccessat(AT_FDCWD, exists ? file->path : directory, W_OK, AT_EACCESS))
		return cli_report_error("cannot write %s: %m", file->name);
	return CLI_OK;
}

int cli_output_file_open(struct cli_output_file *file, const char *path)
{
	int standard_fd = -1;
	struct stat status;
	bool exists;

	*file = (struct cli_output_file){ .name = path ?: "standard error", .fd = -1 };
	if (!path) {
		file->stream = stderr;
		return CLI_OK;
	}
	exists = !stat(path, &status);
	if (!exists && (errno != ENOENT || !*path))
		return cli_report_error("cannot write %s: %m", path);
	if (exists)
		standard_fd = find_standard_stream(&status);
	if (!exists || (S_ISREG(status.st_mode) && standard_fd < 0))
		file->path = resolve_links(path);
	if (!file->path)
		return open_direct_stream(file, standard_fd);
	file->stream = cli_check_alloc(open_memstream(&file->buffer, &file->buffer_size));
	return check_writable(file, exists);
}

/* This and the following static functions return 0 or an errno. */
static int write_buffer_at(const struct cli_output_file *file, int fd, off_t offset)
{
	for (size_t done = 0; done < file->buffer_size;) {
		ssize_t length = pwrite(fd, file->buffer + done, file->buffer_size - done,
					offset + (off_t)done);

		if (length < 0)
			return errno;
		done += length;
	}
	return 0;
}

/* Only root can keep another user's ownership. */
static int copy_permissions(const char *path, int fd)
{
	mode_t mask = umask(0);
	struct stat old;

	umask(mask);
	/* fchmod() fails only on a file system without modes. */
	if (stat(path, &old)) {
		fchmod(fd, DEFFILEMODE & ~mask);
		return 0;
	}
	fchmod(fd, old.st_mode & ACCESSPERMS);
	return fchown(fd, old.st_uid, old.st_gid) ? EPERM : 0;
}

static int replace_by_rename(struct cli_output_file *file)
{
	[[CLI_AUTO_FREE]] char *temporary_path = make_sibling_path(file->path, ".pmucat-XXXXXX");
	int fd = mkostemp(temporary_path, O_CLOEXEC), err;

	if (fd < 0)
		return errno;
	err = copy_permissions(file->path, fd);
	if (!err)
		err = write_buffer_at(file, fd, 0);
	if (!err && (fdatasync(fd) || rename(temporary_path, file->path)))
		err = errno;
	if (!err) {
		file->fd = fd;
	} else {
		unlink(temporary_path);
		close(fd);
	}
	return err;
}

/* For a file that is a mount point, is another user's or is in a read-only directory. */
static int replace_in_place(struct cli_output_file *file)
{
	int fd = open(file->path, O_WRONLY | O_CREAT | O_CLOEXEC, DEFFILEMODE);
	off_t size = (off_t)file->buffer_size;
	int err;

	if (fd < 0)
		return errno;
	/* With the space reserved first, a full disk leaves the old contents. */
	if (size && fallocate(fd, FALLOC_FL_KEEP_SIZE, 0, size) && errno != EOPNOTSUPP)
		err = errno;
	else
		err = write_buffer_at(file, fd, 0);
	if (!err && ftruncate(fd, size))
		err = errno;
	if (err)
		close(fd);
	else
		file->fd = fd;
	return err;
}

static int replace_or_append_report(struct cli_output_file *file)
{
	int err;

	if (file->fd >= 0) {
		/* Log rotation may have truncated the file. */
		off_t end = lseek(file->fd, 0, SEEK_END);

		err = write_buffer_at(file, file->fd, end);
		return err && ftruncate(file->fd, end) ? errno : err;
	}
	err = replace_by_rename(file);
	if (err == EACCES || err == EPERM || err == EROFS || err == EBUSY)
		return replace_in_place(file);
	return err;
}

int cli_output_file_commit(struct cli_output_file *file)
{
	int err;

	if (fflush(file->stream) || ferror(file->stream))
		return cli_report_error("cannot write %s: %m", file->name);
	if (!file->path)
		return CLI_OK;
	err = replace_or_append_report(file);
	if (err) {
		cli_warn("cannot write %s: %s; the report follows", file->name, strerror(err));
		fwrite(file->buffer, 1, file->buffer_size, stderr);
	}
	fseek(file->stream, 0, SEEK_SET);
	return err ? CLI_ERROR : CLI_OK;
}

int cli_output_file_close(struct cli_output_file *file)
{
	int status = CLI_OK;

	/* A network file system may report a failed write only now. */
	if (file->fd >= 0 && close(file->fd))
		status = cli_report_error("cannot write %s: %m", file->name);
	if (file->stream && file->stream != stderr)
		fclose(file->stream);
	free(file->buffer);
	free(file->path);
	return status;
}
