// SPDX-License-Identifier: GPL-2.0 OR MIT
/* A catalog's events in libpfm4's order of attributes: umasks, modifiers, perf's attributes. */
#include "pfm/layer.h"

#define MAX_MODIFIERS	32

/* PAPI rejects an attribute that is not listed, so libpfm4's short names are listed too. */
static const char *const short_names[][2] = {
	{ "cmask", "c" },
	{ "edge", "e" },
	{ "inv", "i" },
	{ "any", "t" },
};

struct modifier {
	const char *name;
	const struct pmucat_field *field;
};

static int compare_base_names(const char *a, const char *b)
{
	size_t a_length = strcspn(a, ".:"), b_length = strcspn(b, ".:");

	return strncasecmp(a, b, a_length < b_length ? a_length : b_length) ?:
		       (int)a_length - (int)b_length;
}

static int compare_entries(const void *left, const void *right)
{
	const char *a = pmucat_event_name(*(const struct pmucat_event *const *)left);
	const char *b = pmucat_event_name(*(const struct pmucat_event *const *)right);

	return compare_base_names(a, b) ?: strcasecmp(a, b);
}

bool layer_index_events(struct layer_pmu *pmu)
{
	size_t count = pmucat_catalog_events(pmu->catalog);
	const struct pmucat_event **entries = calloc(count, sizeof(void *));
	struct layer_event *event = nullptr;

	pmu->events = entries ? calloc(count, sizeof(*pmu->events)) : nullptr;
	if (!pmu->events) {
		free(entries);
		return false;
	}
	for (size_t i = 0; i < count; i++)
		entries[i] = pmucat_catalog_next(pmu->catalog, i ? entries[i - 1] : nullptr);
	qsort(entries, count, sizeof(void *), compare_entries);
	for (size_t i = 0; i < count; i++) {
		const char *name = pmucat_event_name(entries[i]);

		if (!event || compare_base_names(event->name, name)) {
			event = &pmu->events[pmu->nr_events++];
			event->name = strndup(name, strcspn(name, "."));
			event->entries = entries + i;
			event->has_base_entry = !strchr(name, '.');
		}
		if (!event->name)
			return false;
		event->nr_entries++;
	}
	return true;
}

static int compare_name_to_event(const void *name, const void *event)
{
	return compare_base_names(name, ((const struct layer_event *)event)->name);
}

int layer_find_event(const struct layer_pmu *pmu, const char *name)
{
	const struct layer_event *event = bsearch(name, pmu->events, pmu->nr_events, sizeof(*event),
						  compare_name_to_event);

	return event ? (int)(pmu->number << LAYER_EVENT_BITS | (event - pmu->events)) :
		       PFM_ERR_NOTFOUND;
}

static const struct layer_event *get_event_by_index(int index, const struct layer_pmu **pmu)
{
	*pmu = layer_find_pmu(index >> LAYER_EVENT_BITS);
	return &(*pmu)->events[index % (1 << LAYER_EVENT_BITS)];
}

static int list_modifiers(const struct layer_pmu *pmu, struct modifier *modifiers)
{
	const struct pmucat_field *field = nullptr;
	int count = 0;

	while ((field = pmucat_catalog_next_field(pmu->catalog, nullptr, field)) &&
	       count + 1 < MAX_MODIFIERS) {
		const char *name = pmucat_field_name(field);

		if (!pmucat_field_is_modifier(field))
			continue;
		modifiers[count++] = (struct modifier){ .name = name, .field = field };
		for (size_t i = 0; i < ARRAY_SIZE(short_names); i++)
			if (!strcmp(name, short_names[i][0]))
				modifiers[count++] = (struct modifier){ .name = short_names[i][1],
									.field = field };
	}
	return count;
}

static int count_perf_attributes(pfm_os_t os)
{
	pfm_event_info_t raw = { .size = sizeof(raw) };

	return layer_get_libpfm()->get_event_info(layer.raw_event, os, &raw) ? 0 : raw.nattrs;
}

bool layer_is_perf_attribute(const char *term, pfm_os_t os)
{
	int count = count_perf_attributes(os);
	size_t length = strcspn(term, "=");

	while (count--) {
		pfm_event_attr_info_t info = { .size = sizeof(info) };

		if (!layer_get_libpfm()->get_event_attr_info(layer.raw_event, count, os, &info) &&
		    strlen(info.name) == length && !strncasecmp(info.name, term, length))
			return true;
	}
	return false;
}

static bool is_precise_event(const struct pmucat_event *entry)
{
	unsigned int period;

	return pmucat_event_sampling(entry, &period) & PMUCAT_SAMPLING_PRECISE;
}

void layer_describe_event(int index, pfm_os_t os, pfm_event_info_t *info)
{
	struct modifier modifiers[MAX_MODIFIERS];
	const struct layer_pmu *pmu;
	const struct layer_event *event = get_event_by_index(index, &pmu);

	*info = (pfm_event_info_t){
		.name = event->name,
		.desc = event->has_base_entry ? pmucat_event_description(*event->entries) :
						"The umasks describe what this event counts",
		.size = sizeof(*info),
		.code = pmucat_event_config(*event->entries, 0),
		.pmu = pmu->number,
		.dtype = PFM_DTYPE_UINT64,
		.idx = index,
		.nattrs = event->nr_entries - event->has_base_entry +
			  list_modifiers(pmu, modifiers) + count_perf_attributes(os),
		.is_precise = is_precise_event(*event->entries),
	};
}

int layer_describe_attribute(int index, int attribute, pfm_os_t os, pfm_event_attr_info_t *info)
{
	struct modifier modifiers[MAX_MODIFIERS];
	const struct layer_pmu *pmu;
	const struct layer_event *event = get_event_by_index(index, &pmu);
	int entry_index = attribute + event->has_base_entry,
	    modifier = entry_index - event->nr_entries, count, err;
	char bits[PMUCAT_NAME_SIZE];

	if (modifier < 0) {
		*info = (pfm_event_attr_info_t){
			.name = strchr(pmucat_event_name(event->entries[entry_index]), '.') + 1,
			.desc = pmucat_event_description(event->entries[entry_index]),
			.size = sizeof(*info),
			.code = pmucat_event_config(event->entries[entry_index], 0),
			.type = PFM_ATTR_UMASK,
			.idx = attribute,
			.ctrl = PFM_ATTR_CTRL_PMU,
			.is_precise = is_precise_event(event->entries[entry_index]),
		};
		return PFM_SUCCESS;
	}
	count = list_modifiers(pmu, modifiers);
	if (modifier >= count) {
		err = layer_get_libpfm()->get_event_attr_info(layer.raw_event, modifier - count, os,
							      info);
		info->idx = attribute;
		return err;
	}
	pmucat_field_bits(modifiers[modifier].field, bits, sizeof(bits));
	*info = (pfm_event_attr_info_t){
		.name = modifiers[modifier].name,
		.desc = pmucat_field_name(modifiers[modifier].field),
		.size = sizeof(*info),
		.code = modifier,
		.type = strpbrk(bits, "-,") ? PFM_ATTR_MOD_INTEGER : PFM_ATTR_MOD_BOOL,
		.idx = attribute,
		.ctrl = PFM_ATTR_CTRL_PMU,
	};
	return PFM_SUCCESS;
}
