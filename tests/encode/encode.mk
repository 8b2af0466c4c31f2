# SPDX-License-Identifier: GPL-2.0
# The encoder's tests. libpfm4.test also builds pfm-list for other architectures.

TEST_PROGRAMS += $(O)/guest/encode-check $(O)/tests/pfm-list
GUEST_PROGRAMS += $(O)/guest/encode-check $(O)/guest/encode-attr

$(O)/guest/encode-check: $(call objects,$(addprefix tests/encode/, \
		check.c contract.c lazy.c format.c interfaces.c model.c property.c token.c) \
		tests/common/checks.c) $(O)/libpmucat.a
	$(call link)

$(O)/guest/encode-attr: $(call objects,tests/encode/attr.c) $(O)/libpmucat.a
	$(call link)

$(O)/tests/pfm-list: $(call objects,tests/encode/pfm_list.c)
	$(call link,-lpfm)

TEST_PROGRAMS += $(O)/tests/encode-fork $(O)/tests/pfm-fork
$(O)/tests/encode-fork: $(call objects,tests/encode/fork.c tests/common/checks.c) $(O)/libpmucat.a
	$(call link)

$(O)/tests/pfm-fork: $(call objects,tests/pfm/fork.c tests/common/checks.c)
	$(call link,-lpfm)
