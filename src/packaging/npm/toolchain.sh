# shellcheck shell=sh
# Installs Emscripten from conda-forge into $work, and describes it to the libraries' recipes.
: "${work:?}"

# from_conda FOLDER PACKAGE does nothing if that is done already.
from_conda() {
    [ "$(cat "$work/$1/made-for" 2>/dev/null)" != "$work $2" ] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, then run again: Emscripten comes from conda-forge." >&2
        exit 1
    fi
    echo "Installing $2" >&2
    rm -rf "${work:?}/$1"
    quietly micromamba create --yes --prefix "$work/$1" --override-channels -c conda-forge "$2"
    echo "$work $2" >"$work/$1/made-for"
}

from_conda toolchain emscripten=4.0.9
# The Binaryen that comes with it is too old for it to link with.
from_conda binaryen binaryen=121
export PATH="$work/toolchain/bin:$PATH" EM_BINARYEN_ROOT="$work/binaryen"
# The parts of its runtime that `link` names, and that do not come ready-made.
quietly embuilder build libc++abi libdlmalloc libstubs

# Clang is called without emcc, which takes longer to start than most files take to compile.
# Exceptions are thrown through JavaScript, because Tiled's engine has no other kind.
c_flags="-Os $(emcc --cflags)"
geos_flags="-Os $(emcc --cflags -fexceptions)"
export system=WebAssembly cc=clang cxx=clang++ ar=llvm-ar c_flags geos_flags geos_libs=-fexceptions
export cmake_options='-DCMAKE_SYSTEM_NAME=Generic -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
    -DLIBXML2_WITH_THREADS=OFF -DHAVE_PTHREAD_H=OFF'
export geos_left_out='algorithm/construct algorithm/distance algorithm/hull index/bintree
    index/quadtree index/sweepline io/GeoJSON* io/WK?Reader.cpp linearref operation/intersection
    operation/linemerge operation/overlay/validate operation/sharedpaths planargraph/algorithm
    precision/MinimumClearance.cpp shape simplify triangulate/*.cpp triangulate/quadedge/[LQ]*'
