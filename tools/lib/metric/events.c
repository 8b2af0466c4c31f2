// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The events of a measurement. Strings with equivalent encodings are one event. */
#include "core/event/format.h"
#include "core/sched/problem.h"
#include "lib/metric/events.h"
#include "lib/metric/overrides.h"

#define KEY_SIZE	(PMUCAT_ID_SIZE + PMUCAT_EVENT_SIZE)
#define CPU_FILTER_TERM	",cpu="
#define PRIVILEGE_FLAGS	(PMUCAT_EXCLUDE_ALL | PMUCAT_GUEST | PMUCAT_HOST | PMUCAT_EXCLUDE_IDLE)

struct bound_name {
	struct pmucat_input_event *event;
	const char *reason;
};

/* The driver events of another host cannot be looked up, so "PMU/.../" is accepted unchecked. */
static bool encode_other_host_event(const struct pmucat *cat, const char *text,
				    struct pmucat_encoding *encoding)
{
	struct pmucat_span pmu = { .text = text, .length = strcspn(text, "/.:") };

	if (!cat->set.cpu || text[pmu.length] != '/' || pmucat_span_starts_with(pmu, "cpu") ||
	    pmucat_span_starts_with(pmu, "armv") || pmucat_span_equals(pmu, "msr") ||
	    !islower(*text))
		return false;
	*encoding = (struct pmucat_encoding){
		.desc = &pmucat_perf_catalog.core,
		.event_type = PMUCAT_EVENT_TYPE_UNCORE,
		.pmu = pmu,
		.config = { .type = PMUCAT_TYPE_NONE,
			    .flags = PMUCAT_NO_ATTR | PMUCAT_SYSTEM_WIDE },
	};
	return true;
}

/* Newer tables restrict an event to the CPUs of one core type, as in msr/tsc,cpu=cpu_core/. */
static struct pmucat_span find_cpu_filter_term(const char *text)
{
	const char *term = strstr(text, CPU_FILTER_TERM "cpu_");

	return pmucat_make_span(term, term ? strcspn(term + 1, ",/") + 1 : 0);
}

static int encode_event(struct pmucat_measurement *m, const char *text,
			struct pmucat_encoding *encoding, struct pmucat_error *error)
{
	struct pmucat_span term = find_cpu_filter_term(text);
	struct pmucat *cat = m->cat;
	int err;

	if (term.length && pmucat_span_starts_with(pmucat_span_from_string(text), "msr/"))
		text = pmucat_arena_printf(m, "%.*s%s", (int)(term.text - text), text,
					   term.text + term.length);
	err = pmucat_encode_strings(&cat->set, cat->set.cpu, &text, 1, encoding, error);
	if ((err == -ENODEV || err == -ENOENT) && encode_other_host_event(cat, text, encoding))
		return 0;
	return err;
}

/* Formats a key that is equal for events with equal counts, whatever their labels and periods. */
static void format_event_key(const char *text, const struct pmucat_encoding *encoding, char *key)
{
	struct pmucat_text out = pmucat_text_init(key, KEY_SIZE);
	const struct pmucat_code *config = &encoding->config;
	struct pmucat_encoding canonical = *encoding;
	struct pmucat_span cpu_filter;

	if (encoding->event_type != PMUCAT_EVENT_TYPE_UNCORE) {
		pmucat_text_add_span(&out, pmucat_encoding_get_pmu_name(encoding));
		pmucat_text_printf(&out, " %x %x %llx %llx %llx %llx %llx",
				   max_t(u32, encoding->event_type, PMUCAT_EVENT_TYPE_DRIVER),
				   config->flags & PRIVILEGE_FLAGS, config->config, config->config1,
				   config->config2, config->config3, config->config4);
		return;
	}
	canonical.config.flags &= ~PMUCAT_SETTINGS;
	if (encoding->string.text)
		pmucat_format_perf_string(&canonical, &out);
	cpu_filter = find_cpu_filter_term(text);
	if (!out.length)
		pmucat_text_add(&out, text);
	else if (cpu_filter.length)
		pmucat_text_add_span(&out, cpu_filter);
	for (; *key; key++)
		*key = tolower(*key);
}

/* Encodes *@text. With PMUCAT_MEASURE_USER, appends the modifier "u" to it where needed. */
static int encode_with_user_flag(struct pmucat_measurement *m, const char **text,
				 struct pmucat_encoding *encoding, struct pmucat_error *error)
{
	int err = encode_event(m, *text, encoding, error);

	if (err || !(m->flags & PMUCAT_MEASURE_USER) ||
	    (!pmucat_is_core_event(encoding) && encoding->event_type != PMUCAT_EVENT_TYPE_SOFTWARE))
		return err;
	if (encoding->config.flags & PMUCAT_EXCLUDE_USER)
		return pmucat_fail(error, -EINVAL,
				   "the event excludes user mode, and only user mode is counted");
	if (encoding->config.flags & PMUCAT_EXCLUDE_KERNEL)
		return 0;
	*text = pmucat_arena_printf(m, "%s%s", *text,
				    (*text)[strlen(*text) - 1] == '/' ? "u" : ":u");
	return encode_event(m, *text, encoding, error);
}

