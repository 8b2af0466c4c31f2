// SPDX-License-Identifier: GPL-2.0
/* The sysfs files of the real drivers of Linux 6.12. */
/* checkpatch: SPLIT_STRING: these are lists of words, not messages. */
#include <linux/kernel.h>
#include <linux/string.h>

#include "models.h"

#define CPU	"name=cpu type=raw "

/* arch/x86/events/intel/core.c */
#define INTEL										\
	"format/event=config:0-7 format/umask=config:8-15 format/edge=config:18 "	\
	"format/pc=config:19 format/inv=config:23 format/cmask=config:24-31 "		\
	"events/cpu-cycles=event=0x3c events/instructions=event=0xc0 "			\
	"events/cache-references=event=0x2e,umask=0x4f "				\
	"events/cache-misses=event=0x2e,umask=0x41 events/branch-instructions=event=0xc4 " \
	"events/branch-misses=event=0xc5 events/bus-cycles=event=0x3c,umask=0x01 "	\
	"events/ref-cycles=event=0x00,umask=0x03 "					\
	"-events/stalled-cycles-frontend=event=0x00 -events/stalled-cycles-backend=event=0x00 "

#define KNL										\
	CPU INTEL "format/any=config:21 +format/offcore_rsp=config1:0-63 "		\
	"+caps/pmu_name=knights-landing "

#define HYBRID										\
	INTEL "+format/offcore_rsp=config1:0-63 +format/ldlat=config1:0-15 "		\
	"+caps/pmu_name=alderlake_hybrid "

/* arch/x86/events/intel/uncore_snbep.c. The caller must name these and other uncore PMUs. */
#define SPR_BOX	"cpumask=0 format/event=config:0-7 format/edge=config:18 format/inv=config:23 "

