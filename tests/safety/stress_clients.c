// SPDX-License-Identifier: GPL-2.0
/* One operation on each interface, with a check of its result. */
#include "stress.h"

#define BATCH		64
#define GROUP		GROUPS "shared"
#define EXTRA_PMU	"extra_core"
#define LATE_PMU	"late_core"
#define NR_INSTANCES		3

struct image versions[2];
static struct image conflicting, extra, late, uncore;

/* A catalog that also defines the names of RACE, with events that count. */
#define CONFLICT		"conflict"
#define CONFLICT_EVENTS	(RACE_EVENTS + 1)
#define CONFLICT_ALIAS	"ev8"
#define CLASHING_ALIAS	"ev7"

static int config_to_version(__u64 code)
{
	return code == VERSION_CODE(0) ? 0 : code == VERSION_CODE(1) ? 1 : WRONG;
}

/* sysfs, configfs and /dev all return ENODEV for an object that was just removed. */
static int errno_to_outcome(int err)
{
	if (err == -ENOENT || err == -ENODEV)
		return REJECTED;
	diag("unexpected error: %s", strerror(-err));
	return WRONG;
}

/* EAGAIN: module init is running, or a group changed during a read. EINVAL: exit is running. */
static int configfs_errno_to_outcome(int err)
{
	return err == -EAGAIN || err == -EINVAL ? REJECTED : errno_to_outcome(err);
}

static int read_event_file_code(const char *path, __u64 *code)
{
	char text[64];
	int err = read_file_text(path, text, sizeof(text));

	if (err < 0)
		return err;
	*code = strtoull(text + strnlen(text, strlen("event=")), nullptr, 16);
	return strcmp(text, format_event_term(*code)) ? -EBADMSG : 0;
}

static int check_catalog_event_file(void)
{
	__u64 code;
	int err = read_event_file_code(format_string(TREE RACE "/events/EV%u",
						     get_random_below(RACE_EVENTS)),
				       &code);

	count_files(TREE RACE "/descriptions");
	return err ? errno_to_outcome(err) : config_to_version(code);
}

static int check_built_in_event_file(void)
{
	__u64 code;
	int err = read_event_file_code(TREE "power6/events/PM_CYC", &code);

	return err ? errno_to_outcome(err) : code == 0x1e ? SUCCEEDED : WRONG;
}

static int check_alias_file(void)
{
	__u64 code;
	int err = read_event_file_code(format_string(ALIASES "ev%u", get_random_below(RACE_EVENTS)),
				       &code);

	return err                 ? errno_to_outcome(err) :
	       code == CYCLES_CODE ? SUCCEEDED :
				     config_to_version(code);
}

static int check_encode_ioctl(int device)
{
	struct pmucat_spelling spelling;
	struct pmucat_error error;
	struct pmucat_ioc_encode request = {
		.event = make_string_arg(RACE "::ev3:u"),
		.spelling = ADDRESS(&spelling),
		.error = ADDRESS(&error),
	};
	int err = call_ioctl(device, PMUCAT_IOC_ENCODE, &request);

	if (err)
		return error.code == err ? errno_to_outcome(err) : WRONG;
	return strcmp(spelling.name, "EV3") ? WRONG : config_to_version(request.code.config);
}

/* Each event of a batch may see a different state of the registry. */
static int check_batch_ioctl(int device)
{
	struct pmucat_string events[BATCH];
	struct pmucat_result results[BATCH];
	struct pmucat_ioc_batch request = { .events = ADDRESS(events),
					    .results = ADDRESS(results),
					    .count = BATCH };
	int i, outcome = WRONG;

	for (i = 0; i < BATCH; i++)
		events[i] = make_string_arg(RACE "::ev1");
	if (call_ioctl(device, PMUCAT_IOC_BATCH, &request))
		return WRONG;
	for (i = 0; i < BATCH && (!i || outcome != WRONG); i++)
		outcome = results[i].error ? errno_to_outcome(results[i].error) :
					     config_to_version(results[i].code.config);
	return outcome;
}