/* @text must last as long as @m. An event that is listed twice is counted twice. */
static struct pmucat_input_event *find_or_add_event(struct pmucat_measurement *m, const char *text,
						    bool is_listed, struct pmucat_error *error)
{
	struct pmucat_span filter = find_cpu_filter_term(text);
	struct pmucat_input_event *event;
	struct pmucat_encoding encoding;
	char key[KEY_SIZE];

	if (encode_with_user_flag(m, &text, &encoding, error))
		return nullptr;
	format_event_key(text, &encoding, key);
	event = pmucat_map_find(&m->event_map, key);
	if (event && !is_listed)
		return event;
	event = pmucat_arena_alloc(m, sizeof(*event));
	if (event) {
		event->encoding = encoding;
		if (filter.length) {
			event->cpu_filter.text = filter.text + strlen(CPU_FILTER_TERM);
			event->cpu_filter.length = filter.length - strlen(CPU_FILTER_TERM);
		}
		event->public.input = text;
		event->public.label = text;
		event->public.code = encoding.config;
		event->public.is_listed = is_listed;
		if (encoding.config.flags & PMUCAT_LABELLED)
			event->public.label = pmucat_arena_printf(m, "%.*s",
								  (int)encoding.label.length,
								  encoding.label.text);
		pmucat_map_add(m, &m->event_map, pmucat_arena_printf(m, "%s", key), event);
	}
	return pmucat_measurement_get_error(m, error) ? nullptr : event;
}

void pmucat_mark_event_needed(struct pmucat_measurement *m, struct pmucat_input_event *event)
{
	if (event->is_needed || m->error.code)
		return;
	event->index = m->event_count;
	if (m->event_count == PMUCAT_MAX_PLAN)
		pmucat_error_set(&m->error, -E2BIG, "%.200s: a measurement has at most %u events",
				 event->public.label, PMUCAT_MAX_PLAN);
	else
		event->is_needed = pmucat_append(m, m->events, m->event_count, event);
}

int pmucat_add_listed_event(struct pmucat_measurement *m, const char *text, u32 event_set_id)
{
	struct pmucat_input_event *event;
	struct pmucat_error error;

	text = pmucat_arena_printf(m, "%.*s", PMUCAT_MAX_STRING + 1, text);
	event = find_or_add_event(m, text, true, &error);
	if (event) {
		event->event_set_id = event_set_id;
		pmucat_mark_event_needed(m, event);
	} else if (!m->error.code) {
		pmucat_error_set(&m->error, error.code, "%.200s: %s", text, error.message);
	}
	return m->error.code;
}

struct qualifier {
	struct pmucat_measurement *m;
	const struct pmucat_core_type *core;
	const char *text;
};

static int pick_core_expansion(const char *text, void *context)
{
	struct qualifier *qualifier = context;
	struct pmucat_encoding encoding;

	if (pmucat_encode_local(qualifier->m->cat, text, &encoding, nullptr) ||
	    (pmucat_is_core_event(&encoding) &&
	     !pmucat_span_equals(pmucat_encoding_get_pmu_name(&encoding), qualifier->core->pmu)))
		return 0;
	qualifier->text = pmucat_arena_printf(qualifier->m, "%s", text);
	return 1;
}

/* On a hybrid CPU, a @name without a core PMU is an event of @core. Returns nullptr if absent. */
static const char *qualify_event_name(struct pmucat_measurement *m,
				      const struct pmucat_core_type *core, const char *name)
{
	struct qualifier qualifier = { .m = m, .core = core, .text = name };
	struct pmucat_span pmu = { .text = name, .length = strcspn(name, "/") };

	for (u32 i = 0; i < m->nr_cores && name[pmu.length]; i++)
		if (pmucat_span_equals(pmu, m->cores[i].pmu))
			return name;
	if (m->nr_cores > 1 &&
	    !pmucat_expand(m->cat, name, pick_core_expansion, &qualifier, nullptr))
		return nullptr;
	return qualifier.text;
}

/* Adds @name with its terms replacing the named event's own values. Returns nullptr on error. */
static noinline struct pmucat_input_event *add_event_with_terms(struct pmucat_measurement *m,
								const struct pmucat_core_type *core,
								const char *name)
{
	char base_buffer[PMUCAT_MAX_STRING + 1], buffer[PMUCAT_MAX_STRING + 1];
	struct pmucat_text base_event = pmucat_text_init(base_buffer, sizeof(base_buffer));
	struct pmucat_text text = pmucat_text_init(buffer, sizeof(buffer));
	struct pmucat_encoding base;
	struct pmucat_terms overrides;
	struct pmucat_error error;

	if (!pmucat_split_override_terms(name, &base_event, &overrides))
		return nullptr;
	name = qualify_event_name(m, core, base_buffer);
	if (!name || pmucat_encode_local(m->cat, name, &base, nullptr) ||
	    !pmucat_format_with_overrides(&base, &overrides, &text))
		return nullptr;
	return find_or_add_event(m, pmucat_arena_printf(m, "%s", buffer), false, &error);
}

