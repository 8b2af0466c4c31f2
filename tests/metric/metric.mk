# SPDX-License-Identifier: GPL-2.0
TEST_PROGRAMS += $(O)/tests/metric-properties
GUEST_PROGRAMS += $(O)/guest/on-terminal

$(O)/guest/on-terminal: $(call objects,tests/metric/on_terminal.c)
	$(call link)

$(O)/tests/metric-properties: $(call objects,tests/metric/properties.c tests/common/checks.c \
		$(COUNTS_SOURCES)) $(O)/libpmucat.a
	$(call link,$(CLI_LIBS))

TEST_PROGRAMS += $(O)/tests/metric-pipeline
$(O)/tests/metric-pipeline: $(call objects,tests/metric/pipeline.c tests/metric/pipeline_model.c \
		tests/common/checks.c) $(O)/libpmucat.a
	$(call link)

TEST_PROGRAMS += $(O)/tests/metric-per-package
$(O)/tests/metric-per-package: $(call objects,tests/metric/per_package.c tests/common/checks.c) \
		$(O)/libpmucat.a
	$(call link,-Xlinker --wrap=pmucat_counters_start)