/* All events of a group see the same state of the registry. */
static int check_fit_ioctl(int device)
{
	struct pmucat_string events[] = { make_string_arg(RACE "::ev0"),
					  make_string_arg(RACE "::ev7") };
	struct pmucat_verdict verdict;
	struct pmucat_ioc_fit request = { .events = ADDRESS(events),
					  .verdict = ADDRESS(&verdict),
					  .count = 2 };
	int err = call_ioctl(device, PMUCAT_IOC_FIT, &request);

	if (err)
		return errno_to_outcome(err);
	if (verdict.answer != PMUCAT_FITS ||
	    verdict.events[0].code.config != verdict.events[1].code.config)
		return WRONG;
	return config_to_version(verdict.events[0].code.config);
}

static int check_decode_ioctl(int device)
{
	struct pmucat_match matches[PMUCAT_MAX_MATCHES];
	struct pmucat_ioc_decode request = {
		.catalog = make_string_arg(RACE),
		.config = VERSION_CODE(0),
		.matches = ADDRESS(matches),
		.count = COUNT(matches),
	};
	int count = call_ioctl(device, PMUCAT_IOC_DECODE, &request);

	if (count < 0)
		return count == -ENOENT ? 1 : errno_to_outcome(count);
	return count == RACE_EVENTS && !strcmp(matches[7].event, RACE "::EV7") ? 0 : WRONG;
}

static int check_catalog_ioctl(int device)
{
	__u8 image[4096], skips[RACE_EVENTS];
	struct pmucat_ioc_catalog request = {
		.image_room = sizeof(image),
		.skips_room = sizeof(skips),
		.image = ADDRESS(image),
		.skips = ADDRESS(skips),
		.state.name = RACE,
	};
	int err = call_ioctl(device, PMUCAT_IOC_CATALOG, &request);
	__u32 aliases = 0, i;

	if (err)
		return errno_to_outcome(err);
	for (i = 0; i < RACE_EVENTS; i++)
		aliases += !skips[i];
	for (i = 0; i < 2; i++)
		if (!memcmp(image, versions[i].bytes, versions[i].size))
			return aliases == request.state.skipped[PMUCAT_SKIP_NONE] ? (int)i : WRONG;
	return WRONG;
}

static int check_all_ioctls(void)
{
	static int (*const queries[])(int device) = {
		check_encode_ioctl, check_batch_ioctl,   check_fit_ioctl,
		check_decode_ioctl, check_catalog_ioctl,
	};
	int device = open(DEVICE, O_RDONLY), outcome = REJECTED;
	size_t i, first = get_random_below(COUNT(queries));

	/* devtmpfs gives the node its mode last. */
	if (device < 0)
		return errno == EACCES ? REJECTED : errno_to_outcome(-errno);
	for (i = 0; i < COUNT(queries) && outcome != WRONG; i++)
		outcome = queries[(first + i) % COUNT(queries)](device);
	close(device);
	return outcome;
}

/* Each write adds two lines, and no other may come between them. */
static bool appends_are_not_interleaved(const char *report)
{
	static const char *const starts[] = {
		"power6::PM_CYC\ttype=2147483647\tconfig=0x1e\t",
		"p4::instr_retired:NBOGUSNTAG\ttype=2147483647\t",
	};
	int line;

	for (line = 0; *report; line++) {
		if (strncmp(report, starts[line % 2], strlen(starts[line % 2])) ||
		    !strchr(report, '\n'))
			return false;
		report = strchr(report, '\n') + 1;
	}
	return !(line % 2);
}

static int write_and_check_configfs_group(void)
{
	static char report[32768];
	int err = result_or_errno(mkdir(GROUP, 0755)), i;

	for (i = 0; i < 3 && (err >= 0 || err == -EEXIST); i++) {
		err = write_file_text(GROUP "/events",
				      "power6::PM_CYC\np4::instr_retired:NBOGUSNTAG\n");
		if (!err)
			err = read_file_text(GROUP "/encoding", report, sizeof(report));
		if (err >= 0 && !appends_are_not_interleaved(report))
			return WRONG;
		if (err >= 0 && !get_random_below(3))
			err = write_file_text(GROUP "/clear", "1");
	}
	rmdir(GROUP);
	return err >= 0 ? SUCCEEDED : configfs_errno_to_outcome(err);
}

