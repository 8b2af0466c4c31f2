# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2034 # the scripts that source this file use its variables
# What the module's tests share inside a guest. Scratch files are in /tmp.
# shellcheck source=tests/lib.sh
. /lib/tests.sh
cd /tmp || exit
export LC_ALL=C
# Under emulation the kernel would keep lowering the sampling rate, and so perf's default.
echo 0 >/proc/sys/kernel/perf_cpu_time_max_percent
# The events that the driver rejects outside a group.
: >rejected

devices=/sys/bus/event_source/devices
catalogs=/sys/kernel/pmucat
opened=/sys/kernel/debug/pmucat_sim/opened
version=$(perf --version | cut -d' ' -f3 | cut -d. -f1,2)

# Waits until the module has processed all CPU and PMU changes.
wait_for_reconcile() {
	[ ! -e /dev/pmucat ] || pmucat status --kernel >/dev/null
}

# add_pmu MODEL [WORD...], remove_pmu NAME: see tests/kmod/sim.c.
add_pmu() {
	[ -d /sys/module/pmucat_sim ] || modprobe pmucat_sim
	echo "$*" >/sys/module/pmucat_sim/parameters/add || fail "the PMU '$*' registers"
	wait_for_reconcile
}

# add_instances MODEL NAME COUNT: NAME0, NAME1 and so on, one after another as a driver does.
add_instances() {
	[ -d /sys/module/pmucat_sim ] || modprobe pmucat_sim
	for instance in $(seq 0 $(($3 - 1))); do
		echo "$1 name=$2$instance" >/sys/module/pmucat_sim/parameters/add || fail "$2$instance registers"
	done
}

remove_pmu() {
	echo "$1" >/sys/module/pmucat_sim/parameters/remove || fail "the PMU $1 unregisters"
	wait_for_reconcile
}

# load_module [PARAMETER...]: sets $log to the kernel's messages. Omits the taint notice,
# asynchronous clock and RNG messages, and Debian's notice of a missing firmware file.
# shellcheck disable=SC2120 # most callers have no parameter
load_module() {
	dmesg -c >/dev/null
	modprobe pmucat "$@" || fail "modprobe pmucat $*"
	log=$(dmesg | sed -n '/taint/d; /failed to load pmucat.index\|wiki.debian.org/d
		/clocksource\|hrtimer:\|random:\|tsc:/d; s/^\[[^]]*\] //p')
}

unload_module() {
	rmmod pmucat || fail "rmmod pmucat"
}

# SUnreclaim in KiB, after pending RCU frees and a flush of the per-CPU counters.
read_sunreclaim() {
	sleep 1
	echo 1 >/proc/sys/vm/stat_refresh
	sed -n 's/^SUnreclaim: *\([0-9]*\) kB/\1/p' /proc/meminfo
}

read_vmalloc_used() {
	sed -n 's/^VmallocUsed: *\([0-9]*\) kB/\1/p' /proc/meminfo
}

# Leaves the growth of SUnreclaim in $slab, and that plus the module's size in $memory, in KiB.
# It must be the first to load the module. The guest has loaded configfs.
measure_memory() {
	# The first reading itself fills some caches.
	read_sunreclaim >/dev/null
	slab=$(read_sunreclaim)
	modprobe pmucat
	slab=$(($(read_sunreclaim) - slab))
	memory=$((slab + $(cat /sys/module/pmucat/coresize) / 1024))
	unload_module
}

# Every PMU's files, with what its events and terms hold.
dump_pmu_files() {
	find $devices/*/ | sort
	grep -s '' $devices/*/events/* $devices/*/format/*
}

# list_files DIRECTORY
list_files() {
	find "$1/" -type f | sed 's|.*/||' | sort
}

# save_pmu_files PMU...: records the baseline. Call it before any catalog attaches.
save_pmu_files() {
	dump_pmu_files >baseline
	for pmu; do
		list_files "$devices/$pmu/events" >"driver-$pmu"
	done
}

# exclude_names FILE: the lines of input whose first word is not a line of FILE.
exclude_names() {
	awk 'FILENAME != "-" { excluded[$0]; next } !($1 in excluded)' "$1" -
}

# list_aliases PMU: the event names added since save_pmu_files.
list_aliases() {
	list_files "$devices/$1/events" | exclude_names "driver-$1"
}

# expect_sysfs_restored WHAT
expect_sysfs_restored() {
	dump_pmu_files >now
	check "$1" diff baseline now
}

# expect_hosts WHAT [CATALOG=PMU...]: exactly these catalogs link to a PMU.
expect_hosts() {
	hosts=
	for link in "$catalogs"/*/host; do
		[ -L "$link" ] || continue
		target=$(readlink -f "$link") link=${link%/host}
		hosts="${hosts:+$hosts }${link##*/}=${target##*/}"
	done
	expect_eq "$1" "$(shift && echo "$*")" "$hosts"
}

# compare_tables WHAT TOPIC FIRST SECOND: see compare.awk.
compare_tables() {
	awk -v what="$1" -v topic="$2" -f /host/guest/compare.awk /host/guest/differences "$3" "$4" ||
		fail "$1"
}

