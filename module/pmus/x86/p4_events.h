/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* checkpatch: LEADING_SPACE: a description lines up with the parenthesis of its row. */
/* checkpatch: CAMELCASE: names such as RD_2ndL_HITS are the kernel's. */
/*
 * Pentium 4 events, in the order of the kernel's enum P4_EVENTS and with the masks that its driver
 * allows. The descriptions are model-written.
 *
 * EVENT(name, topic, description)
 * MASK(event, name, bit, description)
 * EVENT_ERRATUM, MASK_ERRATUM		as EVENT and MASK, followed by what is doubtful
 * METRIC(name, the kernel's number, description)	a cause for REPLAY_EVENT to count
 * TAG(event)				the event can tag micro-ops for EXECUTION_EVENT
 */

EVENT(TC_DELIVER_MODE, "frontend",
      "Cycles by what the trace cache does for each thread: deliver micro-ops or build traces")
MASK(TC_DELIVER_MODE, DD, 0,
     "Cycles in which the trace cache delivers micro-ops to both threads")
MASK(TC_DELIVER_MODE, DB, 1,
     "Cycles in which the trace cache feeds thread 0 while thread 1 decodes new traces")
MASK(TC_DELIVER_MODE, DI, 2,
     "Cycles in which the trace cache feeds thread 0 while thread 1 is idle or absent")
MASK(TC_DELIVER_MODE, BD, 3,
     "Cycles in which thread 0 decodes new traces while the trace cache feeds thread 1")
MASK(TC_DELIVER_MODE, BB, 4,
     "Cycles in which both threads decode new traces instead of running cached ones")
MASK(TC_DELIVER_MODE, BI, 5,
     "Cycles in which thread 0 decodes new traces while thread 1 is idle or absent")
MASK(TC_DELIVER_MODE, ID, 6,
     "Cycles in which the trace cache feeds thread 1 while thread 0 is idle")

EVENT(BPU_FETCH_REQUEST, "frontend",
      "Code fetches that the branch predictor asked for, by cause")
MASK(BPU_FETCH_REQUEST, TCMISS, 0,
     "Code fetches started because the trace cache did not hold the micro-ops")

EVENT(ITLB_REFERENCE, "tlb",
      "Lookups of code addresses in the instruction TLB, by outcome")
MASK(ITLB_REFERENCE, HIT, 0,
     "Code address lookups that the instruction TLB could answer")
MASK(ITLB_REFERENCE, MISS, 1,
     "Code address lookups that the instruction TLB could not answer")
MASK(ITLB_REFERENCE, HIT_UK, 2,
     "Instruction TLB hits for code that lies in an uncacheable page")

EVENT(MEMORY_CANCEL, "memory",
      "Accesses that the L1 data cache's address unit abandoned, by cause")
MASK(MEMORY_CANCEL, ST_RB_FULL, 2,
     "Accesses run again because every store request buffer was in use")
MASK(MEMORY_CANCEL, 64K_CONF, 3,
     "L1 data cache conflicts between addresses a multiple of 64 KiB apart")

EVENT(MEMORY_COMPLETE, "memory",
      "Finished accesses that straddled two cache lines, by direction")
MASK(MEMORY_COMPLETE, LSC, 0,
     "Finished loads that straddled two lines; omits uncached and write-combining memory")
MASK(MEMORY_COMPLETE, SSC, 1,
     "Finished stores that straddled two cache lines, in any type of memory")

EVENT(LOAD_PORT_REPLAY, "memory",
      "Times the load port had to run an operation again, by cause")
MASK(LOAD_PORT_REPLAY, SPLIT_LD, 1,
     "Times a load was run again because it straddled two cache lines")

EVENT(STORE_PORT_REPLAY, "memory",
      "Times the store port had to run an operation again, by cause")
MASK(STORE_PORT_REPLAY, SPLIT_ST, 1,
     "Times a store was run again because it straddled two cache lines")

EVENT(MOB_LOAD_REPLAY, "memory",
      "Times a load was run again because of an earlier store still in flight")
MASK(MOB_LOAD_REPLAY, NO_STA, 1,
     "Times a load was run again while an earlier store had no address yet")
MASK(MOB_LOAD_REPLAY, NO_STD, 3,
     "Times a load was run again while the store that it depends on had no data yet")
MASK(MOB_LOAD_REPLAY, PARTIAL_DATA, 4,
     "Times a load was run again because an earlier store covered only part of it")
