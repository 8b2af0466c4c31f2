// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The presets, and their formulas for each CPU family. The descriptions are model-written. */
/* checkpatch: COMPLEX_MACRO: these macros stand for several initializers. */
/* checkpatch: MACRO_ARG_REUSE: their arguments are strings. */
/* checkpatch: SPLIT_STRING: a formula is not a message, and is not searched for. */
#include "lib/metric/preset_table.h"

/* clang-format off */
#define VARIANT_IF(event, family_, description_, ...) \
	{ .required_event = event, .family = family_, .description = description_, \
	  .formulas = { __VA_ARGS__ } }
#define VARIANT(...)			VARIANT_IF(nullptr, __VA_ARGS__)
#define UNAVAILABLE(family, reason)	VARIANT(family, reason, nullptr)

#define PER_SECOND	" / duration_time"
#define CORE_SLOTS \
	"(topdown\\-fe\\-bound + topdown\\-bad\\-spec + topdown\\-retiring + topdown\\-be\\-bound)"
#define ATOM_SLOTS(all) \
	"(TOPDOWN_FE_BOUND." all " + TOPDOWN_BAD_SPECULATION." all " + TOPDOWN_RETIRING." all \
	" + TOPDOWN_BE_BOUND." all ")"
#define ATOM_FORMULAS(event) \
	event ".ALL / " ATOM_SLOTS("ALL"), event ".ALL_P / " ATOM_SLOTS("ALL_P")

static const struct pmucat_preset_variant instructions[] = {
	VARIANT("intel", "Counts those that retired.", "INST_RETIRED.ANY"),
	VARIANT("zen", "Counts those that retired.", "ex_ret_instr"),
	VARIANT("armv8", "Counts those that retired.", "INST_RETIRED"),
	VARIANT(nullptr, "Uses the kernel's generic event.", "instructions"),
	UNAVAILABLE(nullptr, "this CPU's table has no event for instructions"),
};

static const struct pmucat_preset_variant cycles[] = {
	VARIANT("intel", "Halted cycles are excluded.",
		"CPU_CLK_UNHALTED.THREAD", "CPU_CLK_UNHALTED.CORE"),
	VARIANT("zen", "Halted cycles are excluded.", "ls_not_halted_cyc"),
	VARIANT("armv8", "Counts the core's clock cycles.", "CPU_CYCLES"),
	VARIANT(nullptr, "Uses the kernel's generic event.", "cycles"),
	UNAVAILABLE(nullptr, "this CPU's table has no event for cycles"),
};

static const struct pmucat_preset_variant branches[] = {
	VARIANT("intel", "Counts those that retired.", "BR_INST_RETIRED.ALL_BRANCHES"),
	VARIANT("zen", "Counts those that retired.", "ex_ret_brn"),
	VARIANT_IF("BR_MIS_PRED_RETIRED", "armv8", "Counts those that retired.", "BR_RETIRED"),
	VARIANT("armv8", "Those on a wrong path count too.", "BR_PRED"),
	UNAVAILABLE("armv8", "this CPU's table has no event for branches"),
	UNAVAILABLE("s390", "this CPU's table has no event for branches"),
	VARIANT("power", "Counts those that completed.", "PM_BR_CMPL"),
	VARIANT("power6", "Counts those that finished in the branch unit.", "PM_BRU_FIN"),
	VARIANT(nullptr, "Uses the kernel's generic event.", "branches"),
	UNAVAILABLE(nullptr, "this CPU's table has no event for branches"),
};

