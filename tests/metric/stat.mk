# SPDX-License-Identifier: GPL-2.0
GUEST_PROGRAMS += $(O)/guest/fault-workload $(O)/guest/thread-target

$(O)/guest/fault-workload: $(call objects,tests/metric/fault_workload.c)
	$(call link)

$(O)/guest/thread-target: $(call objects,tests/metric/thread_target.c) $(O)/libpmucat.a
	$(call link)
