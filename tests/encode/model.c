// SPDX-License-Identifier: GPL-2.0
/*
 * An entry's own bits come from its table, which libpfm4.test checks. Every other bit and rule is
 * written here from the kernel's drivers, and shares no definition with the encoder.
 */
#include "model.h"

#define KNL_VALID_0	0x799ffbb6e7ULL
#define KNL_VALID_1	0x399ffbffe7ULL
#define KNL_ANY_REQUEST	0x8000ULL
#define KNL_ANY_RESPONSE	0x10000ULL
#define KNL_OUTSTANDING	(1ULL << 38)

static u64 random_state;

void model_set_seed(u64 seed)
{
	random_state = seed;
}

u64 model_get_random(u64 limit)
{
	random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
	return (random_state >> 24) % limit;
}

static void set_expected_error_if(struct sample *sample, bool condition)
{
	if (condition)
		sample->error = -EINVAL;
}

/* A modifier that has a umask's name, like E and I of L2_LINES_IN, needs a value. */
static bool is_umask_of_sample_event(const struct sample *sample, const char *word)
{
	char name[2 * PMUCAT_MAX_EVENT_NAME];

	snprintf(name, sizeof(name), "%s.%s", sample->event, word ?: "");
	return word && pmucat_names_find_entry(&sample->catalog->core, name);
}

/* With probability 1/3, adds a modifier of @width bits and returns its value. Otherwise 0. */
static u64 add_random_modifier(struct sample *sample, const char *name, const char *alias,
			       int width)
{
	u64 max_value = (1ULL << width) - 1,
	    value = has_chance_one_in(4) ? max_value : model_get_random(max_value + 1);
	bool is_flag = width == 1 && !is_umask_of_sample_event(sample, name) &&
		       !is_umask_of_sample_event(sample, alias);

	if (!has_chance_one_in(3))
		return 0;
	sample->modifiers[sample->nr_modifiers++] = (struct modifier){
		.name = name,
		.alias = alias,
		.value = value,
		.is_flag = is_flag,
	};
	return value;
}

static void add_umask(struct sample *sample, const struct pmucat_event *entry)
{
	sample->umasks[sample->nr_umasks++] = strchr(entry->name, '.') + 1;
}

/* With probability 1/3, chooses @other if it is a umask of the sample's event. */
static bool should_add_sibling_umask(const struct sample *sample, const struct pmucat_event *other)
{
	size_t length = strlen(sample->event);

	return !strncmp(other->name, sample->event, length) && other->name[length] == '.' &&
	       sample->nr_umasks < MAX_WORDS && has_chance_one_in(3);
}

static void add_random_arm_modifiers(struct sample *sample)
{
	u64 is_long = add_random_modifier(sample, "long", nullptr, 1),
	    rdpmc = add_random_modifier(sample, "rdpmc", nullptr, 1);
	u64 threshold = add_random_modifier(sample, "threshold", nullptr, 12);
	u64 compare = add_random_modifier(sample, "threshold_compare", nullptr, 2);
	u64 count = add_random_modifier(sample, "threshold_count", nullptr, 1);

	sample->code.config1 = is_long | rdpmc << 1 | count << 2 | compare << 3 | threshold << 5;
	set_expected_error_if(sample, (compare || count) && !threshold);
	set_expected_error_if(sample,
			      is_long && rdpmc && sample->code.config != 0x11 &&
				      sample->catalog->core.flags & PMUCAT_DESC_LONG_CHAINS);
}

static void add_random_x86_modifiers(struct sample *sample)
{
	u64 *config = &sample->code.config, added = 0;

	if (*config & 0xff840000)
		return;
	added |= add_random_modifier(sample, "edge", "e", 1) << 18;
	added |= add_random_modifier(sample, "inv", "i", 1) << 23;
	added |= add_random_modifier(sample, "cmask", "c", 8) << 24;
	set_expected_error_if(sample,
			      added && !(*config & 0xff) && sample->catalog->core.fixed_counters);
	*config |= added;
}

