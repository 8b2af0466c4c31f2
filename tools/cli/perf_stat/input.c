// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "cli/perf_stat/input.h"

constexpr size_t INITIAL_CAPACITY = 1 << 10;
/* The buffer doubles on each read up to this size, and beyond it only for a longer line. */
constexpr size_t STREAMING_CAPACITY = 64 << 10;
/* One line may be a whole document of pmucat stat --json. */
constexpr size_t MAX_CAPACITY = 16 << 20;
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

int cli_set_error(struct pmucat_error *error, int code, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(error->message, sizeof(error->message), format, args);
	va_end(args);
	error->code = code;
	return code;
}

static int fill_buffer(struct cli_input *input, struct pmucat_error *error)
{
	bool is_first = !input->buffer;
	size_t kept = is_first ? 0 : input->end - input->next, length;

	if (kept)
		memmove(input->buffer, input->next, kept);
	if (kept == MAX_CAPACITY)
		return cli_set_error(error, -E2BIG, "line %zu is longer than %zu MiB",
				     input->line_number + 1, MAX_CAPACITY >> 20);
	if (kept == input->capacity || input->capacity < STREAMING_CAPACITY) {
		input->capacity = is_first ? INITIAL_CAPACITY : 2 * input->capacity;
		input->buffer = cli_check_alloc(realloc(input->buffer, input->capacity + 1));
	}
	length = fread(input->buffer + kept, 1, input->capacity - kept, input->file);
	input->next = input->buffer;
	input->end = input->buffer + kept + length;
	*input->end = '\0';
	if (ferror(input->file))
		return cli_set_error(error, -EIO, "%m");
	if (memchr(input->buffer + kept, '\0', length))
		return cli_set_error(error, -EINVAL,
				     "the file has a NUL byte; save it as UTF-8 text");
	input->is_at_end = feof(input->file);
	input->has_carriage_return = memchr(input->buffer, '\r', kept + length);
	if (is_first && !strncmp(input->buffer, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)))
		input->next += strlen(BYTE_ORDER_MARK);
	return 0;
}

static char *find_line_end(const struct cli_input *input)
{
	char *end;

	if (!input->buffer)
		return nullptr;
	end = input->has_carriage_return ? input->next + strcspn(input->next, "\r\n") :
					   strchrnul(input->next, '\n');
	/* A CR at the end of the buffer may be the first half of a CRLF. */
	return input->is_at_end || end + (*end == '\r') < input->end ? end : nullptr;
}

int cli_read_line(struct cli_input *input, struct pmucat_error *error)
{
	char *end;

	while (!(end = find_line_end(input))) {
		int err = fill_buffer(input, error);

		if (err)
			return err;
	}
	if (input->next == input->end)
		return 0;
	input->line = input->next;
	input->length = end - input->line;
	input->line_number++;
	input->lacks_newline = !*end;
	input->next = end + (*end == '\r');
	input->next += *input->next == '\n';
	*end = '\0';
	return 1;
}
