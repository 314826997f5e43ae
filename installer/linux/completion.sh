# shellcheck shell=bash
# Completion for bash. It reads the program's own help, and leaves file names to the shell.

_warpbench() {
    local program=$1 word=$2 previous=$3 choices command=("${COMP_WORDS[1]}")
    local has_subcommands='^(kernel|remote|trace|wine)$'
    [[ " ${COMP_WORDS[*]:1:COMP_CWORD-1} " != *" -- "* ]] || return 0
    if ((COMP_CWORD == 1)); then
        choices="--help --version $("$program" --help | sed -n '/not for typing/d; s/^  \([a-z]*\) .*/\1/p')"
    elif [[ ${command[0]} =~ $has_subcommands ]] && ((COMP_CWORD == 2)); then
        choices=$("$program" "${command[0]}" 2>&1 | sed -n 's/.* comes //; T; s/,\| or\b\|\.$//gp')
    elif [[ $previous == --device ]]; then
        choices='auto cpu gpu'
    elif [[ $word == -* ]]; then
        [[ ! ${command[0]} =~ $has_subcommands ]] || command+=("${COMP_WORDS[2]}")
        choices=$("$program" "${command[@]}" --help | grep -oE '^  -[^ ,]+(, -[^ ,]+)*' | tr -d ,)
    elif [[ ${command[0]} == bench && $previous != --* ]]; then
        choices=$("$program" bench --list | sed -n 's/^ *\([a-z][a-z-]*\)  .*/\1/p')
    fi 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}

complete -o default -F _warpbench warpbench
