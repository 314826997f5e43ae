# shellcheck shell=bash disable=SC2034 # The trials use these.
# For the trials of the packages. Each takes the build folder, and stops at the first thing that does not hold.
set -euo pipefail

build=$(readlink -f "$1")
data=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/../data")
genomes=/usr/share/doc/ragout/examples/E.Coli/references
version=$("$build/bin/warpbench" --version)
version=${version##* }
scratch=$(mktemp -d)
export LC_ALL=C.UTF-8

# Usage: check DESCRIPTION COMMAND...
check() {
    if "${@:2}" >"$scratch/log" 2>&1 </dev/null; then
        echo "ok      $1"
    else
        echo "FAILED  $1"
        cat "$scratch/log"
        exit 1
    fi
}

# Usage: prints TEXT COMMAND... Whatever its exit code.
prints() {
    local output
    output=$("${@:2}" 2>&1) || true
    echo "$output"
    [[ $output == *"$1"* ]]
}

fails() {
    ! "$@"
}

# Usage: eventually COMMAND...
eventually() {
    for _ in {1..120}; do
        "$@" && return 0
        sleep 0.5
    done
    return 1
}

has_window() {
    xdotool search --onlyvisible --name "$1"
}
