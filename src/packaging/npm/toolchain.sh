# shellcheck shell=sh
# Installs Emscripten from conda-forge, and describes it to the libraries' recipes.
: "${root:?}"

if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, then run again: Emscripten comes from conda-forge." >&2
    exit 1
fi
need_conda_packages emscripten=4.0.9
# The Binaryen that comes with it is too old for it to link with.
need_conda_packages binaryen=121
export PATH="$root/build/conda/emscripten-4.0.9/bin:$PATH"
export EM_BINARYEN_ROOT="$root/build/conda/binaryen-121"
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
