// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: encode-attr EVENT...
 * Prints, with perf's names, the members of a perf_event_attr that each string sets.
 */
#include <pmucat.h>
#include <stdio.h>

static void print_attr(const struct perf_event_attr *attr,
		       const struct perf_event_attr *with_defaults)
{
	printf("type=%u config=%#llx config1=%#llx exclude_user=%d exclude_kernel=%d exclude_hv=%d",
	       attr->type, attr->config, attr->config1, attr->exclude_user, attr->exclude_kernel,
	       attr->exclude_hv);
	printf(" exclude_idle=%d exclude_host=%d precise_ip=%d pinned=%d exclusive=%d read=%d",
	       attr->exclude_idle, attr->exclude_host, attr->precise_ip, attr->pinned,
	       attr->exclusive, !!(attr->sample_type & PERF_SAMPLE_READ));
	/* perf has its own defaults for these, so print them only if the string sets them. */
	if (attr->exclude_guest == with_defaults->exclude_guest)
		printf(" exclude_guest=%d", attr->exclude_guest);
	if (attr->sample_period)
		printf(" period=%llu freq=%d", attr->sample_period, attr->freq);
	putchar('\n');
}

int main(int argc, char **argv)
{
	struct pmucat *cat = pmucat_open(PMUCAT_AUTO);

	while (cat && *++argv) {
		struct perf_event_attr attr = { }, with_defaults = { .exclude_guest = 1 };
		struct pmucat_error error;

		if (pmucat_encode(cat, *argv, &attr, &error) ||
		    pmucat_encode(cat, *argv, &with_defaults, &error))
			printf("%s: %s\n", *argv, error.message);
		else
			print_attr(&attr, &with_defaults);
	}
	pmucat_close(cat);
	return !cat;
}