static const struct pmucat_preset_variant branch_misses[] = {
	VARIANT("intel", "Counts those that retired.", "BR_MISP_RETIRED.ALL_BRANCHES"),
	VARIANT("zen", "Counts those that retired.", "ex_ret_brn_misp"),
	VARIANT("armv8", "Counts those that retired.", "BR_MIS_PRED_RETIRED"),
	VARIANT("armv8", "Those on a wrong path count too.", "BR_MIS_PRED"),
	UNAVAILABLE("armv8", "this CPU's table has no event for mispredicted branches"),
	UNAVAILABLE("s390", "this CPU's table has no event for mispredicted branches"),
	VARIANT("power", "Counts those that completed.", "PM_BR_MPRED_CMPL"),
	VARIANT("p4", "Counts those that retired.", "BRANCH_RETIRED.MMNM.MMTM"),
	VARIANT("power6", "A wrong direction and a wrong target both count.", "PM_BR_MPRED"),
	VARIANT(nullptr, "Uses the kernel's generic event.", "branch\\-misses"),
	UNAVAILABLE(nullptr, "this CPU's table has no event for mispredicted branches"),
};

static const struct pmucat_preset_variant l1d_misses[] = {
	VARIANT("intel", "Counts retired loads.",
		"MEM_LOAD_RETIRED.L1_MISS",
		"MEM_LOAD_UOPS_RETIRED.L1_MISS",
		"MEM_UOPS_RETIRED.L1_MISS_LOADS"),
	VARIANT("intel", "Counts all lines that are brought in.", "L1D.REPLACEMENT", "L1D.REPL"),
	VARIANT("zen", "Counts the cache's requests to the L2, prefetches too.",
		"l2_request_g1.all_dc", "l2_request_g1.dc_all", "l2_cache_accesses_from_dc_misses"),
	VARIANT("armv8", "Counts refills, for loads and stores.", "L1D_CACHE_REFILL"),
	VARIANT("power", "Counts loads.", "PM_LD_MISS_L1"),
	VARIANT("power6", "Counts loads.", "PM_LD_MISS_L1"),
	VARIANT("s390", "Counts all lines that are brought in.", "L1D_DIR_WRITES"),
	UNAVAILABLE("p4", "the Pentium 4 counts L1 data cache misses only with PEBS,"
		    " which Linux does not set up there"),
	UNAVAILABLE(nullptr, "this CPU's table has no event for L1 data cache misses"),
};

static const struct pmucat_preset_variant l1i_misses[] = {
	VARIANT("intel", "Counts the L2's reads for code.", "L2_RQSTS.ALL_CODE_RD"),
	VARIANT("intel", "Counts fetches.", "ICACHE.MISSES", "L1I.MISSES"),
	VARIANT("zen", "Counts the L2's reads for code.", "l2_request_g1.cacheable_ic_read"),
	VARIANT("armv8", "Counts refills.", "L1I_CACHE_REFILL"),
	VARIANT("power", "Counts demand fetches.", "PM_L1_ICACHE_MISS"),
	VARIANT("power6", "Counts fetches.", "PM_L1_ICACHE_MISS"),
	VARIANT("s390", "Counts all lines that are brought in.", "L1I_DIR_WRITES"),
	VARIANT("p4", "Counts misses of the trace cache.", "BPU_FETCH_REQUEST.TCMISS"),
	UNAVAILABLE(nullptr, "this CPU's table has no event for L1 instruction cache misses"),
};

static const struct pmucat_preset_variant l2_misses[] = {
	VARIANT("intel", "Counts retired loads.",
		"MEM_LOAD_RETIRED.L2_MISS",
		"MEM_LOAD_UOPS_RETIRED.L2_MISS",
		"MEM_UOPS_RETIRED.L2_MISS_LOADS"),
	VARIANT("intel", "Counts all requests.", "L2_RQSTS.MISS"),
	VARIANT("intel", "Counts all lines that are brought in.", "L2_LINES_IN.ALL"),
	VARIANT("zen", "Counts the L1 caches' requests, for data and code.",
		"l2_cache_req_stat.ic_dc_miss_in_l2"),
	VARIANT("armv8", "Counts refills, less the requests that the A64FX counts twice.",
		"L2D_CACHE_REFILL - L2D_SWAP_DM - L2D_CACHE_MIBMCH_PRF"),
	VARIANT("armv8", "Counts refills.", "L2D_CACHE_REFILL"),
	VARIANT("power", "Counts demand loads.", "PM_DATA_FROM_L2MISS"),
	VARIANT("power6", "Counts refills of the L1 data cache.", "PM_DATA_FROM_L2MISS"),
	VARIANT("p4", "Counts loads and requests for ownership.",
		"BSQ_CACHE_REFERENCE.RD_2ndL_MISS"),
	UNAVAILABLE(nullptr, "this CPU's table has no event for L2 misses"),
};