# dump_attributes FILE: "EVENT CONFIG CONFIG1 PERIOD REST" as perf opened each event of FILE. perf
# record, unlike perf stat, also applies a name's sampling period.
dump_attributes() {
	perf record -q -N -B --no-bpf-event --synth=no --per-thread -m 1 -o perf.data \
		-e "$(paste -sd, "$1")" true >&2 || return
	# Without sysfs, perf skips its search of all aliases for each code.
	SYSFS_PATH=/tmp/none perf evlist -v -i perf.data | awk '
		function extract_field(field, none,    value) {
			if (!match($0, field ": [0-9a-fx]+,"))
				return none
			value = substr($0, RSTART, RLENGTH - 1)
			$0 = substr($0, 1, RSTART - 1) substr($0, RSTART + RLENGTH)
			sub(/.*: /, "", value)
			return value == "0" ? none : value
		}
		# On a hybrid, perf adds an event of its own.
		/^#|^dummy:u/ { next }
		{
			# Notes in brackets give the name that perf finds for a code.
			gsub(/ \([^)]*\)/, "")
			name = tolower(substr($1, 1, length($1) - 1))
			$1 = ""
			$0 = $0 ","
			config = extract_field(" config", "0x0")
			config1 = extract_field("[{] bp_addr, config1 [}]", "0x0")
			period = extract_field("[{] sample_period, sample_freq [}]", 0)
			if (sub(/ freq: 1,/, "") && sub(/\|PERIOD/, ""))
				period = period "Hz"
			gsub(/ /, "")
			print name, config, config1, period, $0
		}'
}

# hide_perf_tables COMMAND...: with a perf that has no table of its own for this CPU.
hide_perf_tables() (
	export PERF_CPUID=0-0-0-0
	"$@"
)

# count_event EVENT: what perf stat reads for it, if that is a number.
count_event() {
	perf stat -x, -e "$1" true 2>&1 | sed -n 's/^\([0-9][0-9]*\),.*/\1/p'
}

# expect_counts WHAT EVENT: on a real PMU.
expect_counts() {
	expect_match "$1" '^[1-9][0-9]{3,}$' "$(count_event "$2")"
}

# Records the attributes of every event name that perf currently knows.
save_perf_attributes() {
	perf list --raw-dump hw sw cache pmu | tr ' ' '\n' | sed -E 's,^(cpu|armv8.*)/(.*)/$,\2,' |
		sort -u | grep -vE '^$|/|_time$|^(bpf-output|tsc|smi)$' | exclude_names rejected >known
	dump_attributes known >before
}

# expect_perf_unchanged CATALOG
expect_perf_unchanged() {
	dump_attributes known >after
	for file in before after; do
		cut -d' ' -f1-3,5 $file >$file.event
		cut -d' ' -f1,4 $file >$file.period
	done
	compare_tables "the names that perf $version had keep their attributes" "$1/$version" \
		before.event after.event
	compare_tables "they keep their sampling periods" "$1/$version/period" before.period after.period
}

# expect_codes CATALOG PMU [TABLE]: its aliases are TABLE's names, and give perf TABLE's codes.
expect_codes() {
	list_aliases "$2" | exclude_names rejected | case $2 in
	cpu_*) sed "s|.*|$2/&/|" ;;
	*) cat ;;
	esac >requested
	[ ! -e $opened ] || echo >$opened
	strip_pmu='s|^[^ ]*/\([^ ]*\)/ |\1 |'
	hide_perf_tables dump_attributes requested | cut -d' ' -f1-3 | sed "$strip_pmu" >got
	compare_tables "perf $version gets $1's codes from its aliases" "$1/aliases" \
		"${3:-/host/tables/$1}" got
	[ -e $opened ] || return 0
	awk -v pmu="$2" '$1 == pmu && $2 { print $3, $4 }' $opened | paste -d' ' requested - |
		sed "$strip_pmu" >given
	compare_tables "so does the driver of $2" none got given
}

# expect_formats WHAT DIRECTORY...: each term of each file in events/ is hex and has a format.
expect_formats() {
	expect_match "$1" '^[1-9][0-9]* terms, 0 wrong$' "$(shift && for directory; do
		grep -r '' "$directory/format" "$directory/events" -H
	done | awk -F: '
		$1 ~ /\/format\// { formats[$1]; next }
		{
			sub(/\/events\/.*/, "/format/", $1)
			for (i = split($2, terms, ","); i; i--) {
				split(terms[i], pair, "=")
				wrong += !(($1 pair[1]) in formats) || pair[2] !~ /^0x[0-9a-f]+$/
				all++
			}
		}
		END { print all, "terms,", wrong, "wrong" }')"
}

# load_overlay NAME [OPTION...]: imports and loads the lines "EVENT CODE [JSON MEMBERS]" of its input.
load_overlay() {
	awk '{
		name = $1; code = $2; $1 = $2 = ""
		printf "%s{\"EventName\": \"%s\", \"EventCode\": \"%s\"%s%s}\n",
		       (NR > 1 ? "," : "["), name, code, (NF > 2 ? "," : ""), $0
	} END { print "]" }' >"$1.json"
	file=$1.json
	output=$(pmucat import "$file" --cpu host -o site --replace --name "$@" 2>&1 &&
		pmucat load site/"$1"*.pmucat 2>&1) || fail "the overlay $1 loads" "$output"
}

# Sets $skipped_aliases to a line "CATALOG EVENT: REASON" for each event without an alias.
read_skipped_aliases() {
	skipped_aliases=$(pmucat status --json | jq -r '.catalogs[] | .name as $name | .skipped[]? |
		"\($name) \(.events[]): \(.reason)"')
}

# expect_skipped_aliases WHAT CATALOG REASON EVENT...: status gives that reason for each.
expect_skipped_aliases() {
	expect_eq "$1" "$(shift 3 && printf '%s\n' "$@" | sort)" \
		"$(echo "$skipped_aliases" | sed -n "s/^$2 \(.*\): .*$3.*/\1/p" | sort)"
}