MASK(MOB_LOAD_REPLAY, UNALGN_ADDR, 5,
     "Times a load was run again for being aligned unlike the store that it overlaps")

EVENT(PAGE_WALK_TYPE, "tlb",
      "Hardware page-table walks, by the TLB that missed")
MASK(PAGE_WALK_TYPE, DTMISS, 0,
     "Page-table walks after a load or store missed the data TLB")
MASK(PAGE_WALK_TYPE, ITMISS, 1,
     "Page-table walks after a code fetch missed the instruction TLB")

EVENT(BSQ_CACHE_REFERENCE, "cache",
      "L2 and L3 lookups seen by the bus unit; reads include ownership requests for stores")
MASK(BSQ_CACHE_REFERENCE, RD_2ndL_HITS, 0,
     "Loads and ownership requests that found a shared line in the L2")
MASK(BSQ_CACHE_REFERENCE, RD_2ndL_HITE, 1,
     "Loads and ownership requests that found an exclusive line in the L2")
MASK(BSQ_CACHE_REFERENCE, RD_2ndL_HITM, 2,
     "Loads and ownership requests that found a modified line in the L2")
MASK(BSQ_CACHE_REFERENCE, RD_3rdL_HITS, 3,
     "Loads and ownership requests that found a shared line in the L3, if there is one")
MASK(BSQ_CACHE_REFERENCE, RD_3rdL_HITE, 4,
     "Loads and ownership requests that found an exclusive line in the L3, if there is one")
MASK(BSQ_CACHE_REFERENCE, RD_3rdL_HITM, 5,
     "Loads and ownership requests that found a modified line in the L3, if there is one")
MASK(BSQ_CACHE_REFERENCE, RD_2ndL_MISS, 8,
     "Loads and ownership requests that did not find their line in the L2")
MASK(BSQ_CACHE_REFERENCE, RD_3rdL_MISS, 9,
     "Loads and ownership requests that did not find their line in the L3, if there is one")
MASK(BSQ_CACHE_REFERENCE, WR_2ndL_MISS, 10,
     "Write-backs from the L1 data cache that did not find their line in the L2; rare")

EVENT_ERRATUM(IOQ_ALLOCATION, "bus",
	      "Front-side bus transactions and retries; needs type, direction, memory and source masks",
	      "May count nothing without DEFAULT, a direction, a memory type and OWN or OTHER")
MASK(IOQ_ALLOCATION, DEFAULT, 0,
     "Bus transactions: sets the request type field to its usual value, 1")
MASK(IOQ_ALLOCATION, ALL_READ, 5,
     "Bus transactions: includes those that read")
MASK(IOQ_ALLOCATION, ALL_WRITE, 6,
     "Bus transactions: includes those that write")
MASK(IOQ_ALLOCATION, MEM_UC, 7,
     "Bus transactions: includes those to uncacheable memory")
MASK(IOQ_ALLOCATION, MEM_WC, 8,
     "Bus transactions: includes those to write-combining memory")
MASK(IOQ_ALLOCATION, MEM_WT, 9,
     "Bus transactions: includes those to write-through memory")
MASK(IOQ_ALLOCATION, MEM_WP, 10,
     "Bus transactions: includes those to write-protected memory")
MASK(IOQ_ALLOCATION, MEM_WB, 11,
     "Bus transactions: includes those to ordinary write-back memory")
MASK(IOQ_ALLOCATION, OWN, 13,
     "Bus transactions: includes those that this processor started")
MASK(IOQ_ALLOCATION, OTHER, 14,
     "Bus transactions: includes those of other processors and DMA")
MASK(IOQ_ALLOCATION, PREFETCH, 15,
     "Bus transactions: includes hardware and software prefetches")

EVENT_ERRATUM(IOQ_ACTIVE_ENTRIES, "bus",
	      "Bus transactions in flight each cycle, up to 15; divide by IOQ_ALLOCATION for latency",
	      "May count nothing without DEFAULT, a direction, a memory type and OWN or OTHER")
MASK(IOQ_ACTIVE_ENTRIES, DEFAULT, 0,
     "Bus transactions in flight: sets the request type field to its usual value, 1")
MASK(IOQ_ACTIVE_ENTRIES, ALL_READ, 5,
     "Bus transactions in flight: includes those that read")
