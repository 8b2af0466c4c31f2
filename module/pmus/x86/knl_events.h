/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* checkpatch: LEADING_SPACE: a description lines up with the parenthesis of its row. */
/*
 * Knights Landing and Knights Mill core events. The descriptions are model-written.
 *
 * EVENT(name, event select, unit mask, extra bits, topic, description)
 * EXTRA(the same)			accepted in event strings, but not listed
 * REQUEST, RESPONSE, SUPPLIER and SNOOP(name, config1 bits, usable registers, description)
 * OFFCORE_BASE(name, config, usable registers, description)
 */

/* Intel lists THREAD and INST_RETIRED.ANY without a code; the driver knows them by these. */
EVENT("CPU_CLK_UNHALTED.THREAD", 0x3c, 0x00, 0, "cycles",
      "Cycles at the actual core frequency while this thread is awake (fixed counter 1)")
EVENT("CPU_CLK_UNHALTED.THREAD_P", 0x3c, 0x00, 0, "cycles",
      "Cycles at the actual core frequency while this thread is awake (general counter form)")
EVENT("CPU_CLK_UNHALTED.REF_TSC", 0x00, 0x03, 0, "cycles",
      "Cycles at the constant time-stamp rate while not halted (fixed counter 2)")
/* Intel lists 0x3c, 0x01. perf replaces that, and a name must mean the same in both. */
EVENT("CPU_CLK_UNHALTED.REF", 0x00, 0x03, 0, "cycles",
      "Constant-rate cycles while not halted; encoded like REF_TSC, as perf does")

EVENT("INST_RETIRED.ANY", 0xc0, 0x00, 0, "instruction",
      "Completed instructions, one each however many micro-ops they take (fixed counter 0)")
EVENT("INST_RETIRED.ANY_P", 0xc0, 0x00, 0, "instruction",
      "Completed instructions, one each however many micro-ops they take (general counter form)")
EVENT("INST_RETIRED.ANY_PS", 0xc0, 0x00, 0, "instruction",
      "Completed instructions, under the name meant for precise sampling with :p")

EVENT("UOPS_RETIRED.ALL", 0xc2, 0x10, 0, "instruction",
      "Completed micro-ops of every kind; most instructions need one or two")
EVENT("UOPS_RETIRED.MS", 0xc2, 0x01, 0, "instruction",
      "Completed micro-ops that came from microcode, as for complex instructions and assists")
EVENT("UOPS_RETIRED.PACKED_SIMD", 0xc2, 0x40, 0, "vector",
      "Retired vector micro-ops, one each at any width; omits loads and byte or word multiplies")
EVENT("UOPS_RETIRED.SCALAR_SIMD", 0xc2, 0x20, 0, "vector",
      "Retired single-element SSE and AVX micro-ops; omits loads, divides and square roots")

EVENT("BR_INST_RETIRED.ALL_BRANCHES", 0xc4, 0x00, 0, "branch",
      "Completed jumps, calls and returns of every kind, taken or not")
EVENT("BR_INST_RETIRED.CALL", 0xc4, 0xf9, 0, "branch",
      "Completed near calls, both direct and indirect")
EVENT("BR_INST_RETIRED.FAR_BRANCH", 0xc4, 0xbf, 0, "branch",
      "Completed far control transfers, which reload the code segment")
EVENT("BR_INST_RETIRED.IND_CALL", 0xc4, 0xfb, 0, "branch",
      "Completed near calls through a register or memory, such as function pointers")
EVENT("BR_INST_RETIRED.JCC", 0xc4, 0x7e, 0, "branch",
      "Completed conditional jumps, whichever way they went")
EVENT("BR_INST_RETIRED.NON_RETURN_IND", 0xc4, 0xeb, 0, "branch",
      "Completed near jumps and calls through a register or memory; omits returns")
EVENT("BR_INST_RETIRED.REL_CALL", 0xc4, 0xfd, 0, "branch",
      "Completed direct near calls, whose target is encoded in the instruction")
EVENT("BR_INST_RETIRED.RETURN", 0xc4, 0xf7, 0, "branch",
      "Completed near returns from a function to its caller")