static int load_and_unload_conflicting_catalog(void)
{
	int err = load_catalog(CONFLICT, &conflicting);
	bool has_name;

	if (err)
		return configfs_errno_to_outcome(err);
	has_name = file_content_equals(ALIASES CONFLICT_ALIAS, format_event_term(CYCLES_CODE));
	usleep(get_random_below(200000));
	require_success(unload_catalog(CONFLICT), "unload the conflicting catalog");
	return has_name && !path_exists(ALIASES CONFLICT_ALIAS) ? SUCCEEDED : WRONG;
}

static int offline_and_online_cpu(void)
{
	int cpu = sysconf(_SC_NPROCESSORS_CONF) - 1;

	return set_cpu_online(cpu, false) || set_cpu_online(cpu, true) ? WRONG : SUCCEEDED;
}

static int add_and_remove_core_pmu(void)
{
	bool has_name;
	int err;

	add_sim_core_pmu(EXTRA_PMU, "0-1");
	err = load_catalog("extra", &extra);
	has_name = path_exists(PMUS EXTRA_PMU "/events/extra0");
	remove_sim_pmu(EXTRA_PMU);
	if (err)
		return configfs_errno_to_outcome(err);
	require_success(unload_catalog("extra"), "unload a catalog whose PMU has gone");
	return has_name ? SUCCEEDED : WRONG;
}

static int add_and_remove_late_pmu(void)
{
	int err = load_catalog("late", &late);
	bool has_name;

	if (err)
		return configfs_errno_to_outcome(err);
	add_sim_core_pmu(LATE_PMU, "0-1");
	has_name = wait_for_path_presence(PMUS LATE_PMU "/events/late0", true);
	remove_sim_pmu(LATE_PMU);
	require_success(unload_catalog("late"), "unload a catalog whose PMU has gone");
	return has_name ? SUCCEEDED : WRONG;
}

static unsigned int count_pmus_with_uncore_alias(unsigned int count)
{
	unsigned int nr_pmus = 0;

	wait_for_reconcile();
	while (count--)
		nr_pmus += path_exists(format_string(PMUS "dram_%u/events/" UNCORE_EVENT, count));
	return nr_pmus;
}

/* The last instance's format has too few bits for the event. */
static int add_and_remove_uncore_pmus(void)
{
	int err = load_catalog("uncore", &uncore);
	bool is_valid = true;
	unsigned int i;

	if (err)
		return configfs_errno_to_outcome(err);
	for (i = 0; i <= NR_INSTANCES; i++) {
		const char *model =
			format_string("blank name=dram_%u cpumask=0 format/event=config:0-%u", i,
				      i < NR_INSTANCES ? 7 : 3);

		require_success(write_file_text(SIM "add", model),
				format_string("add the PMU dram_%u", i));
		if (get_random_below(2))
			is_valid &= count_pmus_with_uncore_alias(i + 1) ==
				    (i < NR_INSTANCES ? i + 1 : 0);
	}
	while (i--) {
		remove_sim_pmu(format_string("dram_%u", i));
		if (get_random_below(2))
			is_valid &= count_pmus_with_uncore_alias(i) == i;
	}
	require_success(unload_catalog("uncore"), "unload a catalog whose uncore PMUs have gone");
	return is_valid ? SUCCEEDED : WRONG;
}

/* Succeeds if the alias existed and was removed. */
static int add_and_remove_alias_conflict_pmu(void)
{
	bool existed = path_exists(ALIASES CLASHING_ALIAS), still_exists;

	require_success(write_file_text(SIM "add",
					"blank name=uncore events/" CLASHING_ALIAS "=event=0x1"),
			"add the PMU uncore");
	still_exists = !wait_for_path_presence(ALIASES CLASHING_ALIAS, false);
	usleep(get_random_below(50000));
	still_exists |= path_exists(ALIASES CLASHING_ALIAS);
	remove_sim_pmu("uncore");
	return still_exists ? WRONG : existed ? SUCCEEDED : REJECTED;
}

