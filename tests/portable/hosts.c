// SPDX-License-Identifier: GPL-2.0
/* The encoder on simulated hosts, given their CPU ids and sysfs files. */
#include "../common/checks.h"
#include "core/base/cpuid.h"
#include "core/event/decode.h"
#include "core/event/encode.h"
#include "core/event/format.h"
#include "core/host/precedence.h"
#include "pmus/pmus.h"

#define KNL_FORMAT	"format/event=config:0-7 format/umask=config:8-15 "
#define ARM_FORMAT	"/cpus=0-3 format/event=config:0-15 format/threshold=config1:5-16 "
#define PMU_TYPE	9

#define UNKNOWN_CPU	"GenuineIntel-6-FE-0"

static char knl[PMUCAT_ID_SIZE], arm[PMUCAT_ID_SIZE], power[PMUCAT_ID_SIZE];

static const struct test_case {
	const char *description;
	const char *cpu, *other_cpu;
	const char *pmu, *files;
	const char *event;
	int err;
	u32 type;
	const char *expected_text; /* in the error message, or else in the string for perf */
} test_cases[] = {
	{ .description = "an event gets its PMU's type",
	  .cpu = knl,
	  .pmu = "cpu",
	  .files = KNL_FORMAT,
	  .event = "INST_RETIRED.ANY_P",
	  .type = PMU_TYPE,
	  .expected_text = "cpu/event=0xc0/" },
	{ .description = "a term that the driver lacks is rejected",
	  .cpu = knl,
	  .pmu = "cpu",
	  .files = KNL_FORMAT,
	  .event = "INST_RETIRED.ANY_P:c=1",
	  .err = -EOPNOTSUPP,
	  .expected_text = "no term cmask" },
	{ .description = "a narrower term takes small values",
	  .cpu = knl,
	  .pmu = "cpu",
	  .files = KNL_FORMAT "format/cmask=config:24-25,40",
	  .event = "INST_RETIRED.ANY_P:c=3",
	  .type = PMU_TYPE,
	  .expected_text = "cmask=0x3" },
	{ .description = "a narrower term rejects a value that needs its other bits",
	  .cpu = knl,
	  .pmu = "cpu",
	  .files = KNL_FORMAT "format/cmask=config:24-25,40",
	  .event = "INST_RETIRED.ANY_P:c=4",
	  .err = -EOPNOTSUPP,
	  .expected_text = "no term cmask" },
	{ .description = "a format that cannot be read is not a term",
	  .cpu = knl,
	  .pmu = "cpu",
	  .files = KNL_FORMAT "format/cmask=config:24-64",
	  .event = "INST_RETIRED.ANY_P:c=1",
	  .err = -EOPNOTSUPP,
	  .expected_text = "no term cmask" },
	{ .description = "a generic driver gets no fixed counter's event",
	  .cpu = knl,
	  .pmu = "cpu",
	  .files = KNL_FORMAT "caps/pmu_name=generic_arch_v2",
	  .event = "CPU_CLK_UNHALTED.REF_TSC",
	  .err = -EOPNOTSUPP,
	  .expected_text = "generic driver" },
	{ .description = "a PMU that also covers another CPU is not used",
	  .cpu = knl,
	  .other_cpu = "GenuineIntel-6-4E-3",
	  .pmu = "cpu",
	  .files = KNL_FORMAT,
	  .event = "INST_RETIRED.ANY_P",
	  .type = PMUCAT_TYPE_NONE,
	  .expected_text = "" },
	{ .description = "a PMU with another name is not used",
	  .cpu = knl,
	  .pmu = "cpu_atom",
	  .files = KNL_FORMAT "/cpus=0",
	  .event = "INST_RETIRED.ANY_P",
	  .type = PMUCAT_TYPE_NONE,
	  .expected_text = "" },
	{ .description = "with no core PMU an event is raw",
	  .cpu = knl,
	  .pmu = "uncore",
	  .files = KNL_FORMAT,
	  .event = "INST_RETIRED.ANY_P",
	  .type = PERF_TYPE_RAW,
	  .expected_text = "" },
	{ .description = "another CPU's event has no type",
	  .cpu = arm,
	  .pmu = "pmu0",
	  .files = ARM_FORMAT,
	  .event = "knl::INST_RETIRED.ANY_P",
	  .type = PMUCAT_TYPE_NONE,
	  .expected_text = "cpu/event=0xc0/" },
	{ .description = "an event that Arm's driver does not show is rejected",
	  .cpu = arm,
	  .pmu = "pmu0",
	  .files = ARM_FORMAT "events/cpu_cycles",
	  .event = "INST_RETIRED",
	  .err = -EOPNOTSUPP,
	  .expected_text = "read 0" },
	{ .description = "the raw code of such an event is accepted",
	  .cpu = arm,
	  .pmu = "pmu0",
	  .files = ARM_FORMAT "events/cpu_cycles",
	  .event = "r8",
	  .type = PMU_TYPE,
	  .expected_text = "event=0x8" },
	{ .description = "the event is accepted if the driver shows other names",
	  .cpu = arm,
	  .pmu = "pmu0",
	  .files = ARM_FORMAT "events/cycles",
	  .event = "INST_RETIRED",
	  .type = PMU_TYPE,
	  .expected_text = "event=0x8" },
	{ .description = "Arm's PMU may have any name",
	  .cpu = arm,
	  .pmu = "pmu0",
	  .files = ARM_FORMAT "caps/threshold_max=0xff",
	  .event = "pmu0/INST_RETIRED,threshold=255/",
	  .type = PMU_TYPE,
	  .expected_text = "pmu0/event=0x8,threshold=0xff/" },
	{ .description = "a threshold above threshold_max is rejected",
	  .cpu = arm,
	  .pmu = "pmu0",
	  .files = ARM_FORMAT "caps/threshold_max=0xff",
	  .event = "INST_RETIRED:threshold=256",
	  .err = -EOPNOTSUPP,
	  .expected_text = "exceeds the host's maximum, 255" },
	{ .description = "POWER6's driver needs no format",
	  .cpu = power,
	  .pmu = "cpu",
	  .files = "",
	  .event = "PM_CYC",
	  .type = PMU_TYPE,
	  .expected_text = "r1e" },
	{ .description = "POWER's generic driver is not used",
	  .cpu = power,
	  .pmu = "cpu",
	  .files = "caps/pmu_name=ISAv3",
	  .event = "PM_CYC",
	  .type = PMUCAT_TYPE_NONE,
	  .expected_text = "" },
	{ .description = "a driver's event needs no catalog",
	  .cpu = UNKNOWN_CPU,
	  .pmu = "cpu",
	  .files = KNL_FORMAT "events/walks=event=0x5,umask=0x3",
	  .event = "cpu/walks/",
	  .type = PMU_TYPE,
	  .expected_text = "cpu/walks/" },
	{ .description = "with a catalog, a driver's event becomes terms",
	  .cpu = knl,
	  .pmu = "cpu",
	  .files = KNL_FORMAT "events/walks=event=0x5,umask=0x3",
	  .event = "cpu/walks/",
	  .type = PMU_TYPE,
	  .expected_text = "cpu/event=0x5,umask=0x3/" },
	{ .description = "a driver event's parameter needs a value",
	  .cpu = UNKNOWN_CPU,
	  .pmu = "cpu",
	  .files = KNL_FORMAT "events/walks=event=0x5,umask=?",
	  .event = "cpu/walks/",
	  .err = -EINVAL,
	  .expected_text = "needs a value for umask" },
	{ .description = "a term sets a driver event's parameter",
	  .cpu = UNKNOWN_CPU,
	  .pmu = "cpu",
	  .files = KNL_FORMAT "events/walks=event=0x5,umask=?",
	  .event = "cpu/walks,umask=2/",
	  .type = PMU_TYPE,
	  .expected_text = "umask=0x2" },
	{ .description = "a term of an event file that the driver lacks is rejected",
	  .cpu = UNKNOWN_CPU,
	  .pmu = "cpu",
	  .files = KNL_FORMAT "events/walks=event=0x5,inv=1",
	  .event = "cpu/walks/",
	  .err = -EINVAL,
	  .expected_text = "no term 'inv'" },
	{ .description = "a file that is not a list of terms is rejected",
	  .cpu = UNKNOWN_CPU,
	  .pmu = "cpu",
	  .files = KNL_FORMAT "events/walks=event=,",
	  .event = "cpu/walks/",
	  .err = -EOPNOTSUPP,
	  .expected_text = "unknown syntax" },
	{ .description = "terms need no catalog",
	  .cpu = UNKNOWN_CPU,
	  .pmu = "cpu",
	  .files = KNL_FORMAT,
	  .event = "cpu/event=0xc0/",
	  .type = PMU_TYPE,
	  .expected_text = "cpu/event=0xc0/" },
	{ .description = "a raw code needs no catalog",
	  .cpu = UNKNOWN_CPU,
	  .pmu = "cpu",
	  .files = KNL_FORMAT,
	  .event = "r1c2",
	  .type = PMU_TYPE,
	  .expected_text = "1c2" },
	{ .description = "a generic event keeps its type",
	  .cpu = knl,
	  .pmu = "cpu",
	  .files = KNL_FORMAT,
	  .event = "cache-misses",
	  .type = PERF_TYPE_HARDWARE,
	  .expected_text = "cache-misses" },
};