static const struct pmucat_preset_variant llc_misses[] = {
	VARIANT("intel", "Counts retired loads.",
		"MEM_LOAD_RETIRED.L3_MISS",
		"MEM_LOAD_RETIRED.LLC_MISS",
		"MEM_LOAD_UOPS_RETIRED.L3_MISS",
		"MEM_LOAD_UOPS_RETIRED.LLC_MISS"),
	VARIANT("intel", "Counts all of the core's requests.",
		"LONGEST_LAT_CACHE.MISS", "cache\\-misses"),
	VARIANT("zen", "Counts demand fills of the L1 data cache from memory or I/O.",
		"ls_dmnd_fills_from_sys.dram_io_all",
		"ls_dmnd_fills_from_sys.dram_io_near + ls_dmnd_fills_from_sys.dram_io_far",
		"ls_dmnd_fills_from_sys.mem_io_local + ls_dmnd_fills_from_sys.mem_io_remote",
		"ls_refills_from_sys.ls_mabresp_lcl_dram"
		" + ls_refills_from_sys.ls_mabresp_rmt_dram"),
	VARIANT("armv8", "Counts reads.", "LL_CACHE_MISS_RD"),
	VARIANT("armv8", "Counts refills of the L3.", "L3D_CACHE_REFILL"),
	VARIANT("power", "Counts demand loads that go beyond the core's L3.",
		"PM_DATA_FROM_L3MISS"),
	VARIANT("power6", "Counts refills of the L1 data cache.", "PM_DATA_FROM_L3MISS"),
	UNAVAILABLE("p4", "only some Pentium 4s have an L3; on the others, see l2-mpki"),
	UNAVAILABLE(nullptr,
		    "this CPU's table has no event for a core's misses in the last-level cache"),
};

static const struct pmucat_preset_variant dtlb_misses[] = {
	VARIANT("intel", "Counts page walks.",
		"DTLB_LOAD_MISSES.WALK_COMPLETED + DTLB_STORE_MISSES.WALK_COMPLETED",
		"DTLB_MISSES.WALK_COMPLETED",
		"PAGE_WALKS.D_SIDE_WALKS"),
	VARIANT("intel", "Counts retired loads and stores.", "MEM_UOPS_RETIRED.DTLB_MISS"),
	VARIANT("zen", "Counts page walks.",
		"ls_l1_d_tlb_miss.all_l2_miss", "ls_l1_d_tlb_miss.l2_miss_all", "l2_dtlb_misses"),
	VARIANT("armv8", "Counts page walks.", "DTLB_WALK"),
	VARIANT_IF("L2I_TLB_REFILL", "armv8", "Counts refills of the second level.",
		   "L2D_TLB_REFILL"),
	VARIANT("armv8", "Counts refills of the first level.", "L1D_TLB_REFILL"),
	VARIANT("power", "Counts reloads of the TLB.", "PM_DTLB_MISS"),
	VARIANT("power6", "Counts misses of the first level, the ERAT.", "PM_LSU_DERAT_MISS"),
	VARIANT("s390", "Counts entries that are brought in.", "DTLB2_WRITES", "DTLB1_WRITES"),
	VARIANT("p4", "Counts page walks.", "PAGE_WALK_TYPE.DTMISS"),
	UNAVAILABLE(nullptr, "this CPU's table has no event for data TLB misses"),
};

