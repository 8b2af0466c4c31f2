/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* checkpatch: LEADING_SPACE: a description lines up with the parenthesis of its row. */
/*
 * POWER6 events as EVENT(name, code, topic, description) rows, for inclusion
 * inside an array: grouped by topic, then sorted by name. The code is the raw
 * perf config. Descriptions are model-written; "sampled" is IBM's "marked".
 */

EVENT("PM_CYC", 0x1e, "cycles",
      "Processor clock cycles, whether or not the thread is running")
EVENT("PM_HV_COUNT", 0x200017, "cycles",
      "Separate spells of execution in hypervisor state")
EVENT("PM_HV_CYC", 0x200016, "cycles",
      "Cycles spent running hypervisor code, excluding user mode")
EVENT("PM_PURR", 0x10000e, "cycles",
      "Ticks of the PURR, the register that tracks this thread's share of the core")
EVENT("PM_RUN_COUNT", 0x10000b, "cycles",
      "Times the thread went from idle to running, as shown by its run latch")
EVENT("PM_RUN_CYC", 0x10000a, "cycles",
      "Non-idle cycles: those in which the thread's run latch is set")
EVENT("PM_RUN_PURR", 0x4000f4, "cycles",
      "Ticks of the thread's core utilization register (PURR) while it is not idle")
EVENT("PM_TB_BIT_TRANS", 0x100026, "cycles",
      "Rising edges of the time base bit that MMCR0[TBSEL] picks")

EVENT("PM_1PLUS_PPC_CMPL", 0x100004, "instruction",
      "Completed groups that retire any instruction; a microcoded one counts once")
EVENT("PM_1PLUS_PPC_DISP", 0x100012, "instruction",
      "Cycles in which dispatch made progress, sending on one or more instructions")
EVENT("PM_INST_CMPL", 0x2, "instruction",
      "Architected instructions retired; divide cycles by this to get CPI")
EVENT("PM_INST_DISP", 0x200012, "instruction",
      "Instructions sent on for execution, including those that never complete")
EVENT("PM_INST_DISP_LLA", 0x310a2, "instruction",
      "Instructions dispatched speculatively while running ahead of a load miss")
EVENT("PM_INST_IMC_MATCH_CMPL", 0x1000f0, "instruction",
      "Retired instructions that the instruction match (IMC) filter selected")
EVENT("PM_LARX", 0x830ea, "instruction",
      "Load-and-reserve instructions executed, as used to begin atomics and locks")
EVENT("PM_LWSYNC", 0x810ae, "instruction",
      "Lightweight barriers (lwsync) completed, going by the name; IBM's text says isync")
EVENT("PM_RUN_INST_CMPL", 0x500009, "instruction",
      "Instructions retired while the thread is not idle (run latch set)")
EVENT("PM_STCX", 0x830e6, "instruction",
      "Store-conditional instructions executed, as used to end atomic updates")
EVENT("PM_STCX_CANCEL", 0x830ec, "instruction",
      "Store-conditional instructions that the core itself called off")
EVENT("PM_STCX_FAIL", 0x830ee, "instruction",
      "Store-conditionals that did not store, a sign of contended locks or atomics")
EVENT("PM_ST_FIN", 0x100054, "instruction",
      "Stores that finished executing, though they may not have completed yet")
EVENT("PM_SYNC_COUNT", 0x920cd, "instruction",
      "Memory barrier (sync) instructions that ran to completion")
EVENT("PM_SYNC_CYC", 0x920cc, "instruction",
      "Cycles spent carrying out memory barrier (sync) instructions")

EVENT("PM_BRU_FIN", 0x430e6, "branch",
      "Instructions that finished executing in the branch unit")
EVENT("PM_BR_MPRED", 0x400052, "branch",
      "Branches whose direction or target the predictor got wrong")
EVENT("PM_BR_MPRED_CCACHE", 0x410ae, "branch",
      "Indirect branches given a wrong target by the count cache")
EVENT("PM_BR_MPRED_COUNT", 0x410aa, "branch",
      "Branches mispredicted because the guess about the count register was wrong")
EVENT("PM_BR_MPRED_CR", 0x410a8, "branch",
      "Branches whose direction, set by a condition register bit, was guessed wrong")
EVENT("PM_BR_MPRED_TA", 0x410ac, "branch",
      "Branches predicted to go to an address that proved to be wrong")
EVENT("PM_BR_PRED", 0x410a0, "branch",
      "Conditional branches for which the predictor made a guess, right or wrong")
EVENT("PM_BR_PRED_CCACHE", 0x410a4, "branch",
      "Indirect branch targets predicted from the count cache")
EVENT("PM_BR_PRED_CR", 0x410a2, "branch",
      "Direction predictions for branches that test a condition register bit")
EVENT("PM_BR_PRED_LSTACK", 0x410a6, "branch",
      "Branch targets predicted from the link stack, typically function returns")
EVENT("PM_BR_TAKEN", 0x200052, "branch",
      "Branches that jumped to their target instead of falling through")

EVENT("PM_DATA_FROM_DL2L3_MOD", 0x40005c, "cache",
      "L1 data refills with a modified line from a distant module's L2 or L3")
EVENT("PM_DATA_FROM_DL2L3_MOD_CYC", 0x40002a, "cache",
      "Cycles loads waited for modified lines from a distant module's L2 or L3")
EVENT("PM_DATA_FROM_DL2L3_SHR", 0x30005c, "cache",
      "L1 data refills with a shared line from a distant module's L2 or L3")
EVENT("PM_DATA_FROM_DL2L3_SHR_CYC", 0x20002a, "cache",
      "Cycles loads waited for shared lines from a distant module's L2 or L3")
EVENT("PM_DATA_FROM_L2", 0x100058, "cache",
      "L1 data refills for demand loads that this core's own L2 satisfied")
EVENT("PM_DATA_FROM_L21", 0x200058, "cache",
      "L1 data refills supplied by the L2 of the other core on this chip")
EVENT("PM_DATA_FROM_L21_CYC", 0x400020, "cache",
      "Cycles loads waited for lines from the L2 of the other core on this chip")
EVENT("PM_DATA_FROM_L25_MOD", 0x30005a, "cache",
      "L1 data refills with a modified line from another chip's L2 in this module")
EVENT("PM_DATA_FROM_L25_MOD_CYC", 0x400024, "cache",
      "Cycles loads waited for modified lines from another chip's L2 in this module")
EVENT("PM_DATA_FROM_L25_SHR", 0x40005a, "cache",
      "L1 data refills with a shared line from another chip's L2 in this module")
EVENT("PM_DATA_FROM_L25_SHR_CYC", 0x200024, "cache",
      "Cycles loads waited for shared lines from another chip's L2 in this module")
EVENT("PM_DATA_FROM_L2MISS", 0x2000fe, "cache",
      "L1 data refills that this core's L2 could not supply")
EVENT("PM_DATA_FROM_L2_CYC", 0x200020, "cache",
      "Cycles loads waited for lines from this core's own L2")
EVENT("PM_DATA_FROM_L3", 0x300058, "cache",
      "L1 data refills for demand loads that this chip's L3 satisfied")
EVENT("PM_DATA_FROM_L35_MOD", 0x10005a, "cache",
      "L1 data refills with a modified line from another chip's L3 in this module")
EVENT("PM_DATA_FROM_L35_MOD_CYC", 0x400026, "cache",
      "Cycles loads waited for modified lines from another chip's L3 in this module")
EVENT("PM_DATA_FROM_L35_SHR", 0x20005a, "cache",
      "L1 data refills with a shared line from another chip's L3 in this module")
EVENT("PM_DATA_FROM_L35_SHR_CYC", 0x200026, "cache",
      "Cycles loads waited for shared lines from another chip's L3 in this module")
EVENT("PM_DATA_FROM_L3MISS", 0x3000fe, "cache",
      "L1 data refills that had to look further than this chip's L3")
EVENT("PM_DATA_FROM_L3_CYC", 0x200022, "cache",
      "Cycles loads waited for lines from this chip's L3")
EVENT("PM_DATA_FROM_RL2L3_MOD", 0x10005c, "cache",
      "L1 data refills with a modified line from a remote module's L2 or L3")
EVENT("PM_DATA_FROM_RL2L3_MOD_CYC", 0x400028, "cache",
      "Cycles loads waited for modified lines from a remote module's L2 or L3")
EVENT("PM_DATA_FROM_RL2L3_SHR", 0x20005c, "cache",
      "L1 data refills with a shared line from a remote module's L2 or L3")
EVENT("PM_DATA_FROM_RL2L3_SHR_CYC", 0x200028, "cache",
      "Cycles loads waited for shared lines from a remote module's L2 or L3")
EVENT("PM_DC_INV_L2", 0x150632, "cache",
      "Invalidations that the L2 sent to the L1 data cache, as when it evicts a line")
EVENT("PM_IC_INV_L2", 0x250632, "cache",
      "Invalidations that the L2 sent to the L1 instruction cache")
EVENT("PM_L1_DCACHE_RELOAD_VALID", 0x3000f6, "cache",
      "L1 data cache refills that came with a valid indication of their source")
EVENT("PM_L2SA_CASTOUT_MOD", 0x50680, "cache",
      "Lines in a modified state evicted from slice A of the L2")
EVENT("PM_L2SA_CASTOUT_SHR", 0x50682, "cache",
      "Lines in a shared state evicted from slice A of the L2")
EVENT("PM_L2SA_DC_INV", 0x50686, "cache",
      "L1 data cache invalidations sent by slice A of the L2")
EVENT("PM_L2SA_IC_INV", 0x50684, "cache",
      "L1 instruction cache invalidations sent by slice A of the L2")
EVENT("PM_L2SA_LD_HIT", 0x50782, "cache",
      "Reads that found their line in slice A of the L2")
EVENT("PM_L2SA_LD_MISS_DATA", 0x50482, "cache",
      "Data reads that did not find their line in slice A of the L2")
EVENT("PM_L2SA_LD_MISS_INST", 0x50582, "cache",
      "Instruction fetches that did not find their line in slice A of the L2")
EVENT("PM_L2SA_LD_REQ", 0x50780, "cache",
      "Reads presented to slice A of the L2, hit or miss")
EVENT("PM_L2SA_LD_REQ_DATA", 0x50480, "cache",
      "Data reads presented to slice A of the L2, hit or miss")
