/* SPDX-License-Identifier: GPL-2.0 OR MIT */
/* checkpatch: LEADING_SPACE: a description lines up with the parenthesis of its row. */
/*
 * Core events of the AmpereOneX, sorted by code. The descriptions are model-written.
 * ARCHITECTED() names a row of armv8_events.h; EVENT() gives a name, code, topic and description.
 * An _ERRATUM row adds how this CPU miscounts the event. Code 0x0121 has two names.
 */

ARCHITECTED_ERRATUM(SW_INCR,
		    "Linux traps the register write that it counts, so it reads 0 for programs")
ARCHITECTED(L1I_CACHE_REFILL)
ARCHITECTED(L1I_TLB_REFILL)
ARCHITECTED(L1D_CACHE_REFILL)
ARCHITECTED(L1D_CACHE)
ARCHITECTED(L1D_TLB_REFILL)
ARCHITECTED(LD_RETIRED)
ARCHITECTED(ST_RETIRED)
ARCHITECTED(INST_RETIRED)
ARCHITECTED(EXC_TAKEN)
ARCHITECTED(EXC_RETURN)
ARCHITECTED(CID_WRITE_RETIRED)
ARCHITECTED(PC_WRITE_RETIRED)
ARCHITECTED(BR_IMMED_RETIRED)
ARCHITECTED(BR_RETURN_RETIRED)
ARCHITECTED(BR_MIS_PRED)
ARCHITECTED(CPU_CYCLES)
ARCHITECTED(BR_PRED)
ARCHITECTED(MEM_ACCESS)
ARCHITECTED(L1I_CACHE)
ARCHITECTED(L2D_CACHE)
ARCHITECTED(L2D_CACHE_REFILL)
ARCHITECTED(L2D_CACHE_WB)
ARCHITECTED(BUS_ACCESS)
ARCHITECTED(MEMORY_ERROR)
ARCHITECTED(INST_SPEC)
ARCHITECTED(TTBR_WRITE_RETIRED)
ARCHITECTED(BUS_CYCLES)
ARCHITECTED(BR_RETIRED)
ARCHITECTED(BR_MIS_PRED_RETIRED)
ARCHITECTED_ERRATUM(STALL_FRONTEND,
		    "AC03_CPU_29: counts wrongly; use perf's frontend_latency metric")
ARCHITECTED(STALL_BACKEND)
ARCHITECTED(L1D_TLB)
ARCHITECTED(L1I_TLB)
ARCHITECTED(L2D_TLB_REFILL)
ARCHITECTED(L2I_TLB_REFILL)
ARCHITECTED(L2D_TLB)
ARCHITECTED(L2I_TLB)
ARCHITECTED(DTLB_WALK)
ARCHITECTED(ITLB_WALK)
ARCHITECTED(L1D_CACHE_LMISS_RD)
ARCHITECTED(OP_RETIRED)
ARCHITECTED(OP_SPEC)
ARCHITECTED_ERRATUM(STALL,
		    "AC03_CPU_29: counts wrongly; use perf's top-down metrics")
ARCHITECTED(STALL_SLOT_BACKEND)
ARCHITECTED_ERRATUM(STALL_SLOT_FRONTEND,
		    "AC03_CPU_29: counts wrongly; use perf's frontend_bound metric")
ARCHITECTED(STALL_SLOT)
ARCHITECTED(L1D_CACHE_RD)
ARCHITECTED(L1D_CACHE_WR)
ARCHITECTED(L1D_CACHE_REFILL_RD)
ARCHITECTED(L1D_CACHE_REFILL_WR)
ARCHITECTED_ERRATUM(L1D_CACHE_INVAL,
		    "AC04_CPU_1: counts wrongly; the total is too high in some situations")
