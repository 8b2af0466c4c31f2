# SPDX-License-Identifier: GPL-2.0
# make bench runs every tests/*/*.bench, one at a time so that they do not disturb each other.

TEST_PROGRAMS += $(O)/guest/bench-encode $(addprefix $(O)/tests/,pfm-encode first-answer empty)
GUEST_PROGRAMS += $(O)/guest/bench-encode

$(O)/guest/bench-encode: $(call objects,tests/bench/encode.c tests/bench/workload.c) $(O)/libpmucat.a
	$(call link,-lpfm)

$(O)/tests/pfm-encode: $(call objects,tests/bench/pfm_encode.c)
	$(call link,-lpfm)

$(O)/tests/empty: $(call objects,tests/bench/empty.c)
	$(call link)

$(O)/tests/first-answer: $(call objects,tests/bench/first_answer.c) $(O)/libpmucat.so
	@mkdir -p $(@D) && echo "  LD      $@" && $(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $< -L$(O) -lpmucat

.PHONY: bench
bench: compiler
	@$(call with_packages,$(BENCH_PACKAGES)) $(PARALLEL_MAKE) -s test-programs >/dev/null
	@$(MAKE) -s catalogs CATALOGS=$(O)/bench-catalogs PMU_EVENTS="$$(scripts/linux-source)" >/dev/null
	@set -e; for bench in $(or $(BENCH),tests/*/*.bench); do \
		printf '\n== %s\n' $$bench; $(call with_packages,$(BENCH_PACKAGES)) $$bench; \
	done