EVENT("PM_L2SA_LD_REQ_INST", 0x50580, "cache",
      "Instruction fetches presented to slice A of the L2, hit or miss")
EVENT("PM_L2SA_MISS", 0x50584, "cache",
      "Accesses that slice A of the L2 could not satisfy")
EVENT("PM_L2SA_ST_HIT", 0x50786, "cache",
      "Stores from the core that found their line in slice A of the L2")
EVENT("PM_L2SA_ST_MISS", 0x50486, "cache",
      "Stores that did not find their line in slice A of the L2")
EVENT("PM_L2SA_ST_REQ", 0x50484, "cache",
      "Stores presented to slice A of the L2, where a merged batch counts as one")
EVENT("PM_L2SB_CASTOUT_MOD", 0x50688, "cache",
      "Lines in a modified state evicted from slice B of the L2")
EVENT("PM_L2SB_CASTOUT_SHR", 0x5068a, "cache",
      "Lines in a shared state evicted from slice B of the L2")
EVENT("PM_L2SB_DC_INV", 0x5068e, "cache",
      "L1 data cache invalidations sent by slice B of the L2")
EVENT("PM_L2SB_IC_INV", 0x5068c, "cache",
      "L1 instruction cache invalidations sent by slice B of the L2")
EVENT("PM_L2SB_LD_HIT", 0x5078a, "cache",
      "Reads that found their line in slice B of the L2")
EVENT("PM_L2SB_LD_MISS_DATA", 0x5048a, "cache",
      "Data reads that did not find their line in slice B of the L2")
EVENT("PM_L2SB_LD_MISS_INST", 0x5058a, "cache",
      "Instruction fetches that did not find their line in slice B of the L2")
EVENT("PM_L2SB_LD_REQ", 0x50788, "cache",
      "Reads presented to slice B of the L2, hit or miss")
EVENT("PM_L2SB_LD_REQ_DATA", 0x50488, "cache",
      "Data reads presented to slice B of the L2, hit or miss")
EVENT("PM_L2SB_LD_REQ_INST", 0x50588, "cache",
      "Instruction fetches presented to slice B of the L2, hit or miss")
EVENT("PM_L2SB_MISS", 0x5058c, "cache",
      "Accesses that slice B of the L2 could not satisfy")
EVENT("PM_L2SB_ST_HIT", 0x5078e, "cache",
      "Stores from the core that found their line in slice B of the L2")
EVENT("PM_L2SB_ST_MISS", 0x5048e, "cache",
      "Stores that did not find their line in slice B of the L2")
EVENT("PM_L2SB_ST_REQ", 0x5048c, "cache",
      "Stores presented to slice B of the L2, where a merged batch counts as one")
EVENT("PM_L2_CASTOUT_MOD", 0x150630, "cache",
      "Lines evicted from either L2 slice in a modified state: M, Mu or Me")
EVENT("PM_L2_CASTOUT_SHR", 0x250630, "cache",
      "Lines evicted from either L2 slice in a shared state: S, Si, T or Te")
EVENT("PM_L2_LD_MISS_DATA", 0x250430, "cache",
      "Data reads that did not find their line in the L2, over both slices")
EVENT("PM_L2_LD_MISS_INST", 0x250530, "cache",
      "Instruction fetches that did not find their line in the L2, over both slices")
EVENT("PM_L2_LD_REQ_DATA", 0x150430, "cache",
      "Data reads presented to either slice of the L2, hit or miss")
EVENT("PM_L2_LD_REQ_INST", 0x150530, "cache",
      "Instruction fetches presented to either slice of the L2, hit or miss")
EVENT("PM_L2_MISS", 0x250532, "cache",
      "Accesses that the L2 could not satisfy, over both slices")
EVENT("PM_L2_ST_MISS_DATA", 0x150432, "cache",
      "Stores that did not find their line in the L2, over both slices")
EVENT("PM_L2_ST_REQ_DATA", 0x250432, "cache",
      "Data writes presented to either slice of the L2, hit or miss")
EVENT("PM_L3SA_HIT", 0x50082, "cache",
      "Lookups that found their line in slice A of the L3")
EVENT("PM_L3SA_MISS", 0x50084, "cache",
      "Lookups that did not find their line in slice A of the L3")
EVENT("PM_L3SA_REF", 0x50080, "cache",
      "Lookups made in slice A of the L3, hit or miss")
EVENT("PM_L3SB_HIT", 0x5008a, "cache",
      "Lookups that found their line in slice B of the L3")
EVENT("PM_L3SB_MISS", 0x5008c, "cache",
      "Lookups that did not find their line in slice B of the L3")
EVENT("PM_L3SB_REF", 0x50088, "cache",
      "Lookups made in slice B of the L3, hit or miss")
EVENT("PM_LARX_L1HIT", 0x830e2, "cache",
      "Load-and-reserve instructions that found their line in the L1 data cache")
EVENT("PM_LD_HIT_L2", 0x250730, "cache",
      "Loads that found their line in the L2, over both slices")
EVENT("PM_LD_MISS_L1", 0x80080, "cache",
      "Loads that did not find their line in the L1 data cache")
EVENT("PM_LD_MISS_L1_CYC", 0x10000c, "cache",
      "Cycles spent with a load miss outstanding in the L1 data cache")
EVENT("PM_LD_REF_L1", 0x80082, "cache",
      "Loads that looked in the L1 data cache, hit or miss")
EVENT("PM_LD_REF_L1_BOTH", 0x180036, "cache",
      "Times the two load/store units read the L1 data cache together")
EVENT("PM_LD_REQ_L2", 0x150730, "cache",
      "Reads presented to either slice of the L2, hit or miss")
EVENT("PM_ST_HIT_L2", 0x150732, "cache",
      "Stores that found their line in the L2, over both slices")
EVENT("PM_ST_MISS_L1", 0x80088, "cache",
      "Stores that did not find their line in the L1 data cache")
EVENT("PM_ST_REF_L1", 0x80086, "cache",
      "Stores that looked in the L1 data cache, hit or miss")
EVENT("PM_ST_REF_L1_BOTH", 0x280038, "cache",
      "Times the two load/store units took a store to the L1 data cache together")
EVENT("PM_ST_REQ_L2", 0x250732, "cache",
      "Store requests that reached the L2; pair with PM_ST_HIT_L2 for a hit rate")

EVENT("PM_DATA_FROM_DMEM", 0x20005e, "memory",
      "L1 data refills read from memory attached to a distant module")
EVENT("PM_DATA_FROM_DMEM_CYC", 0x20002e, "memory",
      "Cycles loads waited for memory attached to a distant module")
EVENT("PM_DATA_FROM_LMEM", 0x40005e, "memory",
      "L1 data refills read from locally attached memory")
EVENT("PM_DATA_FROM_LMEM_CYC", 0x20002c, "memory",
      "Cycles loads waited for locally attached memory")
EVENT("PM_DATA_FROM_MEM_DP", 0x10005e, "memory",
      "L1 data refills from memory that took two coherence broadcasts (double pump)")
EVENT("PM_DATA_FROM_MEM_DP_CYC", 0x40002e, "memory",
      "Cycles loads waited for memory reads that took two broadcasts (double pump)")
EVENT("PM_DATA_FROM_RMEM", 0x30005e, "memory",
      "L1 data refills read from memory attached to a remote module")
EVENT("PM_DATA_FROM_RMEM_CYC", 0x40002c, "memory",
      "Cycles loads waited for memory attached to a remote module")
EVENT("PM_LSU0_NCLD", 0x820ca, "memory",
      "Loads from cache-inhibited storage handled by load/store unit 0")
EVENT("PM_LSU0_NCST", 0x820cc, "memory",
      "Stores to cache-inhibited storage handled by load/store unit 0")
EVENT("PM_MEM0_DP_CL_WR_GLOB", 0x50284, "memory",
      "Line writes on memory side 0 that set the coherence scope (double pump) to global")
EVENT("PM_MEM0_DP_CL_WR_LOC", 0x50286, "memory",
      "Line writes on memory side 0 that set the coherence scope (double pump) to local")
EVENT("PM_MEM0_DP_RQ_GLOB_LOC", 0x50280, "memory",
      "Reads on memory side 0 that narrow a line's coherence scope (double pump) to local")
EVENT("PM_MEM0_DP_RQ_LOC_GLOB", 0x50282, "memory",
      "Reads on memory side 0 that widen a line's coherence scope (double pump) to global")
EVENT("PM_MEM1_DP_CL_WR_GLOB", 0x5028c, "memory",
      "Line writes on memory side 1 that set the coherence scope (double pump) to global")
EVENT("PM_MEM1_DP_CL_WR_LOC", 0x5028e, "memory",
      "Line writes on memory side 1 that set the coherence scope (double pump) to local")
EVENT("PM_MEM1_DP_RQ_GLOB_LOC", 0x50288, "memory",
      "Reads on memory side 1 that narrow a line's coherence scope (double pump) to local")
EVENT("PM_MEM1_DP_RQ_LOC_GLOB", 0x5028a, "memory",
      "Reads on memory side 1 that widen a line's coherence scope (double pump) to global")
EVENT("PM_MEM_DP_CL_WR_GLOB", 0x250232, "memory",
      "Line writes to memory that set the coherence scope (double pump) to global")
EVENT("PM_MEM_DP_CL_WR_LOC", 0x150232, "memory",
      "Line writes to memory that set the coherence scope (double pump) to local")
EVENT("PM_MEM_DP_RQ_GLOB_LOC", 0x150230, "memory",
      "Memory reads that narrow a line's coherence scope (double pump) to local")
EVENT("PM_MEM_DP_RQ_LOC_GLOB", 0x250230, "memory",
      "Memory reads that widen a line's coherence scope (double pump) to global")

EVENT("PM_DATA_PTEG_1ST_HALF", 0x910a0, "tlb",
      "Data page walks that found their entry in the front half of the primary hash group")
EVENT("PM_DATA_PTEG_2ND_HALF", 0x910a2, "tlb",
      "Data page walks that found their entry in the back half of the primary hash group")
EVENT("PM_DATA_PTEG_SECONDARY", 0x910a4, "tlb",
      "Data page walks that had to go on to the secondary hash group for their entry")
