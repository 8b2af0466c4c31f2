// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Lists uncore events and PMUs, and the instances that count an event. */
#include "core/event/format.h"
#include "core/event/sysfs.h"
#include "core/event/uncore_encoding.h"
#include "core/host/pmu_name.h"
#include "lib/catalog/extension.h"
#include "lib/host/cpu_pmu.h"
#include "lib/host/pmu_list.h"

const struct pmucat_catalog *pmucat_get_extension_owner(struct pmucat *cat,
							const struct pmucat_extension *extension)
{
	auto entry = pmucat_set_find_name(&cat->set, extension->catalog->name);

	return entry ? entry->catalog : extension->catalog;
}

int pmucat_get_catalog_extensions(struct pmucat *cat, const struct pmucat_catalog *catalog,
				  struct pmucat_extension_list *extensions,
				  struct pmucat_error *error)
{
	auto entry = catalog ? pmucat_set_find_name(&cat->set, catalog->name) : nullptr;

	return pmucat_find_extensions(extensions, &cat->set, cat->set.cpu, entry, error);
}

int pmucat_load_host_instances(struct pmucat *cat, struct pmucat_error *error)
{
	return cat->set.loader->find_instances(&cat->set, error);
}

struct pmucat_uncore_event pmucat_entry_to_uncore_event(struct pmucat *cat,
							const struct pmucat_extension *extension,
							const struct pmucat_uncore_entry *entry)
{
	return (struct pmucat_uncore_event){
		.catalog = pmucat_get_extension_owner(cat, extension),
		.name = entry->name,
		.pmu = extension->descs[entry->desc_index].pmu,
		.terms = entry->terms,
		.description = entry->description,
		.scale = entry->scale,
		.is_deprecated = entry->flags & PMUCAT_UNCORE_ENTRY_DEPRECATED,
		.is_experimental = entry->flags & PMUCAT_UNCORE_ENTRY_EXPERIMENTAL,
	};
}

static u32 count_instances(const struct pmucat_pmu_list *pmu_list,
			   const struct pmucat_uncore_desc *desc, const struct pmucat_pmu **first)
{
	u32 count = 0, i = pmu_list ? pmu_list->count : 0;

	while (i--) {
		if (pmucat_uncore_desc_has_instance(desc, &pmu_list->pmus[i])) {
			*first = &pmu_list->pmus[i];
			count++;
		}
	}
	return count;
}

/* Any Arm CPU may be in any SoC, so an SoC's table applies only if the host has its PMUs. */
static bool is_for_other_soc(struct pmucat *cat, const struct pmucat_extension *extension)
{
	const struct pmucat_uncore_desc *desc;
	const struct pmucat_pmu *first;

	if (!(extension->catalog->provenance.flags & PMUCAT_FOR_SOC))
		return false;
	if (cat->set.cpu || pmucat_load_host_instances(cat, nullptr))
		return true;
	pmucat_for_each_uncore_desc(desc, extension)
		if (count_instances(cat->set.instances, desc, &first))
			return false;
	return true;
}

int pmucat_get_usable_extensions(struct pmucat *cat, const struct pmucat_catalog *catalog,
				 struct pmucat_extension_list *extensions,
				 struct pmucat_error *error)
{
	int err = pmucat_get_catalog_extensions(cat, catalog, extensions, error);
	u32 count = 0;

	if (err || (catalog && catalog->image))
		return err;
	for (u32 i = 0; i < extensions->count; i++)
		if (!is_for_other_soc(cat, extensions->list[i]))
			extensions->list[count++] = extensions->list[i];
	extensions->count = count;
	return 0;
}

static bool is_in_earlier_extension(const struct pmucat_extension_list *extensions, u32 index,
				    const char *name)
{
	while (index--)
		if (pmucat_extension_find_entry(extensions->list[index], nullptr,
						pmucat_span_from_string(name)))
			return true;
	return false;
}

int pmucat_list_uncore(struct pmucat *cat, const struct pmucat_catalog *catalog,
		       pmucat_uncore_visit_t *callback, void *context, struct pmucat_error *error)
{
	const struct pmucat_uncore_entry *entry;
	struct pmucat_extension_list extensions;
	int err = pmucat_get_usable_extensions(cat, catalog, &extensions, error);

	for (u32 i = 0; !err && i < extensions.count; i++) {
		pmucat_for_each_uncore_entry(entry, extensions.list[i]) {
			auto event = pmucat_entry_to_uncore_event(cat, extensions.list[i], entry);

			if (!is_in_earlier_extension(&extensions, i, entry->name))
				callback(&event, context);
		}
	}
	return err;
}

