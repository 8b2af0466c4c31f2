// SPDX-License-Identifier: GPL-2.0
/* The properties of every event string and of every value. */
#include "model.h"

#define BUILT_IN_ROUNDS	30
#define IMAGE_ROUNDS	3

struct properties {
	struct pmucat *cat;
	struct check_stats bits, rejections, decoded, named, perf, mistyped, values, registers;
};

static bool is_same_config(const struct pmucat_code *a, const struct pmucat_code *b)
{
	return a->config == b->config && a->config1 == b->config1 &&
	       !((a->flags ^ b->flags) & PMUCAT_EXCLUDE_ALL);
}

static bool check_encodes_to(struct properties *p, struct check_stats *stats, const char *string,
			     const struct pmucat_code *expected)
{
	struct pmucat_error error = { };
	struct pmucat_code actual = { };
	int err = pmucat_describe(p->cat, string, &actual, nullptr, &error);

	return stats_add_case(stats, !err && is_same_config(&actual, expected),
			      "'%s' gave %#llx %#llx %#x, not %#llx %#llx %#x: %s", string,
			      actual.config, actual.config1, actual.flags, expected->config,
			      expected->config1, expected->flags, error.message);
}

/* Decodes @config, and returns the number of matches. Each must encode to @expected. */
static int check_decode_encode_round_trip(struct properties *p, struct check_stats *stats,
					  const char *catalog, u64 config,
					  const struct pmucat_code *expected,
					  struct pmucat_match *matches)
{
	int count = pmucat_decode(p->cat, catalog, config, expected->config1, matches,
				  PMUCAT_MAX_MATCHES, nullptr);

	for (int i = 0; i < count; i++)
		check_encodes_to(p, stats, matches[i].event, expected);
	return count;
}

static void check_sample_decodes(struct properties *p, const struct sample *sample,
				 const char *string)
{
	struct pmucat_code value = { .config = sample->code.config,
				     .config1 = sample->code.config1 };
	const char *catalog = sample->catalog->name;
	struct pmucat_match matches[PMUCAT_MAX_MATCHES];
	int count = check_decode_encode_round_trip(p, &p->decoded, catalog, value.config, &value,
						   matches);

	stats_add_case(&p->named, count > 0 && strstr(matches->event, "::"), "'%s' decodes as '%s'",
		       string, count > 0 ? matches->event : "nothing");
	if (strcmp(sample->catalog->core.family->name, "x86"))
		return;

	/* The value of the event-select register has the enable, interrupt and level bits too. */
	value.flags = sample->code.flags == PMUCAT_EXCLUDE_HV ? 0 : sample->code.flags;
	count = check_decode_encode_round_trip(p, &p->registers, catalog,
					       value.config | 0x500000 |
						       (value.flags & PMUCAT_EXCLUDE_USER ?
								0 :
								0x10000) |
						       (value.flags & PMUCAT_EXCLUDE_KERNEL ?
								0 :
								0x20000),
					       &value, matches);
	stats_add_case(&p->registers, count > 0, "the register of '%s' does not decode", string);
}

/* With the catalog's name for the PMU's, the string for perf is an event string too. */
static void check_perf_string_round_trip(struct properties *p, const struct sample *sample,
					 const char *string)
{
	struct pmucat_spelling names = { };
	char reencoded[STRING_SIZE];
	struct pmucat_code config;
	const char *terms;

	pmucat_describe(p->cat, string, &config, &names, nullptr);
	terms = strchr(names.perf, '/');
	snprintf(reencoded, sizeof(reencoded), "%s%s%s", names.catalog,
		 terms ? "" : "::", terms ?: names.perf);
	check_encodes_to(p, &p->perf, reencoded, &sample->code);
}

static bool is_well_formed_error(const char *string, int err, const struct pmucat_error *error)
{
	return (err == -ENODEV || err == -ENOENT || err == -ENOTUNIQ || err == -ERANGE ||
		err == -EOPNOTSUPP || err == -EINVAL) &&
	       error->code == err && error->offset + error->length <= strlen(string) &&
	       *error->message &&
	       pmucat_text_is_printable(error->message, sizeof(error->message) - 1);
}

