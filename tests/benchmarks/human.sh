#!/usr/bin/env bash
# Times whole processes on a GPU, and takes their peak memory, for "Genomes" in docs/performance.md.
set -euo pipefail
export LC_ALL=C

usage() {
    cat >&2 <<'END'
Usage: human.sh --warpbench PATH --tools FOLDER [options]
  --tools FOLDER   Where simulate and mutate are, such as build/tests
  --chrx PATH      70 Mb of human chromosome X, gzipped (that of Debian's smalt-examples)
  --mummer4 PATH, --minimap2 PATH
                   Also time these, once each, on chromosome X
  --only LIST      Some of inputs,chrx,tenth,human,gzip (all)
  --repeats N      Runs of Warpbench, of which the median is shown (3)
  --folder PATH    Where inputs are kept between calls, and outputs go (/dev/shm/warpbench-human)
It needs pigz and GNU time, and 25 GB in the folder.
END
    exit 2
}

declare -A option=([warpbench]='' [tools]='' [chrx]=/usr/share/doc/smalt/test/data/hs37chrXtrunc.fa.gz [mummer4]=''
    [minimap2]='' [only]='inputs,chrx,tenth,human,gzip' [repeats]=3 [folder]=/dev/shm/warpbench-human)
while (($# > 0)); do
    [[ $# -ge 2 && -v option[${1#--}] ]] || usage
    option[${1#--}]=$2
    shift 2
done
[[ -n ${option[warpbench]} && -n ${option[tools]} ]] || usage
data=${option[folder]}
exact=(-mumreference -l 20 -b -c -n)

# Usage: measure NAME RUNS COMMAND...
measure() {
    local results=() run start
    for ((run = 0; run < $2; ++run)); do
        rm -f "$data/out"
        start=$EPOCHREALTIME
        command time -f %M -o "$data/memory" "${@:3}" >"$data/out" 2>"$data/log" || { cat "$data/log" >&2 && exit 1; }
        results+=("$(awk "{ printf \"%.3f s, %d MiB\", $EPOCHREALTIME - $start, \$1 / 1024 }" "$data/memory")")
    done
    printf '%-24s %s, checksum and bytes %s\n' "$1" "$(printf '%s\n' "${results[@]}" | sort -g | sed -n "$(($2 / 2 + 1))p")" \
        "$(cksum <"$data/out")"
}

# Usage: ours NAME COMMAND ARGUMENT...
ours() { measure "$1" "${option[repeats]}" "${option[warpbench]}" "$2" --device gpu "${@:3}"; }

# Usage: every_job NAME REFERENCE QUERY
every_job() {
    ours "$1 exact" align "${exact[@]}" "$2" "$3"
    ours "$1 gapped" align --gapped --format paf "$2" "$3"
    ours "$1 map" map "$2" "$3"
    ours "$1 variants" variants "$2" "$3"
}

make_inputs() {
    mkdir -p "$data"/{chrx,tenth,human}
    zcat "${option[chrx]}" >"$data/chrx/reference.fa"
    "${option[tools]}/mutate" 0.001 1 10000000 <"$data/chrx/reference.fa" >"$data/chrx/assembly.fa" &
    "${option[tools]}/simulate" "$data/tenth" 250000000 5000000 &
    "${option[tools]}/simulate" "$data/human" 3100000000 10 77
    wait
    pigz --keep "$data"/human/{reference,assembly}.fa
}

for workload in ${option[only]//,/ }; do
    files=("$data/${workload/gzip/human}"/{reference,assembly}.fa)
    case $workload in
    inputs) [[ -s $data/human/assembly.fa.gz ]] || make_inputs ;;
    chrx)
        every_job chrx "${files[@]}"
        [[ -z ${option[mummer4]} ]] ||
            measure 'chrx MUMmer 4' 1 "${option[mummer4]}" -threads "$(nproc)" -qthreads "$(nproc)" "${exact[@]}" "${files[@]}"
        [[ -z ${option[minimap2]} ]] || measure 'chrx minimap2' 1 "${option[minimap2]}" -c -x asm5 -t "$(nproc)" "${files[@]}"
        ;;
    tenth)
        every_job tenth "${files[@]}"
        ours 'tenth reads' align "${exact[@]}" "${files[0]}" "$data/tenth/reads.fa"
        ;;
    human)
        every_job human "${files[@]}"
        ours 'human exact, 8G' align --gpu-memory 8G "${exact[@]}" "${files[@]}"
        ours 'human map, 8G' map --gpu-memory 8G "${files[@]}"
        ;;
    gzip) ours 'human exact, gzip' align "${exact[@]}" "${files[@]/%/.gz}" ;;
    *) usage ;;
    esac
done
rm -f "$data/out"