ARCHITECTED(L1D_TLB_REFILL_RD)
ARCHITECTED(L1D_TLB_REFILL_WR)
ARCHITECTED(L1D_TLB_RD)
ARCHITECTED(L1D_TLB_WR)
ARCHITECTED(L2D_CACHE_RD)
ARCHITECTED(L2D_CACHE_WR)
ARCHITECTED(L2D_CACHE_REFILL_RD)
ARCHITECTED(L2D_CACHE_REFILL_WR)
ARCHITECTED(L2D_CACHE_WB_VICTIM)
ARCHITECTED(L2D_CACHE_WB_CLEAN)
ARCHITECTED(L2D_CACHE_INVAL)
ARCHITECTED(L2D_TLB_REFILL_RD)
ARCHITECTED(L2D_TLB_REFILL_WR)
ARCHITECTED(L2D_TLB_RD)
ARCHITECTED(L2D_TLB_WR)
ARCHITECTED(BUS_ACCESS_RD)
ARCHITECTED(BUS_ACCESS_WR)
ARCHITECTED(MEM_ACCESS_RD)
ARCHITECTED(MEM_ACCESS_WR)
ARCHITECTED(LDREX_SPEC)
ARCHITECTED(STREX_PASS_SPEC)
ARCHITECTED(STREX_FAIL_SPEC)
ARCHITECTED(STREX_SPEC)
ARCHITECTED(LD_SPEC)
ARCHITECTED(ST_SPEC)
ARCHITECTED(LDST_SPEC)
ARCHITECTED(DP_SPEC)
ARCHITECTED(ASE_SPEC)
ARCHITECTED(VFP_SPEC)
ARCHITECTED(PC_WRITE_SPEC)
ARCHITECTED(CRYPTO_SPEC)
ARCHITECTED(BR_IMMED_SPEC)
ARCHITECTED(BR_RETURN_SPEC)
ARCHITECTED(BR_INDIRECT_SPEC)
ARCHITECTED(ISB_SPEC)
ARCHITECTED(DSB_SPEC)
ARCHITECTED(DMB_SPEC)
EVENT("CSDB_SPEC", 0x007f, "instruction",
      "Barriers against the use of speculative data (CSDB), speculated ones included")
ARCHITECTED(EXC_UNDEF)
ARCHITECTED(EXC_SVC)
ARCHITECTED(EXC_PABORT)
ARCHITECTED(EXC_DABORT)
ARCHITECTED(EXC_IRQ)
ARCHITECTED(EXC_FIQ)
ARCHITECTED(EXC_SMC)
ARCHITECTED(EXC_HVC)
ARCHITECTED(EXC_TRAP_PABORT)
ARCHITECTED(EXC_TRAP_DABORT)
ARCHITECTED(EXC_TRAP_OTHER)
ARCHITECTED(EXC_TRAP_IRQ)
ARCHITECTED(EXC_TRAP_FIQ)
ARCHITECTED(RC_LD_SPEC)
ARCHITECTED(RC_ST_SPEC)
EVENT("L2_PREFETCH_REFILL", 0x010a, "prefetch",
      "Lines that a prefetch brought into the L2 cache ahead of demand")
EVENT("L2_PREFETCH_UPGRADE", 0x010b, "prefetch",
      "Prefetches into the L2 cache that came too late to be ahead of demand")
EVENT("BPU_HIT_BTB", 0x0110, "branch",
      "Branches found in a branch target buffer, speculated ones included")
EVENT("BPU_CONDITIONAL_BRANCH_HIT_BTB", 0x0111, "branch",
      "Conditional branches found in a branch target buffer, speculated ones included")
EVENT("BPU_HIT_INDIRECT_PREDICTOR", 0x0112, "branch",
      "Speculated taken branches found in a target buffer that used the indirect predictor")
EVENT("BPU_HIT_RSB", 0x0113, "branch",
      "Speculated taken branches found in a target buffer that used the return stack")
EVENT("BPU_UNCONDITIONAL_BRANCH_MISS_BTB", 0x0114, "branch",
      "Unconditional branches absent from every target buffer, speculated ones included")