static int check_perf_opens_alias(void)
{
	/* NOLINTNEXTLINE(bugprone-command-processor): the command is a constant. */
	FILE *perf = popen("exec perf stat -vv -e " HOST_PMU "/" HOST_ALIAS "/ true 2>&1", "r");
	bool opened = false, other = false;
	char line[256];

	if (!perf)
		return WRONG;
	while (fgets(line, sizeof(line), perf)) {
		if (strncmp(line, "  config ", strlen("  config ")))
			continue;
		opened |= !!strstr(line, " " HOST_ALIAS_CODE);
		other |= !strstr(line, " " HOST_ALIAS_CODE);
	}
	return pclose(perf) ? REJECTED : opened && !other ? SUCCEEDED : WRONG;
}

const struct client clients[] = {
	{ .name = "reading a catalog's files",
	  .run = check_catalog_event_file,
	  .requirement = NEEDS_CATALOG },
	{ .name = "reading a built-in catalog's files",
	  .run = check_built_in_event_file,
	  .requirement = NEEDS_MODULE },
	{ .name = "reading an alias that two catalogs define",
	  .run = check_alias_file,
	  .requirement = NONDETERMINISTIC },
	{ .name = "the five ioctls",
	  .run = check_all_ioctls,
	  .requirement = NEEDS_CATALOG,
	  .pins_module = true,
	  .survives_replacement = true },
	{ .name = "the five ioctls, second caller",
	  .run = check_all_ioctls,
	  .requirement = NEEDS_CATALOG,
	  .pins_module = true,
	  .survives_replacement = true },
	{ .name = "a configfs group",
	  .run = write_and_check_configfs_group,
	  .requirement = NONDETERMINISTIC,
	  .is_root = true,
	  .pins_module = true },
	{ .name = "the same group, second client",
	  .run = write_and_check_configfs_group,
	  .requirement = NONDETERMINISTIC,
	  .is_root = true,
	  .pins_module = true },
	{ .name = "loading a catalog with the same names",
	  .run = load_and_unload_conflicting_catalog,
	  .requirement = NEEDS_MODULE,
	  .is_root = true,
	  .pins_module = true },
	{ .name = "CPU hotplug",
	  .run = offline_and_online_cpu,
	  .requirement = NONDETERMINISTIC,
	  .is_root = true,
	  .never_rejected = true },
	{ .name = "removing a PMU that has aliases",
	  .run = add_and_remove_core_pmu,
	  .requirement = NEEDS_MODULE,
	  .is_root = true,
	  .pins_module = true },
	{ .name = "adding a PMU after its catalog",
	  .run = add_and_remove_late_pmu,
	  .requirement = NEEDS_MODULE,
	  .is_root = true,
	  .pins_module = true },
	{ .name = "adding and removing uncore PMUs",
	  .run = add_and_remove_uncore_pmus,
	  .requirement = NEEDS_MODULE,
	  .is_root = true,
	  .pins_module = true },
	{ .name = "adding a PMU with an alias's name",
	  .run = add_and_remove_alias_conflict_pmu,
	  .requirement = NONDETERMINISTIC,
	  .is_root = true,
	  .never_rejected = true },
	{ .name = "perf stat",
	  .run = check_perf_opens_alias,
	  .requirement = NONDETERMINISTIC,
	  .is_root = true,
	  .never_rejected = true },
};

const size_t nr_clients = COUNT(clients);

void make_client_images(void)
{
	versions[0] = make_image(SPEC("EV", RACE_EVENTS, VERSION_CODE(0)));
	versions[1] = make_image(SPEC("EV", RACE_EVENTS, VERSION_CODE(1)));
	conflicting = make_image(SPEC("EV", CONFLICT_EVENTS, CYCLES_CODE));
	extra = make_image(SPEC("EXTRA", 2, VERSION_CODE(0), .pmu = EXTRA_PMU));
	late = make_image(SPEC("LATE", 2, VERSION_CODE(0), .pmu = LATE_PMU));
	uncore = make_image(SPEC("UNCORE", 1, VERSION_CODE(0), .uncore_pmu = "dram"));
}
