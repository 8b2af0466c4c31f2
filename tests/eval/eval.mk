# SPDX-License-Identifier: GPL-2.0
TEST_PROGRAMS += $(O)/tests/eval-forms $(O)/tests/eval-results

$(O)/tests/eval-forms: $(call objects,tests/eval/forms.c tests/eval/perf_output.c \
		tests/common/checks.c $(COUNTS_SOURCES)) $(O)/libpmucat.a
	$(call link,$(CLI_LIBS))

$(O)/tests/eval-results: $(call objects,tests/eval/results.c tests/common/checks.c) $(O)/libpmucat.a
	$(call link)