MASK(IOQ_ACTIVE_ENTRIES, ALL_WRITE, 6,
     "Bus transactions in flight: includes those that write")
MASK(IOQ_ACTIVE_ENTRIES, MEM_UC, 7,
     "Bus transactions in flight: includes those to uncacheable memory")
MASK(IOQ_ACTIVE_ENTRIES, MEM_WC, 8,
     "Bus transactions in flight: includes those to write-combining memory")
MASK(IOQ_ACTIVE_ENTRIES, MEM_WT, 9,
     "Bus transactions in flight: includes those to write-through memory")
MASK(IOQ_ACTIVE_ENTRIES, MEM_WP, 10,
     "Bus transactions in flight: includes those to write-protected memory")
MASK(IOQ_ACTIVE_ENTRIES, MEM_WB, 11,
     "Bus transactions in flight: includes those to ordinary write-back memory")
MASK(IOQ_ACTIVE_ENTRIES, OWN, 13,
     "Bus transactions in flight: includes those that this processor started")
MASK(IOQ_ACTIVE_ENTRIES, OTHER, 14,
     "Bus transactions in flight: includes those of other processors and DMA")
MASK(IOQ_ACTIVE_ENTRIES, PREFETCH, 15,
     "Bus transactions in flight: includes hardware and software prefetches")

EVENT(FSB_DATA_ACTIVITY, "bus",
      "Use of the front-side bus's data lines; set edge to avoid counting a transfer twice")
MASK(FSB_DATA_ACTIVITY, DRDY_DRV, 0,
     "Data-ready signals for data that this processor sends, as for writes and write-backs")
MASK(FSB_DATA_ACTIVITY, DRDY_OWN, 1,
     "Data-ready signals for data that this processor receives, as for its loads")
MASK(FSB_DATA_ACTIVITY, DRDY_OTHER, 2,
     "Data-ready signals for bus data that this processor does not receive")
MASK(FSB_DATA_ACTIVITY, DBSY_DRV, 3,
     "Data-busy signals by which this processor holds the bus to send data")
MASK(FSB_DATA_ACTIVITY, DBSY_OWN, 4,
     "Data-busy signals that hold the bus for data bound for this processor")
MASK(FSB_DATA_ACTIVITY, DBSY_OTHER, 5,
     "Data-busy signals that hold the bus for data bound elsewhere")

EVENT_ERRATUM(BSQ_ALLOCATION, "bus",
	      "Requests entering the bus queue; the masks together spell one kind of request",
	      "On thread 1 Linux uses counter 1, which its own driver calls broken")
MASK(BSQ_ALLOCATION, REQ_TYPE0, 0,
     "New bus queue requests: adds 1 to the type (0 read, 1 ownership, 2 write, 3 write-back)")
MASK(BSQ_ALLOCATION, REQ_TYPE1, 1,
     "New bus queue requests: adds 2 to the type (0 read, 1 ownership, 2 write, 3 write-back)")
MASK(BSQ_ALLOCATION, REQ_LEN0, 2,
     "New bus queue requests: adds 1 to the length code (0 no data, 1 8 bytes, 3 64 bytes)")
MASK(BSQ_ALLOCATION, REQ_LEN1, 3,
     "New bus queue requests: adds 2 to the length code (0 no data, 1 8 bytes, 3 64 bytes)")
MASK(BSQ_ALLOCATION, REQ_IO_TYPE, 5,
     "New bus queue requests: selects accesses to I/O ports")
MASK(BSQ_ALLOCATION, REQ_LOCK_TYPE, 6,
     "New bus queue requests: selects accesses that lock the bus")
MASK(BSQ_ALLOCATION, REQ_CACHE_TYPE, 7,
     "New bus queue requests: selects accesses that may be cached")
MASK(BSQ_ALLOCATION, REQ_SPLIT_TYPE, 8,
     "New bus queue requests: selects accesses that straddle two 8-byte chunks")
MASK(BSQ_ALLOCATION, REQ_DEM_TYPE, 9,
     "New bus queue requests: selects demand accesses instead of prefetches")
MASK(BSQ_ALLOCATION, REQ_ORD_TYPE, 10,
     "New bus queue requests: selects accesses that must stay in order")
MASK(BSQ_ALLOCATION, MEM_TYPE0, 11,
     "New bus queue requests: adds 1 to the memory type (1 write-combining, 5 write-protect)")
