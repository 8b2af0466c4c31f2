# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# For uncore.bench. libpfm4 has no uncore events of Sapphire Rapids, so this is a Skylake-SP.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
export PMUCAT_PATH=/host/images
set -e

add_instances spr_box uncore_imc_ 6
add_instances spr_box uncore_cha_ 28
for unit in imc cha; do
	bench-encode skx_unc_${unit}0 512 2 uncore_${unit}_0 | awk -F'[ =]' '{
		printf "A name of %s, in instructions: libpfm4 %.0f, pmucat %.0f (%.1fx)\n", $1, $5, $7, $5 / $7
	}'
done
