// SPDX-License-Identifier: GPL-2.0 OR MIT
/*
 * Arm's driver declares the common events, and hides from sysfs those that the CPU or the
 * hypervisor lacks. A hidden event opens, and reads 0.
 */
#include "core/host/binding.h"
#include "pmus/arm/armv8.h"

/* The common events are two ranges of 64 codes, which one bitmap stores consecutively. */
#define RANGE_SIZE	64
#define SECOND_RANGE	0x4000
#define EXTENDED(code)	((code) - SECOND_RANGE + RANGE_SIZE)

/* clang-format off */
/* The events that the driver declares in Linux 6.1 to 7.2, by bit index. */
static const char *const declared[] = {
	[0x01] = "l1i_cache_refill", "l1i_tlb_refill", "l1d_cache_refill", "l1d_cache",
	"l1d_tlb_refill", "ld_retired", "st_retired", "inst_retired", "exc_taken", "exc_return",
	"cid_write_retired", "pc_write_retired", "br_immed_retired", "br_return_retired",
	"unaligned_ldst_retired", "br_mis_pred", "cpu_cycles", "br_pred", "mem_access",
	"l1i_cache", "l1d_cache_wb", "l2d_cache", "l2d_cache_refill", "l2d_cache_wb", "bus_access",
	"memory_error", "inst_spec", "ttbr_write_retired", "bus_cycles",
	[0x1f] = "l1d_cache_allocate", "l2d_cache_allocate", "br_retired", "br_mis_pred_retired",
	"stall_frontend", "stall_backend", "l1d_tlb", "l1i_tlb", "l2i_cache", "l2i_cache_refill",
	"l3d_cache_allocate", "l3d_cache_refill", "l3d_cache", "l3d_cache_wb", "l2d_tlb_refill",
	"l2i_tlb_refill", "l2d_tlb", "l2i_tlb", "remote_access", "ll_cache", "ll_cache_miss",
	"dtlb_walk", "itlb_walk", "ll_cache_rd", "ll_cache_miss_rd", "remote_access_rd",
	"l1d_cache_lmiss_rd", "op_retired", "op_spec", "stall", "stall_slot_backend",
	"stall_slot_frontend", "stall_slot",
	[EXTENDED(0x4000)] = "sample_pop", "sample_feed", "sample_filtrate", "sample_collision",
	"cnt_cycles", "stall_backend_mem", "l1i_cache_lmiss",
	[EXTENDED(0x4009)] = "l2d_cache_lmiss_rd", "l2i_cache_lmiss", "l3d_cache_lmiss_rd",
	"trb_wrap",
	[EXTENDED(0x400e)] = "trb_trig",
	[EXTENDED(0x4010)] = "trcextout0", "trcextout1", "trcextout2", "trcextout3",
	[EXTENDED(0x4018)] = "cti_trigout4", "cti_trigout5", "cti_trigout6", "cti_trigout7",
	[EXTENDED(0x4020)] = "ldst_align_lat", "ld_align_lat", "st_align_lat",
	[EXTENDED(0x4024)] = "mem_access_checked", "mem_access_checked_rd", "mem_access_checked_wr",
};

/* clang-format on */

struct scan {
	u64 visible[2];
	u64 *hidden;
};

/* Returns -1 for a code in neither range. */
static int code_to_bit_index(u64 code)
{
	if (code < RANGE_SIZE)
		return code;
	return code - SECOND_RANGE < RANGE_SIZE ? (int)EXTENDED(code) : -1;
}

static void set_event_bit(u64 *bitmap, int index)
{
	if (index >= 0)
		bitmap[index / RANGE_SIZE] |= BIT_ULL(index % RANGE_SIZE);
}

static bool test_event_bit(const u64 *bitmap, int index)
{
	return index >= 0 && bitmap[index / RANGE_SIZE] & BIT_ULL(index % RANGE_SIZE);
}

static void record_event_visibility(const char *name, const char *hidden, void *context)
{
	const char *digits = hidden ? strchr(hidden, '=') : NULL;
	struct scan *scan = context;
	u64 code;

	/* A later kernel may hide events that declared[] lacks. */
	if (digits && !pmucat_text_parse_number(digits + 1, strlen(digits + 1), &code))
		set_event_bit(scan->hidden, code_to_bit_index(code));
	for (size_t index = 0; !hidden && index < ARRAY_SIZE(declared); index++)
		if (declared[index] && *declared[index] == *name && !strcmp(declared[index], name))
			set_event_bit(scan->visible, index);
}

void pmucat_armv8_find_hidden_events(const struct pmucat_pmu *pmu, struct pmucat_binding *binding)
{
	struct scan scan = { .hidden = binding->hidden_events };

	pmu->list_events(pmu, record_event_visibility, &scan);
	/* Every PMUv3 has cycles. Without them the driver is another, such as Apple's. */
	if (!test_event_bit(scan.visible, ARMV8_CPU_CYCLES))
		return;
	/* SW_INCR counts writes to a register that Linux does not expose. */
	set_event_bit(binding->hidden_events, ARMV8_SW_INCR);
	for (size_t index = 0; index < ARRAY_SIZE(declared); index++)
		if (declared[index] && !test_event_bit(scan.visible, index))
			set_event_bit(binding->hidden_events, index);
}

bool pmucat_armv8_is_hidden_event(const struct pmucat_binding *binding, u64 config)
{
	return test_event_bit(binding->hidden_events, code_to_bit_index(config));
}
