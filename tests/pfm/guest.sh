# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The layer over libpfm4, in guests. layer.test adds a line that calls one of the functions.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
export PMUCAT_PATH=/host/images PATH="$PATH:/host/clients/bin" LD_LIBRARY_PATH=/host/clients/lib
# PAPI refuses Debian's default, even for root.
echo 2 >/proc/sys/kernel/perf_event_paranoid

# list_presets [pmucat exec]
list_presets() {
	"$@" papi_avail -a 2>&1 | awk '/^PAPI_/ { print $1 }' | xargs
}

list_native_events() {
	"$@" papi_native_avail --noqual 2>&1 | awk '/^\| [^ ]/ { print $2 }' | sort
}

# encode_with_layer STRING: "TYPE CONFIG CONFIG1 EXCLUDES PERIOD" or an error, under the layer.
encode_with_layer() {
	echo "$1" | pmucat exec pfm-client encode | cut -d' ' -f2-
}

# An AmpereOneX, which Debian's libpfm4 does not know.
test_unknown() {
	expect_eq "alone, PAPI has no preset" "" "$(list_presets)"
	expect_no_match "and counts nothing" 'INST_RETIRED *:[[:space:]]*[1-9]' "$(papi_command_line INST_RETIRED 2>&1)"
	expect_eq "under the layer PAPI has those that the driver can count" "PAPI_TOT_INS PAPI_TOT_CYC" \
		"$(list_presets pmucat exec)"
	expect_match "and the catalog's events" '^BR_INDIRECT_SPEC$' "$(list_native_events pmucat exec)"
	expect_match "papi_command_line counts" 'PAPI_TOT_CYC *:[[:space:]]*[1-9]' \
		"$(pmucat exec papi_command_line PAPI_TOT_CYC 2>&1)"
	for name in INST_RETIRED ampereonex::INST_RETIRED:u=1 PAPI_TOT_INS perf::INSTRUCTIONS; do
		count=$(pmucat exec sh -c "papi-count $name" 2>/dev/null)
		expect_match "a million instructions count as $count by $name" '^100[0-4][0-9]{3}$' "$count"
	done
	expect_match "PAPI's other components read its built-in table" "^table: ''\$" \
		"$(pmucat exec papi-count PAPI_TOT_INS 2>&1)"
	expect_status "PAPI counts nothing without the layer" 1 papi-count PAPI_TOT_INS
	expect_eq "an event that would read 0 is rejected" "not supported" "$(encode_with_layer L1D_CACHE_REFILL)"

	set -- llvm-exegesis -mcpu=neoverse-n1 -mode=latency -opcode-name=MADDXrrr
	expect_no_match "alone, llvm-exegesis measures nothing" 'key: latency, value: [0-9]' "$("$@" 2>&1)"
	expect_match "under the layer, llvm-exegesis measures a latency" 'key: latency, value: [0-9.]*[1-9]' "$(pmucat exec -- "$@" 2>&1)"
}

# check_known_cpu CATALOG: libpfm4 knows this CPU.
check_known_cpu() {
	pfm-client names | pfm-client encode | grep ' 0x' >alone
	cut -d' ' -f1 alone | pmucat exec pfm-client encode >layered
	check "each of libpfm4's $(wc -l <alone) strings gives the same attr under the layer" cmp alone layered
	check "libpfm4 encodes more than 500 strings" test "$(wc -l <alone)" -gt 500
	list_native_events >alone
	list_native_events pmucat exec >layered
	expect_eq "PAPI's $(wc -l <alone) native events are all still there" "" "$(exclude_names layered <alone)"
	expect_match "PAPI also lists the catalog's events" "^$1::" "$(cat layered)"
	expect_match "PAPI's own presets are unchanged" "^$(list_presets pmucat exec)\$" "$(list_presets | grep PAPI_TOT_INS)"
}

# check_catalog_events CATALOG: each name that the layer lists has the catalog's code.
check_catalog_events() {
	pmucat exec pfm-client names | grep "^$1::" | grep -v = | pmucat exec pfm-client encode |
		awk '/ 0x/ { sub(/::/, "#"); sub(/:/, "."); sub(/#/, "::"); print $1, $3, $4 }' | sort >listed
	pmucat list "$1" | cut -f1 | sed "s/^/$1::/" | pmucat encode --json - 2>/dev/null |
		jq -r '.[] | select(.config) | "\(.input) \(.config) \(.config1)"' | sort >expected
	expect_eq "the layer lists and encodes $1's $(wc -l <expected) events" "" "$(grep -vxFf listed expected | head -n 5)"
}

test_neoverse() {
	check_known_cpu neoverse-n1
}

test_skylake() {
	add_pmu skylake
	check_known_cpu skylake
	check_catalog_events skylake
	expect_eq "modifiers go to the catalog, and perf's attributes to libpfm4" "4 0x28420d1 0x0 kh 1000" \
		"$(encode_with_layer skylake::MEM_LOAD_RETIRED:L3_MISS:c=2:i:u:e=1:period=1000)"
	expect_eq "an unqualified name that only the catalog has works" "4 0x1b7 0x3ffc400001 h 0" \
		"$(encode_with_layer OFFCORE_RESPONSE.DEMAND_DATA_RD.L3_MISS.ANY_SNOOP)"
	expect_eq "an invalid umask or value is libpfm4's error" "invalid event attribute invalid event attribute value" \
		"$(encode_with_layer skylake::MEM_LOAD_RETIRED:NONE) $(encode_with_layer skylake::MEM_LOAD_RETIRED:L3_MISS:c=256)"
	expect_eq "another CPU's catalog is not offered" "event not found" "$(encode_with_layer amdzen6::ex_ret_instr)"
}

test_alderlake() {
	add_pmu core
	add_pmu atom
	check_catalog_events alderlake-atom
	expect_eq "the small cores' events have their PMU's type" "$(cat $devices/cpu_atom/type)" \
		"$(encode_with_layer alderlake-atom::TOPDOWN_FE_BOUND:ALL | cut -d' ' -f1)"
	expect_eq "PAPI gets one core PMU, where libpfm4 has two" "2 1" \
		"$(pfm-client cores | wc -l) $(pmucat exec pfm-client cores | wc -l)"
}

test_zen6() {
	add_pmu zen5
	expect_eq "libpfm4 misidentifies a Zen 6 as a Zen 5, and the layer does not" "amd64_fam1ah_zen5 amdzen6" \
		"$(pfm-client cores) $(pmucat exec pfm-client cores)"
	expect_eq "PAPI gets all presets but PAPI_L3_TCM, which no Zen core can count" 9 "$(list_presets pmucat exec | wc -w)"
	expect_match "which say what they count" 'amdzen6::ex_ret_brn_misp' "$(pmucat exec papi_avail -e PAPI_BR_MSP)"
	echo 'CPU,amdzen6
PRESET,PAPI_TOT_INS,NOT_DERIVED,ex_ret_instr' >own.csv
	expect_eq "a user's own table stays" PAPI_TOT_INS "$(PAPI_CSV_EVENT_FILE=own.csv list_presets pmucat exec)"
}