MASK(BSQ_ALLOCATION, MEM_TYPE1, 12,
     "New bus queue requests: adds 2 to the memory type (0 uncacheable, 6 write-back)")
MASK(BSQ_ALLOCATION, MEM_TYPE2, 13,
     "New bus queue requests: adds 4 to the memory type (4 write-through, 6 write-back)")

EVENT(BSQ_ACTIVE_ENTRIES, "bus",
      "Bus queue entries in use each cycle, up to 15; divide by BSQ_ALLOCATION for latency")
MASK(BSQ_ACTIVE_ENTRIES, REQ_TYPE0, 0,
     "Bus queue occupancy: adds 1 to the type (0 read, 1 ownership, 2 write, 3 write-back)")
MASK(BSQ_ACTIVE_ENTRIES, REQ_TYPE1, 1,
     "Bus queue occupancy: adds 2 to the type (0 read, 1 ownership, 2 write, 3 write-back)")
MASK(BSQ_ACTIVE_ENTRIES, REQ_LEN0, 2,
     "Bus queue occupancy: adds 1 to the length code (0 no data, 1 8 bytes, 3 64 bytes)")
MASK(BSQ_ACTIVE_ENTRIES, REQ_LEN1, 3,
     "Bus queue occupancy: adds 2 to the length code (0 no data, 1 8 bytes, 3 64 bytes)")
MASK(BSQ_ACTIVE_ENTRIES, REQ_IO_TYPE, 5,
     "Bus queue occupancy: selects accesses to I/O ports")
MASK(BSQ_ACTIVE_ENTRIES, REQ_LOCK_TYPE, 6,
     "Bus queue occupancy: selects accesses that lock the bus")
MASK(BSQ_ACTIVE_ENTRIES, REQ_CACHE_TYPE, 7,
     "Bus queue occupancy: selects accesses that may be cached")
MASK(BSQ_ACTIVE_ENTRIES, REQ_SPLIT_TYPE, 8,
     "Bus queue occupancy: selects accesses that straddle two 8-byte chunks")
MASK(BSQ_ACTIVE_ENTRIES, REQ_DEM_TYPE, 9,
     "Bus queue occupancy: selects demand accesses instead of prefetches")
MASK(BSQ_ACTIVE_ENTRIES, REQ_ORD_TYPE, 10,
     "Bus queue occupancy: selects accesses that must stay in order")
MASK(BSQ_ACTIVE_ENTRIES, MEM_TYPE0, 11,
     "Bus queue occupancy: adds 1 to the memory type (1 write-combining, 5 write-protect)")
MASK(BSQ_ACTIVE_ENTRIES, MEM_TYPE1, 12,
     "Bus queue occupancy: adds 2 to the memory type (0 uncacheable, 6 write-back)")
MASK(BSQ_ACTIVE_ENTRIES, MEM_TYPE2, 13,
     "Bus queue occupancy: adds 4 to the memory type (4 write-through, 6 write-back)")

EVENT(SSE_INPUT_ASSIST, "floating point",
      "Microcode assists for awkward SSE operands, mostly denormal inputs")
MASK(SSE_INPUT_ASSIST, ALL, 15,
     "Times an SSE, SSE2 or SSE3 operation needed slow help with an input such as a denormal")

EVENT(PACKED_SP_UOP, "vector",
      "Micro-ops on vectors of 32-bit floats; can tag them for EXECUTION_EVENT")
MASK(PACKED_SP_UOP, ALL, 15,
     "Executed micro-ops on vectors of 32-bit floats, speculative ones included")

EVENT(PACKED_DP_UOP, "vector",
      "Micro-ops on vectors of 64-bit floats; can tag them for EXECUTION_EVENT")
MASK(PACKED_DP_UOP, ALL, 15,
     "Executed micro-ops on vectors of 64-bit floats, speculative ones included")

EVENT(SCALAR_SP_UOP, "floating point",
      "SSE micro-ops on one 32-bit float; can tag them for EXECUTION_EVENT")
MASK(SCALAR_SP_UOP, ALL, 15,
     "Executed SSE micro-ops on one 32-bit float, speculative ones included")

EVENT(SCALAR_DP_UOP, "floating point",
      "SSE2 micro-ops on one 64-bit float; can tag them for EXECUTION_EVENT")