static void add_random_knl_umasks_and_modifiers(struct sample *sample,
						const struct pmucat_event *entry)
{
	const struct pmucat_event *other;
	u64 *config = &sample->code.config, event;

	pmucat_for_each_event(other, &sample->catalog->core) {
		if (entry->config1 || hweight64(entry->config & 0xff00) != 1 ||
		    hweight64(other->config & 0xff00) != 1 || !(entry->config & 0xff) ||
		    (other->config ^ entry->config) & ~0xff00ULL ||
		    !should_add_sibling_umask(sample, other))
			continue;
		add_umask(sample, other);
		*config |= other->config;
	}
	event = *config & 0xffff;
	add_random_x86_modifiers(sample);
	if (add_random_modifier(sample, "any", "t", 1)) {
		*config |= 1 << 21;
		set_expected_error_if(sample, event != 0xc0 && event != 0x3c && event != 0x13c &&
						      event != 0x300);
	}
}

static void add_random_p4_umasks_and_modifiers(struct sample *sample)
{
	u64 *config = &sample->code.config, edge, complement, threshold, tag = 0;
	const struct pmucat_event *other;

	pmucat_for_each_event(other, &sample->catalog->core) {
		u64 metric = other->config & 0x3f;

		if (!should_add_sibling_umask(sample, other) ||
		    (metric && *config & 0x3f && !has_chance_one_in(8)))
			continue;
		set_expected_error_if(sample, metric && *config & 0x3f);
		add_umask(sample, other);
		*config |= other->config;
	}
	edge = add_random_modifier(sample, "edge", "e", 1);
	complement = add_random_modifier(sample, "complement", "cmpl", 1);
	threshold = add_random_modifier(sample, "threshold", "thr", 4);
	if (!(*config >> 36 & 1))
		tag = add_random_modifier(sample, "tag", nullptr, 4);
	*config |= edge << 24 | threshold << 20 | complement << 19 | tag << 37;
	*config |= (u64)(edge || complement || threshold) << 18 | (u64)(tag != 0) << 36;
	set_expected_error_if(sample, threshold == 15 && !complement);
}

static void set_random_privilege_levels(struct sample *sample)
{
	const char *family = sample->catalog->core.family->name;
	bool has_hypervisor = !strcmp(family, "armv8") || !strcmp(family, "power6");
	u32 counted = model_get_random(has_hypervisor ? 8 : 4);

	snprintf(sample->levels, sizeof(sample->levels), "%s%s%s", counted & 2 ? "k" : "",
		 counted & 1 ? "u" : "", counted & 4 ? "h" : "");
	/* s390 filters by privilege level only cycles and instructions, and only for user mode. */
	set_expected_error_if(sample, counted && !strcmp(family, "s390") &&
					      (!(counted & 1) || sample->code.config & ~0x21));
	if (counted)
		sample->code.flags = (counted & 1 ? 0 : PMUCAT_EXCLUDE_USER) |
				     (counted & 2 ? 0 : PMUCAT_EXCLUDE_KERNEL) |
				     (counted & 4 ? 0 : PMUCAT_EXCLUDE_HV);
}

static void add_random_qualifiers(struct sample *sample, const struct pmucat_event *entry)
{
	const char *family = sample->catalog->core.family->name;

	if (!strcmp(sample->catalog->name, "knl"))
		add_random_knl_umasks_and_modifiers(sample, entry);
	else if (!strcmp(family, "x86"))
		add_random_x86_modifiers(sample);
	else if (!strcmp(family, "armv8"))
		add_random_arm_modifiers(sample);
	else if (!strcmp(family, "p4"))
		add_random_p4_umasks_and_modifiers(sample);
	set_random_privilege_levels(sample);
}

struct generator {
	const struct pmucat_catalog *catalog;
	void (*callback)(const struct sample *sample, void *context);
	void *context;
};

