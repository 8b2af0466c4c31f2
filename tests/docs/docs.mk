# SPDX-License-Identifier: GPL-2.0
GUEST_PROGRAMS += $(O)/guest/doc-examples

# The body of the block "```c NAME".
$(O)/obj/docs/%.inc: docs/library.md
	@mkdir -p $(@D) && sed -n '/^```c $*$$/,/^```$$/{ /^```/!p }' $< >$@ && test -s $@

$(O)/obj/tests/docs/examples.o: $(O)/obj/docs/encode.inc $(O)/obj/docs/ioctl.inc

$(O)/guest/doc-examples: $(call objects,tests/docs/examples.c) $(O)/libpmucat.a
	$(call link)
