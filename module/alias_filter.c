// SPDX-License-Identifier: GPL-2.0
#include "alias_filter.h"
#include "core/base/keywords.h"

/* perf reads a file with one of these suffixes as a property of another event. */
static const char *const perf_suffixes[] = { ".per-pkg", ".scale", ".snapshot", ".unit" };

static bool has_perf_suffix(const char *name)
{
	const char *suffix = strrchr(name, '.');

	return suffix && pmucat_span_is_one_of(pmucat_span_from_string(suffix), perf_suffixes,
					       ARRAY_SIZE(perf_suffixes));
}

static bool has_only_chars(const char *word, const char *characters)
{
	return !word[strspn(word, characters)];
}

static bool is_raw_event_number_or_modifiers(const char *name)
{
	const char *digits = name + (tolower(*name) == 'r');
	bool hex = !strncasecmp(digits, "0x", 2);

	digits += hex ? 2 : 0;
	if (*digits &&
	    has_only_chars(digits, digits > name ? "0123456789abcdefABCDEF" : "0123456789"))
		return true;
	return has_only_chars(name, "bBeEhHkKpPuU");
}

bool pmucat_is_reserved_by_perf(const char *name)
{
	const char *token = name;

	if (is_raw_event_number_or_modifiers(name) || has_perf_suffix(name))
		return true;
	/* perf 6.1 splits an alias at each dash, and matches each token against its keywords. */
	do {
		size_t length = strcspn(token, "-");

		if (pmucat_classify_perf_keyword(token, length))
			return true;
		token += length;
	} while (*token++);
	return false;
}

static bool is_reserved_name(const struct pmucat_pmu_desc *desc, const char *name)
{
	const struct pmucat_field *field;

	pmucat_for_each_field(field, desc)
		if (field->is_term && !strcasecmp(field->name, name))
			return true;
	return pmucat_is_reserved_by_perf(name);
}

static enum pmucat_skip get_skip_reason(const struct pmucat_pmu_desc *desc,
					const struct pmucat_binding *binding,
					const struct pmucat_event *entry)
{
	struct pmucat_code config = pmucat_event_to_config(entry);
	u64 rejected_bits;

	if (entry->role != PMUCAT_LISTED)
		return PMUCAT_SKIP_UNLISTED;
	if (entry->flags & PMUCAT_EVENT_DEPRECATED)
		return PMUCAT_SKIP_DEPRECATED;
	if (is_reserved_name(desc, entry->name))
		return PMUCAT_SKIP_RESERVED;
	if (binding->has_generic_driver && pmucat_event_needs_native_driver(desc, entry))
		return PMUCAT_SKIP_GENERIC_DRIVER;
	if (pmucat_binding_find_unsupported_term(binding, desc, &config))
		return PMUCAT_SKIP_TERM;
	if (pmucat_config_validate(desc, &config, binding->cpu, NULL))
		return PMUCAT_SKIP_MODEL;
	if (pmucat_binding_event_reads_zero(binding, desc, entry->config))
		return PMUCAT_SKIP_DRIVER_HIDES;
	rejected_bits = pmucat_binding_get_rejected_bits(binding, desc, entry->config);
	if (rejected_bits == PMUCAT_NO_MSR)
		return PMUCAT_SKIP_NO_MSR;
	return rejected_bits & entry->config1 ? PMUCAT_SKIP_TERM : PMUCAT_SKIP_NONE;
}

struct skip_list {
	const struct pmucat_pmu_desc *desc;
	u8 *skips;
};

static void mark_skipped(const struct skip_list *list, const char *name, enum pmucat_skip reason)
{
	const struct pmucat_event *entry = pmucat_desc_find_entry(list->desc, name);

	if (entry && !list->skips[entry - list->desc->events])
		list->skips[entry - list->desc->events] = reason;
}

static void mark_driver_name_conflict(const struct pmucat_driver_file *file, void *context)
{
	mark_skipped(context, file->attr->name, PMUCAT_SKIP_DRIVER_NAME);
}

static void skip_driver_term(const struct pmucat_driver_file *file, void *context)
{
	mark_skipped(context, file->attr->name, PMUCAT_SKIP_RESERVED);
}

static void skip_other_pmu_event(const struct pmucat_driver_file *file, void *context)
{
	if (file->is_visible)
		mark_skipped(context, file->attr->name, PMUCAT_SKIP_OTHER_PMU);
}

void pmucat_filter_aliases(const struct pmucat_pmu_desc *desc, const struct pmucat_device *device,
			   const struct pmucat_binding *binding, u8 *skips)
{
	struct skip_list skip_list = { .desc = desc, .skips = skips };
	const struct pmucat_device *other;

	for (u32 i = 0; i < desc->nr_events; i++) {
		skips[i] = get_skip_reason(desc, binding, &desc->events[i]);
		cond_resched();
	}

	pmucat_bus_visit_files(device, "events", mark_driver_name_conflict, &skip_list);
	pmucat_bus_visit_files(device, "format", skip_driver_term, &skip_list);
	list_for_each_entry(other, &pmucat_devices, list) {
		mark_skipped(&skip_list, other->pmu.name, PMUCAT_SKIP_RESERVED);
		if (!other->pmu.is_core)
			pmucat_bus_visit_files(other, "events", skip_other_pmu_event, &skip_list);
	}
}