static bool read_mock_sysfs_file(const struct pmucat_pmu *pmu, const char *directory,
				 const char *file, char *text, size_t size)
{
	char key[PMUCAT_ID_SIZE];
	const char *found;

	snprintf(key, sizeof(key), "%s/%s=", directory ?: "", file);
	found = strstr(pmu->owner, key);
	if (!found)
		return false;
	found += strlen(key);
	snprintf(text, size, "%.*s", (int)strcspn(found, " "), found);
	return true;
}

static void list_mock_event_files(const struct pmucat_pmu *pmu,
				  pmucat_event_file_callback_t *callback, void *context)
{
	const char *file = pmu->owner;
	char name[PMUCAT_ID_SIZE];

	while ((file = strstr(file, "events/"))) {
		file += strlen("events/");
		snprintf(name, sizeof(name), "%.*s", (int)strcspn(file, " "), file);
		callback(name, nullptr, context);
	}
}

static void bind_catalogs_to_mock_host(struct pmucat_set *set, const struct test_case *test)
{
	static struct pmucat_pmu pmu;
	static struct pmucat_pmu_list instances = { .count = 1, .pmus = &pmu };
	struct pmucat_host host = { };
	static struct pmucat_binding bindings[PMUCAT_NR_BUILT_IN];
	struct pmucat_binding *binding = bindings;
	struct pmucat_set_entry *entry;

	pmu = (struct pmucat_pmu){ .type = PMU_TYPE,
				   .read_file = read_mock_sysfs_file,
				   .list_events = list_mock_event_files };
	strscpy(pmu.name, test->pmu, sizeof(pmu.name));
	pmu.owner = (void *)test->files;
	pmu.cpu_types = pmucat_host_add_cpu_type(&host, test->cpu) |
			pmucat_host_add_cpu_type(&host, test->other_cpu ?: test->cpu);
	pmu.is_core = pmucat_pmu_is_core(&pmu);
	instances.nr_cores = pmu.is_core;
	set->instances = pmu.is_core ? &instances : nullptr;
	if (pmu.is_core)
		pmucat_host_add_pmu(&host, &pmu);
	pmucat_for_each_set_entry(entry, set)
		entry->binding = pmucat_bind_to_host(&host, &entry->catalog->core, binding++,
						     nullptr);
	set->selection = pmucat_selection_create(set, nullptr, &host);
}