MASK(SCALAR_DP_UOP, ALL, 15,
     "Executed SSE2 micro-ops on one 64-bit float, speculative ones included")

EVENT(64BIT_MMX_UOP, "vector",
      "MMX micro-ops on 64-bit integer vectors; can tag them for EXECUTION_EVENT")
MASK(64BIT_MMX_UOP, ALL, 15,
     "Executed MMX micro-ops on 64-bit integer vectors, speculative ones included")

EVENT(128BIT_MMX_UOP, "vector",
      "SSE2 micro-ops on 128-bit integer vectors; can tag them for EXECUTION_EVENT")
MASK(128BIT_MMX_UOP, ALL, 15,
     "Executed SSE2 micro-ops on 128-bit integer vectors, speculative ones included")

EVENT(X87_FP_UOP, "floating point",
      "Micro-ops of the x87 floating-point unit; can tag them for EXECUTION_EVENT")
MASK(X87_FP_UOP, ALL, 15,
     "Executed micro-ops of the x87 floating-point unit, speculative ones included")

EVENT(TC_MISC, "frontend",
      "Other incidents in the trace cache; each one adds two to the count")
MASK(TC_MISC, FLUSH, 4,
     "Times the trace cache was emptied; each flush adds two to the count")

EVENT(GLOBAL_POWER_EVENTS, "cycles",
      "Cycles by power state; the usual way to measure processor time")
MASK(GLOBAL_POWER_EVENTS, RUNNING, 0,
     "Cycles in which the processor was not stopped; what perf's cycles event counts")

EVENT(TC_MS_XFER, "frontend",
      "Hand-overs from the trace cache to the microcode sequencer")
MASK(TC_MS_XFER, CISC, 0,
     "Times a complex instruction made microcode take over from the trace cache")

EVENT(UOP_QUEUE_WRITES, "frontend",
      "Micro-ops that the front end queued for execution, by where they came from")
MASK(UOP_QUEUE_WRITES, FROM_TC_BUILD, 0,
     "Micro-ops queued straight from the decoder while a trace was being built")
MASK(UOP_QUEUE_WRITES, FROM_TC_DELIVER, 1,
     "Micro-ops queued from the trace cache, with no decoding needed")
MASK(UOP_QUEUE_WRITES, FROM_ROM, 2,
     "Micro-ops queued by microcode, as for complex instructions and assists")

EVENT_ERRATUM(RETIRED_MISPRED_BRANCH_TYPE, "branch",
	      "Completed branches that the predictor got wrong, by kind of branch",
	      "On thread 1 Linux pairs ESCR0 with the counters of ESCR1; the count is doubtful")
MASK(RETIRED_MISPRED_BRANCH_TYPE, CONDITIONAL, 1,
     "Completed conditional jumps that went the other way than predicted")
MASK(RETIRED_MISPRED_BRANCH_TYPE, CALL, 2,
     "Completed indirect calls whose target was mispredicted")
MASK(RETIRED_MISPRED_BRANCH_TYPE, RETURN, 3,
     "Completed returns that went to another address than predicted")
MASK(RETIRED_MISPRED_BRANCH_TYPE, INDIRECT, 4,
     "Completed indirect jumps, indirect calls and returns with a mispredicted target")

EVENT(RETIRED_BRANCH_TYPE, "branch",
      "Completed branches, well predicted or not, by kind of branch")
MASK(RETIRED_BRANCH_TYPE, CONDITIONAL, 1,
     "Completed conditional jumps, whichever way they went")
MASK(RETIRED_BRANCH_TYPE, CALL, 2,
     "Completed function calls, well predicted or not")
MASK(RETIRED_BRANCH_TYPE, RETURN, 3,
     "Completed returns from a function to its caller")
MASK(RETIRED_BRANCH_TYPE, INDIRECT, 4,
     "Completed branches to a computed target: indirect jumps, indirect calls and returns")

EVENT(RESOURCE_STALL, "stall",
      "Stalls of the allocator while it waits for a back-end resource")
MASK(RESOURCE_STALL, SBFULL, 5,
     "Allocator stalls because every store buffer entry was in use")

EVENT(WC_BUFFER, "memory",
      "Write-combining buffers written out, by cause")
MASK(WC_BUFFER, WCB_EVICTS, 0,
     "Times a write-combining buffer was written out, for any reason")
MASK(WC_BUFFER, WCB_FULL_EVICTS, 1,
     "Times a write-combining buffer was written out early because none was free")

