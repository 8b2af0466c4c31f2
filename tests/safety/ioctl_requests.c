// SPDX-License-Identifier: GPL-2.0
/* No expression generates two random numbers, as the order of evaluation is unspecified. */
#include "ioctl.h"

/* checkpatch: MACRO_ARG_REUSE: the second use is only of its size. */
#define PICK(array)	((array)[get_random_below(COUNT(array))])
#define TEXT_SIZE	(PMUCAT_MAX_STRING + 64)

static const struct {
	const char *catalog;
	const char *cpu;
	__u64 config, config1;
	const char *events[4];
} families[] = {
	{ .catalog = "power6",
	  .cpu = "0x003e0000",
	  .config = 0x1e,
	  .events = { "power6::PM_CYC", "power6/PM_RUN_CYC/u", "power6::r1e",
		      "power6::PM_INST_CMPL:k" } },
	{ .catalog = "knl",
	  .cpu = "GenuineIntel-6-57-1",
	  .config = 0x1b7,
	  .config1 = 0x10003,
	  .events = { "knl::INST_RETIRED.ANY", "knl/event=0xc0,cmask=2,inv/k", "BACLEARS:ALL:c=1",
		      "knl::OFFCORE_RESPONSE_0:DEMAND_DATA_RD:DEMAND_RFO:ANY_RESPONSE:u:c=2" } },
	{ .catalog = "p4",
	  .cpu = "GenuineIntel-15-4-1",
	  .events = { "p4::instr_retired:NBOGUSNTAG:k",
		      "p4::instr_retired:NBOGUSNTAG:NBOGUSTAG:thr=2",
		      "netburst::global_power_events:RUNNING", "p4::branch_retired:MMNP:MMTP" } },
	{ .catalog = "kunpeng920",
	  .cpu = "0x00000000481fd010",
	  .config = 0x11,
	  .events = { "kunpeng920::CPU_CYCLES", "l1i_cache_prf:u", "kunpeng920/event=0x8,long/",
		      "arm_kunpeng::INST_RETIRED" } },
};

static unsigned int family;
static bool is_noisy;
static char texts[MAX_EVENTS][TEXT_SIZE], cpu_text[TEXT_SIZE];

static bool has_chance_one_in(__u32 odds)
{
	return !get_random_below(odds);
}

/* @usual, or in a noisy request sometimes a number of any size. */
static __u64 perturb_value(__u64 usual)
{
	unsigned int shift = get_random_below(64);

	return is_noisy && has_chance_one_in(6) ? get_random_bits() >> shift : usual;
}

static struct pmucat_string make_fuzzed_string(char *text, const char *start)
{
	__u32 length = strlen(start), offset = get_random_below(length);

	memset(text, ' ', TEXT_SIZE);
	memcpy(text, start, length);
	if (has_chance_one_in(8))
		length += get_random_below(PMUCAT_MAX_STRING - length + 1);
	switch (is_noisy ? get_random_below(12) : ~0U) {
	case 0:
		text[offset] = get_random_bits();
		break;
	case 1:
		text[offset] = PICK(":./=,{0x");
		break;
	case 2:
		length = offset;
		break;
	case 3:
		memset(text + offset, PICK("A:.9"), TEXT_SIZE - offset);
		length = get_random_below(TEXT_SIZE);
		break;
	case 4:
		length = (__u32)get_random_bits() | 2 * PMUCAT_MAX_STRING;
		break;
	default:
		break;
	}
	return (struct pmucat_string){ .text = ADDRESS(text), .length = length };
}

static void record_pointer_and_reserved_fields(struct request *request, __u64 *pointer,
					       __u32 *reserved)
{
	if (pointer)
		request->pointers[request->nr_pointers++] = pointer;
	if (reserved)
		request->reserved[request->nr_reserved++] = reserved;
}

static void record_string_fields(struct request *request, struct pmucat_string *string)
{
	record_pointer_and_reserved_fields(request, string->length ? &string->text : nullptr,
					   &string->reserved);
}

static __u64 pick_optional_address(void *output)
{
	return has_chance_one_in(4) ? 0 : ADDRESS(output);
}

static __u64 make_optional_cpu_id(void)
{
	struct pmucat_string id = make_fuzzed_string(cpu_text, families[family].cpu);

	if (!is_noisy || id.length >= TEXT_SIZE)
		id.length = strlen(families[family].cpu);
	cpu_text[id.length] = '\0';
	return pick_optional_address(cpu_text);
}

/* Returns the request's count, which is either within the array or above every limit. */
static __u32 fill_random_event_strings(struct request *request)
{
	__u32 count = get_random_below(has_chance_one_in(8) ? MAX_EVENTS + 1 : 7), i;

	for (i = 0; i < count; i++)
		request->events[i] = make_fuzzed_string(texts[i], PICK(families[family].events));
	if (count)
		record_string_fields(request, &request->events[get_random_below(count)]);
	return is_noisy && has_chance_one_in(16) ? (__u32)get_random_bits() | 2 * PMUCAT_MAX_BATCH :
						   count;
}