EVENT("BR_INST_RETIRED.TAKEN_JCC", 0xc4, 0xfe, 0, "branch",
      "Completed conditional jumps that were taken (Intel's wording is predicted taken)")

EVENT("BR_MISP_RETIRED.ALL_BRANCHES", 0xc5, 0x00, 0, "branch",
      "Completed branches of any kind whose direction or target was guessed wrong")
EVENT("BR_MISP_RETIRED.CALL", 0xc5, 0xf9, 0, "branch",
      "Completed near calls, direct or indirect, that the predictor got wrong")
EVENT("BR_MISP_RETIRED.FAR_BRANCH", 0xc5, 0xbf, 0, "branch",
      "Completed far control transfers that the predictor got wrong")
EVENT("BR_MISP_RETIRED.IND_CALL", 0xc5, 0xfb, 0, "branch",
      "Completed calls through a register or memory whose target was mispredicted")
EVENT("BR_MISP_RETIRED.JCC", 0xc5, 0x7e, 0, "branch",
      "Completed conditional jumps that went the other way than predicted")
EVENT("BR_MISP_RETIRED.NON_RETURN_IND", 0xc5, 0xeb, 0, "branch",
      "Completed indirect jumps and calls whose target was mispredicted; omits returns")
EVENT("BR_MISP_RETIRED.REL_CALL", 0xc5, 0xfd, 0, "branch",
      "Completed direct near calls that the predictor got wrong")
EVENT("BR_MISP_RETIRED.RETURN", 0xc5, 0xf7, 0, "branch",
      "Completed near returns that went to another address than predicted")
EVENT("BR_MISP_RETIRED.TAKEN_JCC", 0xc5, 0xfe, 0, "branch",
      "Mispredicted conditional jumps that were taken (Intel's wording is predicted taken)")

EVENT("BACLEARS.ALL", 0xe6, 0x01, 0, "frontend",
      "Times a later front-end stage overruled branch prediction and redirected fetch")
EVENT("BACLEARS.COND", 0xe6, 0x10, 0, "frontend",
      "Fetch redirects made inside the front end to correct a conditional jump")
EVENT("BACLEARS.RETURN", 0xe6, 0x08, 0, "frontend",
      "Fetch redirects made inside the front end to correct a function return")

EVENT("ICACHE.ACCESSES", 0x80, 0x03, 0, "frontend",
      "Code fetches of every kind: L1 instruction cache hits, misses and uncached reads")
EVENT("ICACHE.HIT", 0x80, 0x01, 0, "frontend",
      "Code fetches that found their line in the L1 instruction cache")
EVENT("ICACHE.MISSES", 0x80, 0x02, 0, "frontend",
      "Code fetches that had to go beyond the L1 instruction cache, once per miss")

EVENT("FETCH_STALL.ICACHE_FILL_PENDING_CYCLES", 0x86, 0x04, 0, "frontend",
      "Cycles in which fetch waited for a missing line to reach the instruction cache")

EVENT("MS_DECODED.MS_ENTRY", 0xe7, 0x01, 0, "frontend",
      "Times the decoder handed over to microcode for a complex instruction or an assist")

EVENT("L2_REQUESTS.REFERENCE", 0x2e, 0x4f, 0, "cache",
      "Requests that looked up the tile's L2 cache, whether they hit or missed")
EVENT("L2_REQUESTS.MISS", 0x2e, 0x41, 0, "cache",
      "Requests that did not find their line in the tile's L2 cache")

EVENT("L2_REQUESTS_REJECT.ALL", 0x30, 0x00, 0, "cache",
      "Times a queued cacheable request was turned away at the L2; each retry counts again")

EVENT("CORE_REJECT_L2Q.ALL", 0x31, 0x00, 0, "cache",
      "Times the queue to the L2 refused a memory request of this core, speculative or not")

EVENT("L2_PREFETCHER.ALLOC_XQ", 0x3e, 0x04, 0, "prefetch",
      "L2 hardware prefetches that won an entry in the queue of requests leaving the tile")

EVENT("MEM_UOPS_RETIRED.ALL_LOADS", 0x04, 0x40, 0, "memory",
      "Completed micro-ops that read memory; the base for load miss ratios")
