// SPDX-License-Identifier: GPL-2.0 OR MIT
/* The interposed functions. Each calls libpfm4 first, so that its own results are unchanged. */
#include <pthread.h>

#include "pfm/layer.h"

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libpfm4 abbreviates them. */

pfm_err_t pfm_initialize(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pfm_err_t err = layer_get_libpfm()->initialize();

	if (err)
		return err;
	pthread_once(&once, layer_init_pmus);
	layer_set_presets_variable();
	return PFM_SUCCESS;
}

/* libpfm4 checks the structure's size only for its own PMUs. A size of 0 means the default. */
static bool is_valid_info_size(size_t size, size_t needed)
{
	return !size || size >= needed;
}

pfm_err_t pfm_get_pmu_info(pfm_pmu_t number, pfm_pmu_info_t *info)
{
	pfm_err_t err = layer_get_libpfm()->get_pmu_info(number, info);
	const struct layer_pmu *pmu = layer_find_pmu(number);

	if (!err)
		layer_demote_core_pmu(info);
	if (err != PFM_ERR_NOTSUPP || !pmu)
		return err;
	if (!is_valid_info_size(info->size, sizeof(*info)))
		return PFM_ERR_INVAL;
	layer_describe_pmu(pmu, info);
	return PFM_SUCCESS;
}

static bool is_layer_event(int index)
{
	const struct layer_pmu *pmu = index < 0 ? nullptr :
						  layer_find_pmu(index >> LAYER_EVENT_BITS);

	return pmu && index % (1 << LAYER_EVENT_BITS) < pmu->nr_events;
}

int pfm_get_event_next(int index)
{
	if (!is_layer_event(index))
		return layer_get_libpfm()->get_event_next(index);
	return is_layer_event(index + 1) ? index + 1 : -1;
}

pfm_err_t pfm_get_event_info(int index, pfm_os_t os, pfm_event_info_t *info)
{
	if (!is_layer_event(index))
		return layer_get_libpfm()->get_event_info(index, os, info);
	if (!info || !is_valid_info_size(info->size, sizeof(*info)) || os >= PFM_OS_MAX)
		return PFM_ERR_INVAL;
	layer_describe_event(index, os, info);
	return PFM_SUCCESS;
}

pfm_err_t pfm_get_event_attr_info(int index, int attribute, pfm_os_t os,
				  pfm_event_attr_info_t *info)
{
	if (!is_layer_event(index))
		return layer_get_libpfm()->get_event_attr_info(index, attribute, os, info);
	if (!info || !is_valid_info_size(info->size, sizeof(*info)) || os >= PFM_OS_MAX ||
	    attribute < 0)
		return PFM_ERR_INVAL;
	return layer_describe_attribute(index, attribute, os, info);
}

/* libpfm4's table for an older CPU may have the name too, with a code that is wrong here. */
static bool overrides_libpfm(const char *string, const struct layer_parsed_event *parsed)
{
	const struct layer_libpfm *libpfm = layer_get_libpfm();
	pfm_event_info_t event = { .size = sizeof(event) };
	pfm_pmu_info_t pmu = { .size = sizeof(pmu) };
	int index;

	if (!layer.replaces_core_pmu || parsed->index < 0)
		return false;
	index = libpfm->find_event(string);
	return index >= 0 && !libpfm->get_event_info(index, PFM_OS_NONE, &event) &&
	       !libpfm->get_pmu_info(event.pmu, &pmu) && layer_is_core_pmu(&pmu);
}

static bool should_use_layer(int err, const struct layer_parsed_event *parsed)
{
	return err < 0 && err != PFM_ERR_NOINIT && err != PFM_ERR_NOMEM && parsed->index >= 0;
}

int pfm_find_event(const char *string)
{
	struct layer_parsed_event parsed;
	int index = PFM_ERR_NOTFOUND;

	layer_clear_presets_variable();
	layer_parse_event(string, &parsed);
	if (!overrides_libpfm(string, &parsed))
		index = layer_get_libpfm()->find_event(string);
	return should_use_layer(index, &parsed) ? parsed.index : index;
}

pfm_err_t pfm_get_os_event_encoding(const char *string, int levels, pfm_os_t os, void *argument)
{
	pfm_err_t err = PFM_ERR_NOTFOUND, layer_err;
	struct layer_parsed_event parsed;

	layer_clear_presets_variable();
	/* The layer has no raw encodings: the other bits of a register differ between CPUs. */
	layer_parse_event(os == PFM_OS_NONE ? nullptr : string, &parsed);
	if (!overrides_libpfm(string, &parsed))
		err = layer_get_libpfm()->get_os_event_encoding(string, levels, os, argument);
	if (!argument || !should_use_layer(err, &parsed))
		return err;
	layer_err = layer_encode_event(&parsed, levels, os, argument);
	return layer_err && err != PFM_ERR_NOTFOUND ? err : layer_err;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
