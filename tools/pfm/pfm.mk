# SPDX-License-Identifier: GPL-2.0 OR MIT
# The layer that pmucat exec preloads. It has its own libpmucat, and exports only libpfm4's names.

PFM_LAYER := libpmucat-pfm.so

tools: $(O)/$(PFM_LAYER)

$(O)/$(PFM_LAYER): $(call objects,$(wildcard tools/pfm/*.c)) $(O)/libpmucat.a tools/pfm/layer.map
	$(call link,-shared -Xlinker --version-script=tools/pfm/layer.map)