EVENT("MEM_UOPS_RETIRED.ALL_STORES", 0x04, 0x80, 0, "memory",
      "Completed micro-ops that wrote memory, whether they hit or missed")
EVENT("MEM_UOPS_RETIRED.L1_MISS_LOADS", 0x04, 0x01, 0, "cache",
      "Completed loads whose data was not in the L1 data cache; omits prefetches")
EVENT("MEM_UOPS_RETIRED.L2_HIT_LOADS", 0x04, 0x02, 0, "cache",
      "Completed loads that got their data from the tile's L2 cache")
EVENT("MEM_UOPS_RETIRED.L2_MISS_LOADS", 0x04, 0x04, 0, "cache",
      "Completed loads that had to go beyond the tile's L2 cache for their data")
EVENT("MEM_UOPS_RETIRED.HITM", 0x04, 0x20, 0, "cache",
      "Completed loads of a line that the tile's other core had modified; a sign of sharing")
EVENT("MEM_UOPS_RETIRED.UTLB_MISS_LOADS", 0x04, 0x10, 0, "tlb",
      "Completed loads whose page was not in the small first-level data TLB")
EVENT("MEM_UOPS_RETIRED.DTLB_MISS_LOADS", 0x04, 0x08, 0, "tlb",
      "Completed loads whose page was not in the main, second-level data TLB")

/* Walks are counted by edge alone, as Intel lists them; libpfm4 adds a counter mask of 1. */
EVENT("PAGE_WALKS.CYCLES", 0x05, 0x03, 0, "tlb",
      "Cycles spent walking page tables for code or data, speculative walks included")
EVENT("PAGE_WALKS.WALKS", 0x05, 0x03, EDGE, "tlb",
      "Page-table walks for code or data; divide PAGE_WALKS.CYCLES by this for their cost")
EVENT("PAGE_WALKS.D_SIDE_CYCLES", 0x05, 0x01, 0, "tlb",
      "Cycles spent walking page tables for loads and stores, speculative walks included")
EVENT("PAGE_WALKS.D_SIDE_WALKS", 0x05, 0x01, EDGE, "tlb",
      "Page-table walks caused by loads and stores, speculative ones included")
EVENT("PAGE_WALKS.I_SIDE_CYCLES", 0x05, 0x02, 0, "tlb",
      "Cycles spent walking page tables for code fetches, speculative walks included")
EVENT("PAGE_WALKS.I_SIDE_WALKS", 0x05, 0x02, EDGE, "tlb",
      "Page-table walks caused by code fetches that missed the instruction TLB")

EVENT("RECYCLEQ.ANY_LD", 0x03, 0x40, 0, "memory",
      "Completed loads that were set aside and reissued, whatever the cause")
EVENT("RECYCLEQ.ANY_ST", 0x03, 0x80, 0, "memory",
      "Completed stores that were set aside and reissued, whatever the cause")
EVENT("RECYCLEQ.LD_BLOCK_STD_NOTREADY", 0x03, 0x02, 0, "memory",
      "Completed loads that waited for an earlier store to that address to get its data")
EVENT("RECYCLEQ.LD_BLOCK_ST_FORWARD", 0x03, 0x01, 0, "memory",
      "Completed loads for which store forwarding failed, as the store covered only part")
EVENT("RECYCLEQ.LD_SPLITS", 0x03, 0x08, 0, "memory",
      "Completed loads that straddled two cache lines and so were reissued")
EVENT("RECYCLEQ.ST_SPLITS", 0x03, 0x04, 0, "memory",
      "Completed stores that straddled two cache lines, one count for each")
EVENT("RECYCLEQ.LOCK", 0x03, 0x10, 0, "memory",
      "Completed locked (atomic) operations, counted once by their load half")
EVENT("RECYCLEQ.STA_FULL", 0x03, 0x20, 0, "memory",
      "Completed stores that were reissued for want of a free store-address entry")

EVENT("MACHINE_CLEARS.ALL", 0xc3, 0x08, 0, "pipeline",
      "Full pipeline flushes, whether for memory ordering, modified code or another cause")