static void make_encode_request(struct request *request, struct outputs *outputs)
{
	struct pmucat_ioc_encode *encode = &request->encode;

	request->command = PMUCAT_IOC_ENCODE;
	encode->event = make_fuzzed_string(texts[0], PICK(families[family].events));
	encode->cpu = make_optional_cpu_id();
	encode->spelling = pick_optional_address(&outputs->spelling);
	encode->error = pick_optional_address(&outputs->error);
	record_string_fields(request, &encode->event);
	record_pointer_and_reserved_fields(request, &encode->cpu, &encode->reserved);
	record_pointer_and_reserved_fields(request, &encode->spelling, nullptr);
}

static void make_batch_request(struct request *request, struct outputs *outputs)
{
	struct pmucat_ioc_batch *batch = &request->batch;

	request->command = PMUCAT_IOC_BATCH;
	batch->events = ADDRESS(request->events);
	batch->results = ADDRESS(outputs->results);
	batch->cpu = make_optional_cpu_id();
	batch->count = fill_random_event_strings(request);
	record_pointer_and_reserved_fields(request, &batch->cpu, nullptr);
	record_pointer_and_reserved_fields(request, batch->count ? &batch->events : nullptr,
					   nullptr);
	record_pointer_and_reserved_fields(request, batch->count ? &batch->results : nullptr,
					   nullptr);
}

static void make_decode_request(struct request *request, struct outputs *outputs)
{
	struct pmucat_ioc_decode *decode = &request->decode;

	request->command = PMUCAT_IOC_DECODE;
	decode->catalog = make_fuzzed_string(texts[0], families[family].catalog);
	decode->config = perturb_value(families[family].config);
	decode->config ^= has_chance_one_in(2) ? 1ULL << get_random_below(32) : 0;
	decode->config1 = perturb_value(families[family].config1);
	decode->matches = ADDRESS(outputs->matches);
	decode->error = pick_optional_address(&outputs->error);
	decode->count = perturb_value(1 + get_random_below(PMUCAT_MAX_MATCHES));
	record_string_fields(request, &decode->catalog);
	record_pointer_and_reserved_fields(request, &decode->matches, nullptr);
}

static void make_fit_request(struct request *request, struct outputs *outputs)
{
	struct pmucat_ioc_fit *fit = &request->fit;

	request->command = PMUCAT_IOC_FIT;
	fit->events = ADDRESS(request->events);
	fit->verdict = ADDRESS(&outputs->verdict);
	fit->cpu = make_optional_cpu_id();
	fit->error = pick_optional_address(&outputs->error);
	fit->count = fill_random_event_strings(request);
	fit->conditions.sibling = perturb_value(0);
	fit->conditions.flags = perturb_value(get_random_below(PMUCAT_FIT_LONG_NATIVE));
	fit->conditions.counters = perturb_value(0);
	fit->conditions.thread = perturb_value(get_random_below(3));
	fit->conditions.absent_fixed = perturb_value(0);
	fit->conditions.rules_present = perturb_value(0);
	fit->conditions.rules_absent = perturb_value(0);
	record_pointer_and_reserved_fields(request, &fit->events, nullptr);
	record_pointer_and_reserved_fields(request, &fit->verdict, &fit->conditions.reserved);
	record_pointer_and_reserved_fields(request, &fit->cpu, nullptr);
}

static void make_catalog_request(struct request *request, struct outputs *outputs)
{
	struct pmucat_ioc_catalog *catalog = &request->catalog;

	request->command = PMUCAT_IOC_CATALOG;
	catalog->index = perturb_value(get_random_below(7));
	catalog->image_room = perturb_value(sizeof(outputs->image));
	catalog->skips_room = perturb_value(sizeof(outputs->skips));
	catalog->image = pick_optional_address(outputs->image);
	catalog->skips = pick_optional_address(outputs->skips);
	if (has_chance_one_in(2)) {
		__u32 length = make_fuzzed_string(texts[0], families[family].catalog).length;

		memcpy(catalog->state.name, texts[0],
		       length < PMUCAT_ID_SIZE ? length : PMUCAT_ID_SIZE);
	}
	record_pointer_and_reserved_fields(request,
					   catalog->skips_room >= sizeof(outputs->skips) ?
						   &catalog->skips :
						   nullptr,
					   nullptr);
}

void make_random_request(struct request *request, struct outputs *outputs)
{
	static void (*const generators[])(struct request *request, struct outputs *outputs) = {
		make_encode_request, make_batch_request,   make_decode_request,
		make_fit_request,    make_catalog_request,
	};

	memset(request, 0, sizeof(*request));
	family = get_random_below(COUNT(families));
	is_noisy = has_chance_one_in(2);
	PICK(generators)(request, outputs);
}
