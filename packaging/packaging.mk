# SPDX-License-Identifier: GPL-2.0
# make install, make uninstall and make deb. docs/installing.md describes the variables.

# Not every shell expands the ~ of PREFIX=~/x.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX:%/=%))
# The kernel and the boot scripts read fixed paths. Any other prefix holds all the installed files.
SYSTEM_WIDE := $(filter /usr /usr/local,$(PREFIX))
KERNEL_PREFIX := $(if $(SYSTEM_WIDE),,$(PREFIX))

BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
LIBEXECDIR ?= $(PREFIX)/libexec
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
FIRMWARE_DIR ?= $(KERNEL_PREFIX)/lib/firmware/pmucat
MODULES_DIR ?= $(KERNEL_PREFIX)/lib/modules

# Through the environment, so that no shell reads a path.
$(foreach name,O VERSION SONAME KDIR PREFIX SYSTEM_WIDE BINDIR LIBDIR LIBEXECDIR INCLUDEDIR \
	DATADIR MANDIR FIRMWARE_DIR MODULES_DIR, \
	$(eval install uninstall deb: export $(name) := $$($(name))))

.PHONY: install uninstall deb

install: tools
	@packaging/install

uninstall:
	@packaging/uninstall

deb: compiler
	@$(call with_packages,$(DEB_PACKAGES)) packaging/build-debs
