/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* checkpatch: LEADING_SPACE: a description lines up with the parenthesis of its row. */
/*
 * Events that Arm defines or recommends, sorted by code: name, code, topic and description.
 * A CPU's table picks the ones it has with ARCHITECTED(). The descriptions are model-written.
 */

EVENT(SW_INCR, 0x0000, "pmu",
      "Software writes to the PMSWINC_EL0 register; unusable under perf, where such writes trap")
EVENT(L1I_CACHE_REFILL, 0x0001, "cache",
      "Lines brought into the L1 instruction cache after a fetch missed it")
EVENT(L1I_TLB_REFILL, 0x0002, "tlb",
      "Translations loaded into the L1 instruction TLB after a fetch missed it")
EVENT(L1D_CACHE_REFILL, 0x0003, "cache",
      "Lines brought into the L1 data cache; the usual measure of its misses")
EVENT(L1D_CACHE, 0x0004, "cache",
      "Lookups in the L1 data cache by reads and writes, whether they hit or miss")
EVENT(L1D_TLB_REFILL, 0x0005, "tlb",
      "Translations loaded into the L1 data TLB after a read or write missed it")
EVENT(LD_RETIRED, 0x0006, "instruction",
      "Retired instructions that read data from memory")
EVENT(ST_RETIRED, 0x0007, "instruction",
      "Retired instructions that write data to memory")
EVENT(INST_RETIRED, 0x0008, "instruction",
      "Instructions that ran to completion, leaving out speculated ones")
EVENT(EXC_TAKEN, 0x0009, "exception",
      "Entries to an exception handler for any cause: interrupt, fault, trap or call")
EVENT(EXC_RETURN, 0x000a, "exception",
      "Retired ERET instructions, with which an exception handler resumes other code")
EVENT(CID_WRITE_RETIRED, 0x000b, "instruction",
      "Retired updates of CONTEXTIDR, where a kernel may record the running process")
EVENT(PC_WRITE_RETIRED, 0x000c, "branch",
      "Retired instructions that redirect control flow, such as taken branches")
EVENT(BR_IMMED_RETIRED, 0x000d, "branch",
      "Retired direct branches, whose target is encoded in the instruction")
EVENT(BR_RETURN_RETIRED, 0x000e, "branch",
      "Function returns that retired, leaving out those on a wrong path")
EVENT(UNALIGNED_LDST_RETIRED, 0x000f, "memory",
      "Loads and stores that completed with an address that is no multiple of their size")
EVENT(BR_MIS_PRED, 0x0010, "branch",
      "Branches that the predictor got wrong or did not predict, speculated ones included")
EVENT(CPU_CYCLES, 0x0011, "cycles",
      "Ticks of the core's clock, whose rate follows frequency scaling")
EVENT(BR_PRED, 0x0012, "branch",
      "Branches eligible for prediction, speculated ones included; the base for BR_MIS_PRED")
EVENT(MEM_ACCESS, 0x0013, "memory",
      "Data reads and writes by loads and stores, whichever cache or memory serves them")
EVENT(L1I_CACHE, 0x0014, "cache",
      "Fetches that looked in the L1 instruction cache, whether they hit or miss")
EVENT(L1D_CACHE_WB, 0x0015, "cache",
      "Times the L1 data cache passed modified data outward, for any reason")
EVENT(L2D_CACHE, 0x0016, "cache",
      "Lookups in the L2 data or unified cache by reads and writes, hit or miss")
EVENT(L2D_CACHE_REFILL, 0x0017, "cache",
      "Lines brought into the L2 data or unified cache; the usual measure of its misses")
EVENT(L2D_CACHE_WB, 0x0018, "cache",
      "Times the L2 cache passed modified data outward, for any reason")
EVENT(BUS_ACCESS, 0x0019, "bus",
      "Transfers in either direction between the core and its external bus")
EVENT(MEMORY_ERROR, 0x001a, "memory",
      "Parity or ECC errors detected in the core's own RAMs, such as its caches")
EVENT(INST_SPEC, 0x001b, "instruction",
      "Instructions executed, including wrong-path ones that never retire")
EVENT(TTBR_WRITE_RETIRED, 0x001c, "tlb",
      "Retired updates of a page-table base register, as when switching address space")
EVENT(BUS_CYCLES, 0x001d, "cycles",
      "Clock ticks of the core's external bus interface; the base for BUS_ACCESS")
EVENT(L1D_CACHE_ALLOCATE, 0x001f, "cache",
      "Lines that were put into the level 1 data cache without being fetched from below it")
EVENT(L2D_CACHE_ALLOCATE, 0x0020, "cache",
      "Lines that were put into the level 2 cache without being fetched from below it")
EVENT(BR_RETIRED, 0x0021, "branch",
      "Retired branches of every kind, both taken and not taken")
