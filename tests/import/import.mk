# SPDX-License-Identifier: GPL-2.0
TEST_PROGRAMS += $(O)/tests/import-dump $(O)/tests/import-memory $(O)/tests/import-kill.so

$(O)/tests/import-dump: $(call objects,tests/import/dump.c) $(O)/libpmucat.a
	$(call link)

$(O)/tests/import-memory: $(call objects,tests/import/memory.c tests/common/checks.c \
		$(IMPORT_SOURCES)) $(O)/libpmucat.a
	$(call link,$(IMPORT_LIBS))

$(O)/tests/import-kill.so: $(call objects,tests/import/kill.c)
	$(call link,-shared)

# make test-released: every image that a released pmucat writes. It needs the git history.
.PHONY: test-released
test-released: compiler
	@$(call with_packages,$(TEST_PACKAGES)) $(PARALLEL_MAKE) -s tools $(O)/tests/import-dump
	@$(call with_packages,$(TEST_PACKAGES)) tests/run tests/import/released
