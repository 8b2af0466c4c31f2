# SPDX-License-Identifier: GPL-2.0
TEST_PROGRAMS += $(O)/guest/pfm-client $(O)/tests/papi-table
GUEST_PROGRAMS += $(O)/guest/pfm-client $(O)/guest/papi-count

$(O)/guest/pfm-client: $(call objects,tests/pfm/client.c)
	$(call link,-lpfm)

$(O)/guest/papi-count: $(call objects,tests/pfm/papi_count.c)
	$(call link)

$(O)/tests/papi-table: $(call objects,tests/pfm/papi_table.c tools/pfm/papi_table.c) $(O)/libpmucat.a
	$(call link)
