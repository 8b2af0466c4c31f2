# SPDX-License-Identifier: GPL-2.0
TEST_PROGRAMS += $(O)/tests/limits-make-image $(O)/tests/limits-library $(O)/tests/limits-array

$(O)/tests/limits-array: $(call objects,tests/limits/array.c tests/common/checks.c)
	$(call link)

$(O)/tests/limits-make-image: $(call objects,tests/limits/make_image.c tools/import/output/image.c) $(O)/libpmucat.a
	$(call link)

$(O)/tests/limits-library: $(call objects,tests/limits/library.c tests/common/checks.c) $(O)/libpmucat.a
	$(call link)
