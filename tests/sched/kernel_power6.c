// SPDX-License-Identifier: GPL-2.0
/* Linux's POWER6 driver. */
#include "book3s.h"

#define ppmu	(&power6_pmu)
#include "oracle/power6.inc"
#include "book3s_schedule.h"

enum outcome schedule_on_power6(const struct test_group *group, char (*names)[COUNTER_NAME_SIZE])
{
	return schedule_book3s(group, names);
}
