# SPDX-License-Identifier: GPL-2.0
GUEST_PROGRAMS += $(O)/guest/example-count

$(O)/guest/example-count: $(call objects,examples/count.c) $(O)/libpmucat.a
	$(call link)

.PHONY: test-packages test-bare
test-packages: deb
	@$(call with_packages,$(PACKAGE_TEST_PACKAGES)) tests/run tests/install/packages

test-bare: compiler
	@$(call with_packages,git mmdebstrap mount) tests/run tests/install/bare-root
