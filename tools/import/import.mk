# SPDX-License-Identifier: GPL-2.0 OR MIT
# make catalogs: images for every CPU of Debian's newest Linux source, or of PMU_EVENTS=DIR.

CATALOGS := $(O)/catalogs

.PHONY: catalogs
catalogs: $(O)/pmucat
	@source='$(PMU_EVENTS)'; [ -n "$$source" ] || source=$$(scripts/newest-events) || exit; \
	rm -rf $(CATALOGS).new && \
	$(O)/pmucat import --installed --skip-built-in "$$source" -o $(CATALOGS).new && \
	rm -rf $(CATALOGS) && mv $(CATALOGS).new $(CATALOGS)