EVENT("PM_DERAT_MISS_16G", 0x492070, "tlb",
      "Misses that refilled the data translation cache (ERAT) for a 16 GiB page")
EVENT("PM_DERAT_MISS_16M", 0x392070, "tlb",
      "Misses that refilled the data translation cache (ERAT) for a 16 MiB page")
EVENT("PM_DERAT_MISS_4K", 0x192070, "tlb",
      "Misses that refilled the data translation cache (ERAT) for a 4 KiB page")
EVENT("PM_DERAT_MISS_64K", 0x292070, "tlb",
      "Misses that refilled the data translation cache (ERAT) for a 64 KiB page")
EVENT("PM_DERAT_REF_16G", 0x482070, "tlb",
      "Lookups of 16 GiB pages in the data translation cache (ERAT)")
EVENT("PM_DERAT_REF_16M", 0x382070, "tlb",
      "Lookups of 16 MiB pages in the data translation cache (ERAT)")
EVENT("PM_DERAT_REF_4K", 0x182070, "tlb",
      "Lookups of 4 KiB pages in the data translation cache (ERAT)")
EVENT("PM_DERAT_REF_64K", 0x282070, "tlb",
      "Lookups of 64 KiB pages in the data translation cache (ERAT)")
EVENT("PM_DSLB_MISS", 0x830e8, "tlb",
      "Loads and stores that missed the segment lookaside buffer, trapping to the kernel")
EVENT("PM_IERAT_MISS", 0x420ce, "tlb",
      "Fetches that missed the instruction translation cache (ERAT), any page size")
EVENT("PM_IERAT_MISS_16G", 0x192076, "tlb",
      "Fetches from 16 GiB pages that missed the instruction translation cache (ERAT)")
EVENT("PM_IERAT_MISS_16M", 0x292076, "tlb",
      "Fetches from 16 MiB pages that missed the instruction translation cache (ERAT)")
EVENT("PM_IERAT_MISS_4K", 0x492076, "tlb",
      "Fetches from 4 KiB pages that missed the instruction translation cache (ERAT)")
EVENT("PM_IERAT_MISS_64K", 0x392076, "tlb",
      "Fetches from 64 KiB pages that missed the instruction translation cache (ERAT)")
EVENT("PM_INST_PTEG_1ST_HALF", 0x910a8, "tlb",
      "Code page walks that found their entry in the front half of the primary hash group")
EVENT("PM_INST_PTEG_2ND_HALF", 0x910aa, "tlb",
      "Code page walks that found their entry in the back half of the primary hash group")
EVENT("PM_INST_PTEG_SECONDARY", 0x910ac, "tlb",
      "Code page walks that had to go on to the secondary hash group for their entry")
EVENT("PM_INST_TABLEWALK_COUNT", 0x920cb, "tlb",
      "Separate spells of searching the page table for an instruction address")
EVENT("PM_INST_TABLEWALK_CYC", 0x920ca, "tlb",
      "Cycles spent searching the page table for instruction addresses")
EVENT("PM_ISLB_MISS", 0x830e0, "tlb",
      "Instruction fetches that missed the segment lookaside buffer")
EVENT("PM_ITLB_REF", 0x920c2, "tlb",
      "TLB lookups made to translate instruction addresses")
EVENT("PM_LSU0_DERAT_MISS", 0x910a6, "tlb",
      "Data translation cache (ERAT) refills caused by misses in load/store unit 0")
EVENT("PM_LSU1_DERAT_MISS", 0x910ae, "tlb",
      "Data translation cache (ERAT) refills caused by misses in load/store unit 1")
EVENT("PM_LSU_DERAT_MISS", 0x20000e, "tlb",
      "Data translation cache (ERAT) misses in both units; retries may count again")
EVENT("PM_LSU_DERAT_MISS_CYC", 0x1000fc, "tlb",
      "Cycles spent resolving misses in the data translation cache (ERAT)")
EVENT("PM_PTEG_FROM_DL2L3_MOD", 0x41304c, "tlb",
      "Page table reads served by a modified line in a distant module's L2 or L3")
EVENT("PM_PTEG_FROM_DL2L3_SHR", 0x31304c, "tlb",
      "Page table reads served by a shared line in a distant module's L2 or L3")
EVENT("PM_PTEG_FROM_DMEM", 0x21304a, "tlb",
      "Page table reads served by memory attached to a distant module")
EVENT("PM_PTEG_FROM_L2", 0x113048, "tlb",
      "Page table reads served by this core's own L2")
EVENT("PM_PTEG_FROM_L21", 0x213048, "tlb",
      "Page table reads served by the L2 of the other core on this chip")
EVENT("PM_PTEG_FROM_L25_MOD", 0x31304e, "tlb",
      "Page table reads served by a modified line in another chip's L2 in this module")
EVENT("PM_PTEG_FROM_L25_SHR", 0x41304e, "tlb",
      "Page table reads served by a shared line in another chip's L2 in this module")
EVENT("PM_PTEG_FROM_L2MISS", 0x113028, "tlb",
      "Page table reads that this core's L2 could not serve")
EVENT("PM_PTEG_FROM_L3", 0x313048, "tlb",
      "Page table reads served by this chip's L3")
EVENT("PM_PTEG_FROM_L35_MOD", 0x11304e, "tlb",
      "Page table reads served by a modified line in another chip's L3 in this module")
EVENT("PM_PTEG_FROM_L35_SHR", 0x21304e, "tlb",
      "Page table reads served by a shared line in another chip's L3 in this module")
EVENT("PM_PTEG_FROM_L3MISS", 0x313028, "tlb",
      "Page table reads that had to look further than this chip's L3")
EVENT("PM_PTEG_FROM_LMEM", 0x41304a, "tlb",
      "Page table reads served by locally attached memory")
EVENT("PM_PTEG_FROM_MEM_DP", 0x11304a, "tlb",
      "Page table reads from memory that took two coherence broadcasts (double pump)")
EVENT("PM_PTEG_FROM_RL2L3_MOD", 0x11304c, "tlb",
      "Page table reads served by a modified line in a remote module's L2 or L3")
EVENT("PM_PTEG_FROM_RL2L3_SHR", 0x21304c, "tlb",
      "Page table reads served by a shared line in a remote module's L2 or L3")
EVENT("PM_PTEG_FROM_RMEM", 0x31304a, "tlb",
      "Page table reads served by memory attached to a remote module")
EVENT("PM_PTEG_RELOAD_VALID", 0x130e8, "tlb",
      "Times valid page table data came back to reload a translation")
EVENT("PM_SLB_MISS", 0x183034, "tlb",
      "Segment lookaside buffer misses, for instructions and data together")
EVENT("PM_TLB_REF", 0x920c8, "tlb",
      "Lookups made in the TLB to translate an address, hit or miss")

EVENT("PM_0INST_FETCH", 0x40080, "frontend",
      "Cycles with nothing fetched, owing to a fetch hold, a redirect or a cache miss")
EVENT("PM_0INST_FETCH_COUNT", 0x40081, "frontend",
      "Separate spells with nothing fetched, owing to a hold, a redirect or a cache miss")
EVENT("PM_IBUF_FULL_COUNT", 0x40085, "frontend",
      "Times the buffer of fetched instructions filled up")
EVENT("PM_IBUF_FULL_CYC", 0x40084, "frontend",
      "Cycles in which the buffer of fetched instructions had no room for more")
EVENT("PM_IC_DEMAND_L2_BHT_REDIRECT", 0x420ca, "frontend",
      "Demand fetches sent to the L2 after the branch history table redirected fetch")
EVENT("PM_IC_DEMAND_L2_BR_REDIRECT", 0x420cc, "frontend",
      "Demand fetches sent to the L2 after a branch redirected fetch")
EVENT("PM_IC_RELOAD_SHR", 0x4008e, "frontend",
      "Instruction cache refills of a line so that both threads can use it")
EVENT("PM_IC_REQ", 0x4008a, "frontend",
      "Requests for instruction cache lines, on demand or by prefetch")
EVENT("PM_IFU_FIN", 0x430e4, "frontend",
      "Instructions that finished executing in the instruction fetch unit")
EVENT("PM_INST_FETCH_CYC", 0x420c8, "frontend",
      "Cycles in which fetch delivered one or more instructions to decode")
EVENT("PM_INST_FROM_DL2L3_MOD", 0x442044, "frontend",
      "Code fetches served by a modified line in a distant module's L2 or L3")
EVENT("PM_INST_FROM_DL2L3_SHR", 0x342044, "frontend",
      "Code fetches served by a shared line in a distant module's L2 or L3")
EVENT("PM_INST_FROM_DMEM", 0x242042, "frontend",
      "Code fetches served by memory attached to a distant module")
EVENT("PM_INST_FROM_L1", 0x40082, "frontend",
      "Code fetches, of up to eight instructions each, that hit in the L1")
EVENT("PM_INST_FROM_L2", 0x142040, "frontend",
      "Code fetches, of up to eight instructions each, served by this core's own L2")
EVENT("PM_INST_FROM_L21", 0x242040, "frontend",
      "Code fetches served by the L2 of the other core on this chip")
EVENT("PM_INST_FROM_L25_MOD", 0x342046, "frontend",
      "Code fetches served by a modified line in another chip's L2 in this module")
EVENT("PM_INST_FROM_L25_SHR", 0x442046, "frontend",
      "Code fetches served by a shared line in another chip's L2 in this module")
EVENT("PM_INST_FROM_L2MISS", 0x442054, "frontend",
      "Code fetches that this core's L2 could not serve")
EVENT("PM_INST_FROM_L3", 0x342040, "frontend",
      "Code fetches, of up to eight instructions each, served by this chip's L3")
EVENT("PM_INST_FROM_L35_MOD", 0x142046, "frontend",
      "Code fetches served by a modified line in another chip's L3 in this module")
EVENT("PM_INST_FROM_L35_SHR", 0x242046, "frontend",
      "Code fetches served by a shared line in another chip's L3 in this module")
EVENT("PM_INST_FROM_L3MISS", 0x342054, "frontend",
      "Code fetches that had to look further than this chip's L3")
EVENT("PM_INST_FROM_LMEM", 0x442042, "frontend",
      "Code fetches served by locally attached memory")
EVENT("PM_INST_FROM_MEM_DP", 0x142042, "frontend",
      "Code fetches from memory that took two coherence broadcasts (double pump)")
