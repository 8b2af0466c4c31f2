# SPDX-License-Identifier: GPL-2.0

# Everything but main.o and exports.o, so that the KUnit module can link a copy of its own.
pmucat-sources := $(filter-out %.mod.c %/main.c %/exports.c, \
	$(wildcard $(src)/module/*.c $(src)/module/*/*.c $(src)/module/*/*/*.c))
pmucat-parts := $(sort $(patsubst $(src)/%.c,%.o,$(pmucat-sources)))

subdir-ccflags-y := -I$(src)/module -I$(src)/module/include

obj-m += pmucat.o
pmucat-y := module/main.o module/exports.o $(pmucat-parts)

ifeq ($(PMUCAT_TESTS),1)
obj-m += $(patsubst $(src)/%/Kbuild,%/,$(wildcard $(src)/tests/kmod/Kbuild $(src)/examples/*/Kbuild))

ifdef CONFIG_KUNIT
obj-m += pmucat_kunit.o
pmucat_kunit-y := $(patsubst $(src)/%.c,%.o,$(wildcard $(src)/tests/kunit/*.c)) $(pmucat-parts) \
	tools/import/output/image.o
ccflags-y += -I$(src)/tools
endif
endif
