# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Synthetic Linux trees, which stand in for releases other than the installed one.

# print_events NAME=CODE[/UMASK]...: prints an event file in Linux's format.
print_events() {
	printf '%s\n' "$@" | jq -Rn '[inputs | split("[=/]"; "") |
		{EventName: .[0], EventCode: .[1], UMask: (.[2] // "0")}]'
}

# create_linux_tree DIRECTORY VERSION PATCHLEVEL: with Zen 5 and Zen 6, mapped as Linux 7.2 maps them.
create_linux_tree() {
	local x86=$1/tools/perf/pmu-events/arch/x86

	mkdir -p "$x86"/amdzen{5,6}
	printf '# SPDX\nVERSION = %s\nPATCHLEVEL = %s\nSUBLEVEL = 0\n' "$2" "$3" >"$1/Makefile"
	cat >"$x86/mapfile.csv" <<-'EOF'
		Family-model,Version,Filename,EventType
		AuthenticAMD-26-([12467][[:xdigit:]]|[[:xdigit:]]),v1,amdzen5,core
		AuthenticAMD-26-[[:xdigit:]]+,v1,amdzen6,core
	EOF
	print_events ex_ret_instr=0xc0 "since_$2_$3=0x76" >"$x86/amdzen5/core.json"
	print_events ex_ret_instr=0xc0 "since_$2_$3=0x76" ls_dmnd_fills_from_sys.all=0x43/0xdf \
		>"$x86/amdzen6/core.json"
}