/* @umasks ends with nullptr. @named_register is the string's offcore register, or -1. */
static void generate_offcore_sample(const struct generator *generator,
				    const struct pmucat_event **umasks, int named_register)
{
	struct sample sample = { .catalog = generator->catalog };
	u64 requests = 0, responses = 0, response_flags = 0, value;
	bool has_mixed_responses = false, fits_register_0, fits_register_1;

	snprintf(sample.event, sizeof(sample.event), "OFFCORE_RESPONSE%s",
		 named_register < 0 ? "" :
		 named_register     ? "_1" :
				      "_0");
	for (; *umasks; umasks++) {
		u64 response = (*umasks)->config1 & ~0xffffULL;

		add_umask(&sample, *umasks);
		has_mixed_responses |= responses && response && response != responses;
		requests |= (*umasks)->config1 & 0xffff;
		responses |= response;
		response_flags |= (*umasks)->flags & PMUCAT_EVENT_RESPONSE;
	}
	value = (requests ?: KNL_ANY_REQUEST) | (responses ?: KNL_ANY_RESPONSE);
	fits_register_0 = named_register != 1 && !(value & ~KNL_VALID_0);
	fits_register_1 = named_register != 0 && !(value & ~KNL_VALID_1);
	sample.code = (struct pmucat_code){ .config = fits_register_0 ? 0x1b7 : 0x2b7,
					    .config1 = value };
	set_expected_error_if(&sample, !fits_register_0 && !fits_register_1);
	set_expected_error_if(&sample, response_flags && response_flags != PMUCAT_EVENT_RESPONSE);
	set_expected_error_if(&sample, has_mixed_responses &&
					       responses & (KNL_ANY_RESPONSE | KNL_OUTSTANDING));
	if (has_chance_one_in(2))
		add_random_x86_modifiers(&sample);
	set_random_privilege_levels(&sample);
	generator->callback(&sample, generator->context);
}

static void generate_offcore_samples(const struct generator *generator, u32 rounds)
{
	const struct pmucat_event *partial_events[64], *entry, *umasks[6];
	u32 count = 0, i, j;

	pmucat_for_each_event(entry, &generator->catalog->core)
		if (entry->role == PMUCAT_PARTIAL_EVENT && count < ARRAY_SIZE(partial_events))
			partial_events[count++] = entry;

	for (i = 0; i < count; i++) {
		for (j = 0; j <= i; j++) {
			for (int named_register = -1; named_register < 2; named_register++)
				generate_offcore_sample(generator,
							(const struct pmucat_event *[]){
								partial_events[j],
								i == j ? nullptr :
									 partial_events[i],
								nullptr },
							named_register);
		}
	}
	for (i = 0; count && i < 200 * rounds; i++) {
		u32 umask_count = model_get_random(ARRAY_SIZE(umasks));

		for (j = 0; j < umask_count; j++)
			umasks[j] = partial_events[model_get_random(count)];
		umasks[umask_count] = nullptr;
		generate_offcore_sample(generator, umasks, (int)model_get_random(3) - 1);
	}
}

void model_generate_samples(const struct pmucat_catalog *catalog, u32 rounds,
			    void (*callback)(const struct sample *sample, void *context),
			    void *context)
{
	const struct pmucat_event *entry;

	pmucat_for_each_event(entry, &catalog->core) {
		for (u32 round = 0; round < rounds && pmucat_event_is_countable(entry); round++) {
			struct sample sample = {
				.catalog = catalog,
				.code = { .config = entry->config, .config1 = entry->config1 },
			};
			size_t length = strcspn(entry->name, ".");

			memcpy(sample.event, entry->name, length);
			if (entry->name[length])
				add_umask(&sample, entry);
			if (round)
				add_random_qualifiers(&sample, entry);
			callback(&sample, context);
		}
	}
	if (!strcmp(catalog->name, "knl")) {
		struct generator generator = { .catalog = catalog,
					       .callback = callback,
					       .context = context };

		generate_offcore_samples(&generator, rounds);
	}
}