static const struct pmucat_preset_variant itlb_misses[] = {
	VARIANT("intel", "Counts page walks.",
		"ITLB_MISSES.WALK_COMPLETED", "PAGE_WALKS.I_SIDE_WALKS"),
	VARIANT("intel", "Counts fetches.", "ITLB.MISS"),
	VARIANT("zen", "Counts page walks.", "bp_l1_tlb_miss_l2_tlb_miss.all", "l2_itlb_misses"),
	VARIANT("armv8", "Counts page walks.", "ITLB_WALK"),
	VARIANT("armv8", "Counts refills of the second level.", "L2I_TLB_REFILL"),
	VARIANT("armv8", "Counts refills of the first level.", "L1I_TLB_REFILL"),
	VARIANT("power", "Counts reloads of the TLB.", "PM_ITLB_MISS"),
	VARIANT("power6", "Counts misses of the first level, the ERAT.", "PM_IERAT_MISS"),
	VARIANT("s390", "Counts entries that are brought in.", "ITLB2_WRITES", "ITLB1_WRITES"),
	VARIANT("p4", "Counts page walks.", "PAGE_WALK_TYPE.ITMISS"),
	UNAVAILABLE(nullptr, "this CPU's table has no event for instruction TLB misses"),
};

#define OPS	"FP_ARITH_OPS_RETIRED."
#define INST	"FP_ARITH_INST_RETIRED."
#define HALF	"FP_ARITH_INST_RETIRED2."
#define UP_TO_4_FLOPS(event) \
	event "SCALAR + 2 * " event "128B_PACKED_DOUBLE + 4 * " event "4_FLOPS"
#define UP_TO_256_BITS(event)	UP_TO_4_FLOPS(event) " + 8 * " event "256B_PACKED_SINGLE"
/* Not 8_FLOPS: Intel's tables for Skylake-X and Cascade Lake give that the umask of 4_FLOPS. */
#define UP_TO_512_BITS(event) \
	UP_TO_256_BITS(event) ".512B_PACKED_DOUBLE + 16 * " event "512B_PACKED_SINGLE"
#define HALF_PRECISION \
	HALF "SCALAR_HALF + 2 * " HALF "COMPLEX_SCALAR_HALF + 8 * " HALF "128B_PACKED_HALF" \
	" + 16 * " HALF "256B_PACKED_HALF + 32 * " HALF "512B_PACKED_HALF"
#define N_FLOPS(n)	" + " #n " * " OPS #n "_FLOPS"
#define SW_FLOPS(n)	" + " #n " * FP_FLOPS_RETIRED.SW_" #n "X"
#define RETIRED_FLOPS	"Counts retired operations, and a fused multiply-add as two."