EVENT("BPU_BRANCH_NO_HIT", 0x0115, "branch",
      "Branches for which the predictor offered no guess, speculated ones included")
EVENT("BPU_HIT_BTB_AND_MISPREDICT", 0x0116, "branch",
      "Speculated branches guessed wrongly despite being in a branch target buffer")
EVENT("BPU_CONDITIONAL_BRANCH_HIT_BTB_AND_MISPREDICT", 0x0117, "branch",
      "Speculated conditional branches in a target buffer whose direction was guessed wrongly")
EVENT("BPU_INDIRECT_BRANCH_HIT_BTB_AND_MISPREDICT", 0x0118, "branch",
      "Speculated taken branches in a target buffer that the indirect predictor got wrong")
EVENT("BPU_HIT_RSB_AND_MISPREDICT", 0x0119, "branch",
      "Speculated taken branches in a target buffer that the return stack got wrong")
EVENT("BPU_MISS_RSB_AND_MISPREDICT", 0x011a, "branch",
      "Speculated taken branches guessed wrongly on return stack overflow or underflow")
EVENT("BPU_NO_PREDICTION_MISPREDICT", 0x011b, "branch",
      "Speculated branches that got no prediction and so sent fetch the wrong way")
EVENT("BPU_BTB_UPDATE", 0x011c, "branch",
      "Times a branch changed an entry in the branch target buffer's region buffer")
EVENT("BPU_RSB_FULL_STALL", 0x011d, "stall",
      "Stalls of branch prediction for lack of room in the speculative return stack")
EVENT("ICF_INST_SPEC_DECODE", 0x011f, "frontend",
      "Macro-operations that passed through decode, wrong-path ones included")
EVENT("GPC_FLUSH", 0x0120, "pipeline",
      "Times the pipeline threw away work in flight, for any reason")
EVENT("GPC_FLUSH_MEM_FAULT", 0x0121, "pipeline",
      "Times the pipeline threw away work in flight because memory accesses conflicted")
EVENT("BPU_FLUSH_MEM_FAULT", 0x0121, "pipeline",
      "Another name for GPC_FLUSH_MEM_FAULT: pipeline restarts after a memory conflict")
EVENT("MSC_ETM_EXTOUT0", 0x0141, "trace",
      "Signals that the trace unit (ETM) raised on its external output 0")
EVENT("MSC_ETM_EXTOUT1", 0x0142, "trace",
      "Signals that the trace unit (ETM) raised on its external output 1")
EVENT("MSC_ETM_EXTOUT2", 0x0143, "trace",
      "Signals that the trace unit (ETM) raised on its external output 2")
EVENT("MSC_ETM_EXTOUT3", 0x0144, "trace",
      "Signals that the trace unit (ETM) raised on its external output 3")
EVENT("L2C_SNOOP", 0x0156, "bus",
      "Coherency probes (snoop requests) on the L2 cache's bus interface")
EVENT("L2C_DAT_CRD_STALL", 0x0169, "bus",
      "Stalls of the L2 cache's outgoing data channel for lack of link credits")
EVENT("L2C_RSP_CRD_STALL", 0x016a, "bus",
      "Stalls of the L2 cache's outgoing response channel for lack of link credits")
EVENT("L2C_REQ_CRD_STALL", 0x016b, "bus",
      "Stalls of the L2 cache's outgoing request channel for lack of link credits")
ARCHITECTED(SAMPLE_POP)
ARCHITECTED(SAMPLE_FEED)
ARCHITECTED(SAMPLE_FILTRATE)
ARCHITECTED(SAMPLE_COLLISION)
ARCHITECTED(CNT_CYCLES)
ARCHITECTED(STALL_BACKEND_MEM)
ARCHITECTED(L1I_CACHE_LMISS)
ARCHITECTED(L2D_CACHE_LMISS_RD)
ARCHITECTED(LDST_ALIGN_LAT)
ARCHITECTED(LD_ALIGN_LAT)
ARCHITECTED(ST_ALIGN_LAT)
ARCHITECTED(MEM_ACCESS_CHECKED)
ARCHITECTED(MEM_ACCESS_CHECKED_RD)
ARCHITECTED(MEM_ACCESS_CHECKED_WR)
EVENT("BR_SKIP_RETIRED", 0x8107, "branch",
      "Retired branches that fell through to the next instruction")