EVENT_ERRATUM(B2B_CYCLES, "bus",
	      "Front-side bus cycles that followed one another with no gap",
	      "Linux allows it no mask bit, and without one it may count nothing")

EVENT_ERRATUM(BNR, "bus",
	      "Times an agent on the front-side bus signalled that it could take no more requests",
	      "Linux allows it no mask bit, and without one it may count nothing")

EVENT_ERRATUM(SNOOP, "bus",
	      "Front-side bus snoops that found a modified line in a cache",
	      "Linux allows it no mask bit, and without one it may count nothing")

EVENT_ERRATUM(RESPONSE, "bus",
	      "Replies to front-side bus transactions, by kind of reply",
	      "Linux allows it no mask bit, and without one it may count nothing")

EVENT(FRONT_END_EVENT, "instruction",
      "Micro-ops tagged by UOP_TYPE that reached retirement; count that event alongside")
MASK(FRONT_END_EVENT, NBOGUS, 0,
     "Completed loads or stores, as tagged by a UOP_TYPE event counted alongside")
MASK(FRONT_END_EVENT, BOGUS, 1,
     "Loads or stores on a mispredicted path, as tagged by a UOP_TYPE event counted alongside")

EVENT(EXECUTION_EVENT, "instruction",
      "Micro-ops that reached retirement with a tag set by a floating-point or vector event")
MASK(EXECUTION_EVENT, NBOGUS0, 0,
     "Completed micro-ops that an event counted alongside marked with TAG0")
MASK(EXECUTION_EVENT, NBOGUS1, 1,
     "Completed micro-ops that an event counted alongside marked with TAG1")
MASK(EXECUTION_EVENT, NBOGUS2, 2,
     "Completed micro-ops that an event counted alongside marked with TAG2")
MASK(EXECUTION_EVENT, NBOGUS3, 3,
     "Completed micro-ops that an event counted alongside marked with TAG3")
MASK(EXECUTION_EVENT, BOGUS0, 4,
     "Micro-ops on a mispredicted path that an event counted alongside marked with TAG0")
MASK(EXECUTION_EVENT, BOGUS1, 5,
     "Micro-ops on a mispredicted path that an event counted alongside marked with TAG1")
MASK(EXECUTION_EVENT, BOGUS2, 6,
     "Micro-ops on a mispredicted path that an event counted alongside marked with TAG2")
MASK(EXECUTION_EVENT, BOGUS3, 7,
     "Micro-ops on a mispredicted path that an event counted alongside marked with TAG3")

EVENT(REPLAY_EVENT, "pipeline",
      "Micro-ops that reached retirement after being run again; a metric picks the cause")
MASK(REPLAY_EVENT, NBOGUS, 0,
     "Completed micro-ops that were run again for the cause that a replay metric picks")
MASK(REPLAY_EVENT, BOGUS, 1,
     "Micro-ops on a mispredicted path, run again for the cause that a replay metric picks")

EVENT(INSTR_RETIRED, "instruction",
      "Instructions that reached retirement, by path and by whether another event tagged them")
MASK(INSTR_RETIRED, NBOGUSNTAG, 0,
     "Completed instructions without a tag; all of them unless a tagging event is running")
MASK(INSTR_RETIRED, NBOGUSTAG, 1,
     "Completed instructions that a tagging event had marked")
MASK(INSTR_RETIRED, BOGUSNTAG, 2,
     "Instructions without a tag that were discarded on a mispredicted path")
MASK(INSTR_RETIRED, BOGUSTAG, 3,
     "Instructions marked by a tagging event and discarded on a mispredicted path")

EVENT(UOPS_RETIRED, "instruction",
      "Micro-ops that reached retirement, on the right path or a mispredicted one")
MASK(UOPS_RETIRED, NBOGUS, 0,
     "Micro-ops that completed and whose results were kept")
MASK(UOPS_RETIRED, BOGUS, 1,
     "Micro-ops that were discarded on a mispredicted path; a measure of wasted work")

EVENT(UOP_TYPE, "instruction",
      "Tags loads or stores for FRONT_END_EVENT to count; its own counter stays at zero")
MASK(UOP_TYPE, TAGLOADS, 1,
     "Tags each load micro-op for FRONT_END_EVENT to count; reads zero itself")