EVENT(BR_MIS_PRED_RETIRED, 0x0022, "branch",
      "Retired branches of every kind that were predicted wrongly")
EVENT(STALL_FRONTEND, 0x0023, "stall",
      "Cycles in which nothing issued because fetch and decode had nothing to supply")
EVENT(STALL_BACKEND, 0x0024, "stall",
      "Cycles in which nothing issued because the execution side could accept no work")
EVENT(L1D_TLB, 0x0025, "tlb",
      "Address lookups in the L1 data TLB by reads and writes, hit or miss")
EVENT(L1I_TLB, 0x0026, "tlb",
      "Address lookups in the L1 instruction TLB, whether they hit or miss")
EVENT(L2D_TLB_REFILL, 0x002d, "tlb",
      "Translations loaded into the L2 data or unified TLB after a miss there")
EVENT(L2I_TLB_REFILL, 0x002e, "tlb",
      "Translations loaded into the L2 TLB after an instruction fetch missed it")
EVENT(L2D_TLB, 0x002f, "tlb",
      "Address lookups in the L2 data or unified TLB, whether they hit or miss")
EVENT(L2I_TLB, 0x0030, "tlb",
      "Address lookups in the L2 TLB on behalf of instruction fetch, hit or miss")
EVENT(REMOTE_ACCESS, 0x0031, "memory",
      "Reads and writes that had to go to a different socket")
EVENT(DTLB_WALK, 0x0034, "tlb",
      "Page-table walks started because no TLB held the address of a data access")
EVENT(ITLB_WALK, 0x0035, "tlb",
      "Page-table walks started because no TLB held the address of an instruction fetch")
EVENT(LL_CACHE_RD, 0x0036, "cache",
      "Reads that looked in the last-level cache, whether they hit or miss")
EVENT(LL_CACHE_MISS_RD, 0x0037, "cache",
      "Reads that the last-level cache could not satisfy, leaving out writes")
EVENT(REMOTE_ACCESS_RD, 0x0038, "memory",
      "Reads that had to go to a different socket, leaving out writes")
EVENT(L1D_CACHE_LMISS_RD, 0x0039, "cache",
      "Reads that were slowed by having to get their data from beyond the L1 data cache")
EVENT(OP_RETIRED, 0x003a, "instruction",
      "Micro-operations that ran to completion, leaving out wrong-path ones")
EVENT(OP_SPEC, 0x003b, "instruction",
      "Micro-operations executed, including wrong-path ones that never retire")
EVENT(STALL, 0x003c, "stall",
      "Cycles in which nothing issued, whether the frontend or the backend was the cause")
EVENT(STALL_SLOT_BACKEND, 0x003d, "stall",
      "Issue slots left empty because the execution side could not accept more work")
EVENT(STALL_SLOT_FRONTEND, 0x003e, "stall",
      "Issue slots left empty because fetch and decode supplied too little work")
EVENT(STALL_SLOT, 0x003f, "stall",
      "Issue slots left empty for any reason; one cycle can add several")
EVENT(L1D_CACHE_RD, 0x0040, "cache",
      "Lookups in the L1 data cache by reads only, whether they hit or miss")
EVENT(L1D_CACHE_WR, 0x0041, "cache",
      "Lookups in the L1 data cache by writes only, whether they hit or miss")
EVENT(L1D_CACHE_REFILL_RD, 0x0042, "cache",
      "Lines brought into the L1 data cache because a read missed it")
EVENT(L1D_CACHE_REFILL_WR, 0x0043, "cache",
      "Lines brought into the L1 data cache because a write missed it")
EVENT(L1D_CACHE_WB_VICTIM, 0x0046, "cache",
      "Lines written out of the L1 data cache to make room for new ones")
EVENT(L1D_CACHE_WB_CLEAN, 0x0047, "cache",
      "Lines written out of the L1 data cache for maintenance or another core's request")
EVENT(L1D_CACHE_INVAL, 0x0048, "cache",
      "Lines dropped from the L1 data cache by maintenance or coherency requests")
EVENT(L1D_TLB_REFILL_RD, 0x004c, "tlb",
      "Translations loaded into the L1 data TLB because a read missed it")
EVENT(L1D_TLB_REFILL_WR, 0x004d, "tlb",
      "Translations loaded into the L1 data TLB because a write missed it")
EVENT(L1D_TLB_RD, 0x004e, "tlb",
      "Address lookups in the L1 data TLB by reads only, hit or miss")
EVENT(L1D_TLB_WR, 0x004f, "tlb",
      "Address lookups in the L1 data TLB by writes only, hit or miss")
EVENT(L2D_CACHE_RD, 0x0050, "cache",
      "Lookups in the L2 cache by reads only, whether they hit or miss")
