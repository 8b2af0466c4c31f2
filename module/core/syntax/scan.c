// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/syntax/scan.h"

int pmucat_report_unexpected_char(struct pmucat_span string, u32 offset, const char *expected,
				  struct pmucat_error *error)
{
	u8 c = offset < string.length ? string.text[offset] : 0;

	if (offset == string.length)
		pmucat_fail(error, -EINVAL, "expected %s, but the string ends", expected);
	else if (c > ' ' && c <= '~')
		pmucat_fail(error, -EINVAL, "expected %s, not '%c'", expected, c);
	else if (c > 0x7f)
		pmucat_fail(error, -EINVAL, "expected %s, not a character outside ASCII", expected);
	else
		pmucat_fail(error, -EINVAL, "expected %s, not the byte 0x%02x", expected, c);
	return pmucat_error_set_location(error, -EINVAL, offset, offset < string.length);
}

int pmucat_parse_number(struct pmucat_span string, struct pmucat_span digits, u64 *value,
			struct pmucat_error *error)
{
	int err = pmucat_text_parse_number(digits.text, digits.length, value);
	const char *reason = "is octal to libpfm4 and decimal to perf; drop the leading 0";

	if (likely(!err && !pmucat_text_may_be_octal(digits.text, *value)))
		return 0;
	if (err == -EINVAL)
		return pmucat_fail_at(error, string, digits, err,
				      "'%.*s' is not a decimal or 0x number",
				      PMUCAT_SPAN_ARGS(digits));
	if (err)
		reason = "is out of range: a value has at most 64 bits";
	return pmucat_fail_at(error, string, digits, err ?: -ENOTUNIQ, "%.*s %s",
			      PMUCAT_SPAN_ARGS(digits), reason);
}

int pmucat_parse_value(struct pmucat_span string, u32 *offset, u64 *value,
		       struct pmucat_error *error)
{
	u32 start = pmucat_skip_spaces(string, *offset), end = start;

	while (end < string.length && pmucat_is_name_char(string.text[end]))
		end++;
	if (unlikely(end == start))
		return pmucat_report_unexpected_char(string, start, "a number", error);
	*offset = pmucat_skip_spaces(string, end);
	return pmucat_parse_number(string, pmucat_make_span(string.text + start, end - start),
				   value, error);
}

int pmucat_parse_raw_event(struct pmucat_span string, struct pmucat_span word, u64 *config,
			   struct pmucat_error *error)
{
	u32 prefix_length = (*word.text | 0x20) == 'r';
	int err;

	if (word.length > prefix_length + 2 && word.text[prefix_length] == '0' &&
	    (word.text[prefix_length + 1] | 0x20) == 'x')
		prefix_length += 2;
	if (!prefix_length)
		return 1;

	err = pmucat_text_parse_digits(word.text + prefix_length, word.length - prefix_length, 16,
				       config);
	if (err == -ERANGE)
		return pmucat_fail_at(error, string, word, err,
				      "%.*s is out of range: a raw event has at most 64 bits",
				      PMUCAT_SPAN_ARGS(word));
	return err ? 1 : 0;
}