EVENT("BR_IMMED_TAKEN_RETIRED", 0x8108, "branch",
      "Retired direct branches that jumped to their target")
EVENT("BR_INDNR_TAKEN_RETIRED", 0x810c, "branch",
      "Retired jumps and calls taken through a register, leaving out function returns")
EVENT("BR_IMMED_PRED_RETIRED", 0x8110, "branch",
      "Retired direct branches that the predictor got right")
EVENT("BR_IMMED_MIS_PRED_RETIRED", 0x8111, "branch",
      "Retired direct branches that the predictor got wrong")
EVENT("BR_IND_PRED_RETIRED", 0x8112, "branch",
      "Retired branches through a register, returns included, that the predictor got right")
EVENT("BR_IND_MIS_PRED_RETIRED", 0x8113, "branch",
      "Retired branches through a register, returns included, that the predictor got wrong")
EVENT("BR_RETURN_PRED_RETIRED", 0x8114, "branch",
      "Retired function returns that the predictor got right")
EVENT("BR_RETURN_MIS_PRED_RETIRED", 0x8115, "branch",
      "Retired function returns that the predictor got wrong")
EVENT("BR_INDNR_PRED_RETIRED", 0x8116, "branch",
      "Retired branches through a register, returns aside, that the predictor got right")
EVENT("BR_INDNR_MIS_PRED_RETIRED", 0x8117, "branch",
      "Retired branches through a register, returns aside, that the predictor got wrong")
EVENT("BR_TAKEN_PRED_RETIRED", 0x8118, "branch",
      "Retired branches that jumped to their target and that the predictor got right")
EVENT("BR_TAKEN_MIS_PRED_RETIRED", 0x8119, "branch",
      "Retired branches that jumped to their target and that the predictor got wrong")
EVENT("BR_SKIP_PRED_RETIRED", 0x811a, "branch",
      "Retired branches that fell through and that the predictor got right")
EVENT("BR_SKIP_MIS_PRED_RETIRED", 0x811b, "branch",
      "Retired branches that fell through and that the predictor got wrong")
EVENT("BR_PRED_RETIRED", 0x811c, "branch",
      "Retired branches of every kind that the predictor got right")
EVENT("BR_IND_RETIRED", 0x811d, "branch",
      "Retired branches to an address held in a register, function returns included")
EVENT("BRB_FILTRATE", 0x811f, "branch",
      "Entries written to the branch record buffer, the hardware's branch history")
EVENT("L1D_CACHE_RW", 0x8140, "cache",
      "Lookups in the L1 data cache by demand reads and writes, leaving out prefetches")
EVENT("L1D_CACHE_PRFM", 0x8142, "prefetch",
      "Lookups in the L1 data cache made by preloads or prefetches rather than on demand")
EVENT("L1D_CACHE_REFILL_PRFM", 0x8146, "prefetch",
      "Lines brought into the L1 data cache by preloads or prefetches rather than on demand")
EVENT("STALL_FRONTEND_TLB", 0x815c, "stall",
      "Cycles in which the frontend supplied nothing during an instruction TLB miss")
EVENT("STALL_BACKEND_TLB", 0x8167, "stall",
      "Cycles in which the backend accepted nothing during a data TLB miss")
EVENT("ICF_EARLY_MIS_PRED", 0xd100, "frontend",
      "Wrong branch predictions that were caught early, in the fetch unit")
EVENT("ICF_FEQ_FULL", 0xd101, "frontend",
      "Cycles in which the fetch unit's FEQ queue had no free entry")
