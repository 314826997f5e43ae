# shellcheck shell=bash
# Completion for bash. It reads the program's own help, and leaves file names to the shell.

_warpbench() {
    local program=$1 word=$2 previous=$3 choices command=("${COMP_WORDS[1]}")
    [[ " ${COMP_WORDS[*]:1:COMP_CWORD-1} " != *" -- "* ]] || return 0
    if ((COMP_CWORD == 1)); then
        choices="--help --version $("$program" --help | sed -n '/not for typing/d; s/^  \([a-z]*\) .*/\1/p')"
    elif [[ ${command[0]} == trace ]] && ((COMP_CWORD == 2)); then
        choices='record summary export'
    elif [[ ${command[0]} == wine ]] && ((COMP_CWORD == 2)); then
        choices='run install remove status'
    elif [[ $previous == --device ]]; then
        choices='auto cpu gpu'
    elif [[ $word == -* ]]; then
        [[ ! ${command[0]} =~ ^(trace|wine)$ ]] || command+=("${COMP_WORDS[2]}")
        choices=$("$program" "${command[@]}" --help | grep -oE '^  -[^ ,]+(, -[^ ,]+)*' | tr -d ,)
    elif [[ ${command[0]} == bench && $previous != --* ]]; then
        choices=$("$program" bench --list | sed -n 's/^ *\([a-z][a-z-]*\)  .*/\1/p')
    fi 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "${choices:-}" -- "$word")
}

complete -o default -F _warpbench warpbench
