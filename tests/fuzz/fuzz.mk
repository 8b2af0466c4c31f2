# SPDX-License-Identifier: GPL-2.0
# make fuzz: the long runs. FUZZERS chooses among them, and FUZZ_RUNS sets their length.

FUZZERS := strings image import metrics counts
# Names are found by their hash, so tracing comparisons would cost much and find no new paths.
FUZZ_CFLAGS := -O2 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all \
	-fno-sanitize-coverage=trace-cmp,stack-depth

TEST_PROGRAMS += fuzz-programs

$(O)/fuzz-import: $(call objects,$(IMPORT_SOURCES))
$(O)/fuzz-image: $(call objects,tools/import/output/image.c)
$(O)/fuzz-counts: $(call objects,$(COUNTS_SOURCES))
$(O)/fuzz-%: $(call objects,tests/fuzz/%.c tests/fuzz/properties.c $(LIB_SOURCES))
	$(call link,-fsanitize=fuzzer $(CLI_LIBS))

.PHONY: fuzz fuzz-programs
fuzz-programs:
	@$(MAKE) -s O=$(O)/fuzz CC=clang-22 CFLAGS='$(FUZZ_CFLAGS)' $(FUZZERS:%=$(O)/fuzz/fuzz-%)

fuzz: compiler
	@$(call with_packages,$(TEST_PACKAGES)) $(PARALLEL_MAKE) tools fuzz-programs
	@set -e; for fuzzer in $(FUZZERS); do \
		$(call with_packages,$(TEST_PACKAGES)) \
			tests/fuzz/run $$fuzzer $(O)/fuzz/$$fuzzer $(FUZZ_RUNS); \
	done
