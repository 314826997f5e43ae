#!/usr/bin/env bash
# Times whole processes, and takes their peak memory, for "Genomes" in docs/performance.md.
set -euo pipefail
export LC_ALL=C

usage() {
    cat >&2 <<'END'
Usage: genomes.sh --warpbench PATH --tools FOLDER [options]
  --tools FOLDER   Where simulate and mutate are, such as build/tests
  --chrx PATH      70 Mb of human chromosome X, gzipped (that of Debian's smalt-examples)
  --mummer4 PATH, --nucmer4 PATH, --minimap2 PATH
                   Also time these, once each
  --only PATTERN   The rows whose names match it, such as '^chrx' or 'map (warpbench|minimap2)'
  --device NAME    gpu (the default) or cpu
  --repeats N      Runs of Warpbench, of which the median is shown (3)
  --limit SECONDS  Stop a program after this long (3600)
  --folder PATH    Where inputs are kept between calls, and outputs go (/dev/shm/warpbench-genomes)
It needs pigz and GNU time, and for the human rows 30 GB in the folder.
END
    exit 2
}

declare -A option=([warpbench]='' [tools]='' [chrx]=/usr/share/doc/smalt/test/data/hs37chrXtrunc.fa.gz [mummer4]=''
    [nucmer4]='' [minimap2]='' [only]=. [device]=gpu [repeats]=3 [limit]=3600 [folder]=/dev/shm/warpbench-genomes)
while (($# > 0)); do
    [[ $# -ge 2 && -v option[${1#--}] ]] || usage
    option[${1#--}]=$2
    shift 2
done
[[ -n ${option[warpbench]} && -n ${option[tools]} ]] || usage
data=${option[folder]}
out=$data/out.$$
threads=$(nproc)
exact=(-mumreference -l 20 -b -c -n)
trap 'rm -f "$out" "$out".*' EXIT

# Usage: mutate DIVERGENCE CONTIG_BASES SEED...
mutate() {
    local seed
    for seed in "${@:3}"; do "${option[tools]}/mutate" "$1" "$seed" "$2" <"$data/chrx/reference.fa"; done
}

make_inputs() {
    [[ ! -e $data/$1/complete ]] || return 0
    mkdir -p "$data/$1"
    case $1 in
    chrx)
        zcat "${option[chrx]}" >"$data/chrx/reference.fa"
        mutate 0.001 10000000 1 >"$data/chrx/assembly.fa"
        mutate 0.05 10000000 2 >"$data/chrx/near.fa"
        mutate 0.2 10000000 3 >"$data/chrx/far.fa"
        mutate 0.003 15000 {1..10} >"$data/chrx/reads.fa"
        ;;
    250mb) "${option[tools]}/simulate" "$data/250mb" 250000000 5000000 ;;
    human)
        "${option[tools]}/simulate" "$data/human" 3100000000 10 77
        ;;
    gzip)
        make_inputs human
        for name in reference assembly; do pigz <"$data/human/$name.fa" >"$data/gzip/$name.fa.gz"; done
        ;;
    chromosomes) # minimap2 cannot take a record of over 2 Gb.
        make_inputs human
        # shellcheck disable=SC2016 # split sets it.
        tail -n +2 "$data/human/reference.fa" | split --line-bytes=130M --filter='echo ">${FILE##*/}"; cat' - chr \
            >"$data/chromosomes/reference.fa"
        ;;
    esac
    touch "$data/$1/complete"
}

# Usage: measure 'INPUT JOB' PROGRAM ARGUMENT...
measure() {
    local name="$1 $2" runs=1 results=() run start status
    [[ -n ${option[$2]} && $name =~ ${option[only]} ]] || return 0
    make_inputs "${1%% *}"
    [[ $2 != warpbench ]] || runs=${option[repeats]}
    for ((run = 0; run < runs; ++run)); do
        rm -f "$out"
        start=$EPOCHREALTIME status=0
        command time -q -f %M -o "$out.memory" timeout "${option[limit]}" "${option[$2]}" "${@:3}" >"$out" 2>"$out.log" || status=$?
        case $status in
        0) results+=("$(awk "{ printf \"%.3f s, %d MiB\", $EPOCHREALTIME - $start, \$1 / 1024 }" "$out.memory")") ;;
        124) results+=("${option[limit]} s and stopped") ;;
        *) cat "$out.log" >&2 && exit 1 ;;
        esac
    done
    printf '%-32s %s, %d lines, checksum and bytes %s\n' "$name" \
        "$(printf '%s\n' "${results[@]}" | sort -g | sed -n "$((runs / 2 + 1))p")" "$(wc -l <"$out")" "$(cksum <"$out")"
}

# Usage: ours 'INPUT JOB' COMMAND ARGUMENT...
ours() { measure "$1" warpbench "$2" --device "${option[device]}" "${@:3}"; }

# Usage: exact_matches 'INPUT JOB' REFERENCE QUERY
exact_matches() {
    ours "$1" align "${exact[@]}" "$2" "$3"
    measure "$1" mummer4 -threads "$threads" -qthreads "$threads" "${exact[@]}" "$2" "$3"
}

# Usage: mapping 'INPUT JOB' PRESET REFERENCE QUERY
mapping() {
    ours "$1" map "$3" "$4"
    measure "$1" minimap2 -c -x "$2" -t "$threads" "$3" "$4"
}

# Usage: every_job INPUT [MINIMAP2_PRESET]
every_job() {
    local files=("$data/$1"/{reference,assembly}.fa)
    exact_matches "$1 exact" "${files[@]}"
    ours "$1 gapped" align --gapped --format paf "${files[@]}"
    measure "$1 gapped" nucmer4 -t "$threads" --delta "$out" "${files[@]}"
    ours "$1 map" map "${files[@]}"
    [[ -z ${2:-} ]] || measure "$1 map" minimap2 -c -x "$2" -t "$threads" "${files[@]}"
    ours "$1 variants" variants "${files[@]}"
}

every_job chrx asm5
mapping 'chrx long-reads' map-hifi "$data"/chrx/{reference,reads}.fa
ours 'chrx 5%' map "$data"/chrx/{reference,near}.fa
ours 'chrx 20%' map "$data"/chrx/{reference,far}.fa
every_job 250mb asm10
exact_matches '250mb reads' "$data"/250mb/{reference,reads}.fa
ours '250mb maxmatch' align -maxmatch -l 100 -b -n "$data"/250mb/{reference,assembly}.fa
every_job human
mapping 'chromosomes map' asm10 "$data/chromosomes/reference.fa" "$data/human/assembly.fa"
ours 'gzip exact' align "${exact[@]}" "$data"/gzip/{reference,assembly}.fa.gz
ours 'human exact-8G' align --gpu-memory 8G "${exact[@]}" "$data"/human/{reference,assembly}.fa
ours 'human map-8G' map --gpu-memory 8G "$data"/human/{reference,assembly}.fa
