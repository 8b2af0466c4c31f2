// SPDX-License-Identifier: GPL-2.0 OR MIT
#include <unistd.h>

#include "cli/args/sources.h"
#include "cli/util/log.h"
#include "settings.h"

#define BYTE_ORDER_MARK	"\xef\xbb\xbf"
#define SYSTEM_FILE	"/etc/pmucat/sources"
#define MAX_FILE_SIZE	65536

int cli_sources_add_url(const char *url, void *data)
{
	struct cli_sources *sources = data;

	if (sources->count == CLI_MAX_SOURCES)
		return cli_report_error("update takes at most %u sources", CLI_MAX_SOURCES);
	sources->urls[sources->count++] = url;
	return CLI_OK;
}

/* Strips the comment and the surrounding blanks. A '#' inside a word starts no comment. */
static char *strip_comment_and_blanks(char *line)
{
	char *end;

	line += strspn(line, " \t");
	for (end = line; *end && (*end != '#' || (end > line && !isblank((uint8_t)end[-1])));)
		end++;
	while (end > line && isblank((uint8_t)end[-1]))
		end--;
	*end = '\0';
	return line;
}

int cli_sources_read_config(struct cli_sources *sources)
{
	static char text[MAX_FILE_SIZE + 1];
	const char *path = getenv("PMUCAT_SOURCES");
	char *rest = text;
	size_t length;
	FILE *file;

	if (!path)
		path = access(SYSTEM_FILE, F_OK) ? PMUCAT_DATA "/sources" : SYSTEM_FILE;
	file = fopen(path, "re");
	if (!file)
		return cli_report_error("sources file %s: %m; list URLs there, or give --from",
					path);
	length = fread(text, 1, sizeof(text), file);
	fclose(file);
	if (length > MAX_FILE_SIZE || memchr(text, '\0', length))
		return cli_report_error("sources file %s exceeds 64 KiB or has a NUL byte", path);
	if (!strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)))
		rest += strlen(BYTE_ORDER_MARK);
	while (rest) {
		const char *line = strip_comment_and_blanks(strsep(&rest, "\r\n"));

		if (*line && cli_sources_add_url(line, sources))
			return CLI_ERROR;
	}
	return sources->count ? CLI_OK : cli_report_error("sources file %s lists no URL", path);
}
