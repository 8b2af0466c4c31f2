// SPDX-License-Identifier: GPL-2.0
/* Fails each allocation and user copy of the ioctls, of configfs and of loading an image. */
/* checkpatch: COMPLEX_MACRO: a path is joined from string literals. */
#include "sweep.h"

#define NR_EVENTS		3
/* Long enough that configfs must allocate the name. */
#define NAME		"a-catalog-with-a-long-name"
#define STAGE		CATALOGS NAME
#define GROUP		GROUPS NAME
#define EXTRA_PMU	"extra"

static struct image image, fallback, replacement;
static int device, file, aliases_before, extras_before, catalogs_before;
static char long_event[PMUCAT_MAX_STRING + 1];
static struct pmucat_string events[PMUCAT_MAX_GROUP];

static struct {
	struct pmucat_code code;
	struct pmucat_spelling spelling;
	struct pmucat_error error;
	struct pmucat_result results[9];
	struct pmucat_match matches[PMUCAT_MAX_MATCHES];
	struct pmucat_verdict verdict;
	__u8 image[4096], skips[NR_EVENTS];
	char text[4096];
} out;

static void poison_output(void)
{
	memset(&out, 0xff, sizeof(out));
}

static int run_encode_ioctl(void)
{
	struct pmucat_ioc_encode request = {
		.event = events[0],
		.cpu = ADDRESS("GenuineIntel-6-57-1"),
		.spelling = ADDRESS(&out.spelling),
		.error = ADDRESS(&out.error),
	};
	int err = call_ioctl(device, PMUCAT_IOC_ENCODE, &request);

	out.code = request.code;
	return err;
}

static bool verify_encode_ioctl(int result)
{
	return result || (out.code.config == 0x1e && !strcmp(out.spelling.name, "PM_CYC"));
}

static int run_failing_encode_ioctl(void)
{
	struct pmucat_ioc_encode request = {
		.event = make_string_arg("power6::PM_CYX"),
		.error = ADDRESS(&out.error),
	};
	int err = call_ioctl(device, PMUCAT_IOC_ENCODE, &request);

	if (!err)
		return -EINVAL;
	return err == -ENOENT ? 0 : err;
}

static bool verify_failing_encode_ioctl(int result)
{
	return result || (out.error.code == -ENOENT && strstr(out.error.message, "PM_CYC"));
}

static int run_batch_ioctl(void)
{
	struct pmucat_ioc_batch request = {
		.events = ADDRESS(events),
		.results = ADDRESS(out.results),
		.count = COUNT(out.results),
	};

	return call_ioctl(device, PMUCAT_IOC_BATCH, &request);
}

static bool verify_batch_ioctl(int result)
{
	size_t i;

	for (i = 0; !result && i < COUNT(out.results); i++)
		if (out.results[i].error || out.results[i].code.config != 0x1e)
			return false;
	return true;
}

static int run_decode_ioctl(void)
{
	struct pmucat_ioc_decode request = {
		.catalog = make_string_arg("fallback"),
		.config = 0x81,
		.matches = ADDRESS(out.matches),
		.error = ADDRESS(&out.error),
		.count = COUNT(out.matches),
	};

	return call_ioctl(device, PMUCAT_IOC_DECODE, &request);
}

static bool verify_decode_ioctl(int result)
{
	return result < 0 ||
	       (result == NR_EVENTS && !strcmp(out.matches[2].event, "fallback::EV2"));
}

static int run_fit_ioctl(void)
{
	struct pmucat_ioc_fit request = {
		.events = ADDRESS(events),
		.verdict = ADDRESS(&out.verdict),
		.error = ADDRESS(&out.error),
		.count = 12,
	};

	return call_ioctl(device, PMUCAT_IOC_FIT, &request);
}

static bool verify_fit_ioctl(int result)
{
	return result || (out.verdict.answer == PMUCAT_CONFLICT && out.verdict.conflict);
}

static int run_catalog_ioctl(void)
{
	struct pmucat_ioc_catalog request = {
		.image_room = sizeof(out.image),
		.skips_room = NR_EVENTS,
		.image = ADDRESS(out.image),
		.skips = ADDRESS(out.skips),
		.state.name = "fallback",
	};

	return call_ioctl(device, PMUCAT_IOC_CATALOG, &request);
}

static bool verify_catalog_ioctl(int result)
{
	return result ||
	       (!memcmp(out.image, fallback.bytes, fallback.size) && !out.skips[NR_EVENTS - 1]);
}

static int run_catalog_mkdir(void)
{
	return result_or_errno(mkdir(STAGE, 0755));
}

static bool verify_catalog_mkdir(int result)
{
	return result_or_errno(rmdir(STAGE)) == (result ? -ENOENT : 0);
}

static void prepare_image_write(void)
{
	require_success(run_catalog_mkdir(), "mkdir " STAGE);
	file = require_success(open(STAGE "/image", O_WRONLY), "open " STAGE "/image");
}