/* The formulas with more widths come first, as each CPU also has the events of the later ones. */
static const struct pmucat_preset_variant flops[] = {
	VARIANT("intel", RETIRED_FLOPS,
		"(" OPS "1_FLOPS" N_FLOPS(2) N_FLOPS(4) N_FLOPS(8) N_FLOPS(16) N_FLOPS(32) ")"
		PER_SECOND,
		"(" UP_TO_512_BITS(OPS) ")" PER_SECOND,
		"(" UP_TO_256_BITS(OPS) ")" PER_SECOND),
	VARIANT("intel", RETIRED_FLOPS,
		"(" UP_TO_512_BITS(INST) " + " HALF_PRECISION ")" PER_SECOND,
		"(" UP_TO_512_BITS(INST) ")" PER_SECOND,
		"(" UP_TO_256_BITS(INST) ")" PER_SECOND),
	VARIANT("intel", RETIRED_FLOPS,
		"(FP_FLOPS_RETIRED.SW_1X" SW_FLOPS(2) SW_FLOPS(3) SW_FLOPS(4) SW_FLOPS(8)
		SW_FLOPS(16) SW_FLOPS(24) SW_FLOPS(32) ")" PER_SECOND,
		"FP_FLOPS_RETIRED.ALL" PER_SECOND),
	VARIANT("intel",
		"Counts executed operations, not retired ones. An operation that waits for a cache miss is executed repeatedly, so the value can be several times too high.",
		"(FP_COMP_OPS_EXE.SSE_SCALAR_SINGLE + FP_COMP_OPS_EXE.SSE_SCALAR_DOUBLE"
		" + 2 * FP_COMP_OPS_EXE.SSE_PACKED_DOUBLE"
		" + 4 * (FP_COMP_OPS_EXE.SSE_PACKED_SINGLE + SIMD_FP_256.PACKED_DOUBLE)"
		" + 8 * SIMD_FP_256.PACKED_SINGLE)" PER_SECOND),
	VARIANT("intel", "Uses the vendor's metric.", "tma_info_system_gflops * 1e9"),
	VARIANT("zen", "Counts retired SSE and AVX operations.",
		"fp_ret_sse_avx_ops.all / duration_time"),
	VARIANT("armv8", "Those on a wrong path count too.",
		"(FP_FIXED_OPS_SPEC + FP_SCALE_OPS_SPEC * #sve_bytes / 16) / duration_time"),
	VARIANT("power", "Counts completed instructions by their width.",
		"(PM_1FLOP_CMPL + 2 * PM_2FLOP_CMPL + 4 * PM_4FLOP_CMPL + 8 * PM_8FLOP_CMPL)"
		PER_SECOND),
	VARIANT("power6", "A fused multiply-add counts as two.",
		"(PM_FPU_FLOP + PM_FPU_FMA) / duration_time"),
	UNAVAILABLE(nullptr, "no known events count this CPU's floating-point operations"),
};

static const struct pmucat_preset_variant memory_bandwidth[] = {
	VARIANT("intel", "Counts the DRAM controllers' reads and writes.",
		"64 * (UNC_M_CAS_COUNT.RD + UNC_M_CAS_COUNT.WR) / duration_time",
		"64 * (UNC_M_CAS_COUNT_SCH0.ALL + UNC_M_CAS_COUNT_SCH1.ALL) / duration_time"),
	VARIANT("intel", "Uses the vendor's metric.", "tma_info_system_dram_bw_use * 1e9"),
	VARIANT("zen", "Counts the DRAM controllers' reads and writes.",
		"64 * umc_cas_cmd.all / duration_time"),
	VARIANT("zen", "Counts the requests on the eight channels of each node.",
		"64 * nps1_die_to_dram / duration_time"),
	VARIANT("armv8", "Counts the DRAM controllers' reads and writes.",
		"32 * (flux_rd + flux_wr) / duration_time",
		"1e6 * (ddr_read_bandwidth.all + ddr_write_bandwidth.all)"),
	UNAVAILABLE("power", "only the nest or the hypervisor counts memory traffic;"
		    " see 'pmucat search bandwidth'"),
	UNAVAILABLE(nullptr, "no installed table has this host's memory controllers"),
};

/* Ice Lake to Granite Rapids; later cores lack this event, and need no correction. */
#define DROPS_UOPS	"IDQ_UOPS_NOT_DELIVERED.CORE"
/* The cores without a level 2 count five backend slots of each clear as bad speculation. */
#define CLEAR_SLOTS	"(0 if has_event(topdown\\-mem\\-bound) else 5 * INT_MISC.CLEARS_COUNT)"
#define CORRECTED_SLOTS	"The core counts these slots, and Intel's corrections are applied."
/* Level 1 of Sandy Bridge to Cascade Lake, for a table without metrics, and of Goldmont. */
#define FROM_UOPS	"Computed from the counts of micro-operations."
#define FOUR_SLOTS \
	"(4 * CPU_CLK_UNHALTED.THREAD if #smt_on < 1 else" \
	" (2 * CPU_CLK_UNHALTED.THREAD_ANY if #core_wide else 2 * CPU_CLK_UNHALTED.THREAD *" \
	" (1 + CPU_CLK_UNHALTED.ONE_THREAD_ACTIVE / CPU_CLK_UNHALTED.REF_XCLK)))"