EVENT(L2D_CACHE_WR, 0x0051, "cache",
      "Lookups in the L2 cache by writes only, whether they hit or miss")
EVENT(L2D_CACHE_REFILL_RD, 0x0052, "cache",
      "Lines brought into the L2 cache because a read missed it")
EVENT(L2D_CACHE_REFILL_WR, 0x0053, "cache",
      "Lines brought into the L2 cache because a write missed it")
EVENT(L2D_CACHE_WB_VICTIM, 0x0056, "cache",
      "Lines written out of the L2 cache to make room for new ones")
EVENT(L2D_CACHE_WB_CLEAN, 0x0057, "cache",
      "Lines written out of the L2 cache for maintenance or another core's request")
EVENT(L2D_CACHE_INVAL, 0x0058, "cache",
      "Lines dropped from the L2 cache by maintenance or coherency requests")
EVENT(L2D_TLB_REFILL_RD, 0x005c, "tlb",
      "Translations loaded into the L2 TLB because a read missed it")
EVENT(L2D_TLB_REFILL_WR, 0x005d, "tlb",
      "Translations loaded into the L2 TLB because a write missed it")
EVENT(L2D_TLB_RD, 0x005e, "tlb",
      "Address lookups in the L2 TLB by reads only, hit or miss")
EVENT(L2D_TLB_WR, 0x005f, "tlb",
      "Address lookups in the L2 TLB by writes only, hit or miss")
EVENT(BUS_ACCESS_RD, 0x0060, "bus",
      "Transfers on the core's external bus that belong to reads")
EVENT(BUS_ACCESS_WR, 0x0061, "bus",
      "Transfers on the core's external bus that belong to writes")
EVENT(BUS_ACCESS_SHARED, 0x0062, "bus",
      "External bus transfers for ordinary memory that is both cacheable and shareable")
EVENT(BUS_ACCESS_NOT_SHARED, 0x0063, "bus",
      "External bus transfers for device, uncacheable or non-shareable memory")
EVENT(BUS_ACCESS_NORMAL, 0x0064, "bus",
      "External bus transfers for ordinary memory, as opposed to devices")
EVENT(BUS_ACCESS_PERIPH, 0x0065, "bus",
      "External bus transfers for devices, as opposed to ordinary memory")
EVENT(MEM_ACCESS_RD, 0x0066, "memory",
      "Data reads by loads, whichever cache or memory serves them")
EVENT(MEM_ACCESS_WR, 0x0067, "memory",
      "Data writes by stores, whichever cache or memory receives them")
EVENT(UNALIGNED_LD_SPEC, 0x0068, "memory",
      "Reads from a misaligned address, speculated ones included")
EVENT(UNALIGNED_ST_SPEC, 0x0069, "memory",
      "Writes to a misaligned address, speculated ones included")
EVENT(UNALIGNED_LDST_SPEC, 0x006a, "memory",
      "Reads and writes at a misaligned address, speculated ones included")
EVENT(LDREX_SPEC, 0x006c, "instruction",
      "Exclusive loads (LDXR), which begin an atomic update, speculated ones included")
EVENT(STREX_PASS_SPEC, 0x006d, "instruction",
      "Exclusive stores (STXR) that succeeded in writing, speculated ones included")
EVENT(STREX_FAIL_SPEC, 0x006e, "instruction",
      "Exclusive stores (STXR) that failed, as under contention, speculated ones included")
EVENT(STREX_SPEC, 0x006f, "instruction",
      "Exclusive stores (STXR) attempted, successful or not, speculated ones included")
EVENT(LD_SPEC, 0x0070, "instruction",
      "Operations that read data from memory, speculated ones included")
EVENT(ST_SPEC, 0x0071, "instruction",
      "Operations that write data to memory, speculated ones included")
EVENT(LDST_SPEC, 0x0072, "instruction",
      "Loads and stores added together, speculated ones included")
EVENT(DP_SPEC, 0x0073, "instruction",
      "Integer arithmetic, logic and move operations, speculated ones included")
EVENT(ASE_SPEC, 0x0074, "vector",
      "Neon (Advanced SIMD) computations, speculated ones included")
EVENT(VFP_SPEC, 0x0075, "floating point",
      "Scalar floating-point computations, speculated ones included")
EVENT(PC_WRITE_SPEC, 0x0076, "branch",
      "Operations that redirect control flow, such as taken branches, speculated ones included")
EVENT(CRYPTO_SPEC, 0x0077, "instruction",
      "Cryptography operations such as AES and SHA steps, speculated ones included")
EVENT(BR_IMMED_SPEC, 0x0078, "branch",
      "Direct branches, whose target is in the instruction, speculated ones included")
EVENT(BR_RETURN_SPEC, 0x0079, "branch",
      "Function returns executed, including wrong-path ones that never retire")