EVENT("ICF_INST_FIFO_FULL", 0xd102, "frontend",
      "Counts while the fetch unit's queue of instructions has no free entry")
EVENT("L1I_TLB_MISS", 0xd103, "tlb",
      "Instruction fetches whose translation was absent from the first-level TLB")
EVENT("ICF_STALL", 0xd104, "frontend",
      "Cycles in which the fetch unit handed nothing on to the decode and dispatch unit")
EVENT("ICF_PC_FIFO_FULL", 0xd105, "frontend",
      "Counts while the fetch unit's queue of program counter values has no free entry")
EVENT("ICF_PREFETCH_DISPATCH", 0xd106, "prefetch",
      "Instruction prefetches that the fetch unit issued to the L2 cache")
EVENT("ICF_PREFETCH_DROPPED_NO_UPGRADE", 0xd107, "prefetch",
      "Instruction prefetch replies discarded because a request in flight cannot be upgraded")
EVENT("ICF_PREFETCH_DROPPED_TLB_MISS", 0xd108, "prefetch",
      "Instruction prefetches abandoned because the TLB lacked their translation")
EVENT("ICF_PREFETCH_DROPPED_DUPLICATE", 0xd109, "prefetch",
      "Instruction prefetches abandoned because the TLB showed them to be duplicates")
EVENT("ICF_PREFETCH_DROPPED_CACHE_HIT", 0xd10a, "prefetch",
      "Instruction prefetches abandoned because their line was already cached")
EVENT("IDR_STALL_BOB_ID", 0xd200, "stall",
      "Dispatch stalls while waiting for an identifier in the core's BOB buffer")
EVENT("IDR_STALL_LOB_ID", 0xd201, "stall",
      "Cycles in which dispatch waited for a free entry in the load buffer (LOB)")
EVENT("IDR_STALL_SOB_ID", 0xd202, "stall",
      "Cycles in which dispatch waited for a free entry in the store buffer (SOB)")
EVENT("IDR_STALL_IXU_SCHED", 0xd203, "stall",
      "Cycles in which dispatch waited for room in the integer unit's scheduler")
EVENT("IDR_STALL_FSU_SCHED", 0xd204, "stall",
      "Cycles in which dispatch waited for room in the floating-point and SIMD scheduler")
EVENT("IDR_STALL_ROB_ID", 0xd205, "stall",
      "Cycles in which dispatch waited for a free entry in the reorder buffer")
EVENT("IDR_STALL_FLUSH", 0xd206, "stall",
      "Cycles in which dispatch waited for the pipeline to recover from a flush")
EVENT("IDR_STALL_WFI", 0xd207, "stall",
      "Dispatch stalls while a wait-for-interrupt instruction held the core idle")
EVENT("IDR_STALL_SWOB_TIMEOUT", 0xd208, "pipeline",
      "Times the system register write buffer (SWOB) was emptied because a timer ran out")
EVENT("IDR_STALL_SWOB_RAW", 0xd209, "pipeline",
      "Times a read after a write, or certain writes, emptied the system register write buffer")
EVENT("IDR_STALL_SWOB_FULL", 0xd20a, "pipeline",
      "Times the system register write buffer (SWOB) was emptied to make room for a write")
EVENT("STALL_FRONTEND_CACHE", 0xd20b, "stall",
      "Cycles in which dispatch waited for code that missed the L1 instruction cache")
EVENT("STALL_BACKEND_CACHE", 0xd20d, "stall",
      "Cycles in which dispatch waited on an access that missed the L1 data cache")
EVENT("STALL_BACKEND_RESOURCE", 0xd20f, "stall",
      "Cycles in which dispatch waited because some resource of the core had run out")
EVENT("ASE_SCALAR_SPEC", 0xd210, "vector",
      "Neon (Advanced SIMD) operations on a single element, speculated ones included")