#define RECOVERY_SLOTS \
	"(2 * INT_MISC.RECOVERY_CYCLES_ANY if #smt_on else 4 * INT_MISC.RECOVERY_CYCLES)"
/* Goldmont has three slots in a cycle. Goldmont Plus, which added this event, has four. */
#define GOLDMONT_SLOTS \
	"((4 if has_event(DTLB_LOAD_MISSES.WALK_PENDING) else 3) * CPU_CLK_UNHALTED.CORE)"
#define GOLDMONT_EVENT	"ISSUE_SLOTS_NOT_CONSUMED.RECOVERY"
#define DIRECT_SLOTS	"The core counts these slots directly."
#define FROM_STALLS	"Estimated from the cycles in which nothing was allocated."
#define ARM_SLOTS	"Computed from Arm's architected slot events."
#define KUNPENG_SLOTS	"Computed from the Kunpeng 920's four slots a cycle."
#define OTHER_SLOTS	"1 - frontend\\-bound - bad\\-speculation - retiring"

static const struct pmucat_preset_variant frontend_bound[] = {
	VARIANT("intel", "Uses the vendor's metric.", "tma_frontend_bound"),
	VARIANT_IF(DROPS_UOPS, "intel", CORRECTED_SLOTS,
		   "(topdown\\-fe\\-bound - INT_MISC.UOP_DROPPING) / " CORE_SLOTS),
	VARIANT("intel", DIRECT_SLOTS,
		"topdown\\-fe\\-bound / " CORE_SLOTS, ATOM_FORMULAS("TOPDOWN_FE_BOUND")),
	VARIANT_IF("UOPS_RETIRED.RETIRE_SLOTS", "intel", FROM_UOPS,
		   "IDQ_UOPS_NOT_DELIVERED.CORE / " FOUR_SLOTS),
	VARIANT_IF(GOLDMONT_EVENT, "intel", FROM_UOPS, "UOPS_NOT_DELIVERED.ANY / " GOLDMONT_SLOTS),
	VARIANT("intel", FROM_STALLS, "NO_ALLOC_CYCLES.NOT_DELIVERED / cycles"),
	VARIANT("zen", "Uses the vendor's metric.", "frontend_bound"),
	UNAVAILABLE("zen", "a Zen before Zen 4 cannot count its dispatch slots"),
	VARIANT("armv8", "Uses the vendor's metric.", "frontend_bound"),
	VARIANT("armv8", ARM_SLOTS, "STALL_SLOT_FRONTEND / (CPU_CYCLES * #slots)"),
	VARIANT("armv8", KUNPENG_SLOTS, "FETCH_BUBBLE / (4 * CPU_CYCLES)"),
	UNAVAILABLE(nullptr, "this CPU has no events for the use of pipeline slots"),
};

static const struct pmucat_preset_variant bad_speculation[] = {
	VARIANT("intel", "Uses the vendor's metric.", "tma_bad_speculation"),
	VARIANT_IF(DROPS_UOPS, "intel", CORRECTED_SLOTS,
		   "max(topdown\\-bad\\-spec + INT_MISC.UOP_DROPPING - " CLEAR_SLOTS ", 0) / "
		   CORE_SLOTS),
	VARIANT("intel", DIRECT_SLOTS,
		"topdown\\-bad\\-spec / " CORE_SLOTS, ATOM_FORMULAS("TOPDOWN_BAD_SPECULATION")),
	VARIANT("intel", FROM_UOPS,
		"(UOPS_ISSUED.ANY - UOPS_RETIRED.RETIRE_SLOTS + " RECOVERY_SLOTS ") / " FOUR_SLOTS),
	VARIANT("intel", FROM_UOPS,
		"(UOPS_ISSUED.ANY - UOPS_RETIRED.ANY + ISSUE_SLOTS_NOT_CONSUMED.RECOVERY) / "
		GOLDMONT_SLOTS),
	VARIANT("intel", FROM_STALLS, "NO_ALLOC_CYCLES.MISPREDICTS / cycles"),
	VARIANT("zen", "Uses the vendor's metric.", "bad_speculation"),
	UNAVAILABLE("zen", "a Zen before Zen 4 cannot count its dispatch slots"),
	VARIANT("armv8", "Uses the vendor's metric.",
		"bad_speculation", "slots_lost_misspeculation_fraction"),
	VARIANT("armv8", ARM_SLOTS,
		"(1 - OP_RETIRED / OP_SPEC) * (1 - STALL_SLOT / (CPU_CYCLES * #slots))"),
	VARIANT_IF("FETCH_BUBBLE", "armv8", KUNPENG_SLOTS,
		   "(INST_SPEC - INST_RETIRED) / (4 * CPU_CYCLES)"),
	UNAVAILABLE(nullptr, "this CPU has no events for the use of pipeline slots"),
};

