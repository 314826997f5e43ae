#!/usr/bin/env bash
# Usage: dependencies.sh
# Builds the libraries for Windows from Debian's source packages, into $WARPBENCH_WINDOWS_PREFIX. Each is built again
# only when its recipe or its version changes.
set -euo pipefail
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
prefix=${WARPBENCH_WINDOWS_PREFIX:?}
work=$prefix.work

# Unpacks a source package as $work/source, without touching the system's own lists.
fetch() {
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$work/lists"
        -o "Dir::Cache=$work/lists" -o "APT::Sandbox::User=$(id -un)")
    mkdir -p "$work/lists/partial"
    # shellcheck disable=SC2016,SC1091 # apt expands these.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' \
        "Release: $(source /etc/os-release && echo "$VERSION_CODENAME")" | sort -u >"$work/list"
    "${apt[@]}" update
    (cd "$work" && "${apt[@]}" source --download-only "$1" && dpkg-source --extract ./*.dsc source)
}

# Usage: cmake_install FOLDER OPTION...
cmake_install() {
    cmake -S "$1" -B "$work/build" -G Ninja --toolchain "$here/mingw.cmake" -DCMAKE_BUILD_TYPE=Release \
        "-DCMAKE_INSTALL_PREFIX=$prefix" "${@:2}"
    cmake --build "$work/build" --parallel "$(nproc)"
    cmake --install "$work/build" --strip
}

# Usage: c_library NAME HEADER SOURCE OPTION...
c_library() {
    x86_64-w64-mingw32-gcc-posix -O2 -c "${@:3}" -o "$1.o"
    x86_64-w64-mingw32-ar rcs "$prefix/lib/lib$1.a" "$1.o"
    cp "$2" "$prefix/include"
}

# Debian's source lacks Qt's own SQLite and the tablet headers. The other features are just not used.
build_qt6-base() {
    cmake_install . -DQT_BUILD_EXAMPLES=OFF -DQT_BUILD_TESTS=OFF -DINPUT_opengl=no -DFEATURE_system_zlib=OFF \
        -DFEATURE_{sql,tabletevent,vulkan,pkg_config,network,dbus,xml,concurrent,jpeg,gif,zstd}=OFF \
        -DFEATURE_{graphicsview,mdiarea,wizard,textodfwriter,textmarkdownwriter}=OFF
}

build_qcustomplot() {
    cmake_install . -DUSE_QT_VERSION=6 -DCMAKE_CXX_FLAGS_RELEASE=-O2
}

# Its own build needs qmake.
build_qscintilla2() {
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(QScintilla CXX)
find_package(Qt6 REQUIRED Widgets)
file(GLOB sources scintilla/src/*.cpp scintilla/lexlib/*.cpp scintilla/lexers/LexCPP.cpp src/*.cpp src/*.h src/Qsci/*.h)
list(FILTER sources EXCLUDE REGEX "Mac|qsciprinter|qscilexer[^c.]|qscilexerc[^p]")
add_library(qscintilla2_qt6 STATIC ${sources})
set_target_properties(qscintilla2_qt6 PROPERTIES AUTOMOC ON)
target_include_directories(qscintilla2_qt6 PRIVATE src scintilla/include scintilla/lexlib scintilla/src)
target_compile_definitions(qscintilla2_qt6 PRIVATE SCINTILLA_QT SCI_LEXER INCLUDE_DEPRECATED_FEATURES)
target_link_libraries(qscintilla2_qt6 PRIVATE Qt6::Widgets)
install(TARGETS qscintilla2_qt6)
install(DIRECTORY src/Qsci TYPE INCLUDE)
END
    sed -i '/LINK_LEXER(lm/{/lmCPP/!d}' scintilla/src/Catalogue.cpp # Only the lexer of C++ is used.
    cmake_install . -DCMAKE_CXX_FLAGS_RELEASE=-O1
}

build_simdjson() {
    cmake_install . -DBUILD_SHARED_LIBS=OFF -DSIMDJSON_DEVELOPER_MODE=OFF
}

build_sqlite3() {
    ./configure --disable-tcl
    make sqlite3.c
    c_library sqlite3 sqlite3.h sqlite3.c -DSQLITE_OMIT_LOAD_EXTENSION
}

build_libisal() {
    make -f Makefile.unx --jobs "$(nproc)" arch=mingw host_cpu=x86_64 CC=x86_64-w64-mingw32-gcc-posix AS=nasm \
        'units=crc igzip' lib
    cp bin/isa-l.a "$prefix/lib/libisal.a"
    mkdir -p "$prefix/include/isa-l"
    cp include/{igzip_lib,types}.h "$prefix/include/isa-l"
}

build_xxhash() {
    c_library xxhash xxhash.h xxhash.c -O3
}

build_libzstd() {
    cmake_install build/cmake -DZSTD_BUILD_{PROGRAMS,SHARED}=OFF -DZSTD_LEGACY_SUPPORT=OFF
}

build_bzip2() {
    x86_64-w64-mingw32-gcc-posix -O2 -c blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c
    x86_64-w64-mingw32-ar rcs "$prefix/lib/libbz2.a" ./*.o
    cp bzlib.h "$prefix/include"
}

build_xz-utils() {
    cmake -S . -B "$work/build" -G Ninja --toolchain "$here/mingw.cmake" -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF
    cmake --build "$work/build" --target liblzma
    cp "$work"/build/*lzma.a "$prefix/lib/liblzma.a"
    cp -r src/liblzma/api/lzma* "$prefix/include"
}

build_libarchive() {
    cmake_install . -DCMAKE_C_FLAGS_RELEASE=-O1 -DPOSIX_REGEX_LIB=NONE \
        -DENABLE_{ACL,CAT,CNG,CPIO,EXPAT,ICONV,LIBB2,LIBXML2,LZ4,OPENSSL,TAR,TEST,WERROR,XATTR,ZLIB}=OFF
}

# CRAM and filter expressions would need further libraries, and are not used. So their functions abort, but for one that
# the closing of any file calls.
build_htslib() {
    make version.h config_vars.h
    printf '#define HAVE_EXTERNAL_LIBHTSCODECS 1\n' >config.h
    mkdir -p stubs/htscodecs
    echo 'const char* htscodecs_version(void);' >stubs/htscodecs/htscodecs.h
    x86_64-w64-mingw32-gcc-posix -O2 -I. -Istubs -DHTS_BUILDING_LIBRARY -D_XOPEN_SOURCE=600 -c \
        {bgzf,faidx,header,hfile,hts,hts_os,kstring,md5,multipart,region,sam,tbx,textutils,thread_pool,vcf}.c \
        cram/{pooled_alloc,string_alloc}.c
    x86_64-w64-mingw32-nm --undefined-only ./*.o | grep -oE '\b(cram_|sam_hdr_free_cram|hts_filter_|htscodecs_)\w*' | sort -u |
        sed '/hts_filter_free/!s/.*/void &(void) { __builtin_abort(); }/; s/^hts_filter_free$/void &(void) {}/' >stubs.c
    x86_64-w64-mingw32-gcc-posix -shared -s -o "$prefix/bin/libhts.dll" "-Wl,--out-implib,$prefix/lib/libhts.dll.a" \
        ./*.o stubs.c -lz -lws2_32 -lpthread
    cp -r htslib "$prefix/include"
}

# Usage: provide SOURCE_PACKAGE PACKAGE_INSTALLED_HERE
provide() {
    local version recipe stamp=$prefix/stamps/$1
    version=$(dpkg-query --show --showformat='${source:Upstream-Version}' "$2")
    recipe=$(echo "$version" && declare -f "build_$1")
    [[ $(cat "$stamp" 2>/dev/null) != "$recipe" ]] || return 0

    echo "Building $1 $version for Windows, once. The log is $work/log"
    rm -rf "$work"
    mkdir -p "$work" "$prefix"/{include,lib,licences,stamps}
    fetch "$1" >"$work/log" 2>&1
    (
        cd "$work/source"
        "build_$1"
    ) >>"$work/log" 2>&1
    cp "$work/source/debian/copyright" "$prefix/licences/$1.txt"
    echo "$recipe" >"$stamp"
    rm -rf "$work"
}

# Without a futex, GCC 12's atomic wait tests its value outside the lock, and so can miss the wake-up. That hangs
# std::stop_callback and std::latch. The compiler finds this corrected copy before its own header.
mend_atomic_wait() {
    local header mended=$prefix/include/bits/atomic_wait.h
    header=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")/include/c++/bits/atomic_wait.h
    [[ $header == */12-posix/* && ! -e $mended ]] || return 0
    mkdir -p "$prefix/include/bits"
    sed -e '/lock_guard<mutex> __l(_M_mtx);/d' -e 's/_M_cv.notify_one/_M_cv.notify_all/' \
        -e '/__atomic_load(__addr, &__val, __ATOMIC_SEQ_CST);/i lock_guard<mutex> __l(_M_mtx);' \
        -e '/^\tif (__all)$/i { lock_guard<mutex> __l(_M_mtx); }' "$header" >"$mended"
}

mend_atomic_wait
provide qt6-base qt6-base-dev
provide qcustomplot libqcustomplot-dev
provide qscintilla2 libqscintilla2-qt6-dev
provide simdjson libsimdjson-dev
provide sqlite3 libsqlite3-dev
provide libisal libisal-dev
provide xxhash libxxhash-dev
provide libzstd libzstd-dev
provide bzip2 libbz2-1.0
provide xz-utils liblzma5
provide libarchive libarchive-dev
provide htslib libhts-dev