EVENT("PM_INST_FROM_RL2L3_MOD", 0x142044, "frontend",
      "Code fetches served by a modified line in a remote module's L2 or L3")
EVENT("PM_INST_FROM_RL2L3_SHR", 0x242044, "frontend",
      "Code fetches served by a shared line in a remote module's L2 or L3")
EVENT("PM_INST_FROM_RMEM", 0x342042, "frontend",
      "Code fetches served by memory attached to a remote module")
EVENT("PM_L1_ICACHE_MISS", 0x100056, "frontend",
      "Fetches that did not find their line in the L1 instruction cache")
EVENT("PM_L1_WRITE_CYC", 0x430e2, "frontend",
      "Cycles in which the L1 instruction cache was being filled")

EVENT("PM_FLUSH", 0x100010, "pipeline",
      "Times the pipeline threw away instructions in flight, for any reason")
EVENT("PM_FLUSH_ASYNC", 0x220ca, "pipeline",
      "Pipeline flushes made in order to take an asynchronous interrupt")
EVENT("PM_FLUSH_FPU", 0x230ec, "pipeline",
      "Pipeline flushes that followed an exception in a floating-point unit")
EVENT("PM_FLUSH_FXU", 0x230ea, "pipeline",
      "Pipeline flushes that followed an exception in an integer unit")
EVENT("PM_FXU0_BUSY_FXU1_IDLE", 0x300050, "pipeline",
      "Cycles in which integer unit 0 had work and integer unit 1 had none")
EVENT("PM_FXU0_FIN", 0x300016, "pipeline",
      "Instructions that finished executing in integer unit 0")
EVENT("PM_FXU1_BUSY_FXU0_IDLE", 0x400050, "pipeline",
      "Cycles in which integer unit 1 had work and integer unit 0 had none")
EVENT("PM_FXU1_FIN", 0x400016, "pipeline",
      "Instructions that finished executing in integer unit 1")
EVENT("PM_FXU_BUSY", 0x200050, "pipeline",
      "Cycles in which the two integer units were working at once")
EVENT("PM_FXU_IDLE", 0x100050, "pipeline",
      "Cycles in which neither integer unit had any work")
EVENT("PM_FXU_PIPELINED_MULT_DIV", 0x210ae, "pipeline",
      "Integer multiplies and divides that were run in pipelined fashion")
EVENT("PM_GCT_EMPTY_COUNT", 0x200009, "pipeline",
      "Times the completion table (GCT) drained, leaving nothing in flight")
EVENT("PM_GCT_EMPTY_CYC", 0x1000f8, "pipeline",
      "Cycles with no instruction in flight in the completion table (GCT)")
EVENT("PM_GCT_FULL_COUNT", 0x40087, "pipeline",
      "Times the completion table (GCT) of in-flight instructions filled up")
EVENT("PM_GCT_FULL_CYC", 0x40086, "pipeline",
      "Cycles with no room in the completion table (GCT) of in-flight instructions")
EVENT("PM_GCT_NOSLOT_COUNT", 0x100009, "pipeline",
      "Separate spells in which this thread had nothing in the completion table (GCT)")
EVENT("PM_GCT_NOSLOT_CYC", 0x100008, "pipeline",
      "Cycles in which this thread had nothing in the completion table (GCT)")
EVENT("PM_LLA_COUNT", 0xc01f, "pipeline",
      "Times the thread began to run ahead of a load miss (load lookahead)")
EVENT("PM_LLA_CYC", 0xc01e, "pipeline",
      "Cycles spent running ahead of a load miss (load lookahead)")
EVENT("PM_LSU_BOTH_BUS", 0x810aa, "pipeline",
      "Cycles in which the two buses that return load data were in use together")
EVENT("PM_LSU_FLUSH_ALIGN", 0x220cc, "pipeline",
      "Pipeline flushes for a load or store that raised an alignment interrupt")
EVENT("PM_LSU_FLUSH_DSI", 0x220ce, "pipeline",
      "Pipeline flushes for a data storage interrupt, such as a page fault")
EVENT("PM_LSU_LMQ_SRQ_EMPTY_BOTH_COUNT", 0x30001d, "pipeline",
      "Times the load miss queue and store queue drained for both threads")
EVENT("PM_LSU_LMQ_SRQ_EMPTY_BOTH_CYC", 0x30001c, "pipeline",
      "Cycles in which neither thread had a load miss or a store queued")
EVENT("PM_LSU_LMQ_SRQ_EMPTY_COUNT", 0x20001d, "pipeline",
      "Times the load miss queue and store queue drained, leaving no access pending")
EVENT("PM_LSU_LMQ_SRQ_EMPTY_CYC", 0x20001c, "pipeline",
      "Cycles with nothing in either the load miss queue or the store queue")
EVENT("PM_LSU_SRQ_EMPTY_COUNT", 0x40001d, "pipeline",
      "Times the queue of pending stores (SRQ) drained")
EVENT("PM_LSU_SRQ_EMPTY_CYC", 0x40001c, "pipeline",
      "Cycles with nothing in the queue of pending stores (SRQ)")
EVENT("PM_LSU_ST_CHAINED", 0x820ce, "pipeline",
      "Stores that the load/store unit chained to another store")
EVENT("PM_NOT_LLA_CYC", 0x401e, "pipeline",
      "Cycles spent in normal execution, not running ahead of a load miss")

EVENT("PM_DPU_HELD", 0x200004, "stall",
      "Cycles in which instruction dispatch was blocked, for any reason")
EVENT("PM_DPU_HELD_COMPLETION", 0x210ac, "stall",
      "Cycles dispatch was blocked at the request of the completion logic")
EVENT("PM_DPU_HELD_COUNT", 0x200005, "stall",
      "Separate spells in which instruction dispatch was blocked, for any reason")
EVENT("PM_DPU_HELD_CR_LOGICAL", 0x3008e, "stall",
      "Cycles dispatch waited on a CR logical or a move to the CR, link or count register")
EVENT("PM_DPU_HELD_CW", 0x20084, "stall",
      "Cycles dispatch was blocked while a cache was being written")
EVENT("PM_DPU_HELD_FPQ", 0x20086, "stall",
      "Cycles dispatch waited for room in the floating-point issue queue")
EVENT("PM_DPU_HELD_FPU_CR", 0x210a0, "stall",
      "Cycles dispatch waited for a floating-point unit to write the condition register")
EVENT("PM_DPU_HELD_FP_FX_MULT", 0x210a8, "stall",
      "Cycles dispatch held other kinds of instruction behind an integer multiply or divide")
EVENT("PM_DPU_HELD_FXU_MULTI", 0x210a6, "stall",
      "Cycles dispatch waited on an integer operation that takes several cycles")
EVENT("PM_DPU_HELD_FXU_SOPS", 0x30088, "stall",
      "Cycles dispatch waited on a slow integer-unit operation: scv, rfscv or mtmsr")
EVENT("PM_DPU_HELD_GPR", 0x20080, "stall",
      "Cycles dispatch waited for a general-purpose register value to be ready")
EVENT("PM_DPU_HELD_INT", 0x310a8, "stall",
      "Cycles dispatch was blocked while an exception was being taken")
EVENT("PM_DPU_HELD_ISYNC", 0x2008a, "stall",
      "Cycles dispatch waited on a context-synchronizing isync instruction")
EVENT("PM_DPU_HELD_ITLB_ISLB", 0x210a4, "stall",
      "Cycles dispatch waited while segment (SLB) or page (TLB) entries were invalidated")
EVENT("PM_DPU_HELD_LLA_END", 0x30084, "stall",
      "Cycles dispatch was blocked on leaving load lookahead (running ahead of a miss)")
EVENT("PM_DPU_HELD_LSU", 0x210a2, "stall",
      "Cycles dispatch waited on a move or invalidation of a segment register or SLB entry")
EVENT("PM_DPU_HELD_LSU_SOPS", 0x30080, "stall",
      "Cycles dispatch waited on a slow load/store operation: stcx, sync or tlbie")
EVENT("PM_DPU_HELD_MULT_GPR", 0x210aa, "stall",
      "Cycles dispatch waited on a register dependency involving a multiply or divide")
EVENT("PM_DPU_HELD_RESTART", 0x30086, "stall",
      "Cycles dispatch was blocked in connection with a pipeline restart")
EVENT("PM_DPU_HELD_RU_WQ", 0x2008e, "stall",
      "Cycles dispatch waited for room in the recovery unit's queue of integer results")
EVENT("PM_DPU_HELD_SMT", 0x20082, "stall",
      "Cycles dispatch was blocked by a conflict arising from multithreading (SMT)")
EVENT("PM_DPU_HELD_SPR", 0x3008c, "stall",
      "Cycles dispatch waited on a read or write of a special-purpose register")
EVENT("PM_DPU_HELD_STCX_CR", 0x2008c, "stall",
      "Cycles dispatch waited for a store-conditional to write the condition register")
EVENT("PM_DPU_HELD_THRD_PRIO", 0x3008a, "stall",
      "Cycles dispatch was blocked because of a thread's lower priority")
EVENT("PM_DPU_HELD_XER", 0x20088, "stall",
      "Cycles dispatch waited for the carry and overflow register (XER) to be ready")
EVENT("PM_DPU_HELD_XTHRD", 0x30082, "stall",
      "Cycles dispatch was blocked because both threads needed the same resource")
EVENT("PM_DPU_WT", 0x300004, "stall",
      "Cycles in which dispatch was starved: the front end had nothing for it")
EVENT("PM_DPU_WT_BR_MPRED", 0x40000c, "stall",
      "Cycles dispatch was starved of instructions after a mispredicted branch")
EVENT("PM_DPU_WT_BR_MPRED_COUNT", 0x40000d, "stall",
      "Times dispatch ran out of instructions after a mispredicted branch")
EVENT("PM_DPU_WT_COUNT", 0x300005, "stall",
      "Times dispatch ran out of instructions, for any reason")
EVENT("PM_DPU_WT_IC_MISS", 0x20000c, "stall",
      "Cycles dispatch was starved of instructions by an instruction cache miss")
EVENT("PM_DPU_WT_IC_MISS_COUNT", 0x20000d, "stall",
      "Times dispatch ran out of instructions because of an instruction cache miss")
