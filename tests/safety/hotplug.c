// SPDX-License-Identifier: GPL-2.0
/*
 * A hybrid's core type goes offline: CPU 1 alone has the PMU cpu_atom. As in x86's
 * driver, its "cpus" lists only the CPUs that are online. For x86 guests, without the module.
 */
#include "safety.h"

#define ATOM	"cpu_atom"

static void set_atom_cpu_online(bool online)
{
	require_success(set_cpu_online(1, online), online ? "online CPU 1" : "offline CPU 1");
	if (path_exists(DEVICE))
		wait_for_reconcile();
}

/* Whether its events encode for that PMU. */
static bool encodes_for_atom_pmu(void)
{
	int device = open_device();
	struct pmucat_code code;

	require_success(encode_event(device, "atom::ev0", &code), "encode atom::ev0");
	close(device);
	return code.flags & PMUCAT_ON_HOST &&
	       file_content_equals(PMUS ATOM "/type", format_string("%u\n", code.type));
}

void test_hybrid_cpu_hotplug(char **args)
{
	struct image image = make_image(SPEC("EV", 2, 0x80, .pmu = ATOM));

	add_sim_core_pmu(ATOM, "1");
	set_atom_cpu_online(false);
	require_success(insert_module(), "insert the module");
	require_success(load_catalog("atom", &image), "load catalog atom");
	check(!path_exists(PMUS ATOM "/events") && !encodes_for_atom_pmu(),
	      "a PMU whose CPUs are all offline at load gets no alias and no encoding");
	set_atom_cpu_online(true);
	check(encodes_for_atom_pmu() && path_exists(PMUS ATOM "/events/ev0"),
	      "when one comes online, events encode for it and the catalog attaches");

	set_atom_cpu_online(false);
	require_success(write_file_text(SIM "add", "blank"), "add the PMU blank");
	remove_sim_pmu("blank");
	set_atom_cpu_online(true);
	check(path_exists(PMUS ATOM "/events/ev0") && encodes_for_atom_pmu(),
	      "it stays attached if another PMU comes and goes while its CPUs are offline");

	remove_sim_pmu(ATOM);
	set_atom_cpu_online(false);
	add_sim_core_pmu(ATOM, "1");
	set_atom_cpu_online(true);
	check(encodes_for_atom_pmu() && path_exists(PMUS ATOM "/events/ev0"),
	      "a PMU that appears while its CPUs are offline is used when they return");

	require_success(unload_catalog("atom"), "unload catalog atom");
	require_success(remove_module(), "remove the module");
	remove_sim_pmu(ATOM);
	free(image.bytes);
}
