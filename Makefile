# SPDX-License-Identifier: GPL-2.0
#
# make          the module for the running kernel (or KDIR=), and the tools
# make tools    the command and the library, in build/ (or O=)
# make demo     see it work in a virtual machine
# make test     every test and check
# make install  under PREFIX; make deb builds Debian packages instead

VERSION := 2.0.0
O ?= build
KDIR ?= /lib/modules/$(shell uname -r)/build
PREFIX ?= /usr/local

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:
.DEFAULT_GOAL := all

# scripts/with-packages clears MAKEFLAGS, so this repeats O.
PARALLEL_MAKE = $(MAKE) -j$(shell nproc) O=$(O)

# The fragments add to these.
TEST_PROGRAMS :=
GUEST_PROGRAMS :=

include packaging/dependencies.mk tools/tools.mk
include $(sort $(wildcard tools/*/*.mk tests/*/*.mk))
include packaging/packaging.mk

.PHONY: all module guest test-programs test lint format demo clean

all: tools module

# The kernel chooses the compiler of its modules.
module:
ifeq ($(wildcard $(KDIR)/Makefile),)
	@echo "No kernel headers in $(KDIR), so pmucat.ko was not built. Install them or set KDIR."
else
	env -u MAKEFLAGS -u O -u CC $(MAKE) -C $(KDIR) M=$(CURDIR) modules
endif

# What tests/vm/run puts into a guest.
guest: tools $(GUEST_PROGRAMS)

test-programs: tools $(TEST_PROGRAMS)

# The tools and the demo come first, each with only its own packages, to prove that these suffice.
test: compiler
	@$(call with_packages,$(TEST_PACKAGES)) true
	@$(call with_packages,$(TOOL_PACKAGES)) $(PARALLEL_MAKE) WERROR=-Werror tools
	@$(MAKE) demo
	@$(call with_packages,$(TEST_PACKAGES)) $(PARALLEL_MAKE) test-programs
	@$(call with_packages,$(TEST_PACKAGES)) tests/run $(SUITES)

lint: compiler
	@$(call with_packages,$(LINT_PACKAGES)) scripts/lint

format:
	@$(call with_packages,clang-format-22 git) \
		sh -c "git ls-files -co --exclude-standard '*.[ch]' | xargs clang-format-22 -i"

demo:
	@$(call with_packages,$(DEMO_PACKAGES)) \
		tests/vm/run --cpu neoverse-n1,midr=0x481fd010 --icount examples/demo.sh

clean:
	rm -rf $(O)
ifneq ($(wildcard Module.symvers),)
	env -u MAKEFLAGS -u O $(MAKE) -C $(KDIR) M=$(CURDIR) clean
endif
