// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Corrects the known defects of the event codes and formulas in Linux's tables. */
#include "import/build/builder.h"
#include "lib/event/corrections.h"

static const char *replace_span(struct import *import, const char *formula, struct pmucat_span span,
				const char *replacement)
{
	return import_printf(import, "%.*s%s%s", (int)(span.text - formula), formula, replacement,
			     span.text + span.length);
}

static bool is_word_character(char c)
{
	return isalnum((u8)c) || (c && strchr("_.:@=\\", c));
}

static const char *find_word(const char *formula, size_t offset, const char *word)
{
	for (const char *match = formula + offset; (match = strstr(match, word)); match++)
		if ((match == formula || !is_word_character(match[-1])) &&
		    !is_word_character(match[strlen(word)]))
			return match;
	return nullptr;
}

/* The filters of the events themselves have the same defect; see uncore.c. */
static const char *correct_tor_filters(struct import_builder *builder, const char *formula)
{
	static const char term[] = "config1\\=0x";
	const char *digits;
	size_t offset = 0;

	if (!strstr(formula, IMPORT_TOR_EVENTS) ||
	    !pmucat_cpuid_has_intel_model(builder->catalog->cpus, IMPORT_SKYLAKE_X))
		return formula;
	while (!builder->import->err && (digits = strstr(formula + offset, term))) {
		size_t count = strspn(digits + strlen(term), "0123456789abcdefABCDEF");

		offset = digits + strlen(term) + count - formula;
		if (count <= 8)
			formula = replace_span(builder->import, formula,
					       pmucat_make_span(formula + offset, 0), "00000000");
	}
	return formula;
}

/*
 * Intel's factors are the microjoules in one unit of the energy MSRs. The kernel's RAPL driver has
 * applied the MSR's unit already, and counts 2^-32 J on every CPU.
 */
static const char *correct_energy_factors(struct import_builder *builder, const char *formula)
{
	static const char *const factors[] = { "61", "15.6" };

	if (!strstr(formula, "power@energy") || !find_word(formula, 0, "1e6"))
		return formula;
	for (size_t i = 0; i < ARRAY_SIZE(factors); i++) {
		struct pmucat_span factor = pmucat_make_span(find_word(formula, 0, factors[i]),
							     strlen(factors[i]));

		if (factor.text)
			formula = replace_span(builder->import, formula, factor,
					       "(1e6 / 4294967296)");
	}
	return formula;
}

/* "EVENT * PEBS" is "EVENT * EVENT:retire_latency" in Intel's own metric file. */
static const char *correct_pebs_latencies(struct import_builder *builder, const char *formula)
{
	static const char product[] = " * ";
	struct pmucat_span word = { .length = strlen("PEBS") };
	struct import *import = builder->import;
	size_t offset = 0;

	while (!import->err && strlen(formula) <= PMUCAT_MAX_TEXT &&
	       (word.text = find_word(formula, offset, "PEBS"))) {
		size_t start = word.text - formula, end;

		offset = start + word.length;
		if (start < strlen(product) ||
		    strncmp(word.text - strlen(product), product, strlen(product)))
			continue;
		end = start - strlen(product);
		for (start = end; start && is_word_character(formula[start - 1]);)
			start--;
		if (isalpha((u8)formula[start]) && memchr(formula + start, '.', end - start))
			formula = replace_span(import, formula, word,
					       import_printf(import, "%.*s:R", (int)(end - start),
							     formula + start));
	}
	return formula;
}

/* Each function returns the formula itself if its correction does not apply. */
static const struct {
	const char *(*apply)(struct import_builder *builder, const char *formula);
	const char *reason;
} corrections[] = {
	{ .apply = correct_tor_filters, .reason = IMPORT_TOR_CORRECTION },
	{ .apply = correct_energy_factors,
	  .reason =
		  "the formula assumes the RAPL MSR's energy unit, but the driver counts 2^-32 J" },
	{ .apply = correct_pebs_latencies,
	  .reason = "PEBS in the formula is changed to the event's retirement latency, EVENT:R" },
};

const char *import_correct_formula(struct import_builder *builder, const struct import_entry *entry)
{
	const char *formula = entry->formula;

	for (size_t i = 0; i < ARRAY_SIZE(corrections); i++) {
		const char *corrected = corrections[i].apply(builder, formula);

		if (corrected != formula)
			import_note_correction(builder, entry, "%s", corrections[i].reason);
		formula = corrected;
	}
	return formula;
}

void import_correct_event(struct import_builder *builder, const struct import_entry *entry,
			  struct pmucat_event *event)
{
	const struct pmucat_correction *correction = pmucat_find_correction(event->name,
									    event->config);

	if (!correction)
		return;
	event->config = correction->config;
	import_note_correction(builder, entry, "the event code is changed to %#llx: %s",
			       correction->config, correction->reason);
}

bool import_is_corrected_event(struct pmucat *cat, const char *event)
{
	return pmucat_has_corrected_name(cat, event);
}