static void add_typo_and_check_error(struct properties *p, char *string)
{
	struct perf_event_attr attr = { };
	struct pmucat_error error = { };
	int err;

	model_add_typo(string);
	err = pmucat_encode(p->cat, string, &attr, &error);
	stats_add_case(&p->mistyped,
		       err == pmucat_encode(p->cat, string, &attr, nullptr) &&
			       (!err || (is_well_formed_error(string, err, &error) && !attr.size &&
					 !attr.config)),
		       "'%s' gave %d at %u+%u: %s", string, err, error.offset, error.length,
		       error.message);
}

/* A value with one bit flipped is rejected, or else its names encode to exactly that value. */
static void check_bit_flip_round_trip(struct properties *p, const struct sample *sample)
{
	struct pmucat_code value = { .config = sample->code.config,
				     .config1 = sample->code.config1 };
	struct pmucat_match matches[PMUCAT_MAX_MATCHES];

	if (model_get_random(4))
		value.config ^= BIT_ULL(model_get_random(64));
	else
		value.config1 ^= BIT_ULL(model_get_random(40));
	/* check_sample_decodes() covers the register bits that are not part of a config. */
	if (!((value.config ^ sample->code.config) & ~sample->catalog->core.known_bits[0]))
		check_decode_encode_round_trip(p, &p->values, sample->catalog->name, value.config,
					       &value, matches);
}

static void check_sample_properties(const struct sample *sample, void *context)
{
	struct properties *p = context;
	struct pmucat_error error = { };
	char string[STRING_SIZE];
	struct pmucat_code config;

	for (int syntax = SYNTAX_RAW - !!sample->error; syntax >= 0; syntax--) {
		int err;

		model_format_sample(sample, syntax, string);
		if (!sample->error) {
			check_encodes_to(p, &p->bits, string, &sample->code);
			continue;
		}
		err = pmucat_describe(p->cat, string, &config, nullptr, &error);
		stats_add_case(&p->rejections,
			       err == sample->error && is_well_formed_error(string, err, &error),
			       "'%s' gave %d, not %d", string, err, sample->error);
	}
	if (!sample->error) {
		check_sample_decodes(p, sample, string);
		check_perf_string_round_trip(p, sample, string);
		check_bit_flip_round_trip(p, sample);
	}
	if (!sample->catalog->image)
		add_typo_and_check_error(p, string);
}

void test_encoding_properties(void)
{
	const struct pmucat_catalog *catalogs[PMUCAT_MAX_CATALOGS];
	struct properties p = { .cat = open_handle_or_exit(PMUCAT_LOCAL) };
	int count = pmucat_catalogs(p.cat, catalogs, ARRAY_SIZE(catalogs), nullptr);

	for (int i = 0; i < count; i++)
		model_generate_samples(catalogs[i],
				       catalogs[i]->image ? IMAGE_ROUNDS : BUILT_IN_ROUNDS,
				       check_sample_properties, &p);
	stats_report_and_reset(&p.bits,
			       "every event of %d catalogs has the expected bits in every syntax",
			       count);
	stats_report_and_reset(&p.rejections,
			       "an event that breaks a hardware rule is rejected in every syntax");
	stats_report_and_reset(&p.decoded, "decoding and encoding again gives the same value");
	stats_report_and_reset(&p.named, "the encoding of a name decodes to a name");
	stats_report_and_reset(&p.registers,
			       "an x86 event-select register decodes with its levels");
	stats_report_and_reset(&p.values,
			       "a value with one bit flipped is rejected, or decodes and encodes back");
	stats_report_and_reset(&p.perf, "the string for perf encodes to the same event");
	stats_report_and_reset(&p.mistyped,
			       "a mistyped string encodes, or has an errno, a location and a message");
	pmucat_close(p.cat);
}
