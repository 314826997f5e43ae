#!/usr/bin/env bash
# Times whole processes on the mapping workloads of docs/performance.md.
set -euo pipefail
export LC_ALL=C

usage() {
    cat >&2 <<'END'
Usage: map.sh --warpbench PATH --tools FOLDER [options]
  --tools FOLDER   Where simulate and mutate are, such as build/tests
  --chrx PATH      70 Mb of human chromosome X, gzipped (that of Debian's smalt-examples)
  --minimap2 PATH  Also time minimap2, once
  --device NAME    gpu (the default) or cpu
  --only LIST      Some of chrx,reads,assembly (the default), chrx5 and chrx20
  --repeats N      Runs of Warpbench, of which the median is shown (5)
  --folder PATH    Where inputs are kept between calls, and outputs go (/dev/shm/warpbench-benchmark)
END
    exit 2
}

declare -A option=([warpbench]='' [tools]='' [chrx]=/usr/share/doc/smalt/test/data/hs37chrXtrunc.fa.gz [minimap2]=''
    [device]=gpu [only]='chrx,reads,assembly' [repeats]=5 [folder]=/dev/shm/warpbench-benchmark)
while (($# > 0)); do
    [[ $# -ge 2 && -v option[${1#--}] ]] || usage
    option[${1#--}]=$2
    shift 2
done
[[ -n ${option[warpbench]} && -n ${option[tools]} ]] || usage
data=${option[folder]}
mkdir -p "$data"

primary_rows() {
    grep -v tp:A:S "$data/out.paf" | cut -f 3,4 | awk '{ bases += $2 - $1 } END { printf "%d primary rows, %.0f bases", NR, bases }'
}

# Usage: measure WORKLOAD NAME RUNS COMMAND...
measure() {
    local times=() run start
    for ((run = 0; run < $3; ++run)); do
        rm -f "$data/out.paf"
        start=$EPOCHREALTIME
        "${@:4}" >"$data/out.paf" 2>"$data/log" || { cat "$data/log" >&2 && exit 1; }
        times+=("$(awk "BEGIN { printf \"%.3f\", $EPOCHREALTIME - $start }")")
    done
    mapfile -t times < <(printf '%s\n' "${times[@]}" | sort -g)
    printf '%-9s %-10s %8s s  %s to %s, %s, %s\n' "$1" "$2" "${times[$3 / 2]}" "${times[0]}" "${times[-1]}" \
        "$(primary_rows)" "$(sha256sum <"$data/out.paf" | cut -c 1-12)"
}

# Usage: compare WORKLOAD PRESET REFERENCE QUERY
compare() {
    measure "$1" warpbench "${option[repeats]}" "${option[warpbench]}" map --device "${option[device]}" "${@:3}"
    [[ -z ${option[minimap2]} || -z $2 ]] || measure "$1" minimap2 1 "${option[minimap2]}" -c -x "$2" -t "$(nproc)" "$3" "$4"
}

# Usage: on_chrx WORKLOAD PRESET DIVERGENCE CONTIG_BASES SEED...
on_chrx() {
    [[ -s $data/x.fa ]] || zcat "${option[chrx]}" >"$data/x.fa"
    [[ -s $data/$1.fa ]] || for seed in "${@:5}"; do
        "${option[tools]}/mutate" "$3" "$seed" "$4" <"$data/x.fa"
    done >"$data/$1.fa"
    compare "$1" "$2" "$data/x.fa" "$data/$1.fa"
}

# Usage: simulated BASES
simulated() {
    mkdir -p "$data/$1"
    [[ -s $data/$1/assembly.fa ]] || "${option[tools]}/simulate" "$data/$1" "$1" 10
    files=("$data/$1/reference.fa" "$data/$1/assembly.fa")
}

for workload in ${option[only]//,/ }; do
    case $workload in
    chrx) on_chrx chrx asm5 0.001 10000000 1 ;;
    chrx5) on_chrx chrx5 asm20 0.05 10000000 2 ;;
    chrx20) on_chrx chrx20 '' 0.2 10000000 3 ;;
    reads) on_chrx reads map-hifi 0.003 15000 {1..10} ;;
    assembly)
        simulated 250000000
        compare assembly asm10 "${files[@]}"
        ;;
    *) usage ;;
    esac
done
rm -f "$data/out.paf"
