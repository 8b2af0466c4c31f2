# SPDX-License-Identifier: GPL-2.0
# make coverage: the lines of module/core/ and module/pmus/ that the suites run.

COVERAGE_CFLAGS := -O0 -g --coverage -fprofile-update=single

.PHONY: coverage coverage-programs
coverage-programs: tools
	@$(MAKE) $(filter $(O)/%,$(TEST_PROGRAMS))

coverage: compiler
	@$(call with_packages,$(TEST_PACKAGES)) $(PARALLEL_MAKE) -s O=$(O)/coverage \
		CFLAGS='$(COVERAGE_CFLAGS)' coverage-programs >/dev/null
	@$(call with_packages,$(TEST_PACKAGES)) env BUILD=$(abspath $(O))/coverage \
		COVERAGE_CFLAGS='$(COVERAGE_CFLAGS)' tests/limits/coverage $(SUITES)
