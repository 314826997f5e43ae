#!/usr/bin/env bash
# Measures what tracing adds to a launch, with the tracers in turns, and prints the medians.
# Usage: trace.sh WARPBENCH LAUNCHES [NSYS] [TURNS]
set -euo pipefail
warpbench=$1 launches=$2 nsys=${3:-} turns=${4:-9} count=300000
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# Notes the microseconds for a launch, and the seconds from the program's end to the command's.
measure() {
    local name=$1 printed
    shift
    printed=$("$@" "$launches" "$count" 2>/dev/null | grep -E '^[0-9]' || true)
    echo "$printed $(date +%s.%N)" | awk '{print $1, $3 - $2}' >>"$folder/$name"
}

median() {
    cut -d ' ' -f "$2" "$folder/$1" | sort -g | awk '{v[NR] = $1} END {printf "%.2f (%.2f to %.2f)", v[int((NR + 1) / 2)], v[1], v[NR]}'
}

for ((turn = 0; turn < turns; ++turn)); do
    measure untraced env
    measure warpbench "$warpbench" trace record -o "$folder/warpbench.file" --
    measure arguments "$warpbench" trace record --arguments -o "$folder/arguments.file" --
    [[ -z $nsys ]] || measure nsys "$nsys" profile -t cuda -s none --cpuctxsw=none -f true -o "$folder/nsys.file"
done

for name in untraced warpbench arguments ${nsys:+nsys}; do
    bytes=$(find "$folder" -name "$name.file*" -printf '%s\n' | sort -n | tail -1)
    echo "$name: $(median "$name" 1) us a launch, $(median "$name" 2) s after the end, $((${bytes:-0} / count)) bytes a launch"
done