EVENT("PM_LSU0_REJECT", 0xa10a6, "stall",
      "Accesses that load/store unit 0 turned back for a retry, for any reason")
EVENT("PM_LSU0_REJECT_DERAT_MPRED", 0xa0082, "stall",
      "Retries in load/store unit 0 after a wrong translation cache (ERAT) prediction")
EVENT("PM_LSU0_REJECT_EXTERN", 0xa10a4, "stall",
      "Retries in load/store unit 0 that were requested from outside the unit")
EVENT("PM_LSU0_REJECT_L2MISS", 0x90084, "stall",
      "Retries in load/store unit 0 because the access missed the L2")
EVENT("PM_LSU0_REJECT_L2_CORR", 0xa10a0, "stall",
      "Retries in load/store unit 0 because L2 data had a correctable error")
EVENT("PM_LSU0_REJECT_LHS", 0x90086, "stall",
      "Loads retried in load/store unit 0 because they overlap a pending store")
EVENT("PM_LSU0_REJECT_NO_SCRATCH", 0xa10a2, "stall",
      "Retries in load/store unit 0 for want of a free scratch register")
EVENT("PM_LSU0_REJECT_PARTIAL_SECTOR", 0xa0086, "stall",
      "Retries in load/store unit 0 because the cache line was only partly valid")
EVENT("PM_LSU0_REJECT_SET_MPRED", 0xa0084, "stall",
      "Retries in load/store unit 0 after a wrong L1 data cache set prediction")
EVENT("PM_LSU0_REJECT_STQ_FULL", 0xa0080, "stall",
      "Retries in load/store unit 0 for want of room in the store queue")
EVENT("PM_LSU0_REJECT_ULD", 0x90080, "stall",
      "Loads retried in load/store unit 0 because their address is misaligned")
EVENT("PM_LSU0_REJECT_UST", 0x90082, "stall",
      "Stores retried in load/store unit 0 because their address is misaligned")
EVENT("PM_LSU1_REJECT", 0xa10ae, "stall",
      "Accesses that load/store unit 1 turned back for a retry, for any reason")
EVENT("PM_LSU1_REJECT_DERAT_MPRED", 0xa008a, "stall",
      "Retries in load/store unit 1 after a wrong translation cache (ERAT) prediction")
EVENT("PM_LSU1_REJECT_EXTERN", 0xa10ac, "stall",
      "Retries in load/store unit 1 that were requested from outside the unit")
EVENT("PM_LSU1_REJECT_L2_CORR", 0xa10a8, "stall",
      "Retries in load/store unit 1 because L2 data had a correctable error")
EVENT("PM_LSU1_REJECT_LHS", 0x9008e, "stall",
      "Loads retried in load/store unit 1 because they overlap a pending store")
EVENT("PM_LSU1_REJECT_NO_SCRATCH", 0xa10aa, "stall",
      "Retries in load/store unit 1 for want of a free scratch register")
EVENT("PM_LSU1_REJECT_PARTIAL_SECTOR", 0xa008e, "stall",
      "Retries in load/store unit 1 because the cache line was only partly valid")
EVENT("PM_LSU1_REJECT_SET_MPRED", 0xa008c, "stall",
      "Retries in load/store unit 1 after a wrong L1 data cache set prediction")
EVENT("PM_LSU1_REJECT_STQ_FULL", 0xa0088, "stall",
      "Retries in load/store unit 1 for want of room in the store queue")
EVENT("PM_LSU1_REJECT_ULD", 0x90088, "stall",
      "Loads retried in load/store unit 1 because their address is misaligned")
EVENT("PM_LSU1_REJECT_UST", 0x9008a, "stall",
      "Stores retried in load/store unit 1 because their address is misaligned")
EVENT("PM_LSU_LMQ_FULL_CYC", 0x810ac, "stall",
      "Cycles in which the load miss queue had no room for another miss")
EVENT("PM_LSU_REJECT", 0x4a1030, "stall",
      "Accesses that either load/store unit turned back for a retry, for any reason")
EVENT("PM_LSU_REJECT_DERAT_MPRED", 0x2a0030, "stall",
      "Load/store retries, either unit, after a wrong translation cache (ERAT) prediction")
EVENT("PM_LSU_REJECT_EXTERN", 0x3a1030, "stall",
      "Load/store retries, either unit, that were requested from outside the unit")
EVENT("PM_LSU_REJECT_FAST", 0x30003e, "stall",
      "Loads and stores turned back for a retry by the fast reject path")
EVENT("PM_LSU_REJECT_L2_CORR", 0x1a1034, "stall",
      "Load/store retries, either unit, because L2 data had a correctable error")
EVENT("PM_LSU_REJECT_LHS", 0x190032, "stall",
      "Loads retried in either unit because they overlap a pending store (load-hit-store)")
EVENT("PM_LSU_REJECT_LHS_BOTH", 0x290038, "stall",
      "Times the two load/store units each retried a load that overlaps a pending store")
EVENT("PM_LSU_REJECT_NO_SCRATCH", 0x2a1034, "stall",
      "Load/store retries, either unit, for want of a free scratch register")
EVENT("PM_LSU_REJECT_PARTIAL_SECTOR", 0x1a0032, "stall",
      "Load/store retries, either unit, because the cache line was only partly valid")
EVENT("PM_LSU_REJECT_SET_MPRED", 0x2a0032, "stall",
      "Load/store retries, either unit, after a wrong L1 data cache set prediction")
EVENT("PM_LSU_REJECT_SLOW", 0x20003e, "stall",
      "Loads and stores turned back for a retry by the slow reject path")
EVENT("PM_LSU_REJECT_STEAL", 0x9008c, "stall",
      "Loads and stores retried because another operation stole their slot")
EVENT("PM_LSU_REJECT_STQ_FULL", 0x1a0030, "stall",
      "Load/store retries, either unit, for want of room in the store queue")
EVENT("PM_LSU_REJECT_ULD", 0x190030, "stall",
      "Loads retried in either load/store unit because their address is misaligned")
EVENT("PM_LSU_REJECT_ULD_BOTH", 0x290036, "stall",
      "Times the two load/store units retried a misaligned load together")
EVENT("PM_LSU_REJECT_UST", 0x290030, "stall",
      "Stores retried in either load/store unit because their address is misaligned")
EVENT("PM_LSU_REJECT_UST_BOTH", 0x190036, "stall",
      "Times the two load/store units retried a misaligned store together")
EVENT("PM_NO_ITAG_COUNT", 0x40089, "stall",
      "Times the tags that track instructions in flight (ITAGs) ran out")
EVENT("PM_NO_ITAG_CYC", 0x40088, "stall",
      "Cycles with no free tag (ITAG) to track another instruction in flight")

EVENT("PM_DFU_ADD", 0xe008c, "floating point",
      "Additions and similar operations run by the decimal floating-point unit")
EVENT("PM_DFU_ADD_SHIFTED_BOTH", 0xe0088, "floating point",
      "Decimal add-type operations that had to shift each operand to align them")
EVENT("PM_DFU_BACK2BACK", 0xe0082, "floating point",
      "Decimal floating-point operations that ran directly after another")
EVENT("PM_DFU_CONV", 0xe008e, "floating point",
      "Conversions of an integer to decimal floating point")
EVENT("PM_DFU_ENC_BCD_DPD", 0xe008a, "floating point",
      "Conversions of binary-coded decimal to densely packed decimal")
EVENT("PM_DFU_EXP_EQ", 0xe0084, "floating point",
      "Decimal add-type operations whose exponents matched, needing no alignment")
EVENT("PM_DFU_FIN", 0xe0080, "floating point",
      "Instructions that finished executing in the decimal floating-point unit")
EVENT("PM_DFU_SUBNORM", 0xe0086, "floating point",
      "Decimal floating-point results too small to be normal numbers")
EVENT("PM_FPU0_1FLOP", 0xc0080, "floating point",
      "Adds, subtracts, multiplies, compares and selects run by floating-point unit 0")
EVENT("PM_FPU0_DENORM", 0xc10a2, "floating point",
      "Times floating-point unit 0 was handed a subnormal operand")
EVENT("PM_FPU0_FCONV", 0xd10a0, "floating point",
      "Conversions between integer and floating point run by floating-point unit 0")
EVENT("PM_FPU0_FEST", 0xd10a6, "floating point",
      "Reciprocal and reciprocal square root estimates run by floating-point unit 0")
EVENT("PM_FPU0_FIN", 0xd0080, "floating point",
      "Instructions that finished in floating-point unit 0, retired or not")
EVENT("PM_FPU0_FLOP", 0xc0086, "floating point",
      "Arithmetic instructions run by floating-point unit 0; a multiply-add counts once")
EVENT("PM_FPU0_FMA", 0xc0082, "floating point",
      "Fused multiply-adds and their variants run by floating-point unit 0")
EVENT("PM_FPU0_FPSCR", 0xd0084, "floating point",
      "Status and control register (FPSCR) moves run by floating-point unit 0")
EVENT("PM_FPU0_FRSP", 0xd10a2, "floating point",
      "Roundings to single precision run by floating-point unit 0")
EVENT("PM_FPU0_FSQRT_FDIV", 0xc0084, "floating point",
      "Floating-point divides and square roots run by floating-point unit 0")
EVENT("PM_FPU0_FXDIV", 0xc10a0, "floating point",
      "Integer divides carried out by floating-point unit 0")
EVENT("PM_FPU0_FXMULT", 0xd0086, "floating point",
      "Integer multiplies carried out by floating-point unit 0")
EVENT("PM_FPU0_SINGLE", 0xc10a6, "floating point",
      "Operations on single-precision values run by floating-point unit 0")
EVENT("PM_FPU0_STF", 0xc10a4, "floating point",
      "Floating-point stores that went through floating-point unit 0")
EVENT("PM_FPU0_ST_FOLDED", 0xd10a4, "floating point",
      "Stores folded into the operation that produces their data, in floating-point unit 0")
EVENT("PM_FPU1_1FLOP", 0xc0088, "floating point",
      "Adds, subtracts, multiplies, compares and selects run by floating-point unit 1")
EVENT("PM_FPU1_DENORM", 0xc10aa, "floating point",
      "Times floating-point unit 1 was handed a subnormal operand")