EVENT("ASE_VECTOR_SPEC", 0xd211, "vector",
      "Neon (Advanced SIMD) operations on whole vectors, speculated ones included")
EVENT("IXU_NUM_UOPS_ISSUED", 0xd300, "pipeline",
      "Micro-operations sent to execute on all pipes of the integer unit together")
EVENT("IXU_ISSUE_CANCEL", 0xd301, "pipeline",
      "Times the integer unit called back an issued micro-operation, whatever the cause")
EVENT("IXU_LOAD_CANCEL", 0xd302, "pipeline",
      "Times the integer scheduler was told a load's data was coming, and that was retracted")
EVENT("IXU_SLOW_CANCEL", 0xd303, "pipeline",
      "Slow integer micro-operations called back because a resource they need was taken")
EVENT("IXU_IXA_ISSUED", 0xd304, "pipeline",
      "Micro-operations sent to execute on pipe A of the integer unit")
EVENT("IXU_IXA_PAR0_ISSUED", 0xd305, "pipeline",
      "Micro-operations sent to execute on pipe A of the integer unit, its Par 0 part only")
EVENT("IXU_IXA_PAR1_ISSUED", 0xd306, "pipeline",
      "Micro-operations sent to execute on pipe A of the integer unit, its Par 1 part only")
EVENT("IXU_IXB_ISSUED", 0xd307, "pipeline",
      "Micro-operations sent to execute on pipe B of the integer unit")
EVENT("IXU_IXB_PAR0_ISSUED", 0xd308, "pipeline",
      "Micro-operations sent to execute on pipe B of the integer unit, its Par 0 part only")
EVENT("IXU_IXB_PAR1_ISSUED", 0xd309, "pipeline",
      "Micro-operations sent to execute on pipe B of the integer unit, its Par 1 part only")
EVENT("IXU_IXC_ISSUED", 0xd30a, "pipeline",
      "Micro-operations sent to execute on pipe C of the integer unit")
EVENT("IXU_IXC_PAR0_ISSUED", 0xd30b, "pipeline",
      "Micro-operations sent to execute on pipe C of the integer unit, its Par 0 part only")
EVENT("IXU_IXC_PAR1_ISSUED", 0xd30c, "pipeline",
      "Micro-operations sent to execute on pipe C of the integer unit, its Par 1 part only")
EVENT("IXU_IXD_ISSUED", 0xd30d, "pipeline",
      "Micro-operations sent to execute on pipe D of the integer unit")
EVENT("IXU_IXD_PAR0_ISSUED", 0xd30e, "pipeline",
      "Micro-operations sent to execute on pipe D of the integer unit, its Par 0 part only")
EVENT("IXU_IXD_PAR1_ISSUED", 0xd30f, "pipeline",
      "Micro-operations sent to execute on pipe D of the integer unit, its Par 1 part only")
EVENT("FSU_ISSUED", 0xd400, "floating point",
      "Micro-operations sent to execute on all floating-point and SIMD pipes together")
EVENT("FSU_FSX_ISSUED", 0xd401, "floating point",
      "Micro-operations sent to execute on pipe X of the floating-point and SIMD unit")
EVENT("FSU_FSY_ISSUED", 0xd402, "floating point",
      "Micro-operations sent to execute on pipe Y of the floating-point and SIMD unit")
EVENT("FSU_FSZ_ISSUED", 0xd403, "floating point",
      "Micro-operations sent to execute on pipe Z of the floating-point and SIMD unit")
EVENT("FSU_CANCEL", 0xd404, "floating point",
      "Floating-point and SIMD micro-operations called back because a load was canceled")
EVENT("FSU_DIV_SQRT_STALL", 0xd405, "floating point",
      "Times a division or square root held up the floating-point and SIMD scheduler")
EVENT("GPC_SWOB_DRAIN", 0xd500, "pipeline",
      "Times the system register write buffer (SWOB) was emptied, for any reason")
EVENT("BREAKPOINT_MATCH", 0xd501, "other",
      "Instructions whose address matched a hardware debug breakpoint")
