# SPDX-License-Identifier: GPL-2.0 OR MIT
# shellcheck shell=bash
# Completion for pmucat(1). Commands, options and names all come from the command itself.

_pmucat_run() {
	"$program" "$@" 2>/dev/null
}

# Adds each line of standard input that starts with $cur, ignoring case, with the prefix $1.
_pmucat_add_matches() {
	local line

	while IFS= read -r line; do
		[[ ${line,,} != "${cur,,}"* ]] || COMPREPLY+=("${1-}$line")
	done
}

_pmucat_add_words() {
	_pmucat_add_matches < <(printf '%s\n' "$@")
}

_pmucat_list_commands() {
	_pmucat_run --help | awk '/^Commands:/ { on = 1; next } !NF { on = 0 } on { print $1 }'
}

_pmucat_list_options() {
	_pmucat_run ${command:+"$command"} --help | sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p' | sort -u
}

_pmucat_list_catalogs() {
	_pmucat_run list "$@" | cut -f1
}

# The catalogs in which an unqualified name is looked up.
_pmucat_list_default_catalogs() {
	if [[ $cpu ]]; then
		_pmucat_list_catalogs --cpu "$cpu"
	else
		_pmucat_run list | awk -F'\t' '$3 == "yes" { print $1 }'
	fi
}

_pmucat_list_catalog_entries() {
	[[ $command == attach ]] || _pmucat_run list -- "$1"
	_pmucat_run list --uncore -- "$1"
	[[ $command != show ]] || _pmucat_run list --metrics -- "$1"
}

_pmucat_list_event_names() {
	local catalog

	if [[ $cur == *::* ]]; then
		_pmucat_list_catalog_entries "${cur%%::*}" | catalog=${cur%%::*} \
			awk -F'\t' '{ print ENVIRON["catalog"] "::" $1 }'
		return
	fi
	_pmucat_list_catalogs | sed 's/$/::/'
	for catalog in $(_pmucat_list_default_catalogs); do
		_pmucat_list_catalog_entries "$catalog" | cut -f1
	done
}

_pmucat_list_metric_names() {
	_pmucat_run list --metrics --json ${cpu:+--cpu "$cpu"} |
		grep -oE '"name":"[^"]*"|"groups":\[[^]]*' | cut -d: -f2- | tr -d '["' | tr , '\n' | grep .
}

# _pmucat_complete_list NAMES_FUNCTION
# Only the last name of a list is completed. Outside quotes, a colon ends readline's word.
_pmucat_complete_list() {
	local input=$cur word=${cur#[\'\"]}
	local cur=${word##*[,\{]}

	_pmucat_add_matches "${word%"$cur"}" < <("$1" | sort -u)
	[[ ${COMPREPLY[0]-} != *:: ]] || compopt -o nospace
	[[ $word != "$input" ]] || __ltrim_colon_completions "$word"
}

_pmucat_takes_value() {
	[[ $1 == -[oMCpIx] || $1 == --@(cpu|scope|counters|smt|watchdog|thread|with|sibling|run) ||
	   $1 == --@(output|name|pmu|arch-events|from|groups|metrics|set) && $command != list ||
	   $command:$1 == stat:-e ]]
}

_pmucat_complete_value() {
	case $prev in
	--scope) _pmucat_add_words task cpu ;;
	--smt | --watchdog) _pmucat_add_words on off ;;
	--thread) _pmucat_add_words 0 1 both ;;
	--pmu) _pmucat_add_words cpu_core cpu_atom cpu_lowpower ;;
	--cpu)
		case $command in
		import | update) _pmucat_add_words host ;;
		*) _pmucat_add_matches < <(_pmucat_list_catalogs) ;;
		esac
		;;
	-M | --metrics) _pmucat_complete_list _pmucat_list_metric_names ;;
	-e | --with | --sibling) _pmucat_complete_list _pmucat_list_event_names ;;
	--run) _pmucat_add_matches < <(compgen -c -- "$cur") ;;
	-o) if [[ $command == stat ]]; then _filedir; else _filedir -d; fi ;;
	--output | --from) _filedir -d ;;
	--arch-events) _filedir ;;
	esac
}

_pmucat_complete_argument() {
	case $command:$argument_count in
	:0 | help:0) _pmucat_add_matches < <(_pmucat_list_commands) ;;
	list:0 | decode:0 | search:*) _pmucat_add_matches < <(_pmucat_list_catalogs) ;;
	show:0 | encode:* | fit:* | plan:* | attach:*) _pmucat_complete_list _pmucat_list_event_names ;;
	stat:0 | exec:0) _pmucat_add_matches < <(compgen -c -- "$cur"); [[ $cur != */* ]] || _filedir ;;
	import:0 | eval:* | stat:* | exec:*) _filedir ;;
	load:*) _filedir pmucat ;;
	unload:0) _pmucat_add_matches < <(ls /sys/kernel/config/pmucat/catalogs 2>/dev/null) ;;
	esac
}

# Sets $command, $cpu and $argument_count from the words before the cursor.
_pmucat_parse_words() {
	local i

	for ((i = 1; i < cword; i++)); do
		case ${words[i]} in
		--cpu) cpu=${words[i + 1]} ;;
		--cpu=*) cpu=${words[i]#*=} ;;
		-?*) ;;
		*) [[ $command ]] && argument_count=$((argument_count + 1)) || command=${words[i]} ;;
		esac
		! _pmucat_takes_value "${words[i]}" || i=$((i + 1))
	done
}

_pmucat() {
	local cur prev words cword split program=${1/#\~\//$HOME/} command='' cpu='' argument_count=0

	_init_completion -s -n : || return
	_pmucat_parse_words
	if _pmucat_takes_value "$prev"; then
		_pmucat_complete_value
	elif [[ $cur == -* ]]; then
		_pmucat_add_matches < <(_pmucat_list_options)
	elif [[ $split != true ]]; then
		_pmucat_complete_argument
	fi
}

complete -F _pmucat pmucat
