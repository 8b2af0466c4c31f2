// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Assigns registers to offcore response events, and derives events from a matrix. */
#include "import/build/builder.h"
#include "pmus/x86/x86.h"

/* The number of combinations is quadratic in this, and must fit in a catalog. */
#define MAX_PARTIAL_EVENTS	256
/* Intel's and Linux's Xeon Phi events set this bit; its matrix and registers do not have it. */
#define XEON_PHI_INVALID_BIT	BIT_ULL(4)

static u8 get_accepting_registers(const struct import_builder *builder, u64 value)
{
	u8 registers = 0;

	for (u8 number = 0; number < PMUCAT_MAX_OFFCORE; number++) {
		const struct pmucat_register *reg = pmucat_desc_find_offcore_msr(builder->desc,
										 number);

		if (reg && !(value & ~reg->valid))
			registers |= BIT(number);
	}
	return registers;
}

static u8 get_listed_registers(const struct import_builder *builder,
			       const struct import_number *msrs)
{
	u8 registers = 0;

	for (u8 i = 0; i < PMUCAT_MAX_OFFCORE; i++) {
		u8 bit = pmucat_msr_to_offcore_bit(msrs->list[i]);
		const struct pmucat_register *reg =
			bit ? pmucat_desc_find_offcore_msr(builder->desc, __ffs(bit)) : nullptr;

		if (reg && reg->msr == msrs->list[i])
			registers |= bit;
	}
	return registers;
}

static void assign_registers(const struct import_builder *builder, struct pmucat_event *event,
			     u8 registers)
{
	event->offcore = registers;
	event->config &= ~pmucat_desc_get_selector_bits(builder->desc);
	event->config |= pmucat_desc_find_offcore_msr(builder->desc, __ffs(registers))->config;
}

static const char *encode_base_event(const struct import_builder *builder,
				     struct pmucat_event *event)
{
	if (!import_is_one_of(event->name, "OFFCORE_RESPONSE", "OCR", "OMR"))
		return "an offcore response event without an MSRValue can only count zero";
	event->role = PMUCAT_BASE_EVENT;
	assign_registers(builder, event, get_accepting_registers(builder, 0));
	return nullptr;
}

const char *import_encode_offcore_event(struct import_builder *builder,
					const struct import_entry *entry,
					struct pmucat_event *event)
{
	u8 listed = get_listed_registers(builder, &entry->values[IMPORT_MSR]), usable;
	u64 original_config = event->config;

	listed |= entry->offcore_registers;
	event->config1 = entry->values[IMPORT_MSR_VALUE].first;
	if (!event->config1)
		return encode_base_event(builder, event);
	if (!listed)
		return "the event has an offcore code, but MSRIndex is no offcore register";
	if (builder->x86 && builder->x86->features & X86_IS_XEON_PHI && !entry->offcore_registers &&
	    event->config1 & XEON_PHI_INVALID_BIT) {
		event->config1 &= ~XEON_PHI_INVALID_BIT;
		import_note_correction(builder, entry,
				       "bit 4 of MSRValue is cleared: Linux rejects it, and Intel's offcore matrix lacks it");
	}
	usable = get_accepting_registers(builder, event->config1);
	if (!usable)
		return import_printf(builder->import,
				     "Linux rejects MSRValue %#llx in every offcore register",
				     event->config1);
	if (!(listed & usable))
		return import_printf(builder->import,
				     "Linux rejects MSRValue %#llx in the listed offcore register",
				     event->config1);

	assign_registers(builder, event, listed & usable);
	if (entry->offcore_registers)
		event->role = PMUCAT_PARTIAL_EVENT;
	if (listed & get_accepting_registers(builder, 0) & ~usable)
		import_note_correction(builder, entry,
				       "the event is restricted to the offcore register in which Linux accepts MSRValue");
	else if (!entry->offcore_registers && event->config != original_config &&
		 entry->values[IMPORT_UMASK].count < 2 && entry->values[IMPORT_CODE].count < 2)
		import_note_correction(builder, entry,
				       "the event code is changed to that of the listed offcore register");
	return nullptr;
}

static void add_base_event(struct import_builder *builder, const char *name, u8 registers,
			   const char *description)
{
	struct pmucat_event base_event = { .name = name,
					   .topic = "offcore",
					   .description = description,
					   .role = PMUCAT_BASE_EVENT };

	registers &= get_accepting_registers(builder, 0);
	if (!registers)
		return;
	assign_registers(builder, &base_event, registers);
	import_add_event(builder, &base_event, nullptr);
}

static void add_request_response_pairs(struct import_builder *builder,
				       const struct pmucat_event *partial_events, u32 count)
{
	struct pmucat_pmu_desc *desc = builder->desc;
	struct pmucat_text text = { .length = 1 };
	struct pmucat_event *events;

	desc->events = partial_events;
	desc->nr_events = count;
	count = pmucat_offcore_expand_matrix(desc, nullptr, &text);
	if (text.length > PMUCAT_MAX_IMAGE) {
		import_builder_fail(builder,
				    "the offcore matrix's combinations exceed the image limit of %u MiB",
				    PMUCAT_MAX_IMAGE >> 20);
		return;
	}
	events = import_alloc(builder->import, count * sizeof(*events) + text.length);
	if (!events)
		return;
	text = pmucat_text_init((char *)(events + count), text.length);
	pmucat_offcore_expand_matrix(desc, events, &text);
	for (u32 i = 0; i < count; i++)
		import_add_event(builder, &events[i], nullptr);
}

/* With the matrix's request bits set, validation rejects events without a request or response. */
static void revalidate_events(struct import_builder *builder)
{
	u32 count = builder->nr_events;

	builder->nr_events = 0;
	for (u32 i = 0; i < count; i++) {
		struct import_event copy = builder->events[i];

		import_add_event(builder, &copy.event, copy.entry);
	}
}

void import_add_derived_offcore_events(struct import_builder *builder)
{
	struct pmucat_event partial_events[MAX_PARTIAL_EVENTS];
	bool has_base_event = false;
	u32 count = 0;

	for (u32 i = 0; i < builder->nr_events; i++) {
		const struct pmucat_event *event = &builder->events[i].event;

		has_base_event |= event->role == PMUCAT_BASE_EVENT;
		if (event->role != PMUCAT_PARTIAL_EVENT)
			continue;
		if (count == MAX_PARTIAL_EVENTS) {
			import_builder_fail(builder,
					    "the offcore matrix exceeds the limit of %u names",
					    MAX_PARTIAL_EVENTS);
			return;
		}
		partial_events[count++] = *event;
		if ((event->flags & PMUCAT_EVENT_OFFCORE) == PMUCAT_EVENT_REQUEST)
			builder->desc->request_bits |= event->config1;
	}
	if (!count && !has_base_event)
		return;
	if (count) {
		revalidate_events(builder);
		add_request_response_pairs(builder, partial_events, count);
		add_base_event(builder, "OFFCORE_RESPONSE", BIT(0) | BIT(1),
			       "Requests that left the core, by kind and by who answered");
	}
	add_base_event(builder, "OFFCORE_RESPONSE_0", BIT(0),
		       "An offcore response event in the first register");
	add_base_event(builder, "OFFCORE_RESPONSE_1", BIT(1),
		       "An offcore response event in the second register");
	import_sort_unique_events(builder);
}