EVENT("GPC_CPM_TRIGGER", 0xd502, "other",
      "Firings of the monitor that checks whether the core is making progress")
EVENT("L1D_TLB_MISS", 0xd600, "tlb",
      "Data accesses whose translation was absent from the first-level TLB")
EVENT("OFB_FULL", 0xd601, "cache",
      "Counts while the buffer that tracks outstanding cache line fills has no free entry")
EVENT("LD_FROM_ST_FWD", 0xd605, "memory",
      "Loads that took their value straight from an earlier store still in flight")
EVENT("L1_PREFETCH_LD_GEN", 0xd606, "prefetch",
      "Requests that the L1 hardware prefetcher made in anticipation of loads")
EVENT("L1_PREFETCH_LD_FILL", 0xd607, "prefetch",
      "Lines that the L1 hardware prefetcher brought into the L1 cache for future loads")
EVENT("L1_PREFETCH_L2_REQ", 0xd608, "prefetch",
      "Requests that the L1 hardware prefetcher aimed at the L2 cache for future loads")
EVENT("L1_PREFETCH_DIST_RST", 0xd609, "prefetch",
      "Times the L1 hardware prefetcher went back to its initial look-ahead distance")
EVENT("L1_PREFETCH_DIST_INC", 0xd60a, "prefetch",
      "Times the L1 hardware prefetcher began to run further ahead of the program")
EVENT("L1_PREFETCH_ENTRY_TRAINED", 0xd60b, "prefetch",
      "Times an entry in the L1 hardware prefetcher's table learned an access pattern")
EVENT("LSU_ST_RETIRE_STALL", 0xd60c, "stall",
      "Hold-ups in the load/store unit's pipeline for retiring stores")
EVENT("WATCHPOINT_MATCH", 0xd60d, "other",
      "Data accesses whose address matched a hardware debug watchpoint")
EVENT("L1D_CACHE_REFILL_RW", 0xd60e, "cache",
      "Lines brought into the L1 data cache by demand reads and writes, not prefetches")
EVENT("L2C_INST_REFILL", 0xd701, "cache",
      "Lines brought into the L2 cache for instruction fetches and their page-table walks")
EVENT("L2C_DATA_REFILL", 0xd702, "cache",
      "Lines brought into the L2 cache for data accesses and their page-table walks")
EVENT("L2_PREFETCH_REQ", 0xd703, "prefetch",
      "Requests that the L2 hardware prefetcher made in anticipation of loads")
EVENT("MMU_D_OTB_ALLOC", 0xd800, "tlb",
      "Entries claimed in the second-level translation buffer for data accesses")
EVENT("MMU_D_TRANS_CACHE_HIT_S1L2_WALK", 0xd801, "tlb",
      "Walks for data accesses cut short by a cached level 2 entry of the stage 1 tables")
EVENT("MMU_D_TRANS_CACHE_HIT_S1L1_WALK", 0xd802, "tlb",
      "Walks for data accesses cut short by a cached level 1 entry of the stage 1 tables")
EVENT("MMU_D_TRANS_CACHE_HIT_S1L0_WALK", 0xd803, "tlb",
      "Walks for data accesses cut short by a cached level 0 entry of the stage 1 tables")
EVENT("MMU_D_TRANS_CACHE_HIT_S2L2_WALK", 0xd804, "tlb",
      "Walks for data accesses cut short by a cached level 2 entry of the stage 2 tables")
EVENT("MMU_D_TRANS_CACHE_HIT_S2L1_WALK", 0xd805, "tlb",
      "Walks for data accesses cut short by a cached level 1 entry of the stage 2 tables")
EVENT("MMU_D_TRANS_CACHE_HIT_S2L0_WALK", 0xd806, "tlb",
      "Walks for data accesses cut short by a cached level 0 entry of the stage 2 tables")