static const struct pmucat_preset_variant retiring[] = {
	VARIANT("intel", "Uses the vendor's metric.", "tma_retiring"),
	VARIANT("intel", DIRECT_SLOTS,
		"topdown\\-retiring / " CORE_SLOTS, ATOM_FORMULAS("TOPDOWN_RETIRING")),
	VARIANT_IF("IDQ_UOPS_NOT_DELIVERED.CORE", "intel", FROM_UOPS,
		   "UOPS_RETIRED.RETIRE_SLOTS / " FOUR_SLOTS),
	VARIANT_IF(GOLDMONT_EVENT, "intel", FROM_UOPS, "UOPS_RETIRED.ANY / " GOLDMONT_SLOTS),
	VARIANT_IF("NO_ALLOC_CYCLES.MISPREDICTS", "intel",
		   FROM_STALLS,
		   "UOPS_RETIRED.ALL / (2 * cycles)"),
	VARIANT("zen", "Uses the vendor's metric.", "retiring"),
	UNAVAILABLE("zen", "a Zen before Zen 4 cannot count its dispatch slots"),
	VARIANT("armv8", "Uses the vendor's metric.", "retiring", "retired_fraction"),
	VARIANT("armv8", ARM_SLOTS,
		"OP_RETIRED / OP_SPEC * (1 - STALL_SLOT / (CPU_CYCLES * #slots))"),
	VARIANT_IF("FETCH_BUBBLE", "armv8", KUNPENG_SLOTS, "INST_RETIRED / (4 * CPU_CYCLES)"),
	UNAVAILABLE(nullptr, "this CPU has no events for the use of pipeline slots"),
};

static const struct pmucat_preset_variant backend_bound[] = {
	VARIANT("intel", "Uses the vendor's metric.", "tma_backend_bound"),
	VARIANT_IF(DROPS_UOPS, "intel", CORRECTED_SLOTS,
		   "(topdown\\-be\\-bound + " CLEAR_SLOTS ") / " CORE_SLOTS),
	VARIANT("intel", DIRECT_SLOTS,
		"topdown\\-be\\-bound / " CORE_SLOTS, ATOM_FORMULAS("TOPDOWN_BE_BOUND")),
	VARIANT_IF("UOPS_ISSUED.ANY", "intel", FROM_UOPS, OTHER_SLOTS),
	VARIANT("intel", FROM_STALLS, OTHER_SLOTS),
	VARIANT("zen", "Uses the vendor's metric.", "backend_bound"),
	UNAVAILABLE("zen", "a Zen before Zen 4 cannot count its dispatch slots"),
	VARIANT("armv8", "Uses the vendor's metric.", "backend_bound"),
	VARIANT("armv8", ARM_SLOTS, "STALL_SLOT_BACKEND / (CPU_CYCLES * #slots)"),
	VARIANT("armv8", KUNPENG_SLOTS, OTHER_SLOTS),
	UNAVAILABLE(nullptr, "this CPU has no events for the use of pipeline slots"),
};