EVENT("PM_FPU1_FCONV", 0xd10a8, "floating point",
      "Conversions between integer and floating point run by floating-point unit 1")
EVENT("PM_FPU1_FEST", 0xd10ae, "floating point",
      "Reciprocal and reciprocal square root estimates run by floating-point unit 1")
EVENT("PM_FPU1_FIN", 0xd0088, "floating point",
      "Instructions that finished in floating-point unit 1, retired or not")
EVENT("PM_FPU1_FLOP", 0xc008e, "floating point",
      "Arithmetic instructions run by floating-point unit 1; a multiply-add counts once")
EVENT("PM_FPU1_FMA", 0xc008a, "floating point",
      "Fused multiply-adds and their variants run by floating-point unit 1")
EVENT("PM_FPU1_FPSCR", 0xd008c, "floating point",
      "Status and control register (FPSCR) moves run by floating-point unit 1")
EVENT("PM_FPU1_FRSP", 0xd10aa, "floating point",
      "Roundings to single precision run by floating-point unit 1")
EVENT("PM_FPU1_FSQRT_FDIV", 0xc008c, "floating point",
      "Floating-point divides and square roots run by floating-point unit 1")
EVENT("PM_FPU1_FXDIV", 0xc10a8, "floating point",
      "Integer divides carried out by floating-point unit 1")
EVENT("PM_FPU1_FXMULT", 0xd008e, "floating point",
      "Integer multiplies carried out by floating-point unit 1")
EVENT("PM_FPU1_SINGLE", 0xc10ae, "floating point",
      "Operations on single-precision values run by floating-point unit 1")
EVENT("PM_FPU1_STF", 0xc10ac, "floating point",
      "Floating-point stores that went through floating-point unit 1")
EVENT("PM_FPU1_ST_FOLDED", 0xd10ac, "floating point",
      "Stores folded into the operation that produces their data, in floating-point unit 1")
EVENT("PM_FPU_1FLOP", 0x1c0030, "floating point",
      "Single-operation floating-point instructions, such as add or multiply, in either unit")
EVENT("PM_FPU_DENORM", 0x2c1034, "floating point",
      "Times either floating-point unit was handed a subnormal operand")
EVENT("PM_FPU_FCONV", 0x1d1034, "floating point",
      "Conversions between integer and floating point, in either unit")
EVENT("PM_FPU_FEST", 0x4d1030, "floating point",
      "Reciprocal and reciprocal square root estimates run by either floating-point unit")
EVENT("PM_FPU_FIN", 0x1d0030, "floating point",
      "Instructions that finished in either floating-point unit, retired or not")
EVENT("PM_FPU_FLOP", 0x1c0032, "floating point",
      "Floating-point arithmetic instructions in either unit; a multiply-add counts once")
EVENT("PM_FPU_FMA", 0x2c0030, "floating point",
      "Fused multiply-adds and their variants run by either floating-point unit")
EVENT("PM_FPU_FPSCR", 0x2d0032, "floating point",
      "Status and control register (FPSCR) moves run by either floating-point unit")
EVENT("PM_FPU_FRSP", 0x2d1034, "floating point",
      "Roundings to single precision run by either floating-point unit")
EVENT("PM_FPU_FSQRT_FDIV", 0x2c0032, "floating point",
      "Floating-point divides and square roots, in either unit")
EVENT("PM_FPU_FXDIV", 0x1c1034, "floating point",
      "Integer divides carried out by either floating-point unit")
EVENT("PM_FPU_FXMULT", 0x1d0032, "floating point",
      "Integer multiplies carried out by either floating-point unit")
EVENT("PM_FPU_ISSUE_0", 0x320c6, "floating point",
      "Cycles in which no instruction was issued to the floating-point units")
EVENT("PM_FPU_ISSUE_1", 0x320c8, "floating point",
      "Cycles in which exactly one instruction was issued to the floating-point units")
EVENT("PM_FPU_ISSUE_2", 0x320ca, "floating point",
      "Cycles in which two instructions were issued to the floating-point units")
EVENT("PM_FPU_ISSUE_DIV_SQRT_OVERLAP", 0x320cc, "floating point",
      "Floating-point divides or square roots issued while another was in progress")
EVENT("PM_FPU_ISSUE_OOO", 0x320c0, "floating point",
      "Floating-point instructions issued ahead of an older one")
EVENT("PM_FPU_ISSUE_STALL_FPR", 0x330e2, "floating point",
      "Cycles floating-point issue waited for a register value to be ready")
EVENT("PM_FPU_ISSUE_STALL_ST", 0x320ce, "floating point",
      "Cycles floating-point issue was held up by a store")
EVENT("PM_FPU_ISSUE_STALL_THRD", 0x330e0, "floating point",
      "Cycles floating-point issue waited for a resource that both threads needed")
EVENT("PM_FPU_ISSUE_STEERING", 0x320c4, "floating point",
      "Times the issue logic steered an instruction between the floating-point units")
EVENT("PM_FPU_ISSUE_ST_FOLDED", 0x320c2, "floating point",
      "Floating-point stores issued folded into the operation that produces their data")
EVENT("PM_FPU_SINGLE", 0x4c1030, "floating point",
      "Operations on single-precision values run by either floating-point unit")
EVENT("PM_FPU_STF", 0x3c1030, "floating point",
      "Floating-point stores that went through either floating-point unit")
EVENT("PM_FPU_ST_FOLDED", 0x3d1030, "floating point",
      "Floating-point stores folded into the operation producing their data, in either unit")
EVENT("PM_LSU0_LDF", 0x80084, "floating point",
      "Loads into floating-point registers run by load/store unit 0")
EVENT("PM_LSU1_LDF", 0x8008c, "floating point",
      "Loads into floating-point registers run by load/store unit 1")
EVENT("PM_LSU_LDF", 0x280032, "floating point",
      "Loads into floating-point registers run by either load/store unit")
EVENT("PM_LSU_LDF_BOTH", 0x180038, "floating point",
      "Times the two load/store units ran a floating-point load together")

EVENT("PM_VMX0_INST_ISSUED", 0x60080, "vector",
      "Instructions sent for execution on AltiVec pipe 0")
EVENT("PM_VMX0_LD_ISSUED", 0x60082, "vector",
      "Vector loads sent for execution on AltiVec pipe 0")
EVENT("PM_VMX0_LD_WRBACK", 0x60084, "vector",
      "Vector loads on AltiVec pipe 0 that wrote their data to a register")
EVENT("PM_VMX0_STALL", 0xb0084, "vector",
      "Cycles in which AltiVec pipe 0 was held up")
EVENT("PM_VMX1_INST_ISSUED", 0x60088, "vector",
      "Instructions sent for execution on AltiVec pipe 1")
EVENT("PM_VMX1_LD_ISSUED", 0x6008a, "vector",
      "Vector loads sent for execution on AltiVec pipe 1")
EVENT("PM_VMX1_LD_WRBACK", 0x6008c, "vector",
      "Vector loads on AltiVec pipe 1 that wrote their data to a register")
EVENT("PM_VMX1_STALL", 0xb008c, "vector",
      "Cycles in which AltiVec pipe 1 was held up")
EVENT("PM_VMX_COMPLEX_ISSUED", 0x70084, "vector",
      "AltiVec instructions sent to the complex integer unit, such as multiplies")
EVENT("PM_VMX_FLOAT_ISSUED", 0x70080, "vector",
      "AltiVec instructions sent to the vector floating-point unit")
EVENT("PM_VMX_FLOAT_MULTICYCLE", 0xb0082, "vector",
      "AltiVec floating-point instructions issued that need extra cycles")
EVENT("PM_VMX_PERMUTE_ISSUED", 0x70086, "vector",
      "AltiVec instructions sent to the permute unit, which rearranges elements")
EVENT("PM_VMX_RESULT_SAT_0_1", 0xb008e, "vector",
      "AltiVec results that turned the saturation flag from clear to set")
EVENT("PM_VMX_RESULT_SAT_1", 0xb0086, "vector",
      "AltiVec results delivered with the saturation flag set")
EVENT("PM_VMX_SIMPLE_ISSUED", 0x70082, "vector",
      "AltiVec instructions sent to the simple integer unit, such as adds and logic")
EVENT("PM_VMX_ST_ISSUED", 0xb0080, "vector",
      "Stores of an AltiVec register that were sent for execution")

EVENT("PM_DC_PREF_OUT_OF_STREAMS", 0x810a0, "prefetch",
      "Times the data prefetcher had no free slot to track another stream")
EVENT("PM_DC_PREF_STREAM_ALLOC", 0x810a2, "prefetch",
      "Times the data prefetcher began to track a new access stream")
EVENT("PM_IC_PREF_REQ", 0x4008c, "prefetch",
      "Instruction prefetches sent out of the core, not counting cancelled ones")
EVENT("PM_IC_PREF_WRITE", 0x430e0, "prefetch",
      "Writes of prefetched code into the L1 instruction cache")
EVENT("PM_L1_PREF", 0x810a4, "prefetch",
      "Requests to bring data into the L1 ahead of its use")
EVENT("PM_L2_PREF_LD", 0x810a6, "prefetch",
      "Requests to bring data into the L2 ahead of expected loads")
EVENT("PM_L2_PREF_ST", 0x810a8, "prefetch",
      "Requests to bring data into the L2 ahead of expected stores")

EVENT("PM_FAB_ADDR_COLLISION", 0x5018e, "bus",
      "Fabric commands from this node whose address clashed with one from another node")
EVENT("PM_FAB_CMD_ISSUED", 0x150130, "bus",
      "Commands placed on the fabric, the coherent interconnect between chips")
EVENT("PM_FAB_CMD_RETRIED", 0x250130, "bus",
      "Commands on the inter-chip fabric that had to be sent again")
EVENT("PM_FAB_DCLAIM", 0x50184, "bus",
      "Fabric requests started locally to take ownership of a cache line (dclaim)")
EVENT("PM_FAB_DMA", 0x5018c, "bus",
      "Direct memory access operations started locally on the fabric")
EVENT("PM_FAB_MMIO", 0x50186, "bus",
      "Memory-mapped I/O operations started locally on the fabric")
EVENT("PM_FAB_NODE_PUMP", 0x50188, "bus",
      "Fabric commands started locally and broadcast within this node only")