EVENT("MMU_D_S1_WALK_CACHE_LOOKUP", 0xd807, "tlb",
      "Searches of cached stage 1 page-table entries for data accesses")
EVENT("MMU_D_S1_WALK_CACHE_REFILL", 0xd808, "tlb",
      "Entries of stage 1 page tables newly cached for data accesses")
EVENT("MMU_D_S2_WALK_CACHE_LOOKUP", 0xd809, "tlb",
      "Searches of cached stage 2 (hypervisor) page-table entries for data accesses")
EVENT("MMU_D_S2_WALK_CACHE_REFILL", 0xd80a, "tlb",
      "Entries of stage 2 (hypervisor) page tables newly cached for data accesses")
EVENT("MMU_D_S1_WALK_FAULT", 0xd80b, "tlb",
      "Walks of stage 1 page tables for data accesses that ended in a fault")
EVENT("MMU_D_S2_WALK_FAULT", 0xd80c, "tlb",
      "Walks of stage 2 (hypervisor) page tables for data accesses that ended in a fault")
EVENT("MMU_D_WALK_STEPS", 0xd80d, "tlb",
      "Page-table entries read, one for each step, during walks for data accesses")
EVENT("MMU_I_OTB_ALLOC", 0xd900, "tlb",
      "Entries claimed in the second-level translation buffer for instruction fetches")
EVENT("MMU_I_TRANS_CACHE_HIT_S1L2_WALK", 0xd901, "tlb",
      "Walks for instruction fetches cut short by a cached level 2 entry of the stage 1 tables")
EVENT("MMU_I_TRANS_CACHE_HIT_S1L1_WALK", 0xd902, "tlb",
      "Walks for instruction fetches cut short by a cached level 1 entry of the stage 1 tables")
EVENT("MMU_I_TRANS_CACHE_HIT_S1L0_WALK", 0xd903, "tlb",
      "Walks for instruction fetches cut short by a cached level 0 entry of the stage 1 tables")
EVENT("MMU_I_TRANS_CACHE_HIT_S2L2_WALK", 0xd904, "tlb",
      "Walks for instruction fetches cut short by a cached level 2 entry of the stage 2 tables")
EVENT("MMU_I_TRANS_CACHE_HIT_S2L1_WALK", 0xd905, "tlb",
      "Walks for instruction fetches cut short by a cached level 1 entry of the stage 2 tables")
EVENT("MMU_I_TRANS_CACHE_HIT_S2L0_WALK", 0xd906, "tlb",
      "Walks for instruction fetches cut short by a cached level 0 entry of the stage 2 tables")
EVENT("MMU_I_S1_WALK_CACHE_LOOKUP", 0xd907, "tlb",
      "Searches of cached stage 1 page-table entries for instruction fetches")
EVENT("MMU_I_S1_WALK_CACHE_REFILL", 0xd908, "tlb",
      "Entries of stage 1 page tables newly cached for instruction fetches")
EVENT("MMU_I_S2_WALK_CACHE_LOOKUP", 0xd909, "tlb",
      "Searches of cached stage 2 (hypervisor) page-table entries for instruction fetches")
EVENT("MMU_I_S2_WALK_CACHE_REFILL", 0xd90a, "tlb",
      "Entries of stage 2 (hypervisor) page tables newly cached for instruction fetches")
EVENT("MMU_I_S1_WALK_FAULT", 0xd90b, "tlb",
      "Walks of stage 1 page tables for instruction fetches that ended in a fault")
EVENT("MMU_I_S2_WALK_FAULT", 0xd90c, "tlb",
      "Walks of stage 2 (hypervisor) page tables for instruction fetches that ended in a fault")
EVENT("MMU_I_WALK_STEPS", 0xd90d, "tlb",
      "Page-table entries read, one for each step, during walks for instruction fetches")
EVENT("MSC_ETM_COMMIT_STALL", 0xda00, "trace",
      "Cycles in which retirement was held back at the request of the trace unit (ETM)")
