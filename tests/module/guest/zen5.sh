# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A Zen 5, which is newer than this perf, and the ways to load its catalog.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
export PMUCAT_PATH=/host/images
image=$PMUCAT_PATH/amdzen5.pmucat
stages=/sys/kernel/config/pmucat/catalogs

# A perf later than 6.1, as with "make test-newest", has a table of its own for Zen 5.
count_new_name() {
	set -- count_event ex_ret_msprd_brnch_instr_dir_msmtch
	[ "$version" = 6.1 ] || set -- hide_perf_tables "$@"
	"$@"
}

load_module
expect_match "without a PMU or a catalog, one line is logged" \
	'^pmucat: nothing is attached: no catalog matches this CPU \(AuthenticAMD-26-2-.\), and the host has no core PMU $' \
	"$(echo "$log" | tr '\n' ' ')"
unload_module

add_pmu zen5
save_pmu_files cpu
save_perf_attributes
load_module
expect_eq "perf does not know a name" "" "$(count_new_name)"
check "load --host succeeds" pmucat load --host
expect_eq "it loads the host's image and no other" amdzen5 "$(ls $stages)"
expect_hosts "no foreign catalog attaches" amdzen5=cpu
expect_eq "perf then knows the name" 1 "$(count_new_name)"
expect_perf_unchanged amdzen5
expect_codes amdzen5 cpu
expect_formats "every term has a format" $catalogs/amdzen5
check "load --host may be repeated" pmucat load --host
check "so may the load of a file" pmucat load $image
expect_status "a loaded catalog pins the module" 1 rmmod pmucat
expect_status "a built-in catalog cannot be unloaded" 1 pmucat unload knl
expect_status "a user cannot unload" 2 su user -c 'pmucat unload amdzen5'
check "a user can read a catalog" su user -c "cat $catalogs/amdzen5/descriptions/ex_ret_instr"
check "unload succeeds" pmucat unload amdzen5
expect_sysfs_restored "unload restores every PMU's directory"

# expect_refused WHAT NAME ERRNO CAUSE: going live fails, and changes nothing.
expect_refused() {
	before=$(ls $catalogs && cat "$stages/$2/live")
	output=$({ echo 1 >"$stages/$2/live"; } 2>&1)
	expect_match "$1" "$3: .*$4" "$output: $(cat "$stages/$2/error")"
	expect_eq "that changes nothing" "$before" "$(ls $catalogs && cat "$stages/$2/live")"
}

expect_status "configfs refuses an invalid name" 1 mkdir $stages/Zen.5
mkdir $stages/first $stages/second $stages/knl
expect_refused "live needs an image" first 'No data available' 'no image'
head -c 1000 $image >$stages/first/image
expect_refused "a short image is refused" first '' '(short|truncated|bytes)'
sed s/ex_ret_instr/ex_ret_instR/ $image >$stages/first/image
expect_refused "a corrupt image is refused" first '' checksum
cat $image >$stages/knl/image
expect_refused "a name is unique" knl 'File exists' knl
for name in first second; do
	cat $image >$stages/$name/image
	[ ! -e $catalogs/$name ] && echo 1 >$stages/$name/live
	expect_eq "the image $name appears when made live" "1 event=0xc0" \
		"$(cat $stages/$name/error $stages/$name/live $catalogs/$name/events/ex_ret_instr | xargs)"
done
head -c 1000 $image >$stages/first/image
expect_refused "a bad image does not replace the live one" first '' truncated
expect_hosts "the live catalog stays attached" first=cpu
rmdir $stages/first $stages/knl
expect_hosts "rmdir unloads" second=cpu
expect_eq "the overridden catalog then gives the names" "$(cat requested)" "$(list_aliases cpu)"
echo 0 >$stages/second/live
expect_sysfs_restored "writing 0 to live unloads"

seq -w 4100 | sed 's/.*/e& 0x1/' | load_overlay big
expect_eq "a PMU gets 4,096 aliases at most" 4096 "$(list_aliases cpu | wc -l)"
read_skipped_aliases
expect_skipped_aliases "status names the rest" big 4,096 e4097 e4098 e4099 e4100
check "unload --all lets the module go" sh -c 'pmucat unload --all && rmmod pmucat'
expect_sysfs_restored "rmmod restores every PMU's directory"