static int run_image_write(void)
{
	int err = result_or_errno(write(file, image.bytes, image.size));

	close(file);
	return err;
}

/* Expects @nr_events aliases besides the built-in catalog's. On Arm, both PMUs get them. */
static bool added_alias_count_equals(int nr_events)
{
	int count = count_files(PMUS EXTRA_PMU "/events");

	if (!nr_events)
		return count == extras_before && count_files(ALIASES) == aliases_before;
	/* On x86, the PMU has no events/ directory of its own. */
	return count == (extras_before < 0 ? 0 : extras_before) + nr_events;
}

/* Checks that the catalog is either complete on both PMUs or absent, then unloads it. */
static bool verify_load_and_unload(int result)
{
	struct pmucat_state state;
	struct pmucat_code code;
	bool is_valid;

	if (result)
		is_valid = !path_exists(TREE NAME) &&
			   get_catalog_state(device, NAME, &state) == -ENODEV &&
			   added_alias_count_equals(0) && file_content_equals(STAGE "/live", "0\n");
	else
		is_valid = count_files(TREE NAME "/events") == NR_EVENTS &&
			   path_exists(TREE NAME "/host") &&
			   count_files(TREE NAME "/descriptions") == NR_EVENTS &&
			   added_alias_count_equals(NR_EVENTS) &&
			   !encode_event(device, NAME "::ev2", &code) && code.config == 0x80;
	return !unload_catalog(NAME) && is_valid;
}

/* close() cannot fail, so the write to "live" must report the error. */
static bool verify_image_write(int result)
{
	int err = set_catalog_live(NAME, true);

	return (result < 0 ? err : !err || err == -ENOMEM) && verify_load_and_unload(err);
}

static void prepare_catalog_load(void)
{
	require_success(stage_catalog(NAME, &image), "stage catalog " NAME);
	file = require_success(open(STAGE "/live", O_WRONLY), "open " STAGE "/live");
}

static int write_and_close(const char *text)
{
	int err = result_or_errno(write(file, text, strlen(text)));

	close(file);
	return err < 0 ? err : 0;
}

static int run_catalog_load(void)
{
	return write_and_close("1");
}

static void prepare_catalog_unload(void)
{
	require_success(load_catalog(NAME, &image), "load catalog " NAME);
	require_success(load_catalog("fallback", &fallback), "load catalog fallback");
}

static int run_catalog_unload(void)
{
	return result_or_errno(rmdir(STAGE));
}

/* Aliases that the fallback catalog cannot get at once are added by a retry. */
static bool verify_catalog_unload(int result)
{
	bool is_valid = path_exists(TREE NAME) == !!result;
	int i;

	require_success(result ? run_catalog_unload() : 0, "unload catalog " NAME);
	for (i = 0; i < NR_EVENTS; i++)
		is_valid &= wait_for_path_presence(format_string(PMUS EXTRA_PMU "/events/ev%d", i),
						   true) &&
			    file_content_equals(format_string(PMUS EXTRA_PMU "/events/ev%d", i),
						format_event_term(0x81));
	require_success(unload_catalog("fallback"), "unload catalog fallback");
	return is_valid && added_alias_count_equals(0);
}

static void prepare_catalog_replace(void)
{
	require_success(load_catalog(NAME, &image), "load catalog " NAME);
	require_success(write_file_bytes(STAGE "/image", replacement.bytes, replacement.size),
			"write " STAGE "/image");
	file = require_success(open(STAGE "/live", O_WRONLY), "open " STAGE "/live");
}

/* The directory, the aliases and the encoder must all use the same catalog, new or old. */
static bool verify_catalog_replace(int result)
{
	__u32 config = result ? 0x80 : 0x82;
	int nr_events = result ? NR_EVENTS : NR_EVENTS + 1;
	struct pmucat_code code;
	bool is_valid;

	is_valid = wait_for_path_presence(TREE NAME, true) &&
		   count_files(TREE) == catalogs_before + 1 &&
		   count_files(TREE NAME "/events") == nr_events &&
		   path_exists(TREE NAME "/host") &&
		   file_content_equals(TREE NAME "/events/EV0", format_event_term(config)) &&
		   added_alias_count_equals(nr_events) &&
		   file_content_equals(PMUS EXTRA_PMU "/events/ev0", format_event_term(config)) &&
		   !encode_event(device, NAME "::ev0", &code) && code.config == config &&
		   file_content_equals(STAGE "/live", "1\n");
	return !unload_catalog(NAME) && is_valid;
}

static int run_group_mkdir(void)
{
	return result_or_errno(mkdir(GROUP, 0755));
}

static bool verify_group_mkdir(int result)
{
	return result_or_errno(rmdir(GROUP)) == (result ? -ENOENT : 0);
}

#define PAIR	"power6::PM_CYC\npower6::PM_RUN_CYC\n"

static void prepare_group_append(void)
{
	require_success(run_group_mkdir(), "mkdir " GROUP);
	file = require_success(open(GROUP "/events", O_WRONLY), "open " GROUP "/events");
}