EVENT("PM_FAB_RETRY_NODE_PUMP", 0x5018a, "bus",
      "Node-wide fabric broadcasts, started locally, that had to be sent again")
EVENT("PM_FAB_RETRY_SYS_PUMP", 0x50182, "bus",
      "System-wide fabric broadcasts, started locally, that had to be sent again")
EVENT("PM_FAB_SYS_PUMP", 0x50180, "bus",
      "Fabric commands started locally and broadcast to the whole system")
EVENT("PM_GXI_ADDR_CYC_BUSY", 0x50388, "bus",
      "Cycles in which the GX I/O bus carried an address towards the processor")
EVENT("PM_GXI_CYC_BUSY", 0x50386, "bus",
      "Cycles in which the GX I/O bus carried any traffic towards the processor")
EVENT("PM_GXI_DATA_CYC_BUSY", 0x5038a, "bus",
      "Cycles in which the GX I/O bus carried data towards the processor")
EVENT("PM_GXO_ADDR_CYC_BUSY", 0x50382, "bus",
      "Cycles in which the GX I/O bus carried an address away from the processor")
EVENT("PM_GXO_CYC_BUSY", 0x50380, "bus",
      "Cycles in which the GX I/O bus carried any traffic away from the processor")
EVENT("PM_GXO_DATA_CYC_BUSY", 0x50384, "bus",
      "Cycles in which the GX I/O bus carried data away from the processor")
EVENT("PM_GX_DMA_READ", 0x5038c, "bus",
      "Requests by devices on the GX I/O bus to read memory")
EVENT("PM_GX_DMA_WRITE", 0x5038e, "bus",
      "Requests by devices on the GX I/O bus to write memory, legacy kinds included")

EVENT("PM_THRD_BOTH_RUN_COUNT", 0x400005, "thread",
      "Separate spells in which neither hardware thread was idle")
EVENT("PM_THRD_BOTH_RUN_CYC", 0x400004, "thread",
      "Cycles in which neither hardware thread was idle (both run latches set)")
EVENT("PM_THRD_CONC_RUN_INST", 0x300026, "thread",
      "Instructions retired while both hardware threads were running")
EVENT("PM_THRD_GRP_CMPL_BOTH_CYC", 0x200018, "thread",
      "Cycles in which each of the two threads retired an instruction group")
EVENT("PM_THRD_L2MISS", 0x310a0, "thread",
      "Cycles in which the thread had an L2 miss outstanding")
EVENT("PM_THRD_LLA_BOTH_CYC", 0x400008, "thread",
      "Cycles in which both threads were running ahead of a load miss (load lookahead)")
EVENT("PM_THRD_ONE_RUN_COUNT", 0x1000fb, "thread",
      "Separate spells in which one of the core's threads had its run latch set")
EVENT("PM_THRD_ONE_RUN_CYC", 0x100016, "thread",
      "Cycles in which one of the core's threads had its run latch set (was not idle)")
EVENT("PM_THRD_PRIO_0_CYC", 0x122040, "thread",
      "Cycles this thread spent at hardware priority 0 (shut off)")
EVENT("PM_THRD_PRIO_1_CYC", 0x222040, "thread",
      "Cycles this thread spent at hardware priority 1 (very low)")
EVENT("PM_THRD_PRIO_2_CYC", 0x322040, "thread",
      "Cycles this thread spent at hardware priority 2 (low)")
EVENT("PM_THRD_PRIO_3_CYC", 0x422040, "thread",
      "Cycles this thread spent at hardware priority 3 (medium low)")
EVENT("PM_THRD_PRIO_4_CYC", 0x422046, "thread",
      "Cycles this thread spent at hardware priority 4 (medium, the normal level)")
EVENT("PM_THRD_PRIO_5_CYC", 0x322046, "thread",
      "Cycles this thread spent at hardware priority 5 (medium high)")
EVENT("PM_THRD_PRIO_6_CYC", 0x222046, "thread",
      "Cycles this thread spent at hardware priority 6 (high)")
EVENT("PM_THRD_PRIO_7_CYC", 0x122046, "thread",
      "Cycles this thread spent at hardware priority 7 (very high)")
EVENT("PM_THRD_PRIO_DIFF_0_CYC", 0x123040, "thread",
      "Cycles in which the two threads had equal hardware priority")
EVENT("PM_THRD_PRIO_DIFF_1or2_CYC", 0x223040, "thread",
      "Cycles this thread's priority was one or two levels above its sibling's")
EVENT("PM_THRD_PRIO_DIFF_3or4_CYC", 0x323040, "thread",
      "Cycles this thread's priority was three or four levels above its sibling's")
EVENT("PM_THRD_PRIO_DIFF_5or6_CYC", 0x423040, "thread",
      "Cycles this thread's priority was five or six levels above its sibling's")
EVENT("PM_THRD_PRIO_DIFF_minus1or2_CYC", 0x223046, "thread",
      "Cycles this thread's priority was one or two levels below its sibling's")
EVENT("PM_THRD_PRIO_DIFF_minus3or4_CYC", 0x323046, "thread",
      "Cycles this thread's priority was three or four levels below its sibling's")
EVENT("PM_THRD_PRIO_DIFF_minus5or6_CYC", 0x423046, "thread",
      "Cycles this thread's priority was five or six levels below its sibling's")
EVENT("PM_THRD_SEL_T0", 0x310a6, "thread",
      "Times the decode stage gave its turn to hardware thread 0")

EVENT("PM_MRK_BR_MPRED", 0x300052, "marked",
      "Sampled branches that the predictor got wrong")
EVENT("PM_MRK_BR_TAKEN", 0x100052, "marked",
      "Sampled branches that jumped to their target")
EVENT("PM_MRK_DATA_FROM_DL2L3_MOD", 0x40304c, "marked",
      "Sampled loads served by a modified line in a distant module's L2 or L3")
EVENT("PM_MRK_DATA_FROM_DL2L3_SHR", 0x30304c, "marked",
      "Sampled loads served by a shared line in a distant module's L2 or L3")
EVENT("PM_MRK_DATA_FROM_DMEM", 0x20304a, "marked",
      "Sampled loads served by memory attached to a distant module")
EVENT("PM_MRK_DATA_FROM_L2", 0x103048, "marked",
      "Sampled loads that missed the L1 and were served by this core's own L2")
EVENT("PM_MRK_DATA_FROM_L21", 0x203048, "marked",
      "Sampled loads served by the L2 of the other core on this chip")
EVENT("PM_MRK_DATA_FROM_L25_MOD", 0x30304e, "marked",
      "Sampled loads served by a modified line in another chip's L2 in this module")
EVENT("PM_MRK_DATA_FROM_L25_SHR", 0x40304e, "marked",
      "Sampled loads served by a shared line in another chip's L2 in this module")
EVENT("PM_MRK_DATA_FROM_L2MISS", 0x103028, "marked",
      "Sampled loads that this core's L2 could not serve")
EVENT("PM_MRK_DATA_FROM_L3", 0x303048, "marked",
      "Sampled loads that were served by this chip's L3")
EVENT("PM_MRK_DATA_FROM_L35_MOD", 0x10304e, "marked",
      "Sampled loads served by a modified line in another chip's L3 in this module")
EVENT("PM_MRK_DATA_FROM_L35_SHR", 0x20304e, "marked",
      "Sampled loads served by a shared line in another chip's L3 in this module")
EVENT("PM_MRK_DATA_FROM_L3MISS", 0x303028, "marked",
      "Sampled loads that had to look further than this chip's L3")
EVENT("PM_MRK_DATA_FROM_LMEM", 0x40304a, "marked",
      "Sampled loads served by locally attached memory")
EVENT("PM_MRK_DATA_FROM_MEM_DP", 0x10304a, "marked",
      "Sampled loads from memory that took two coherence broadcasts (double pump)")
EVENT("PM_MRK_DATA_FROM_RL2L3_MOD", 0x10304c, "marked",
      "Sampled loads served by a modified line in a remote module's L2 or L3")
EVENT("PM_MRK_DATA_FROM_RL2L3_SHR", 0x20304c, "marked",
      "Sampled loads served by a shared line in a remote module's L2 or L3")
EVENT("PM_MRK_DATA_FROM_RMEM", 0x30304a, "marked",
      "Sampled loads served by memory attached to a remote module")
EVENT("PM_MRK_DERAT_MISS_16G", 0x492044, "marked",
      "Sampled accesses to 16 GiB pages that missed the data translation cache (ERAT)")
EVENT("PM_MRK_DERAT_MISS_16M", 0x392044, "marked",
      "Sampled accesses to 16 MiB pages that missed the data translation cache (ERAT)")
EVENT("PM_MRK_DERAT_MISS_4K", 0x292044, "marked",
      "Sampled accesses to 4 KiB pages that missed the data translation cache (ERAT)")
EVENT("PM_MRK_DERAT_MISS_64K", 0x192044, "marked",
      "Sampled accesses to 64 KiB pages that missed the data translation cache (ERAT)")
EVENT("PM_MRK_DERAT_REF_16G", 0x482044, "marked",
      "Sampled accesses that looked up a 16 GiB page in the data translation cache (ERAT)")
EVENT("PM_MRK_DERAT_REF_16M", 0x382044, "marked",
      "Sampled accesses that looked up a 16 MiB page in the data translation cache (ERAT)")
EVENT("PM_MRK_DERAT_REF_4K", 0x282044, "marked",
      "Sampled accesses that looked up a 4 KiB page in the data translation cache (ERAT)")
EVENT("PM_MRK_DERAT_REF_64K", 0x182044, "marked",
      "Sampled accesses that looked up a 64 KiB page in the data translation cache (ERAT)")
EVENT("PM_MRK_DFU_FIN", 0x300008, "marked",
      "Sampled instructions that finished in the decimal floating-point unit")
EVENT("PM_MRK_DTLB_REF", 0x920c0, "marked",
      "TLB lookups made to translate the address of a sampled load or store")
EVENT("PM_MRK_FPU0_FIN", 0xd0082, "marked",
      "Sampled instructions that finished in floating-point unit 0")
EVENT("PM_MRK_FPU1_FIN", 0xd008a, "marked",
      "Sampled instructions that finished in floating-point unit 1")
EVENT("PM_MRK_FPU_FIN", 0x2d0030, "marked",
      "Sampled instructions that finished in either floating-point unit, retired or not")
