# SPDX-License-Identifier: GPL-2.0
# The scheduler's and planner's tests. The kernel's own schedulers are compiled in as oracles.

SCHED_ORACLES := power6 power11 p4 x86 armv8 s390

$(O)/obj/oracle/%.inc: tests/sched/extract
	@mkdir -p $(@D) && echo "  EXTRACT $@" && $< $* > $@

$(SCHED_ORACLES:%=$(O)/obj/tests/sched/kernel_%.o): $(O)/obj/tests/sched/kernel_%.o: $(O)/obj/oracle/%.inc

$(O)/obj/tests/sched/oracle_generic.o: $(O)/obj/oracle/generic.inc

SCHED_ORACLE_OBJECTS := $(call objects,$(wildcard tests/sched/oracle*.c tests/sched/kernel_*.c) \
	tests/common/checks.c) $(O)/libpmucat.a

$(O)/tests/sched-oracle: $(SCHED_ORACLE_OBJECTS)
	$(call link)

# The same with the x86 scheduler of the tree NEWEST_LINUX.
$(O)/obj/oracle/x86-newest.inc: tests/sched/extract FORCE
	@mkdir -p $(@D) && $< x86 '$(NEWEST_LINUX)' > $@

$(O)/obj/tests/sched/kernel_x86-newest.o: tests/sched/kernel_x86.c $(O)/obj/oracle/x86-newest.inc
	@$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -DX86_SCHEDULER='"oracle/x86-newest.inc"' -c -o $@ $<

$(O)/tests/sched-oracle-newest: $(subst kernel_x86,kernel_x86-newest,$(SCHED_ORACLE_OBJECTS))
	$(call link)

$(O)/tests/sched-bench-plan: $(call objects,tests/sched/bench_plan.c) $(O)/libpmucat.a
	$(call link)

$(O)/tests/sched-requests: $(call objects,tests/sched/requests.c tests/common/checks.c) $(O)/libpmucat.a
	$(call link)

$(O)/guest/sched-probe: $(call objects,tests/sched/probe.c tests/sched/detect.c) $(O)/libpmucat.a
	$(call link)

$(O)/guest/sched-bench: $(call objects,tests/sched/bench_schedule.c tests/sched/detect.c) $(O)/libpmucat.a
	$(call link)

# The command with a wrong rule, for verify to catch: any Arm event may take the cycle counter.
$(O)/obj/mutant.o: module/pmus/arm/armv8_rules.c $(O)/libpmucat.a
	@sed 's/counters = context->general;/counters = context->general | CYCLE_COUNTER;/' $< | \
		$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -c -o $@ -xc -

$(O)/guest/pmucat-mutant: $(O)/obj/mutant.o $(call objects,$(CLI_SOURCES)) $(O)/libpmucat.a
	$(call link,$(CLI_LIBS))

TEST_PROGRAMS += $(addprefix $(O)/tests/,sched-oracle sched-bench-plan sched-requests)
GUEST_PROGRAMS += $(addprefix $(O)/guest/,sched-probe sched-bench pmucat-mutant)