static int run_group_append(void)
{
	return write_and_close(PAIR);
}

static bool verify_group_append(int result)
{
	bool is_valid = file_content_equals(GROUP "/events", result ? "" : PAIR);

	return verify_group_mkdir(0) && is_valid;
}

static void prepare_assignment_read(void)
{
	prepare_group_append();
	require_success(run_group_append(), "write " GROUP "/events");
	file = require_success(open(GROUP "/assignment", O_RDONLY), "open " GROUP "/assignment");
	memset(out.text, 0, sizeof(out.text));
}

static int run_assignment_read(void)
{
	return result_or_errno(read(file, out.text, sizeof(out.text) - 1));
}

static bool verify_assignment_read(int result)
{
	bool is_valid = result < 0 || (!strncmp(out.text, "fits", 4) &&
				       file_content_equals(GROUP "/assignment", out.text));

	close(file);
	return verify_group_mkdir(0) && is_valid;
}

static const struct operation ioctls[] = {
	{ .name = "the encode ioctl",
	  .prepare = poison_output,
	  .run = run_encode_ioctl,
	  .verify = verify_encode_ioctl },
	{ .name = "the encode ioctl's error path",
	  .prepare = poison_output,
	  .run = run_failing_encode_ioctl,
	  .verify = verify_failing_encode_ioctl },
	{ .name = "the batch ioctl",
	  .prepare = poison_output,
	  .run = run_batch_ioctl,
	  .verify = verify_batch_ioctl },
	{ .name = "the decode ioctl",
	  .prepare = poison_output,
	  .run = run_decode_ioctl,
	  .verify = verify_decode_ioctl },
	{ .name = "the fit ioctl",
	  .prepare = poison_output,
	  .run = run_fit_ioctl,
	  .verify = verify_fit_ioctl },
	{ .name = "the catalog ioctl",
	  .prepare = poison_output,
	  .run = run_catalog_ioctl,
	  .verify = verify_catalog_ioctl },
};

static const struct operation changes[] = {
	{ .name = "making a catalog's directory",
	  .run = run_catalog_mkdir,
	  .verify = verify_catalog_mkdir },
	{ .name = "writing an image",
	  .prepare = prepare_image_write,
	  .run = run_image_write,
	  .verify = verify_image_write },
	{ .name = "loading and attaching an image",
	  .prepare = prepare_catalog_load,
	  .run = run_catalog_load,
	  .verify = verify_load_and_unload },
	{ .name = "replacing a catalog",
	  .prepare = prepare_catalog_replace,
	  .run = run_catalog_load,
	  .verify = verify_catalog_replace },
	{ .name = "an unload that passes names to another catalog",
	  .prepare = prepare_catalog_unload,
	  .run = run_catalog_unload,
	  .verify = verify_catalog_unload },
	{ .name = "making a group", .run = run_group_mkdir, .verify = verify_group_mkdir },
	{ .name = "adding to a group",
	  .prepare = prepare_group_append,
	  .run = run_group_append,
	  .verify = verify_group_append },
	{ .name = "reading an assignment",
	  .prepare = prepare_assignment_read,
	  .run = run_assignment_read,
	  .verify = verify_assignment_read },
};

static void inject_faults_into_operations(const struct operation *operations, size_t count)
{
	size_t i;

	for (i = 0; i < 2 * count; i++) {
		struct sweep sweep = { .operation = &operations[i / 2], .is_persistent = i % 2 };
		unsigned int nth = 1;

		while (!sweep_inject_nth_fault(&sweep, nth))
			nth++;
		sweep_report_result(&sweep, "each point");
	}
}

void test_injected_faults(char **args)
{
	size_t i;

	image = make_image(SPEC("EV", NR_EVENTS, 0x80, .pmu = EXTRA_PMU));
	fallback = make_image(SPEC("EV", NR_EVENTS, 0x81, .pmu = EXTRA_PMU));
	replacement = make_image(SPEC("EV", NR_EVENTS + 1, 0x82, .pmu = EXTRA_PMU));
	snprintf(long_event, sizeof(long_event), "%*s", PMUCAT_MAX_STRING, "power6::PM_CYC");
	for (i = 0; i < COUNT(events); i++)
		events[i] = make_string_arg(long_event);
	device = open_device();
	add_sim_core_pmu(EXTRA_PMU, "0-1");
	wait_for_reconcile();
	aliases_before = count_files(ALIASES);
	extras_before = count_files(PMUS EXTRA_PMU "/events");
	catalogs_before = count_files(TREE);
	sweep_init();
	sweep_select_failing_caches(match_any_slab_cache, 0);

	require_success(load_catalog("fallback", &fallback), "load catalog fallback");
	inject_faults_into_operations(ioctls, COUNT(ioctls));
	require_success(unload_catalog("fallback"), "unload catalog fallback");
	inject_faults_into_operations(changes, COUNT(changes));
	remove_sim_pmu(EXTRA_PMU);
}