static const struct {
	const char *name;
	const char *words;
	/* clang-format off */
} models[] = {
	{ "knl", KNL },
	/* No such driver exists: one term is narrower, and another elsewhere. */
	{ "moved", KNL "format/umask=config:8-11 format/edge=config:17" },
	{ "generic", CPU INTEL "format/any=config:21 +caps/pmu_name=generic_arch_v2+" },
	{ "core", HYBRID "name=cpu_core type=raw +cpus=0 +format/frontend=config1:0-23 "
		  "+events/slots=event=0x00,umask=0x4 "
		  "+events/topdown-retiring=event=0x00,umask=0x80 "
		  "+events/mem-loads=event=0xcd,umask=0x1,ldlat=3" },
	{ "atom", HYBRID "name=cpu_atom +cpus=1 -+format/frontend=config1:0-23 "
		  "-+events/slots=event=0x00,umask=0x4 "
		  "+events/topdown-retiring=event=0xc2,umask=0x0 "
		  "+events/mem-loads=event=0xd0,umask=0x5,ldlat=3" },
	{ "spr", CPU INTEL "+format/offcore_rsp=config1:0-63 +format/ldlat=config1:0-15 "
		 "+format/frontend=config1:0-23 +caps/pmu_name=sapphire_rapids "
		 "+events/slots=event=0x00,umask=0x4 "
		 "+events/topdown-retiring=event=0x00,umask=0x80 "
		 "+events/topdown-bad-spec=event=0x00,umask=0x81 "
		 "+events/topdown-fe-bound=event=0x00,umask=0x82 "
		 "+events/topdown-be-bound=event=0x00,umask=0x83 "
		 "+events/topdown-heavy-ops=event=0x00,umask=0x84 "
		 "+events/topdown-br-mispredict=event=0x00,umask=0x85 "
		 "+events/topdown-fetch-lat=event=0x00,umask=0x86 "
		 "+events/topdown-mem-bound=event=0x00,umask=0x87 "
		 "+events/mem-loads=event=0xcd,umask=0x1,ldlat=3 "
		 "+events/mem-loads-aux=event=0x03,umask=0x82 "
		 "+events/mem-stores=event=0xcd,umask=0x2" },
	{ "skylake", KNL "+format/ldlat=config1:0-15 +format/frontend=config1:0-23 "
		     "+caps/pmu_name=skylake" },
	/* drivers/perf/arm_pmuv3.c, on a CPU that has every event */
	{ "armv8", "name=armv8_pmuv3_0 cpus=0-1 format/event=config:0-15 format/long=config1:0 "
		   "caps/slots=0x00000008 events/cpu_cycles=event=0x0011" },
	/* arch/x86/events/rapl.c */
	{ "rapl", "name=power cpumask=0 format/event=config:0-7 events/energy-pkg=event=0x02 "
		  "events/energy-pkg.unit=Joules "
		  "events/energy-pkg.scale=2.3283064365386962890625e-10" },
	/* arch/x86/events/intel/p4.c, whose events/ is empty */
	{ "p4", CPU "format/cccr=config:0-31 format/escr=config:32-62 format/ht=config:63 "
		"-events/cpu-cycles=event=0x00" },
	/* arch/x86/events/amd/core.c */
	{ "zen5", CPU "format/event=config:0-7,32-35 format/umask=config:8-15 "
		  "format/edge=config:18 format/inv=config:23 format/cmask=config:24-31 "
		  "events/cpu-cycles=event=0x76 "
		  "events/instructions=event=0xc0 events/cache-references=event=0x60,umask=0xff "
		  "events/cache-misses=event=0x64,umask=0x09 events/branch-instructions=event=0xc2 "
		  "events/branch-misses=event=0xc3 events/stalled-cycles-frontend=event=0xa9 "
		  "events/ref-cycles=event=0x120,umask=0x01 caps/max_precise=0" },
	/* arch/powerpc/perf/power6-pmu.c */
	{ "power6", CPU },
	/* drivers/perf/arm_dsu_pmu.c */
	{ "dsu", "name=arm_dsu_0 cpumask=0 format/event=config:0-31 events/cycles=event=0x11 "
		 "events/bus_access=event=0x19 events/memory_error=event=0x1a "
		 "events/bus_cycles=event=0x1d events/l3d_cache_allocate=event=0x29 "
		 "events/l3d_cache_refill=event=0x2a events/l3d_cache=event=0x2b "
		 "events/l3d_cache_wb=event=0x2c" },
	{ "spr_box", SPR_BOX "format/umask=config:8-15 format/thresh=config:24-31" },
	{ "spr_imc", SPR_BOX "format/umask=config:8-15 format/thresh=config:24-31 "
		     "events/clockticks=event=0x01,umask=0x00 "
		     "events/cas_count_read=event=0x05,umask=0xcf" },
	{ "spr_cha", SPR_BOX "format/umask=config:8-15,32-63 format/tid_en=config:16 "
		     "format/thresh=config:24-31 format/filter_tid=config1:0-9" },
	{ "spr_link", SPR_BOX "format/umask=config:8-15,32-55 format/thresh=config:24-31" },
	{ "spr_iio", SPR_BOX "format/umask=config:8-15 format/thresh=config:24-35 "
		     "format/ch_mask=config:36-47 format/fc_mask=config:48-50" },
	{ "free_running", "cpumask=0 format/event=config:0-7 format/umask=config:8-15" },
	/* arch/x86/events/amd/uncore.c, on Zen 4 */
	{ "amd_l3", "name=amd_l3 cpumask=0-1 +format/event=config:0-7 +format/umask=config:8-15 "
		    "+format/coreid=config:42-44 +format/enallslices=config:46 "
		    "+format/enallcores=config:47 +format/sliceid=config:48-50 "
		    "+format/threadmask=config:56-57" },
	{ "amd_df", "name=amd_df cpumask=0 format/event=config:0-7,32-37 "
		    "format/umask=config:8-15,24-27" },
	{ "amd_umc", "cpumask=0 format/event=config:0-7 format/rdwrmask=config:8-9" },
	/* drivers/perf/hisilicon, in their first version */
	{ "hisi_ddrc", "cpumask=0 identifier=0x00000000 format/event=config:0-4 "
		       "events/flux_wr=config=0x0 events/flux_rd=config=0x1" },
	{ "hisi_box", "cpumask=0 identifier=0x00000000 format/event=config:0-7" },
	{ "blank", "name=blank" },
};

/* clang-format on */

const char *sim_find_model(const char *name)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(models); i++)
		if (!strcmp(models[i].name, name))
			return models[i].words;
	return NULL;
}