EVENT("MACHINE_CLEARS.MEMORY_ORDERING", 0xc3, 0x02, 0, "pipeline",
      "Pipeline flushes because a load that ran early may have broken memory ordering")
EVENT("MACHINE_CLEARS.SMC", 0xc3, 0x01, 0, "pipeline",
      "Pipeline flushes after a write close to recently fetched code (self-modifying code)")
EVENT("MACHINE_CLEARS.FP_ASSIST", 0xc3, 0x04, 0, "floating point",
      "Floating-point operations that fell back on slow microcode, as for denormal values")

EVENT("CYCLES_DIV_BUSY.ALL", 0xcd, 0x01, 0, "pipeline",
      "Cycles with the divider occupied, whether or not anything waits; omits vector divides")

EVENT("NO_ALLOC_CYCLES.ALL", 0xca, 0x7f, 0, "stall",
      "Cycles in which no micro-op entered the back end, whatever the cause")
EVENT("NO_ALLOC_CYCLES.MISPREDICTS", 0xca, 0x04, 0, "stall",
      "Cycles in which nothing entered the back end until a mispredicted branch retired")
EVENT("NO_ALLOC_CYCLES.NOT_DELIVERED", 0xca, 0x90, 0, "stall",
      "Cycles in which the back end had room but the front end supplied nothing")
EVENT("NO_ALLOC_CYCLES.RAT_STALL", 0xca, 0x20, 0, "stall",
      "Cycles in which nothing entered the back end as renaming waited on a full scheduler")
EVENT("NO_ALLOC_CYCLES.ROB_FULL", 0xca, 0x01, 0, "stall",
      "Cycles in which nothing entered the back end for lack of reorder buffer space")

EVENT("RS_FULL_STALL.ALL", 0xcb, 0x1f, 0, "stall",
      "Cycles in which some scheduler (reservation station) had no room for new micro-ops")
EVENT("RS_FULL_STALL.MEC", 0xcb, 0x01, 0, "stall",
      "Cycles in which the load and store scheduler had no room for new micro-ops")

/*
 * libpfm4 encodes both with unit mask 0x02, which Intel does not list for this CPU. Intel's
 * reference cycles on a general counter, and the kernel's bus-cycles, are 0x01.
 */
EXTRA("CPU_CLK_UNHALTED.REF_P", 0x3c, 0x01, 0, "cycles",
      "Ticks of the constant reference clock while not halted, on a general counter")
EXTRA("CPU_CLK_UNHALTED.BUS", 0x3c, 0x01, 0, "cycles",
      "Ticks of the bus clock while not halted; what perf's bus-cycles event counts")

/*
 * The offcore matrix. A combination is described as "<request>, <response>".
 *
 * Intel's and Linux's ready-made combinations add bit 4 to ANY_DATA_RD, ANY_READ and ANY_PF_L2.
 * The kernel refuses that bit on both registers, and Intel's matrix does not have it.
 */
REQUEST("DEMAND_DATA_RD", BIT_ULL(0), BOTH,
	"Demand loads and L1 prefetches of cacheable data")
REQUEST("DEMAND_RFO", BIT_ULL(1), BOTH,
	"Ownership requests for demand stores")
REQUEST("DEMAND_CODE_RD", BIT_ULL(2), BOTH,
	"Code fetches and prefetches from the core")
REQUEST("PF_L2_RFO", BIT_ULL(5), BOTH,
	"L2 prefetches for writing (PREFETCHW included)")
REQUEST("PF_L2_CODE_RD", BIT_ULL(6), BOTH,
	"Code reads by the L2 hardware prefetcher")
REQUEST("PARTIAL_READS", BIT_ULL(7), BOTH,
	"Sub-line reads of uncached or write-combining memory")
REQUEST("PARTIAL_WRITES", BIT_ULL(8), REG1,
	"Uncached, write-through or write-protected stores")
REQUEST("UC_CODE_READS", BIT_ULL(9), BOTH,
	"Code fetches from uncached memory")
REQUEST("BUS_LOCKS", BIT_ULL(10), BOTH,
	"Atomic accesses that lock the bus or span two lines")