MASK(UOP_TYPE, TAGSTORES, 2,
     "Tags each store micro-op for FRONT_END_EVENT to count; reads zero itself")

EVENT(BRANCH_RETIRED, "branch",
      "Completed branches, by direction and by whether the prediction was right")
MASK(BRANCH_RETIRED, MMNP, 0,
     "Completed branches that fell through, as predicted")
MASK(BRANCH_RETIRED, MMNM, 1,
     "Completed branches that fell through against the prediction")
MASK(BRANCH_RETIRED, MMTP, 2,
     "Completed branches that were taken, as predicted")
MASK(BRANCH_RETIRED, MMTM, 3,
     "Completed branches that were taken and that the predictor got wrong")

EVENT(MISPRED_BRANCH_RETIRED, "branch",
      "Branches of any kind that reached retirement after a wrong prediction")
MASK(MISPRED_BRANCH_RETIRED, NBOGUS, 0,
     "Completed branches that the predictor got wrong; what perf's branch-misses counts")

EVENT(X87_ASSIST, "floating point",
      "Completed x87 instructions that fell back on slow microcode, by cause")
MASK(X87_ASSIST, FPSU, 0,
     "x87 assists for reading an empty slot of the register stack (stack underflow)")
MASK(X87_ASSIST, FPSO, 1,
     "x87 assists for pushing onto a full register stack (stack overflow)")
MASK(X87_ASSIST, POAO, 2,
     "x87 assists for a result too large to represent")
MASK(X87_ASSIST, POAU, 3,
     "x87 assists for a result too small to represent as a normal number")
MASK(X87_ASSIST, PREA, 4,
     "x87 assists for an input that needs special treatment, such as a denormal")

EVENT(MACHINE_CLEAR, "pipeline",
      "Flushes of the whole pipeline, by cause")
MASK(MACHINE_CLEAR, CLEAR, 0,
     "Some of the cycles of every pipeline flush; set edge to count the flushes instead")
MASK_ERRATUM(MACHINE_CLEAR, MOCLEAR, 1,
	     "Pipeline flushes because a load that ran early may have broken memory ordering",
	     "Bit 1 in Linux but bit 2 in libpfm4 and FreeBSD; it may count nothing")
MASK_ERRATUM(MACHINE_CLEAR, SMCLEAR, 2,
	     "Pipeline flushes after a write to code already in flight (self-modifying code)",
	     "Bit 2 in Linux, which is MOCLEAR in libpfm4 and FreeBSD; it may count those")

EVENT(INSTR_COMPLETED, "instruction",
      "Instructions that both finished and retired; only on models 3, 4 and 6")
MASK(INSTR_COMPLETED, NBOGUS, 0,
     "Instructions that finished and whose results were kept (models 3, 4 and 6)")
MASK(INSTR_COMPLETED, BOGUS, 1,
     "Instructions that finished on a mispredicted path (models 3, 4 and 6)")

METRIC(L1_LD_MISS, 1,
       "Loads that were run again after missing the L1 data cache")
METRIC(L2_LD_MISS, 2,
       "Loads that were run again after missing the L2 cache")
METRIC(DTLB_LD_MISS, 3,
       "Loads that were run again after missing the data TLB")
METRIC(DTLB_ST_MISS, 4,
       "Stores that were run again after missing the data TLB")
METRIC(DTLB_ALL_MISS, 5,
       "Loads and stores that were run again after missing the data TLB")
METRIC(BR_MSP, 6,
       "Branches that were tagged because the predictor got them wrong")
METRIC(MOB_LD_REPLAY, 7,
       "Loads where store forwarding failed; needs MOB_LOAD_REPLAY counted alongside")
METRIC(SP_LD_RET, 8,
       "Loads that straddled two cache lines; needs LOAD_PORT_REPLAY counted alongside")
METRIC(SP_ST_RET, 9,
       "Stores that straddled two cache lines; needs STORE_PORT_REPLAY counted alongside")

TAG(PACKED_SP_UOP)
TAG(PACKED_DP_UOP)
TAG(SCALAR_SP_UOP)
TAG(SCALAR_DP_UOP)
TAG(64BIT_MMX_UOP)
TAG(128BIT_MMX_UOP)
TAG(X87_FP_UOP)

ENTRY("cycles", "cycles", "Clock cycles while not halted, on whichever of two events is free", "",
      .config = P4_CYCLES, .role = PMUCAT_UNLISTED)
