#!/usr/bin/env bash
# Times the window from its start until it is on the screen, and prints the median. It needs a display and xdotool.
# Usage: start.sh WARPBENCH_GUI [RUNS]
set -euo pipefail
export LC_ALL=C

for ((run = 0; run < ${2:-11}; ++run)); do
    start=$EPOCHREALTIME
    "$1" >/dev/null 2>&1 &
    until xdotool search --all --onlyvisible --pid $! --name Warpbench >/dev/null 2>&1; do kill -0 $!; done
    awk -v from="$start" -v to="$EPOCHREALTIME" 'BEGIN { print to - from }'
    kill $!
    wait $! || true
done | sort -g | awk '{ v[NR] = $1 } END { printf "%.2f s (%.2f to %.2f)\n", v[int((NR + 1) / 2)], v[1], v[NR] }'