/* Version 9 of Intel's matrix allows both registers; the kernel refuses bit 11 on register 0. */
REQUEST("FULL_STREAMING_STORES", BIT_ULL(11), REG1,
	"Non-temporal stores of a whole line")
REQUEST("PF_SOFTWARE", BIT_ULL(12), BOTH,
	"Requests made by prefetch instructions")
REQUEST("PF_L1_DATA_RD", BIT_ULL(13), BOTH,
	"Data reads by the L1 hardware prefetcher")
REQUEST("PARTIAL_STREAMING_STORES", BIT_ULL(14), REG1,
	"Non-temporal stores of part of a line")
REQUEST("STREAMING_STORES", BIT_ULL(11) | BIT_ULL(14), REG1,
	"Non-temporal stores of any size")
REQUEST("ANY_REQUEST", BIT_ULL(15), BOTH,
	"Requests of every kind that left the core")
REQUEST("ANY_DATA_RD", BIT_ULL(0) | BIT_ULL(7) | BIT_ULL(12) | BIT_ULL(13), BOTH,
	"Data reads (demand, partial, L1 or software prefetch)")
REQUEST("ANY_RFO", BIT_ULL(1) | BIT_ULL(5), BOTH,
	"Ownership requests (demand or prefetch)")
REQUEST("ANY_CODE_RD", BIT_ULL(2) | BIT_ULL(6), BOTH,
	"Cacheable code reads (demand or prefetch)")
REQUEST("ANY_READ",
	GENMASK_ULL(2, 0) | GENMASK_ULL(7, 5) | BIT_ULL(9) | BIT_ULL(12) | BIT_ULL(13), BOTH,
	"Data, code and ownership reads (demand or prefetch)")
REQUEST("ANY_PF_L2", BIT_ULL(5) | BIT_ULL(6), BOTH,
	"L2 prefetches of code or for writing")

RESPONSE("ANY_RESPONSE", BIT_ULL(16), BOTH,
	 "wherever the answer came from")
RESPONSE("OUTSTANDING", BIT_ULL(38), REG0,
	 "as cycles in flight, summed over the requests")
RESPONSE("L2_HIT_THIS_TILE_M", BIT_ULL(25), BOTH,
	 "served by a modified line in this tile's L2")
RESPONSE("L2_HIT_THIS_TILE_E", BIT_ULL(26), BOTH,
	 "served by an exclusive line in this tile's L2")
RESPONSE("L2_HIT_THIS_TILE_S", BIT_ULL(27), BOTH,
	 "served by a shared line in this tile's L2")
RESPONSE("L2_HIT_THIS_TILE_F", BIT_ULL(28), BOTH,
	 "served by a forward-state line in this tile's L2")
/* Linux's only combination with this response lacks the shift by 16 bits. */
RESPONSE("L2_MISS",
	 GENMASK_ULL(24, 19) | BIT_ULL(31) | BIT_ULL(32) | BIT_ULL(35) | BIT_ULL(36), BOTH,
	 "not served by this tile's L2")
RESPONSE("L2_HIT_NEAR_TILE", BIT_ULL(19) | BIT_ULL(20) | BIT_ULL(35) | BIT_ULL(36), BOTH,
	 "served by the L2 of another nearby tile")
RESPONSE("L2_HIT_NEAR_TILE_E", BIT_ULL(19) | BIT_ULL(35), BOTH,
	 "served by an exclusive line in a nearby tile's L2")
RESPONSE("L2_HIT_NEAR_TILE_F", BIT_ULL(20) | BIT_ULL(35), BOTH,
	 "served by a forward-state line in a nearby tile's L2")
/* Despite its name, Intel gives this the bits of L2_HIT_NEAR_TILE_E alone. */
RESPONSE("L2_HIT_NEAR_TILE_E_F", BIT_ULL(19) | BIT_ULL(35), BOTH,
	 "served by a clean line in a nearby tile's L2")
RESPONSE("L2_HIT_NEAR_TILE_M", BIT_ULL(19) | BIT_ULL(36), BOTH,
	 "served by a modified line in a nearby tile's L2")
