# SPDX-License-Identifier: GPL-2.0
TEST_PROGRAMS += $(O)/tests/portable-dump-results $(O)/tests/portable-hosts

$(O)/tests/portable-dump-results: $(call objects,tests/portable/dump_results.c tools/import/output/image.c) \
		$(O)/libpmucat.a
	$(call link)

$(O)/tests/portable-hosts: $(call objects,tests/portable/hosts.c tests/common/checks.c) $(O)/libpmucat.a
	$(call link)

# Not in "make test", as it installs three more compilers.
.PHONY: test-arches
test-arches:
	@$(call with_packages,$(ARCHES_PACKAGES)) tests/run tests/portable/arches
