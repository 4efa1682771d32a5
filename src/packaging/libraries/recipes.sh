# shellcheck shell=sh
# Cross-builds the libraries that the program needs, static and with only the parts that it uses.
# Each recipe runs in its unpacked source, and installs into $prefix. The caller exports:
#
#   system                  its name, for people
#   cc, cxx, ar             the tools
#   c_flags, geos_flags     the flags for C, and for GEOS, which is C++
#   cmake_options           what tells CMake of the system
#   geos_left_out           GEOS's sources to leave out, where the linker forgives that; or nothing
#   geos_libs               what a program that uses GEOS is linked with
: "${root:?}" "${work:?}" "${system:?}" "${cc:?}" "${cxx:?}" "${ar:?}" "${c_flags:?}"
: "${geos_flags:?}" "${cmake_options:?}" "${geos_libs:?}"
prefix=$work/prefix

# compile NAME ARGUMENT... makes libNAME.a.
compile() {
    archive=$prefix/lib/lib$1.a
    shift
    # shellcheck disable=SC2086 # A list of words.
    "$cc" $c_flags -I"$prefix/include" -c "$@"
    rm -f "$archive"
    "$ar" rcs "$archive" ./*.o
}

# configure OPTION... prepares the folder "out".
configure() {
    # shellcheck disable=SC2086 # A list of words.
    cmake -S . -B out -G Ninja $cmake_options -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=OFF \
        -DCMAKE_C_COMPILER="$cc" -DCMAKE_C_FLAGS="$c_flags" \
        -DCMAKE_CXX_COMPILER="$cxx" -DCMAKE_CXX_FLAGS="$geos_flags" "$@"
}

# describe NAME LIBS [CFLAGS] writes NAME.pc.
describe() {
    upstream=${version:?}
    upstream=${upstream#*:}
    cat >"$prefix/lib/pkgconfig/$1.pc" <<END
prefix=\${pcfiledir}/../..
Name: $1
Description: $1 for $system
Version: ${upstream%%[-+]*}
Libs: -L\${prefix}/lib $2
Cflags: -I\${prefix}/include ${3:-}
END
}

make_zlib() {
    rm gz*.c
    compile z ./*.c
    cp zlib.h zconf.h "$prefix/include"
    describe zlib -lz
}

make_cjson() {
    compile cjson -DCJSON_HIDE_SYMBOLS cJSON.c
    cp cJSON.h "$prefix/include"
    describe libcjson -lcjson -DCJSON_HIDE_SYMBOLS
}

make_zstd() {
    compile zstd -DZSTD_DISABLE_ASM lib/common/*.c lib/decompress/*.c
    cp lib/zstd.h lib/zstd_errors.h "$prefix/include"
    describe libzstd -lzstd
}

make_libpng() {
    cp scripts/pnglibconf.h.prebuilt pnglibconf.h
    rm pngtest.c
    compile png png*.c
    cp png.h pngconf.h pnglibconf.h "$prefix/include"
    describe libpng '-lpng -lz'
}

make_pcre2() {
    configure -DPCRE2_BUILD_PCRE2GREP=OFF -DPCRE2_BUILD_TESTS=OFF
    ninja -C out pcre2-8-static
    cp out/pcre2.h "$prefix/include"
    cp out/libpcre2-8.a "$prefix/lib"
    describe libpcre2-8 -lpcre2-8 -DPCRE2_STATIC
}

make_utf8proc() {
    compile utf8proc -DUTF8PROC_STATIC utf8proc.c
    cp utf8proc.h "$prefix/include"
    describe libutf8proc -lutf8proc -DUTF8PROC_STATIC
}

make_stb() {
    cp stb_image.h "$prefix/include"
    describe stb ''
}

make_libxml2() {
    for part in C14N CATALOG DEBUG DOCB FTP HTML HTTP ICONV LEGACY LZMA MODULES PATTERN PROGRAMS \
        PYTHON READER REGEXPS SCHEMAS SCHEMATRON TESTS WRITER XINCLUDE XPATH XPTR ZLIB; do
        set -- "$@" "-DLIBXML2_WITH_$part=OFF"
    done
    configure "$@"
    ninja -C out LibXml2
    mkdir -p "$prefix/include/libxml"
    cp include/libxml/*.h "$prefix/include/libxml"
    cp out/libxml/xmlversion.h "$prefix/include/libxml"
    cp out/libxml2.a "$prefix/lib"
    describe libxml-2.0 -lxml2 -DLIBXML_STATIC
}

# Most of the time goes into headers. So the usual ones are precompiled, and each folder is compiled
# as one file. Where names then clash, its files are compiled one by one.
make_geos() {
    configure -DBUILD_TESTING=OFF
    # shellcheck disable=SC2086 # A list of words.
    (cd src && rm -r ${geos_left_out:-} ../capi/geos_c.cpp)
    mkdir objects
    cd objects || exit
    export compiler="$cxx -std=c++11 $geos_flags -ffp-contract=off -DNDEBUG
        -DUSE_UNSTABLE_GEOS_CPP_API -I../include -I../out/include -I../out/capi -I../src/deps -c"
    printf '#include <%s>\n' algorithm array cmath deque functional iostream map memory set \
        sstream string unordered_map unordered_set vector >usual.h
    $compiler -x c++-header usual.h -o usual.h.gch
    compiler="$compiler -include usual.h"
    # shellcheck disable=SC2016 # The inner shell expands them.
    find ../capi ../src -name '*.cpp' | sed 's|/[^/]*$||' | sort -u | xargs -n 1 -P "$(nproc)" sh -ec '
        name=$(echo "${1#../}" | tr / _)
        printf "#include \"%s\"\n" "$1"/*.cpp >"$name.cpp"
        [ "$name" != capi ] && $compiler -Wfatal-errors "$name.cpp" && exit
        for file in "$1"/*.cpp; do
            $compiler "$file" -o "${name}_${file##*/}.o"
        done' sh
    compile geos -I../src/deps ../src/deps/ryu/d2s.c
    mkdir -p "$prefix/include/geos"
    cp ../include/geos/export.h "$prefix/include/geos"
    cp ../out/capi/geos_c.h "$prefix/include"
    describe geos "-lgeos $geos_libs"
}