static void check_encoding_on_mock_host(struct pmucat_set *set, const struct test_case *test)
{
	struct pmucat_encoding encoding = { };
	struct pmucat_spelling names;
	struct pmucat_error error;
	const char *text;
	int err;

	bind_catalogs_to_mock_host(set, test);
	err = pmucat_encode_string(set, nullptr, test->event, strlen(test->event), &encoding,
				   &error);
	if (!err)
		pmucat_format_spellings(&encoding, &names);
	text = err ? error.message : names.perf;
	if (!check(err == test->err && (err || encoding.config.type == test->type) &&
			   strstr(text, test->expected_text),
		   "%s", test->description))
		diag("%d, type %u: %s", err, encoding.config.type, text);
	kvfree((void *)set->selection);
}

/* The text of the module's files in events/ and format/. */
static void check_sysfs_file_text(struct pmucat_set *set)
{
	const struct pmucat_set_entry *entry;
	const struct pmucat_pmu_desc *desc;
	char page[64];
	size_t length;

	if (pmucat_set_find_or_load(set, "knl", strlen("knl"), &entry, nullptr))
		exit(1);
	desc = &entry->catalog->core;
	length =
		pmucat_format_event_file(desc,
					 pmucat_names_find_entry(desc, "ICACHE.HIT") - desc->events,
					 page, sizeof(page));
	check(!strcmp(page, "event=0x80,umask=0x1\n") && length == strlen(page),
	      "an event's file has its terms");
	length = pmucat_format_field_file(desc, 0, page, sizeof(page));
	check(!strcmp(page, "config:0-7\n") && length == strlen(page),
	      "a term's file has its bits");
}

int main(void)
{
	static struct pmucat_set_entry entries[PMUCAT_NR_BUILT_IN];
	static struct pmucat_set set;
	struct pmucat_catalog *catalog;
	size_t i;

	pmucat_cpuid_format_x86(knl, "GenuineIntel", 0x50671);
	pmucat_cpuid_format_arm(arm, 0x481fd010);
	pmucat_cpuid_format_power(power, 0x003e0301, 0);
	for (i = 0; i < PMUCAT_NR_BUILT_IN; i++) {
		if (pmucat_builtin_load(pmucat_builtins[i], &catalog, nullptr))
			return 1;
		entries[i].catalog = catalog;
		pmucat_set_add(&set, &entries[i]);
	}
	begin_checks();
	for (i = 0; i < ARRAY_SIZE(test_cases); i++)
		check_encoding_on_mock_host(&set, &test_cases[i]);
	check_sysfs_file_text(&set);

	pmucat_cpuid_format_power(power, 0x00820200, 0x00840000);
	check(!strcmp(power, "0x00820200"), "Power11 in POWER10 mode keeps its id");
	pmucat_cpuid_format_power(power, 0x004e1202, 0x80000000);
	check(!strcmp(power, "0x00ffffff"), "POWER9 in POWER8 mode has the compatibility id");
	return end_checks();
}