EVENT(BR_INDIRECT_SPEC, 0x007a, "branch",
      "Branches to an address held in a register, speculated ones included")
EVENT(ISB_SPEC, 0x007c, "instruction",
      "Instruction synchronization barriers (ISB), speculated ones included")
EVENT(DSB_SPEC, 0x007d, "instruction",
      "Barriers that wait for earlier accesses to finish (DSB), speculated ones included")
EVENT(DMB_SPEC, 0x007e, "instruction",
      "Barriers that keep memory accesses in order (DMB), speculated ones included")
EVENT(EXC_UNDEF, 0x0081, "exception",
      "Undefined instructions and other synchronous exceptions, neither aborts nor calls")
EVENT(EXC_SVC, 0x0082, "exception",
      "System calls, entered through the SVC instruction and handled locally")
EVENT(EXC_PABORT, 0x0083, "exception",
      "Faults on instruction fetch that were handled locally, normally by the kernel")
EVENT(EXC_DABORT, 0x0084, "exception",
      "Faults on data access and system errors handled locally, normally by the kernel")
EVENT(EXC_IRQ, 0x0086, "exception",
      "Ordinary interrupts (IRQ) that were handled locally, normally by the kernel")
EVENT(EXC_FIQ, 0x0087, "exception",
      "Fast interrupts (FIQ) that were handled locally, normally by the kernel")
EVENT(EXC_SMC, 0x0088, "exception",
      "Calls into secure firmware, entered through the SMC instruction")
EVENT(EXC_HVC, 0x008a, "exception",
      "Calls into the hypervisor, entered through the HVC instruction")
EVENT(EXC_TRAP_PABORT, 0x008b, "exception",
      "Faults on instruction fetch that were routed up to a hypervisor or firmware")
EVENT(EXC_TRAP_DABORT, 0x008c, "exception",
      "Faults on data access and system errors routed up to a hypervisor or firmware")
EVENT(EXC_TRAP_OTHER, 0x008d, "exception",
      "Traps to a hypervisor or firmware that are not aborts, interrupts or calls")
EVENT(EXC_TRAP_IRQ, 0x008e, "exception",
      "Ordinary interrupts (IRQ) that were routed up to a hypervisor or firmware")
EVENT(EXC_TRAP_FIQ, 0x008f, "exception",
      "Fast interrupts (FIQ) that were routed up to a hypervisor or firmware")
EVENT(RC_LD_SPEC, 0x0090, "instruction",
      "Loads with acquire ordering, such as LDAR, speculated ones included")
EVENT(RC_ST_SPEC, 0x0091, "instruction",
      "Stores with release ordering, such as STLR, speculated ones included")
EVENT(SAMPLE_POP, 0x4000, "spe",
      "Operations from which the statistical profiler (SPE) could have picked a sample")
EVENT(SAMPLE_FEED, 0x4001, "spe",
      "Operations that the statistical profiler (SPE) picked, before any filtering")
EVENT(SAMPLE_FILTRATE, 0x4002, "spe",
      "Samples of the statistical profiler (SPE) that passed its filters and were kept")
EVENT(SAMPLE_COLLISION, 0x4003, "spe",
      "Samples that the statistical profiler (SPE) lost while busy with an earlier one")
EVENT(CNT_CYCLES, 0x4004, "cycles",
      "Ticks at the system timer's fixed rate, unaffected by frequency scaling")
EVENT(STALL_BACKEND_MEM, 0x4005, "stall",
      "Backend stall cycles while a miss in the core's outermost cache was outstanding")
EVENT(L1I_CACHE_LMISS, 0x4006, "cache",
      "Fetches that were slowed by having to get code from beyond the L1 instruction cache")
EVENT(L2D_CACHE_LMISS_RD, 0x4009, "cache",
      "Reads that were slowed by having to get their data from beyond the L2 cache")
EVENT(LDST_ALIGN_LAT, 0x4020, "memory",
      "Reads and writes that took longer because of how their address was aligned")
EVENT(LD_ALIGN_LAT, 0x4021, "memory",
      "Reads that took longer because of how their address was aligned")
EVENT(ST_ALIGN_LAT, 0x4022, "memory",
      "Writes that took longer because of how their address was aligned")
EVENT(MEM_ACCESS_CHECKED, 0x4024, "memory",
      "Reads and writes whose pointer tag was verified by memory tagging (MTE)")
EVENT(MEM_ACCESS_CHECKED_RD, 0x4025, "memory",
      "Reads whose pointer tag was verified by memory tagging (MTE)")
EVENT(MEM_ACCESS_CHECKED_WR, 0x4026, "memory",
      "Writes whose pointer tag was verified by memory tagging (MTE)")
EVENT(SVE_INST_RETIRED, 0x8002, "vector",
      "Retired Scalable Vector Extension instructions; zero on a core without SVE")
