# SPDX-License-Identifier: GPL-2.0
# make soak          the long forms of the safety suites
# make test-newest   the guest suites on the newest kernel source in Debian unstable

GUEST_PROGRAMS += $(O)/guest/safety $(O)/guest/safety-ioctl

SAFETY_IOCTL_SOURCES := $(wildcard tests/safety/ioctl*.c) tests/safety/system.c tests/common/checks.c
SAFETY_SOURCES := $(filter-out tests/safety/ioctl%,$(wildcard tests/safety/*.c)) \
	tools/import/output/image.c tests/common/checks.c

$(O)/guest/safety: $(call objects,$(SAFETY_SOURCES)) $(O)/libpmucat.a
	$(call link,-s)

$(O)/guest/safety-ioctl: $(call objects,$(SAFETY_IOCTL_SOURCES))
	$(call link,-s)

TEST_PROGRAMS += $(O)/tests/safety-ioctl-32

$(O)/tests/safety-ioctl-32: $(SAFETY_IOCTL_SOURCES) $(wildcard tests/safety/*.h) module/include/pmucat_uapi.h
	@mkdir -p $(@D) && echo "  LD      $@"
	@clang-22 --target=i686-linux-gnu -std=gnu23 -D_GNU_SOURCE -Imodule/include -O2 $(WARNINGS) \
		-static -s -o $@ $(filter %.c,$^)

# One at a time, as each keeps every CPU busy. The longest is last.
SOAKS := $(addprefix tests/safety/,stress.soak scale.soak faults.soak)

.PHONY: soak test-newest
soak: compiler
	@$(call with_packages,$(GUEST_PACKAGES)) env JOBS=1 tests/run $(SOAKS)

test-newest: compiler
	@$(call with_packages,$(TEST_PACKAGES)) $(PARALLEL_MAKE) -s test-programs
	@$(call with_packages,$(TEST_PACKAGES)) tests/run tests/*/newest
