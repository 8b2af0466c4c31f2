# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Helpers for the suites of pmucat update. The source list is the file "sources".
# shellcheck source=tests/import/trees.sh
. tests/import/trees.sh
# shellcheck source=tests/cli/lib.sh
. tests/cli/lib.sh

export HOME=$tmp/home TMPDIR=$tmp/scratch PMUCAT_SOURCES=$tmp/sources GIT_CONFIG_NOSYSTEM=1
mkdir home scratch
git config --global user.name test
git config --global user.email test@example.invalid
git config --global uploadpack.allowFilter true

# commit_repository DIRECTORY
commit_repository() {
	git init -q "$1" && git -C "$1" add -A && git -C "$1" commit -qm tables
}