static struct bound_name resolve_event_name(struct pmucat_measurement *m,
					    const struct pmucat_core_type *core, const char *name)
{
	const char *text = qualify_event_name(m, core, name);
	struct pmucat_error error;
	struct bound_name bound = { .event = text ? find_or_add_event(m, text, false, &error) :
						    nullptr };

	if (!bound.event)
		bound.event = add_event_with_terms(m, core, name);
	if (bound.event)
		return bound;
	if (!text)
		bound.reason = pmucat_arena_printf(m, "PMU %s has no event %s", core->pmu, name);
	else if (error.code == -ENOENT || error.code == -ENODEV)
		bound.reason = pmucat_arena_printf(m, "the host has no event %s", name);
	else
		bound.reason = pmucat_arena_printf(m, "%s cannot be counted: %s", name,
						   error.message);
	if (text && (error.code == -ENOMEM || error.code == -EIO) && !m->error.code)
		m->error = error;
	return bound;
}

struct pmucat_input_event *pmucat_bind_event(struct pmucat_measurement *m,
					     struct pmucat_core_type *core, const char *name,
					     const char **reason)
{
	struct bound_name *bound = pmucat_map_find(&core->event_map, name);

	if (!bound) {
		*reason = "out of memory for a formula's event";
		bound = pmucat_arena_alloc(m, sizeof(*bound));
		if (!bound)
			return nullptr;
		name = pmucat_arena_printf(m, "%s", name);
		*bound = resolve_event_name(m, core, name);
		pmucat_map_add(m, &core->event_map, name, bound);
	}
	*reason = bound->reason;
	return bound->event;
}

/* Converts a generic event to the CPU's own encoding, if that is the same in every kernel. */
static bool convert_generic_event(struct pmucat_encoding *event)
{
	const struct pmucat_pmu_desc *desc = pmucat_encoding_get_base_desc(event);
	u32 generic_id = (u32)event->config.config;
	struct pmucat_pmu_context context;

	if (event->event_type != PMUCAT_EVENT_TYPE_HARDWARE || !desc->family->rules)
		return false;
	if (generic_id > PERF_COUNT_HW_INSTRUCTIONS &&
	    (strcmp(desc->family->name, "x86") ||
	     (generic_id != PERF_COUNT_HW_BRANCH_INSTRUCTIONS &&
	      generic_id != PERF_COUNT_HW_BRANCH_MISSES)))
		return false;
	pmucat_context_init(&context, desc, pmucat_encoding_get_host_cpu(event),
			    &(struct pmucat_conditions){ });
	pmucat_context_prepare(&context, true, event, 1);
	if (context.rules->map_generic(&context, event, &event->config))
		return false;
	event->event_type = PMUCAT_EVENT_TYPE_CATALOG;
	return true;
}

struct pmucat_input_event *pmucat_find_input_event(struct pmucat_measurement *m, const char *text,
						   struct pmucat_encoding *encoding)
{
	struct pmucat_input_event *event;
	char key[KEY_SIZE];

	if (encode_event(m, text, encoding, nullptr))
		return nullptr;
	format_event_key(text, encoding, key);
	event = pmucat_map_find(&m->event_map, key);
	if ((event && event->is_needed) || !convert_generic_event(encoding))
		return event;
	format_event_key(text, encoding, key);
	return pmucat_map_find(&m->event_map, key);
}

static bool collect_operand_events(struct pmucat_measurement *m,
				   const struct pmucat_operation *operation, u32 limit)
{
	if (operation->opcode == PMUCAT_OP_EVENT && operation->event->walk_id != m->walk_id) {
		if (m->collected_count == limit)
			return false;
		operation->event->walk_id = m->walk_id;
		m->collected[m->collected_count++] = operation->event;
	}
	if (operation->opcode == PMUCAT_OP_METRIC && operation->metric->walk_id != m->walk_id) {
		operation->metric->walk_id = m->walk_id;
		return collect_operand_events(m, operation->metric->formula->root, limit);
	}
	for (u32 i = 0; i < pmucat_get_operand_count(operation); i++)
		if (!collect_operand_events(m, operation->operands[i], limit))
			return false;
	return true;
}

bool pmucat_collect_events(struct pmucat_measurement *m, const struct pmucat_operation *operation,
			   u32 limit)
{
	m->walk_id++;
	m->collected_count = 0;
	if (!m->collected)
		m->collected = reallocarray(nullptr, PMUCAT_MAX_PLAN, sizeof(void *));
	return pmucat_check_allocation(m, m->collected) &&
	       collect_operand_events(m, operation, limit);
}
