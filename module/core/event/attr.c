// SPDX-License-Identifier: GPL-2.0 OR MIT
#include "core/event/attr.h"

/* Offsets, as the perf_event.h of this build may be older than the caller's. */
static const u8 attr_offsets[PMUCAT_CONFIG_WORDS] = { [2] = 64, [3] = 128, [4] = 136 };

static bool has_config_word(const struct perf_event_attr *attr, u32 word)
{
	return attr_offsets[word] + sizeof(u64) <= (attr->size ?: PERF_ATTR_SIZE_VER1);
}

/* A member for which @config has no modifier keeps the caller's value. */
static void set_modifiers(const struct pmucat_code *config, struct perf_event_attr *attr)
{
	u32 flags = config->flags;

	if (flags & (PMUCAT_PRECISE | PMUCAT_MOST_PRECISE))
		attr->precise_ip = PMUCAT_PRECISE_IP(flags);
	if (flags & (PMUCAT_GUEST | PMUCAT_HOST)) {
		attr->exclude_guest = !(flags & PMUCAT_GUEST);
		attr->exclude_host = !(flags & PMUCAT_HOST);
	}
	if (flags & (PMUCAT_PERIOD | PMUCAT_FREQUENCY)) {
		attr->sample_period = config->period;
		attr->freq = !!(flags & PMUCAT_FREQUENCY);
	}
	if (flags & PMUCAT_SAMPLE_READ)
		attr->sample_type |= PERF_SAMPLE_READ;
	if (flags & PMUCAT_EXCLUDE_IDLE)
		attr->exclude_idle = 1;
	if (flags & PMUCAT_PINNED)
		attr->pinned = 1;
	if (flags & PMUCAT_EXCLUSIVE)
		attr->exclusive = 1;
}

int pmucat_attr_set_optional_fields(const struct pmucat_code *config, struct perf_event_attr *attr,
				    struct pmucat_error *error)
{
	u32 count = min_t(u32, config->nr_configs, PMUCAT_CONFIG_WORDS);

	if (config->flags & PMUCAT_MANY_PMUS)
		return pmucat_fail(error, -ENOTUNIQ,
				   "the event's PMU has several instances, and each needs an attr; name one of them");
	for (u32 word = 2; word < count; word++)
		if (pmucat_config_get_word(config, word) && !has_config_word(attr, word))
			return pmucat_fail(error, -EOVERFLOW,
					   "the event needs %s, which the size of this perf_event_attr leaves out",
					   pmucat_word_fields[word].name);
	for (u32 word = 2; word < count && has_config_word(attr, word); word++) {
		u64 value = pmucat_config_get_word(config, word);

		memcpy((char *)attr + attr_offsets[word], &value, sizeof(value));
	}
	set_modifiers(config, attr);
	return 0;
}

void pmucat_attr_fill_or_invalidate(const struct pmucat_code *config, struct perf_event_attr *attr)
{
	struct pmucat_code copy = *config;

	/* A caller that built @config may have set words beyond its nr_configs. */
	if (pmucat_config_has_high_words(config))
		copy.nr_configs = PMUCAT_CONFIG_WORDS;
	if (pmucat_code_to_attr(&copy, attr, NULL))
		attr->type = PMUCAT_TYPE_NONE;
}