static const struct pmucat_preset_variant smt_contention[] = {
	VARIANT("zen", "Uses the vendor's metric.", "smt_contention"),
	UNAVAILABLE(nullptr, "only Zen 4 and later count SMT contention"),
};

#define PRESET(name_, scale_, groups_, description_, ...) \
	{ .name = name_, .scale = scale_, .groups = groups_, .description = description_, \
	  __VA_ARGS__ }
#define MPKI(name, groups, description, count) \
	PRESET(name, "1000per 1000 instructions", groups, description, .numerator = count, \
	       .denominator = "instruction-count")
#define TOPDOWN(name, description, variants_, ...) \
	PRESET(name, "100%", "topdown", description, .variants = variants_, __VA_ARGS__)
#define COUNT(name, description, variants_) \
	PRESET(name, "1", "counts", description, .variants = variants_)

const struct pmucat_preset pmucat_presets[] = {
	PRESET("ipc", "1instructions per cycle", "", "Instructions per cycle.",
	       .numerator = "instruction-count", .denominator = "cycle-count"),
	PRESET("branch-miss-rate", "100%", "branch-prediction",
	       "The fraction of branches that were mispredicted.",
	       .numerator = "branch-miss-count", .denominator = "branch-count"),
	MPKI("branch-mpki", "branch-prediction", "Mispredicted branches.", "branch-miss-count"),
	MPKI("l1d-mpki", "data-misses", "L1 data cache misses.", "l1d-miss-count"),
	MPKI("l1i-mpki", "code-misses", "L1 instruction cache misses.", "l1i-miss-count"),
	MPKI("l2-mpki", "data-misses", "L2 cache misses.", "l2-miss-count"),
	MPKI("llc-mpki", "data-misses", "Last-level cache misses.", "llc-miss-count"),
	MPKI("dtlb-mpki", "data-misses", "Data TLB misses.", "dtlb-miss-count"),
	MPKI("itlb-mpki", "code-misses", "Instruction TLB misses.", "itlb-miss-count"),
	PRESET("flops", "1e-9GFLOP/s", "", "Floating-point operations per second.",
	       .variants = flops),
	PRESET("memory-bandwidth", "1e-6MB/s", "", "System-wide traffic to and from memory.",
	       .variants = memory_bandwidth),

	TOPDOWN("frontend-bound", "The slots for which no work was fetched in time.",
		frontend_bound, .threshold = "> 0.15", .next_group = "code-misses"),
	TOPDOWN("backend-bound", "The slots that waited for data or a busy unit.", backend_bound,
		.threshold = "> 0.2", .next_group = "data-misses"),
	TOPDOWN("bad-speculation", "The slots that were spent on a wrong path.", bad_speculation,
		.threshold = "> 0.15", .next_group = "branch-prediction"),
	TOPDOWN("retiring", "The slots that did useful work.", retiring, .threshold = "> 0.7"),
	TOPDOWN("smt-contention", "The slots that went to the core's other thread.",
		smt_contention, .is_optional = true),

	COUNT("instruction-count", "Instructions.", instructions),
	COUNT("cycle-count", "Cycles.", cycles),
	COUNT("branch-count", "Branches.", branches),
	COUNT("branch-miss-count", "Mispredicted branches.", branch_misses),
	COUNT("l1d-miss-count", "L1 data cache misses.", l1d_misses),
	COUNT("l1i-miss-count", "L1 instruction cache misses.", l1i_misses),
	COUNT("l2-miss-count", "L2 cache misses.", l2_misses),
	COUNT("llc-miss-count", "Last-level cache misses.", llc_misses),
	COUNT("dtlb-miss-count", "Data TLB misses.", dtlb_misses),
	COUNT("itlb-miss-count", "Instruction TLB misses.", itlb_misses),
};

/* clang-format on */

const struct pmucat_preset *pmucat_find_preset(const char *name)
{
	pmucat_for_each_preset(preset)
		if (pmucat_span_equals(pmucat_span_from_string(name), preset->name))
			return preset;
	return nullptr;
}
