#!/usr/bin/env bash
# Tries the archive and then the .deb in a new, minimal Debian, which has no Qt, no fonts and no CUDA. It needs root.
[[ -n ${WARPBENCH_HAS_OWN_DISPLAY:-} ]] ||
    WARPBENCH_HAS_OWN_DISPLAY=1 exec unshare --mount xvfb-run --auto-servernum --server-args='-screen 0 1400x900x24 -ac' "$0" "$@"
# shellcheck source=tests/packages/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
tree=$scratch/tree
deb=$build/packages/warpbench_${version}_amd64.deb
archive=warpbench-$version-linux-x86_64
trap 'kill $(jobs -p) 2>/dev/null || true; umount --lazy "$tree"/{dev,proc,tmp/.X11-unix} && rm -rf --one-file-system "$scratch"' EXIT

inside() {
    env -i PATH=/usr/sbin:/usr/bin HOME=/root LC_ALL=C.UTF-8 DEBIAN_FRONTEND=noninteractive /usr/sbin/chroot "$tree" env "$@"
}

make_tree() {
    local release mirror
    # shellcheck disable=SC1091
    release=$(source /etc/os-release && echo "$VERSION_CODENAME")
    # shellcheck disable=SC2016 # apt expands it.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Identifier: Packages' "Release: $release" | sed -n 1p)
    debootstrap --variant=minbase "$release" "$tree" "$mirror" &&
        mkdir -p "$tree/tmp/.X11-unix" && mkdir -m 700 "$tree/run/desktop" &&
        mount --bind /dev "$tree/dev" && mount --bind /proc "$tree/proc" && mount --bind /tmp/.X11-unix "$tree/tmp/.X11-unix"
}

shows_on_x11() {
    inside "DISPLAY=$DISPLAY" timeout 8 "$1" /every-kind.wbproj &
    eventually has_window every-kind && fails wait $!
}

# A surface is shown once a buffer has been attached to it.
shows_on_wayland() {
    prints .attach\( inside XDG_RUNTIME_DIR=/run/desktop WAYLAND_DISPLAY=wayland-trial XDG_SESSION_TYPE=wayland \
        WAYLAND_DEBUG=1 timeout 8 "$1" /every-kind.wbproj
}

# Usage: has_linked_files PAGE...
has_linked_files() {
    local page link
    for page in "$@"; do
        while read -r link; do
            ls "${page%/*}/$link" || return 1
        done < <(grep -oP '\]\((?!http)\K[^)#]+' "$page")
    done
}

# Usage: try_programs NAME FOLDER
try_programs() {
    check "$1 runs the example with no display" prints 'Query covered' inside "$2/warpbench" align --example --summary --plot /plot.png
    check "$1 has every file that its manual links to" has_linked_files "$tree$2"/../share/doc/warpbench/{,docs/}*.md
    check "$1 aligns real genomes" inside "$2/warpbench" align -mum -b -c -o /matches /MG1655-K12.fasta.gz /DH1.fasta.gz
    check "$1 finds the build's matches" cmp "$tree/matches" "$scratch/matches"
    check "$1 maps to BAM" inside "$2/warpbench" map -o /mapped.bam /MG1655-K12.fasta.gz /DH1.fasta.gz
    check "$1 calls variants" prints SNPs inside "$2/warpbench" variants --summary /MG1655-K12.fasta.gz /DH1.fasta.gz
    check "$1 compares genomes" prints 99.99 inside "$2/warpbench" identity /MG1655-K12.fasta.gz /DH1.fasta.gz
    check "$1 builds an example kernel" prints Built inside "$2/warpbench" kernel build --arch sm_86 \
        "$2/../share/doc/warpbench/examples/reduction.cu"
    check "$1 writes a report" inside "$2/warpbench" report /every-kind.wbproj -o /report.pdf
    check "$1 has a font for it" prints 'H100' pdftotext "$tree/report.pdf" -
    # shellcheck disable=SC2016 # The inner shell expands them.
    check "$1 finds its tracer and both CUPTIs" inside "$2/warpbench" trace record -o /trace sh -c \
        'for file in "$CUDA_INJECTION64_PATH" "$WARPBENCH_CUPTI" "$WARPBENCH_CUPTI_12"; do
            ldd "$file" >/needs && ! grep "not found" /needs || exit 1
        done'
    check "$1 installs the Wine bridge" inside "$2/warpbench" wine install --prefix /prefix
    check "$1 has all four of its DLLs" cmp <(cat "$tree"/prefix/drive_c/windows/system32/{cudart64_1{2,3},nvcuda,nvml}.dll) \
        <(cat "$build"/lib/warpbench/wine/*.dll.so)
    check "$1 removes it whole" inside sh -c "'$2/warpbench' wine remove --prefix /prefix && rmdir /prefix"
    check "$1 shows its window on X11" shows_on_x11 "$2/warpbench-gui"
    check "$1 shows its window on Wayland" shows_on_wayland "$2/warpbench-gui"
    rm "$tree"/{matches,mapped.bam{,.bai},plot.png,report.pdf,trace}
}

completes() {
    # shellcheck disable=SC2016 # The inner shell expands them.
    prints "$1" inside bash -c 'source /usr/share/bash-completion/completions/warpbench
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _warpbench warpbench "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        echo "[${COMPREPLY[*]}]"' bash warpbench "${@:2}"
}

check 'lintian finds no error' lintian --allow-root --fail-on error "$deb"
check 'a minimal Debian is made' make_tree
cp "$deb" "$genomes"/{MG1655-K12,DH1}.fasta.gz "$tree"
cp "$data/version-1-every-kind.wbproj" "$tree/every-kind.wbproj"
"$build/bin/warpbench" align -C -mum -b -c -o "$scratch/matches" "$genomes"/{MG1655-K12,DH1}.fasta.gz
XDG_RUNTIME_DIR=$tree/run/desktop weston --backend=headless-backend.so --socket=wayland-trial >/dev/null 2>&1 &

tar -xf "$build/packages/$archive.tar.xz" -C "$tree/opt"
try_programs 'the archive' "/opt/$archive/bin"
rm -r "${tree:?}/opt/$archive"

check 'the .deb installs' inside sh -c "apt-get update && apt-get install -y --no-install-recommends /${deb##*/} qt6-wayland"
try_programs 'the .deb' /usr/bin
check 'the desktop entry is valid' desktop-file-validate "$tree"/usr/share/applications/org.warpbench.*
check 'the AppStream data is valid' appstreamcli validate --no-net "$tree"/usr/share/metainfo/org.warpbench.*
check 'projects have their MIME type' grep 'x-warpbench-project:\*.wbproj' "$tree/usr/share/mime/globs2"
check 'the manual has the options' prints --fail-if-slower man --local-file "$tree/usr/share/man/man1/warpbench.1.gz"
check 'commands are completed' completes '[devices doctor]' d
check 'options are completed' completes '[--arguments]' trace record --argu
check 'benchmarks are completed' completes '[roofline]' bench roo
check 'the .deb is removed whole' inside sh -c 'apt-get purge -y warpbench && ! find /usr -iname "*warpbench*" | grep .'
