# SPDX-License-Identifier: GPL-2.0
TEST_PROGRAMS += $(O)/tests/verify-errors

$(O)/tests/verify-errors: $(call objects,tests/cli/verify_errors.c tests/common/checks.c \
		$(filter-out tools/cli/main.c,$(CLI_SOURCES))) $(O)/libpmucat.a
	$(call link,$(CLI_LIBS))
