#!/usr/bin/env bash
# Times whole processes on the alignment workloads of docs/performance.md, and checks their output.
set -euo pipefail
export LC_ALL=C

usage() {
    cat >&2 <<'END'
Usage: align.sh --warpbench PATH --simulate PATH [options]
  --mummer4 PATH   Also time MUMmer 4's mummer
  --mummer3 PATH   Also time MUMmer 3's mummer
  --copmem2 PATH   Also time copMEM2
  --nucmer4 PATH   Also time MUMmer 4's nucmer
  --minimap2 PATH  Also time minimap2
  --device NAME    gpu (the default) or cpu
  --bases N        The reference's size (250000000); there is one read for every 50 bases
  --only LIST      Some of assembly,reads,maxmatch,self (the default), gapped and paged
  --repeats N      Runs of Warpbench, of which the median is shown (5). Peers run once
  --limit SECONDS  Stop a peer after this long (300)
  --folder PATH    Where inputs are kept between calls, and outputs go (/dev/shm/warpbench-benchmark)
END
    exit 2
}

declare -A option=([warpbench]='' [simulate]='' [mummer4]='' [mummer3]='' [copmem2]='' [nucmer4]=''
    [minimap2]='' [device]=gpu [bases]=250000000 [only]='assembly,reads,maxmatch,self' [repeats]=5 [limit]=300
    [folder]=/dev/shm/warpbench-benchmark)
while (($# > 0)); do
    [[ $# -ge 2 && -v option[${1#--}] ]] || usage
    option[${1#--}]=$2
    shift 2
done
[[ -n ${option[warpbench]} && -n ${option[simulate]} ]] || usage

data=${option[folder]}/${option[bases]}
out=$data/output
threads=$(nproc)

# The SHA-256 of each output at 250 Mb. The assembly's is MUMmer 3.23's.
declare -A checksum=(
    [250000000 assembly]=13f078dbd77ae128afd55d20f9863d2fbdbf2551f758562bdba85867ccbb2a82
    [250000000 reads]=577c1ad4c80d5ca03a2e7bf5c56b9e53eb2f7382beb9db475cd9e1908f295b8a)

# Prints how long a command takes, with '>' in front if it had to be stopped.
seconds() {
    rm -f "$out" "$out.peer"
    local start=$EPOCHREALTIME status=0
    timeout "${option[limit]}" "$@" >"$out" 2>"$data/log" || status=$?
    local end=$EPOCHREALTIME
    case $status in
    0) awk "BEGIN { printf \"%.3f\n\", $end - $start }" ;;
    124) echo ">${option[limit]}" ;;
    *) cat "$data/log" >&2 && return 1 ;;
    esac
}

report() { printf '%-9s %-10s %8s s  %s\n' "$@"; }
rows() { echo "$(grep -c '^[^>].*[[:blank:]].*[[:blank:]]' "$1") rows"; }

time_warpbench() {
    local workload=$1 times=() run
    shift
    for ((run = 0; run < option[repeats]; ++run)); do
        times+=("$(seconds "${option[warpbench]}" align --device "${option[device]}" "$@")")
    done
    mapfile -t times < <(printf '%s\n' "${times[@]}" | sort -g)
    local expected=${checksum[${option[bases]} $workload]:-} verdict=''
    if [[ -n $expected ]]; then
        sha256sum --check --status <<<"$expected  $out" || { echo "$workload: wrong output" >&2 && exit 1; }
        verdict=', checksum right'
    fi
    report "$workload" warpbench "${times[${#times[@]} / 2]}" "${times[0]} to ${times[-1]}, $(rows "$out")$verdict"
}

time_peer() {
    local workload=$1 peer=$2 result=$3 time
    shift 3
    [[ -n ${option[$peer]} ]] || return 0
    time=$(seconds "${option[$peer]}" "$@")
    report "$workload" "$peer" "$time" "$(rows "$result")"
}

if [[ ! -f $data/complete ]]; then
    mkdir -p "$data"
    "${option[simulate]}" "$data" "${option[bases]}" $((option[bases] / 50))
    touch "$data/complete"
fi

for workload in ${option[only]//,/ }; do
    case $workload in
    assembly | reads)
        job=(-mumreference -l 20 -b -c -n "$data/reference.fa" "$data/$workload.fa")
        time_warpbench "$workload" "${job[@]}"
        time_peer "$workload" mummer4 "$out" -threads "$threads" -qthreads "$threads" "${job[@]}"
        time_peer "$workload" mummer3 "$out" "${job[@]}"
        ;;
    maxmatch)
        files=("$data/reference.fa" "$data/assembly.fa")
        time_warpbench maxmatch -maxmatch -l 100 -b -n "${files[@]}"
        time_peer maxmatch copmem2 "$out.peer" -o "$out.peer" -l 100 -b -q -t "$threads" "${files[@]}"
        ;;
    gapped)
        files=("$data/reference.fa" "$data/assembly.fa")
        time_warpbench gapped --gapped --format paf "${files[@]}"
        time_peer gapped nucmer4 "$out.peer" -t "$threads" --delta "$out.peer" "${files[@]}"
        time_peer gapped minimap2 "$out" -c -x asm10 -t "$threads" "${files[@]}"
        ;;
    paged)
        job=(-mumreference -l 20 -b -c -n "$data/reference.fa" "$data/assembly.fa")
        time_warpbench whole "${job[@]}"
        checksum[${option[bases]} paged]=$(sha256sum <"$out" | cut -d ' ' -f 1)
        time_warpbench paged --gpu-memory 8G "${job[@]}"
        ;;
    self) time_warpbench self -b -n "$data/reference.fa" "$data/reference.fa" ;;
    *) usage ;;
    esac
done
rm -f "$out" "$out.peer"
