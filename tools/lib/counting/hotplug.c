// SPDX-License-Identifier: GPL-2.0 OR MIT
/* Reopens CPU and uncore groups after CPU hotplug: the kernel never resumes their events. */
#include <linux/netlink.h>
#include <sys/socket.h>
#include <unistd.h>

#include "lib/counting/counter.h"
#include "lib/counting/cpus.h"
#include "lib/counting/open.h"

#define ONLINE_UEVENT "online@/devices/system/cpu/cpu"

/* The multicast group of the kernel's own uevents. */
constexpr u32 KERNEL_UEVENT_GROUP = 1;

/* Without the socket, a CPU is reopened only at the next read, which lowers the running ratio. */
void pmucat_hotplug_subscribe(struct pmucat_counters *counters)
{
	struct sockaddr_nl address = { .nl_family = AF_NETLINK, .nl_groups = KERNEL_UEVENT_GROUP };
	int fd = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK,
			NETLINK_KOBJECT_UEVENT);

	if (fd < 0)
		return;
	if (bind(fd, (struct sockaddr *)&address, sizeof(address)))
		close(fd);
	else
		counters->uevent_fd = fd;
}

/* Drains the socket, and adds the CPUs that have come online to @onlined. */
static void receive_uevents(int fd, struct pmucat_cpus *onlined)
{
	while (fd >= 0) {
		char message[64] = "";

		if (recv(fd, message, sizeof(message) - 1, 0) < 0 && errno != ENOBUFS)
			return;
		if (!strncmp(message, ONLINE_UEVENT, strlen(ONLINE_UEVENT)))
			CPU_SET_S(strtoul(message + strlen(ONLINE_UEVENT), nullptr, 10),
				  sizeof(onlined->sets), onlined->sets);
	}
}

/* An uncore domain moves from one CPU to another, so its closed counter continues there. */
static struct pmucat_counter *find_cpu_counter(struct pmucat_perf_group *group,
					       const struct pmucat_open_target *target,
					       const struct pmucat_cpus *cpus)
{
	struct pmucat_counter *moved = nullptr;

	for (struct pmucat_counter *counter = group->counters; counter; counter = counter->next) {
		if (counter->target.instance != target->instance)
			continue;
		if (counter->target.cpu == target->cpu)
			return counter;
		if (group->scope == PMUCAT_SCOPE_UNCORE &&
		    !pmucat_cpus_has_cpu(cpus, counter->target.cpu))
			moved = counter;
	}
	return moved;
}

static void reopen_instance(const struct pmucat_counters *counters, struct pmucat_perf_group *group,
			    const struct pmucat_pmu *instance, const struct pmucat_cpus *onlined)
{
	struct pmucat_open_target target = { .instance = instance, .thread = -1 };
	struct pmucat_counter *counter;
	struct pmucat_cpus cpus;
	u32 failed_index;

	pmucat_get_group_cpus(counters, group, instance, &cpus);
	/* An uncore driver migrates its events, which would then count a domain twice. */
	for (counter = group->counters; counter; counter = counter->next) {
		if (counter->target.instance != instance)
			continue;
		pmucat_counter_read(group, counter, 0);
		if (counter->fd_count && !pmucat_cpus_has_cpu(&cpus, counter->target.cpu)) {
			counter->was_interrupted = true;
			pmucat_counter_close(counter);
		}
	}
	/* A CPU that is offline again gets a closed counter, which lowers the running ratio. */
	pmucat_for_each_cpu(cpu, onlined)
		if (group->scope == PMUCAT_SCOPE_CPU &&
		    pmucat_cpus_has_cpu(&group->allowed_cpus, cpu) &&
		    !pmucat_cpus_has_cpu(&counters->online_cpus, cpu))
			CPU_SET_S(cpu, sizeof(cpus.sets), cpus.sets);

	pmucat_for_each_cpu(cpu, &cpus) {
		target.cpu = cpu;
		counter = find_cpu_counter(group, &target, &cpus) ?:
				  pmucat_group_add_counter(group, &target);
		if (!counter) {
			group->is_out_of_memory = true;
		} else if (!counter->fd_count) {
			counter->target = target;
			counter->was_interrupted = true;
			if (!pmucat_counter_open(group, counter, &failed_index))
				pmucat_counter_enable(counter);
		}
	}
}

static bool has_closed_counter(const struct pmucat_perf_group *group)
{
	for (auto counter = group->counters; counter; counter = counter->next)
		if (!counter->fd_count)
			return true;
	return false;
}

void pmucat_hotplug_reopen_counters(struct pmucat_counters *counters)
{
	struct pmucat_cpus onlined = { }, online;
	bool has_changed;

	receive_uevents(counters->uevent_fd, &onlined);
	has_changed = CPU_COUNT_S(sizeof(onlined.sets), onlined.sets);
	if (pmucat_sysfs_read_cpus("online", &online) &&
	    !CPU_EQUAL_S(sizeof(online.sets), online.sets, counters->online_cpus.sets)) {
		counters->online_cpus = online;
		has_changed = true;
	}
	for (struct pmucat_perf_group *group = counters->groups; group; group = group->next) {
		const struct pmucat_pmu *instance;

		if (!group->count || !pmucat_is_cpu_group(group) ||
		    !(has_changed || has_closed_counter(group)))
			continue;
		instance = pmucat_get_next_instance(group, nullptr);
		do {
			reopen_instance(counters, group, instance, &onlined);
		} while (instance && (instance = pmucat_get_next_instance(group, instance)));
	}
}