EVENT("PM_MRK_FXU_FIN", 0x20001a, "marked",
      "Sampled instructions that finished in either integer unit, retired or not")
EVENT("PM_MRK_IFU_FIN", 0x20000a, "marked",
      "Sampled instructions that finished in the instruction fetch unit")
EVENT("PM_MRK_INST_DISP", 0x10001a, "marked",
      "Instructions picked for sampling (marked) that passed through dispatch")
EVENT("PM_MRK_INST_FIN", 0x30000a, "marked",
      "Sampled instructions that finished in any execution unit, retired or not")
EVENT("PM_MRK_INST_ISSUED", 0x10001c, "marked",
      "Sampled instructions that were handed to an execution unit")
EVENT("PM_MRK_INST_TIMEO", 0x40003e, "marked",
      "Sampled instructions that the hardware gave up waiting for before they finished")
EVENT("PM_MRK_LD_MISS_L1", 0x200056, "marked",
      "Sampled loads that did not find their line in the L1 data cache")
EVENT("PM_MRK_LSU0_REJECT_L2MISS", 0x930e4, "marked",
      "Sampled accesses retried in load/store unit 0 because they missed the L2")
EVENT("PM_MRK_LSU0_REJECT_LHS", 0x930e6, "marked",
      "Sampled loads retried in load/store unit 0 because they overlap a pending store")
EVENT("PM_MRK_LSU0_REJECT_ULD", 0x930e0, "marked",
      "Sampled loads retried in load/store unit 0 for being misaligned")
EVENT("PM_MRK_LSU0_REJECT_UST", 0x930e2, "marked",
      "Sampled stores retried in load/store unit 0 for being misaligned")
EVENT("PM_MRK_LSU1_REJECT_LHS", 0x930ee, "marked",
      "Sampled loads retried in load/store unit 1 because they overlap a pending store")
EVENT("PM_MRK_LSU1_REJECT_ULD", 0x930e8, "marked",
      "Sampled loads retried in load/store unit 1 for being misaligned")
EVENT("PM_MRK_LSU1_REJECT_UST", 0x930ea, "marked",
      "Sampled stores retried in load/store unit 1 for being misaligned")
EVENT("PM_MRK_LSU_DERAT_MISS", 0x400012, "marked",
      "Sampled accesses that missed the data translation cache (ERAT), any page size")
EVENT("PM_MRK_LSU_FIN", 0x40001a, "marked",
      "Sampled instructions that finished in either load/store unit, retired or not")
EVENT("PM_MRK_LSU_REJECT_LHS", 0x493030, "marked",
      "Sampled loads retried in either unit because they overlap a pending store")
EVENT("PM_MRK_LSU_REJECT_ULD", 0x193034, "marked",
      "Sampled loads retried in either load/store unit for being misaligned")
EVENT("PM_MRK_LSU_REJECT_UST", 0x293034, "marked",
      "Sampled stores retried in either load/store unit for being misaligned")
EVENT("PM_MRK_PTEG_FROM_DL2L3_MOD", 0x412044, "marked",
      "Sampled page table reads served by a modified line in a distant module's L2 or L3")
EVENT("PM_MRK_PTEG_FROM_DL2L3_SHR", 0x312044, "marked",
      "Sampled page table reads served by a shared line in a distant module's L2 or L3")
EVENT("PM_MRK_PTEG_FROM_DMEM", 0x212042, "marked",
      "Sampled page table reads served by memory attached to a distant module")
EVENT("PM_MRK_PTEG_FROM_L2", 0x112040, "marked",
      "Sampled page table reads served by this core's own L2")
EVENT("PM_MRK_PTEG_FROM_L21", 0x212040, "marked",
      "Sampled page table reads served by the L2 of the other core on this chip")
EVENT("PM_MRK_PTEG_FROM_L25_MOD", 0x312046, "marked",
      "Sampled page table reads served by a modified line in another chip's L2 in this module")
EVENT("PM_MRK_PTEG_FROM_L25_SHR", 0x412046, "marked",
      "Sampled page table reads served by a shared line in another chip's L2 in this module")
EVENT("PM_MRK_PTEG_FROM_L2MISS", 0x412054, "marked",
      "Sampled page table reads that this core's L2 could not serve")
EVENT("PM_MRK_PTEG_FROM_L3", 0x312040, "marked",
      "Sampled page table reads served by this chip's L3")
EVENT("PM_MRK_PTEG_FROM_L35_MOD", 0x112046, "marked",
      "Sampled page table reads served by a modified line in another chip's L3 in this module")
EVENT("PM_MRK_PTEG_FROM_L35_SHR", 0x212046, "marked",
      "Sampled page table reads served by a shared line in another chip's L3 in this module")
EVENT("PM_MRK_PTEG_FROM_L3MISS", 0x312054, "marked",
      "Sampled page table reads that had to look further than this chip's L3")
EVENT("PM_MRK_PTEG_FROM_LMEM", 0x412042, "marked",
      "Sampled page table reads served by locally attached memory")
EVENT("PM_MRK_PTEG_FROM_MEM_DP", 0x112042, "marked",
      "Sampled page table reads from memory that took two coherence broadcasts (double pump)")
EVENT("PM_MRK_PTEG_FROM_RL2L3_MOD", 0x112044, "marked",
      "Sampled page table reads served by a modified line in a remote module's L2 or L3")
EVENT("PM_MRK_PTEG_FROM_RL2L3_SHR", 0x212044, "marked",
      "Sampled page table reads served by a shared line in a remote module's L2 or L3")
EVENT("PM_MRK_PTEG_FROM_RMEM", 0x312042, "marked",
      "Sampled page table reads served by memory attached to a remote module")
EVENT("PM_MRK_STCX_FAIL", 0x830e4, "marked",
      "Sampled store-conditionals that did not store; helps locate contended locks")
EVENT("PM_MRK_ST_CMPL", 0x100006, "marked",
      "Sampled stores that completed, with their data at its destination")
EVENT("PM_MRK_ST_CMPL_INT", 0x300006, "marked",
      "Sampled stores that completed only after another cache supplied the line")
EVENT("PM_MRK_ST_GPS", 0x200006, "marked",
      "Sampled stores passed from the core to the cache and memory hierarchy")
EVENT("PM_MRK_VMX0_LD_WRBACK", 0x60086, "marked",
      "Sampled vector loads on AltiVec pipe 0 that wrote their data to a register")
EVENT("PM_MRK_VMX1_LD_WRBACK", 0x6008e, "marked",
      "Sampled vector loads on AltiVec pipe 1 that wrote their data to a register")
EVENT("PM_MRK_VMX_COMPLEX_ISSUED", 0x7008c, "marked",
      "Sampled AltiVec instructions sent to the complex integer unit")
EVENT("PM_MRK_VMX_FLOAT_ISSUED", 0x70088, "marked",
      "Sampled AltiVec instructions sent to the vector floating-point unit")
EVENT("PM_MRK_VMX_PERMUTE_ISSUED", 0x7008e, "marked",
      "Sampled AltiVec instructions sent to the permute unit")
EVENT("PM_MRK_VMX_SIMPLE_ISSUED", 0x7008a, "marked",
      "Sampled AltiVec instructions sent to the simple integer unit")
EVENT("PM_MRK_VMX_ST_ISSUED", 0xb0088, "marked",
      "Sampled stores of an AltiVec register that were sent for execution")

EVENT("PM_DPU_HELD_POWER", 0x20003c, "power",
      "Cycles in which power management throttled instruction dispatch")
EVENT("PM_DPU_HELD_POWER_COUNT", 0x20003d, "power",
      "Times power management began to throttle instruction dispatch")
EVENT("PM_DPU_HELD_THERMAL", 0x10002a, "power",
      "Cycles in which instruction dispatch was throttled because of heat")
EVENT("PM_DPU_HELD_THERMAL_COUNT", 0x10002b, "power",
      "Times instruction dispatch began to be throttled because of heat")
EVENT("PM_FREQ_DOWN", 0x30003c, "power",
      "Cycles in which power management was lowering the clock speed")
EVENT("PM_FREQ_UP", 0x40003c, "power",
      "Cycles in which power management was raising the clock speed")
EVENT("PM_THERMAL_MAX", 0x30002a, "power",
      "Cycles that the processor spent at its maximum temperature threshold")

EVENT("PM_EE_OFF_EXT_INT", 0x230ee, "exception",
      "Cycles in which an external interrupt had to wait because interrupts were masked")
EVENT("PM_EXT_INT", 0x2000f8, "exception",
      "Interrupts raised from outside the core, such as by devices")

EVENT("PM_PMC1_OVERFLOW", 0x200014, "pmu",
      "Times counter 1 overflowed; lets another counter extend its range")
EVENT("PM_PMC2_OVERFLOW", 0x300014, "pmu",
      "Times counter 2 overflowed; lets another counter extend its range")
EVENT("PM_PMC2_REWIND", 0x300020, "pmu",
      "Times counter 2 was rolled back to its saved value, dropping a speculative count")
EVENT("PM_PMC2_SAVED", 0x100022, "pmu",
      "Times the value of counter 2 was saved as the point to roll back to")
EVENT("PM_PMC3_OVERFLOW", 0x400014, "pmu",
      "Times counter 3 overflowed; lets another counter extend its range")
EVENT("PM_PMC4_OVERFLOW", 0x100014, "pmu",
      "Times counter 4 overflowed; lets another counter extend its range")
EVENT("PM_PMC4_REWIND", 0x100020, "pmu",
      "Times counter 4 was rolled back to its saved value, dropping a speculative count")
EVENT("PM_PMC4_SAVED", 0x300022, "pmu",
      "Times the value of counter 4 was saved as the point to roll back to")
EVENT("PM_PMC5_OVERFLOW", 0x100024, "pmu",
      "Times counter 5, the fixed counter of non-idle instructions, overflowed")
EVENT("PM_PMC6_OVERFLOW", 0x300024, "pmu",
      "Times counter 6, the fixed counter of non-idle cycles, overflowed")
EVENT("PM_SUSPENDED", 0x0, "pmu",
      "Counts nothing: the counter keeps its value while this is selected")
EVENT("PM_THRESH_TIMEO", 0x300018, "pmu",
      "Times the performance monitor's threshold timer ran out")
