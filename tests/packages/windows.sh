#!/usr/bin/env bash
# Tries the installer and the zip in a new Wine prefix, which has none of the build's libraries.
[[ -n ${WARPBENCH_HAS_OWN_DISPLAY:-} ]] ||
    WARPBENCH_HAS_OWN_DISPLAY=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1400x900x24' "$0" "$@"
# shellcheck source=tests/packages/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
export WINEPREFIX=$scratch/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$scratch"' EXIT
package=warpbench-$version-windows-x86_64
setup=$build/packages/$package-setup.exe
user=$WINEPREFIX/drive_c/users/$(id -un)
folder=$user/AppData/Local/Programs/Warpbench
shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Warpbench.lnk"

registry() {
    wine reg export HKCU "$scratch/user.reg" /y >/dev/null && iconv -f utf-16 "$scratch/user.reg"
}

# Usage: try_programs NAME FOLDER
try_programs() {
    check "$1 aligns real genomes" wine "$2/warpbench.exe" align -mum -b -c -o matches --plot plot.png --project coli.wbproj \
        {MG1655-K12,DH1}.fasta.gz
    check "$1 finds the Linux build's matches" cmp matches "$scratch/matches"
    check "$1 maps to BAM" wine "$2/warpbench.exe" map -o mapped.bam {MG1655-K12,DH1}.fasta.gz
    check "$1 writes the Linux build's BAM" cmp <(zcat mapped.bam) <(zcat "$scratch/mapped.bam")
    check "$1 calls variants" wine "$2/warpbench.exe" variants -o calls.vcf {MG1655-K12,DH1}.fasta.gz
    check "$1 writes the Linux build's VCF" cmp calls.vcf "$scratch/calls.vcf"
    check "$1 compares genomes" prints 99.99 wine "$2/warpbench.exe" identity {MG1655-K12,DH1}.fasta.gz
    check "$1 builds an example kernel" prints Built wine "$2/warpbench.exe" kernel build --arch sm_86 \
        "$2/../share/doc/warpbench/examples/reduction.cu"
    check "$1 saves a project that Linux opens" prints 'DH1 against' "$build/bin/warpbench" runs coli.wbproj
    check "$1 opens a project saved on Linux" wine "$2/warpbench.exe" report every-kind.wbproj -o report.json
    check "$1 reads the same figures in it" cmp <(grep -v '"command"' report.json) <(grep -v '"command"' "$scratch/report.json")
    check "$1 writes a report as HTML" wine "$2/warpbench.exe" report every-kind.wbproj -o report.html
    check "$1 writes a report as PDF" wine "$2/warpbench.exe" report every-kind.wbproj -o report.pdf
    check "$1 has a font for it" prints 'H100' pdftotext report.pdf -
    check "$1 finds its CUPTI" prints 'lib\warpbench\cuda-12\cupti64_' wine "$2/warpbench.exe" trace record -o trace cmd /c set WARPBENCH_
    check "$1 diagnoses Windows" prints 'There is no NVIDIA GPU' wine "$2/warpbench.exe" doctor
    rm matches mapped.bam{,.bai} calls.vcf plot.png report.* trace
}

user_variables() {
    wine reg query 'HKCU\Environment'
}

is_running() {
    prints warpbench winedbg --command 'info proc'
}

# The uninstaller copies itself away, and returns at once.
uninstall() {
    wine "$folder/uninstall.exe" /S && eventually fails prints 'Uninstall\Warpbench' registry
}

mkdir "$WINEPREFIX"
wineserver --persistent
wineboot --init >/dev/null 2>&1
wine winecfg -v win10
mkdir "$WINEPREFIX/drive_c/Größe 基因" && cd "$_"
cp "$genomes"/{MG1655-K12,DH1}.fasta.gz .
cp "$data/version-1-every-kind.wbproj" every-kind.wbproj
"$build/bin/warpbench" align -C -mum -b -c -o "$scratch/matches" {MG1655-K12,DH1}.fasta.gz
"$build/bin/warpbench" map -o "$scratch/mapped.bam" {MG1655-K12,DH1}.fasta.gz
"$build/bin/warpbench" variants -o "$scratch/calls.vcf" {MG1655-K12,DH1}.fasta.gz
"$build/bin/warpbench" report every-kind.wbproj -o "$scratch/report.json"

check 'the installer runs silently' wine "$setup" /S
check 'it adds a Start menu entry' test -s "$shortcut"
check 'it leaves PATH alone unless asked' fails prints Warpbench user_variables
try_programs 'the installed program' "$folder/bin"

# Windows merges the user's classes into the machine's, and Wine does not.
wine reg copy 'HKCU\Software\Classes' 'HKLM\Software\Classes' /s /f >/dev/null
wine start every-kind.wbproj >/dev/null 2>&1
check 'a project opens in the window by its association' eventually has_window every-kind
check 'the program runs' is_running
check 'an upgrade refuses while the window is open' fails wine "$setup" /S
check 'the window closes' wine taskkill /im warpbench-gui.exe
check 'the program then ends' eventually fails is_running

cp coli.wbproj "$folder/mine.wbproj"
mv "$folder/share/doc/warpbench/LICENSE" "$scratch"
check 'an upgrade installs in place' wine "$setup" /S /PATH
check 'it writes the files again' cmp "$folder/share/doc/warpbench/LICENSE" "$scratch/LICENSE"
check 'it adds to PATH when asked' prints 'Warpbench\bin' user_variables
check 'another upgrade keeps that' wine "$setup" /S
check 'PATH has it once' test "$(user_variables | grep -o Warpbench | wc -l)" = 1

check 'the uninstaller runs silently' uninstall
check 'it leaves only the project' test "$(find "$folder" -mindepth 1)" = "$folder/mine.wbproj"
check 'it removes the Start menu entry' fails test -e "$shortcut"
check 'it leaves only settings in the registry' fails grep -E 'Warpbench|wbproj\]' <(registry && user_variables)

folder="$WINEPREFIX/drive_c/My tools/Warpbench"
check 'the installer takes a folder' wine "$setup" /S '/D=C:\My' 'tools\Warpbench'
check 'the program runs from there' prints "$version" wine "$folder/bin/warpbench.exe" --version
check 'it is uninstalled from there' uninstall
check 'that folder is gone' eventually fails test -e "$folder"

unzip -q "$build/packages/$package.zip"
try_programs 'the zip' "$PWD/$package/bin"
