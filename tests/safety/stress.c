// SPDX-License-Identifier: GPL-2.0
/*
 * One process loads, replaces and unloads a catalog and the module, and publishes its state
 * under a sequence count. Each client runs in its own process. A stable operation, which no
 * change overlaps, has exactly one valid outcome; any other may also be rejected.
 */
#include <stdatomic.h>

#include "stress.h"

#define MAX_CLIENTS	16
#define NO_VERSION	(-1)
#define MAX_PAUSE_US	4000000
#define TIMEOUT_S	1800

struct stats {
	atomic_uint succeeded, rejected, overlapped, errors;
	atomic_uint last_stable; /* the sequence number of the last stable operation */
	atomic_bool is_awaited;
};

static struct {
	atomic_uint sequence;    /* odd during a change */
	atomic_uint replacement; /* the last change that replaced the catalog */
	atomic_bool has_module;
	atomic_int version;
	atomic_uint pause_us; /* back-off that lets rmmod succeed */
	atomic_bool stop;
	struct stats client_stats[MAX_CLIENTS];
} *shared;

static unsigned int busy_removals;

static bool is_expected_outcome(const struct client *client, int outcome, bool has_module,
				int version)
{
	if (client->requirement == NONDETERMINISTIC)
		return true;
	if (client->requirement == NEEDS_MODULE)
		return outcome == (has_module ? SUCCEEDED : REJECTED);
	return outcome == (version == NO_VERSION ? REJECTED : version);
}

static void run_and_check_operation(const struct client *client, struct stats *stats)
{
	unsigned int sequence = shared->sequence;
	bool has_module = shared->has_module;
	int version = shared->version;
	int outcome = client->run();
	bool is_stable = !(sequence & 1) && sequence == shared->sequence;

	/* A catalog that is being replaced is never absent. */
	if (client->survives_replacement && outcome == REJECTED &&
	    sequence == shared->replacement && sequence == shared->sequence)
		outcome = WRONG;
	if (outcome == WRONG ||
	    (is_stable && !is_expected_outcome(client, outcome, has_module, version))) {
		if (stats->errors++ < 5)
			diag("%s: outcome %d with module %d, version %d, stable %d", client->name,
			     outcome, has_module, version, is_stable);
	}
	stats->succeeded += outcome <= SUCCEEDED;
	stats->rejected += outcome == REJECTED;
	stats->overlapped += !is_stable;
	if (is_stable)
		stats->last_stable = sequence;
}

/* Sleeps in proportion to @busy_time, so that the clients do not starve the changes. */
static void throttle_client(const struct stats *stats, double busy_time)
{
	double deadline = get_monotonic_seconds() +
			  (0.01 + 12 * busy_time) * get_random_below(1000) / 1000,
	       remaining;

	while (!shared->stop && !stats->is_awaited &&
	       (remaining = deadline - get_monotonic_seconds()) > 0)
		usleep(remaining < 0.25 ? remaining * 1e6 : 250000);
}

static void run_client_loop(const struct client *client, struct stats *stats)
{
	seed_random(client - clients);
	if (!client->is_root)
		drop_privileges();
	while (!shared->stop) {
		double start = get_monotonic_seconds();

		run_and_check_operation(client, stats);
		throttle_client(stats, get_monotonic_seconds() - start);
		if (client->pins_module)
			usleep(shared->pause_us);
	}
	_exit(0);
}

/* Waits until each deterministic client has completed a stable operation. */
static void wait_until_all_clients_run_unraced(void)
{
	size_t i;

	for (i = 0; i < nr_clients; i++) {
		struct stats *stats = &shared->client_stats[i];

		stats->is_awaited = clients[i].requirement != NONDETERMINISTIC;
		while (stats->is_awaited && stats->last_stable != shared->sequence)
			usleep(10000);
		stats->is_awaited = false;
	}
}

static void end_race_window_and_wait(bool wait_for_clients)
{
	shared->sequence++;
	if (wait_for_clients)
		wait_until_all_clients_run_unraced();
	else
		usleep(get_random_below(60000));
}