# make_library NAME SOURCE-PACKAGE LICENCE-FILE does nothing if that is done already.
make_library() {
    [ ! -e "$prefix/versions/$1" ] || return 0
    echo "Building $1 for $system" >&2
    fetch_source "$2" "$work/source"
    # In a shell of its own, because `set -e` does not hold within `quietly`.
    # shellcheck disable=SC2016 # That shell expands them.
    (cd "$work/source" && quietly env root="$root" work="$work" version="$version" \
        sh -euc '. "$root/src/packaging/libraries/recipes.sh"; "make_$1"' sh "$1")
    cat "$work/source/$3" "$work/source/debian/copyright" >"$prefix/licenses/$1.txt"
    rm -rf "$work/source"
    echo "$2 $version" >"$prefix/versions/$1"
}

# They are kept until this file, the compiler or its flags change.
make_libraries() {
    recipe=$({
        cat "$root/src/packaging/libraries/recipes.sh"
        "$cc" -dumpversion
        echo "$c_flags $geos_flags $cmake_options ${geos_left_out:-}"
    } | cksum)
    if [ "$(cat "$prefix/made-by" 2>/dev/null)" != "$recipe" ]; then
        rm -rf "$prefix"
        mkdir -p "$prefix/include" "$prefix/lib/pkgconfig" "$prefix/licenses" "$prefix/versions"
        echo "$recipe" >"$prefix/made-by"
    fi
    make_library zlib zlib LICENSE
    make_library cjson cjson LICENSE
    make_library zstd libzstd LICENSE
    make_library libpng libpng1.6 LICENSE
    make_library pcre2 pcre2 LICENCE
    make_library utf8proc utf8proc LICENSE.md
    make_library stb libstb LICENSE
    make_library libxml2 libxml2 Copyright
    make_library geos geos COPYING
}