int pmucat_encode_instances(struct pmucat *cat, const char *event,
			    int (*callback)(const struct pmucat_instance *instance, void *context),
			    void *context, struct pmucat_error *error)
{
	const struct pmucat_pmu *pmu = nullptr;
	struct pmucat_encoding encoding;
	struct pmucat_parsed_event parsed;
	char cpus[CPU_LIST_SIZE];
	int err = pmucat_encode_local(cat, event, &encoding, error);

	if (err || !(encoding.config.flags & PMUCAT_ON_HOST))
		return err;
	if (encoding.event_type != PMUCAT_EVENT_TYPE_UNCORE) {
		struct pmucat_span name = pmucat_encoding_get_pmu_name(&encoding);
		struct pmucat_pmu core = { .is_core = true };
		struct pmucat_instance instance = { .name = core.name, .code = encoding.config };

		snprintf(core.name, sizeof(core.name), "%.*s", PMUCAT_SPAN_ARGS(name));
		if (name.length && pmucat_sysfs_read_pmu_cpu_list(&core, cpus, sizeof(cpus)))
			instance.cpus = cpus;
		return callback(&instance, context);
	}
	pmucat_uncore_get_terms(&encoding, &parsed);
	while (!err && (pmu = pmucat_uncore_get_next_instance(&encoding, pmu))) {
		struct pmucat_instance instance = { .name = pmu->name };

		if (pmucat_sysfs_read_pmu_cpu_list(pmu, cpus, sizeof(cpus)))
			instance.cpus = cpus;
		err = pmucat_uncore_encode_instance(&encoding, &parsed.terms, pmu, &instance.code,
						    error);
		if (!err)
			err = callback(&instance, context);
	}
	return err;
}

static const char *get_driver_module_name(const char *pmu)
{
	static const char *const drivers[][2] = {
		{ "uncore_", "intel_uncore" },
		{ "amd_", "amd_uncore" },
		{ "hisi_sccl,ddrc", "hisi_uncore_ddrc_pmu" },
		{ "hisi_sccl,hha", "hisi_uncore_hha_pmu" },
		{ "hisi_sccl,l3c", "hisi_uncore_l3c_pmu" },
		{ "hisi_sicl,cpa", "hisi_uncore_cpa_pmu" },
		{ "arm_cmn", "arm-cmn" },
		{ "ali_drw", "alibaba_uncore_drw_pmu" },
		{ "imx8_ddr", "fsl_imx8_ddr_perf" },
		{ "imx9_ddr", "fsl_imx9_ddr_perf" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(drivers); i++)
		if (pmucat_span_starts_with(pmucat_span_from_string(pmu), drivers[i][0]))
			return drivers[i][1];
	return nullptr;
}

static u32 count_aliases(const struct pmucat_uncore_desc *desc, const struct pmucat_pmu *instance)
{
	char text[PMUCAT_EVENT_FILE_SIZE];
	const struct pmucat_uncore_entry *entry;
	u32 count = 0;

	pmucat_for_each_uncore_entry(entry, desc->extension)
		count += pmucat_uncore_desc_has_entry(desc, entry) &&
			 pmucat_read_event_file(instance, pmucat_span_from_string(entry->name), "",
						text);
	return count;
}

int pmucat_host_units(struct pmucat *cat,
		      void (*callback)(const struct pmucat_host_unit *status, void *context),
		      void *context, struct pmucat_error *error)
{
	const struct pmucat_uncore_desc *desc;
	struct pmucat_extension_list extensions;
	int err;

	if (cat->set.cpu)
		return pmucat_fail(error, -EINVAL, "status needs the host, not the CPU %s",
				   cat->set.cpu);
	err = pmucat_get_usable_extensions(cat, nullptr, &extensions, error);
	if (err)
		return err;
	err = pmucat_load_host_instances(cat, error);
	if (err)
		return err;
	for (u32 i = 0; i < extensions.count; i++) {
		pmucat_for_each_uncore_desc(desc, extensions.list[i]) {
			const struct pmucat_pmu *first = nullptr;
			struct pmucat_host_unit status = {
				.catalog = pmucat_get_extension_owner(cat, desc->extension),
				.pmu = desc->pmu,
				.driver = get_driver_module_name(desc->pmu),
				.events = desc->nr_entries,
				.instances = count_instances(cat->set.instances, desc, &first),
			};

			status.aliases = first ? count_aliases(desc, first) : 0;
			callback(&status, context);
		}
	}
	return 0;
}