static void load_replace_unload_catalog(unsigned int number, bool wait_for_clients)
{
	shared->sequence++;
	require_success(load_catalog(RACE, &versions[number % 2]), "load a catalog");
	shared->version = number % 2;
	end_race_window_and_wait(wait_for_clients);

	shared->replacement = ++shared->sequence;
	require_success(replace_catalog(RACE, &versions[!(number % 2)]), "replace a catalog");
	shared->version = !(number % 2);
	end_race_window_and_wait(wait_for_clients);

	shared->sequence++;
	if (get_random_below(2))
		require_success(set_catalog_live(RACE, false), "write 0 to live");
	require_success(unload_catalog(RACE), "unload a catalog");
	shared->version = NO_VERSION;
	end_race_window_and_wait(wait_for_clients);
}

static void load_module(bool wait_for_clients)
{
	shared->sequence++;
	require_success(insert_module(), "insert the module");
	shared->has_module = true;
	end_race_window_and_wait(wait_for_clients);
}

static void unload_module(bool wait_for_clients)
{
	int err;

	shared->sequence++;
	while ((err = remove_module()) == -EWOULDBLOCK) {
		busy_removals++;
		if (shared->pause_us < MAX_PAUSE_US)
			shared->pause_us += 5000;
		usleep(10000);
	}
	require_success(err, "remove the module");
	shared->pause_us = 0;
	shared->has_module = false;
	end_race_window_and_wait(wait_for_clients);
}

static bool has_client_raced(size_t client)
{
	const struct stats *stats = &shared->client_stats[client];

	return stats->succeeded && stats->overlapped &&
	       (stats->rejected || clients[client].never_rejected);
}

/* Overlaps are random, so a short run may need more cycles. Returns the new total. */
static unsigned int cycle_catalog_until_all_raced(unsigned int done)
{
	double deadline = get_monotonic_seconds() + TIMEOUT_S;
	size_t i;

	for (i = 0; i < nr_clients; i++) {
		shared->client_stats[i].is_awaited = true;
		while (!has_client_raced(i) && get_monotonic_seconds() < deadline)
			load_replace_unload_catalog(done++, false);
		shared->client_stats[i].is_awaited = false;
	}
	return done;
}

static void reap_and_report_clients(const pid_t *children)
{
	size_t i;

	for (i = 0; i < nr_clients; i++) {
		const struct stats *stats = &shared->client_stats[i];
		int status = wait_for_child(children[i]);

		check(!status && !stats->errors && has_client_raced(i),
		      "%s: %u succeeded, %u rejected, %u of them during a change, %u wrong",
		      clients[i].name, stats->succeeded, stats->rejected, stats->overlapped,
		      stats->errors);
	}
}

void test_stress(char **args)
{
	unsigned int modules = strtoul(args[0], nullptr, 0),
		     catalogs = strtoul(args[1], nullptr, 0);
	unsigned int module, done = 0;
	int driver_aliases = count_files(ALIASES);
	pid_t children[MAX_CLIENTS] = { };
	size_t i;

	shared = map_shared_memory(sizeof(*shared));
	shared->version = NO_VERSION;
	shared->sequence = 2;
	make_client_images();
	for (i = 0; i < nr_clients; i++) {
		children[i] = require_success(fork(), "fork");
		if (!children[i])
			run_client_loop(&clients[i], &shared->client_stats[i]);
	}

	wait_until_all_clients_run_unraced();
	for (module = 1; module <= modules; module++) {
		load_module(module == 1);
		for (; done < catalogs * module / modules; done++)
			load_replace_unload_catalog(done, done < 2);
		if (module == modules)
			done = cycle_catalog_until_all_raced(done);
		unload_module(module == 1);
		if (!(module % 10))
			diag("%u module cycles are done", module);
	}
	shared->stop = true;
	reap_and_report_clients(children);
	check(!path_exists(TREE) && !path_exists(CATALOGS) &&
		      count_files(ALIASES) == driver_aliases,
	      "%u module cycles (%u tries found it busy) and %u catalog cycles leave no file",
	      modules, busy_removals, done);
}