RESPONSE("L2_HIT_FAR_TILE", BIT_ULL(22) | BIT_ULL(35) | BIT_ULL(36), BOTH,
	 "served by an L2 in another quadrant (SNC-4 mode only)")
RESPONSE("L2_HIT_FAR_TILE_E_F", BIT_ULL(22) | BIT_ULL(35), BOTH,
	 "served by a clean L2 line in another quadrant (SNC-4 only)")
RESPONSE("L2_HIT_FAR_TILE_M", BIT_ULL(22) | BIT_ULL(36), BOTH,
	 "served by a modified L2 line in another quadrant")
RESPONSE("MCDRAM", BIT_ULL(21) | BIT_ULL(22) | BIT_ULL(31) | BIT_ULL(32), BOTH,
	 "served by on-package MCDRAM in any cluster")
RESPONSE("MCDRAM_NEAR", BIT_ULL(21) | BIT_ULL(31), BOTH,
	 "served by on-package MCDRAM in the local cluster")
RESPONSE("MCDRAM_FAR", BIT_ULL(22) | BIT_ULL(32), BOTH,
	 "served by MCDRAM or an L2 in another cluster")
RESPONSE("DDR", BIT_ULL(23) | BIT_ULL(24) | BIT_ULL(31) | BIT_ULL(32), BOTH,
	 "served by DDR in any cluster")
RESPONSE("DDR_NEAR", BIT_ULL(23) | BIT_ULL(31), BOTH,
	 "served by DDR in the local cluster")
/* libpfm4 has bit 31 in place of Intel's 32. */
RESPONSE("DDR_FAR", BIT_ULL(24) | BIT_ULL(32), BOTH,
	 "served by DDR in another cluster")
RESPONSE("NON_DRAM", BIT_ULL(17) | BIT_ULL(37), BOTH,
	 "served from outside DRAM, as for memory-mapped I/O")
RESPONSE("NON_CACHEABLE_TO_LOCAL", BIT_ULL(21) | BIT_ULL(37), BOTH,
	 "served as a non-cacheable access to a local target")

/* A supplier and a snoop result together take the place of a response. */
SUPPLIER("L2_HIT_OTHER_TILE_NEAR_E_F", BIT_ULL(19), BOTH,
	 "supplied by a nearby tile's L2")
SUPPLIER("L2_HIT_OTHER_TILE_MCDRAM_LOCAL", BIT_ULL(21), BOTH,
	 "supplied by the local cluster's MCDRAM")
SUPPLIER("L2_HIT_OTHER_TILE_MCDRAM_FAR", BIT_ULL(22), BOTH,
	 "supplied by another cluster's MCDRAM or L2")
SUPPLIER("DDR4_LOCAL_CLUSTER", BIT_ULL(23), BOTH,
	 "supplied by the local cluster's DDR")
SUPPLIER("DDR4_FAR_CLUSTER", BIT_ULL(24), BOTH,
	 "supplied by another cluster's DDR")

SNOOP("L2_MISS_SNOOP_NONE", BIT_ULL(31), BOTH,
      "with no snoop result reported")
SNOOP("L2_MISS_SNOOP_NOT_NEEDED", BIT_ULL(32), BOTH,
      "without having to snoop another tile")
SNOOP("L2_MISS_SNOOP_HIT_WITH_FWD", BIT_ULL(35), BOTH,
      "after a snoop that forwarded a clean line")
SNOOP("L2_MISS_SNOOP_HITM", BIT_ULL(36), BOTH,
      "after a snoop that found a modified line")
SNOOP("L2_MISS_SNOOP_NON_DRAM", BIT_ULL(37), BOTH,
      "for an address outside DRAM")

OFFCORE_BASE("OFFCORE_RESPONSE", OFFCORE_0, BOTH,
	     "Requests that left the core, chosen by kind and by who answered")
OFFCORE_BASE("OFFCORE_RESPONSE_0", OFFCORE_0, REG0,
	     "Requests that left the core, selected in the first of the two registers")
OFFCORE_BASE("OFFCORE_RESPONSE_1", OFFCORE_1, REG1,
	     "Requests that left the core, selected in the second of the two registers")
