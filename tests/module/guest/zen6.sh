# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A Zen 6, which is newer than Linux 6.12's tables, and the ways in which a catalog is replaced.
# shellcheck source=tests/module/guest/lib.sh
. /host/guest/lib.sh
directory=/lib/firmware/pmucat
fills=ls_dmnd_fills_from_sys.all
export PMUCAT_PATH=$directory

# get_catalog_status CATALOG FILTER
get_catalog_status() {
	pmucat status --json | jq -r ".catalogs[] | select(.name == \"$1\") | $2"
}

# import_host_table SOURCE: this CPU's table, into the firmware directory.
import_host_table() {
	output=$(pmucat import --cpu host -o $directory "$1" 2>&1) || fail "import $1" "$output"
}

read_alias() {
	cat "$devices/cpu/events/$1" 2>/dev/null
}

# expect_no_names WHAT
expect_no_names() {
	load_module
	expect_status "$1: load --host finds nothing" 1 pmucat load --host
	expect_match "$1: status says to update" \
		'No catalog is for this CPU.*pmucat update' "$(pmucat status)"
	pmucat load $directory/amdzen5.pmucat >/dev/null
	expect_eq "$1: Zen 5's table is readable" \
		event=0x43,umask=0xff "$(cat $catalogs/amdzen5/events/$fills)"
	expect_sysfs_restored "$1: and gives no alias"
	pmucat unload --all
	unload_module
}

add_pmu zen5
save_pmu_files cpu
mkdir $directory
cp /host/version-1-amdzen5.pmucat $directory/amdzen5.pmucat
echo 'amdzen5 AuthenticAMD-26-?-* AuthenticAMD-26-5?-*' >$directory/index
expect_no_names "an image of version 1"
cp /host/images/* $directory
expect_no_names "Linux 6.12's images"

load_module
import_host_table /host/newer
check "after importing a newer tree, load --host succeeds" pmucat load --host
for mode in --kernel --local; do
	expect_eq "$mode, the name has Zen 6's code" 0xdf43 "$(pmucat encode $mode $fills | cut -f2)"
done
echo $fills >requested
expect_eq "so it has in perf" 0xdf43 "$(hide_perf_tables dump_attributes requested | cut -d' ' -f2)"
expect_hosts "only its catalog is attached" amdzen6=cpu

import_host_table /host/newest
expect_eq "status says that the loaded catalog differs from its file" $directory/amdzen6.pmucat \
	"$(get_catalog_status amdzen6 .differs_from)"
expect_match "and what to do" 'pmucat load --host' "$(pmucat status)"
pmucat load --host >/dev/null
expect_eq "load --host replaces it" "99.0.0 event=0x76 null" \
	"$(cat $catalogs/amdzen6/caps/version) $(read_alias since_99_0) $(get_catalog_status amdzen6 .differs_from)"

pmucat import /host/newer --cpu host --name first -o . >/dev/null
mv first.pmucat second.pmucat
pmucat load second.pmucat >/dev/null
expect_eq "an image is loaded under its file's name" \
	"amdzen6 ampereonex knl kunpeng920 p4 power6 second" \
	"$(cd $catalogs && echo *)"
expect_eq "status says which catalog is active, which it overrides and why" \
	"true false amdzen6 amdzen6 has precedence, as it is newer" \
	"$(get_catalog_status amdzen6 .serves) $(get_catalog_status second '"\(.serves) \(.displaced_by) \(.why)"' | sed 's/ (.*//')"
expect_hosts "the older base gives no alias" amdzen6=cpu

cp second.pmucat amdzen6.pmucat
cp second.pmucat knl.pmucat
expect_status "a load of two images fails if the second does" 1 pmucat load amdzen6.pmucat knl.pmucat
expect_eq "and the catalog that the first replaced is active again" \
	event=0x76 "$(read_alias since_99_0)"

load_overlay mine <<-EOF
	$fills 0x43 "UMask": "0x7f"
EOF
expect_eq "an overlay corrects a name, in perf and as an unqualified name" \
	"event=0x43,umask=0x7f 0x7f43" \
	"$(read_alias $fills) $(pmucat encode --kernel $fills | cut -f2)"
pmucat unload mine
expect_eq "and the base has it again afterwards" event=0x43,umask=0xdf "$(read_alias $fills)"
pmucat unload --all
unload_module

rm -r $directory
import_host_table /host/newer
load_module
import_host_table /host/newest
pmucat load --host >/dev/null
expect_eq "load --host also replaces a catalog that came with the module" \
	event=0x76 "$(read_alias since_99_0)"
pmucat unload --all
unload_module

rm -r $directory
cp -a /host/upgraded $directory
load_module
expect_eq "a package that is newer than the user's import is active" "99.0.0 event=0x76 null" \
	"$(cat $catalogs/amdzen6/caps/version) $(read_alias since_99_0) $(get_catalog_status amdzen6 .differs_from)"
unload_module
expect_sysfs_restored "rmmod restores every PMU's directory"
