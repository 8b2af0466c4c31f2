# SPDX-License-Identifier: GPL-2.0 OR MIT
# The library and the command. Any C file of the tree builds as $(O)/obj/FILE.o.

SONAME := libpmucat.so.2

CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
# A newer compiler's new warning must fail our tests, but not a user's build.
WERROR := $(if $(filter test-programs guest,$(MAKECMDGOALS)),-Werror)
WARNINGS := -Wall -Wextra $(WERROR) -Wno-unused-parameter -Wno-missing-field-initializers \
	-Wshadow -Wmissing-prototypes -Wstrict-prototypes
# With __SANE_USERSPACE_TYPES__, __u64 is long long on ppc64 too.
ALL_CPPFLAGS = -D_GNU_SOURCE -D__SANE_USERSPACE_TYPES__ -D_FILE_OFFSET_BITS=64 \
	-Imodule -Imodule/include -Itools -Itools/include -I$(O)/obj $(LIBRARY_CPPFLAGS) $(CPPFLAGS)
ALL_CFLAGS = -std=gnu23 -fPIC -fvisibility=hidden -pthread $(WARNINGS) $(CFLAGS)

# The toolchain target reports a library that pkg-config lacks.
query_pkg_config = $(shell $(PKG_CONFIG) $(1) 2>/dev/null)
LIBRARY_CPPFLAGS := $(patsubst -I%,-isystem %, \
	$(call query_pkg_config,--cflags libdeflate json-c smartcols))
# Statically if possible: loading libdeflate.so would add a tenth to a process's first encoding.
LIB_LIBS := $(or $(wildcard $(shell $(CC) -print-file-name=libdeflate.a 2>/dev/null)), \
	$(call query_pkg_config,--libs libdeflate))
IMPORT_LIBS := $(call query_pkg_config,--libs json-c) -lcsv
CLI_LIBS := $(call query_pkg_config,--libs smartcols) $(IMPORT_LIBS)

# $(call check_toolchain,compiler|libraries) stops make with one line that names the cause.
stop_if_message = $(if $(1),$(error $(1)))
check_toolchain = $(call stop_if_message,$(shell CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' \
	PKG_CONFIG='$(PKG_CONFIG)' scripts/check-toolchain $(1)))

# $(call objects,SOURCE...) and, in a recipe, $(call link,LIBRARY...)
objects = $(patsubst %.c,$(O)/obj/%.o,$(sort $(1)))
link = @mkdir -p $(@D) && echo "  LD      $@" && \
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -Wl,--as-needed -o $@ $(filter %.o %.a,$^) $(1) $(LIB_LIBS)

GENERATED := $(O)/obj/metric-grammar.c $(O)/obj/metric-lexer.c
LIB_SOURCES := $(GENERATED) $(wildcard module/core/*/*.c module/pmus/*.c module/pmus/*/*.c \
	tools/lib/*/*.c)
IMPORT_SOURCES := $(wildcard tools/import/*/*.c)
CLI_SOURCES := $(wildcard tools/cli/*.c tools/cli/*/*.c) $(IMPORT_SOURCES)
# What the tests need of the command to read a file of counts.
COUNTS_SOURCES := $(wildcard tools/cli/perf_stat/*.c) tools/cli/util/format.c
PUBLIC_HEADERS := $(wildcard tools/include/*.h) module/include/pmucat_uapi.h

.PHONY: tools compiler toolchain FORCE
tools: $(O)/pmucat $(O)/libpmucat.so $(O)/libpmucat.a \
	$(addprefix $(O)/include/,$(notdir $(PUBLIC_HEADERS)))

compiler:
	@:$(call check_toolchain,compiler)

# A goal such as one object of a cross build may need none of the libraries.
toolchain: compiler
ifneq ($(filter all tools catalogs install,$(or $(MAKECMDGOALS),all)),)
	@:$(call check_toolchain,libraries)
endif

# Rewritten only when a setting changes, so that only then is anything rebuilt.
$(O)/obj/settings.h: FORCE | toolchain
	@mkdir -p $(@D)
	@printf '#define PMUCAT_VERSION "%s"\n#define PMUCAT_DEFAULT_PATH "%s"\n' \
		'$(VERSION)' '$(FIRMWARE_DIR)' > $@.new
	@printf '#define PMUCAT_DATA "%s"\n' '$(DATADIR)/pmucat' >> $@.new
	@printf '#define PMUCAT_LIBRARIES "%s"\n' '$(LIBDIR)/pmucat' >> $@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

$(O)/obj/%.o: %.c | $(O)/obj/settings.h
	@mkdir -p $(@D) && echo "  CC      $<"
	@$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(O)/obj/metric-grammar.c: tools/lib/formula/grammar.y | toolchain
	@mkdir -p $(@D) && echo "  YACC    $<" && bison -Wall $(WERROR) --no-lines -d -o $@ $<

$(O)/obj/metric-lexer.c: tools/lib/formula/lexer.l $(O)/obj/metric-grammar.c
	@echo "  LEX     $<" && flex --noline -o $@ $<

$(O)/libpmucat.a: $(call objects,$(LIB_SOURCES))
	@rm -f $@ && echo "  AR      $@" && $(AR) rcsD $@ $^

$(O)/$(SONAME): $(call objects,$(LIB_SOURCES)) tools/lib/libpmucat.map
	$(call link,-shared -Xlinker -soname=$(SONAME) \
		-Xlinker --version-script=tools/lib/libpmucat.map)

$(O)/libpmucat.so: $(O)/$(SONAME)
	@ln -sf $(SONAME) $@

$(O)/pmucat: $(call objects,$(CLI_SOURCES)) $(O)/libpmucat.a
	$(call link,$(CLI_LIBS))

$(O)/include/%.h: tools/include/%.h
	@install -D -m 644 $< $@

$(O)/include/%.h: module/include/%.h
	@install -D -m 644 $< $@

-include $(shell find $(O)/obj -name '*.d' 2>/dev/null)
