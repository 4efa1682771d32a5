# shellcheck shell=sh
# What ./run, tests/run and CI share: installing packages and building. The caller sets $root.
# Nothing here reads standard input or writes to standard output.
: "${root:?}"

# A need is KIND:NAME:DEBIAN-PACKAGE, where KIND is cmd, lib (known to pkg-config) or file.
is_met() {
    name=${1#*:}
    name=${name%:*}
    case $1 in
    cmd:*) command -v "$name" >/dev/null ;;
    lib:*) pkg-config --exists "$name" 2>/dev/null ;;
    file:*) [ -e "$name" ] || ! is_debian ;;
    esac
}

is_debian() {
    command -v apt-get >/dev/null && command -v dpkg >/dev/null
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    else
        sudo "$@"
    fi
}

need() {
    names='' packages=''
    for wanted; do
        if ! is_met "$wanted"; then
            names="$names $name"
            packages="$packages ${wanted##*:}"
        fi
    done
    [ -n "$packages" ] || return 0
    if ! is_debian || { [ "$(id -u)" != 0 ] && ! command -v sudo >/dev/null; }; then
        echo "Install these, then run again:$names" >&2
        echo "On Debian and Ubuntu, the packages are:$packages" >&2
        exit 1
    fi
    echo "Installing$packages" >&2
    as_root apt-get -qq update </dev/null >&2 || echo "Going on with the old package lists." >&2
    # shellcheck disable=SC2086 # A list of words.
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 \
        install -y --no-install-recommends $packages </dev/null >&2
}

need_to_build() {
    if is_debian; then
        # Optional, so other systems are not asked for them.
        set -- lib:libzstd:libzstd-dev lib:geos:libgeos-dev lib:libpng:libpng-dev
    fi
    need "$@" cmd:cc:gcc file:/usr/include/stdio.h:libc6-dev cmd:meson:meson cmd:ninja:ninja-build \
        cmd:pkg-config:pkg-config lib:libxml-2.0:libxml2-dev lib:zlib:zlib1g-dev \
        lib:libcjson:libcjson-dev lib:libpcre2-8:libpcre2-dev lib:libutf8proc:libutf8proc-dev \
        lib:stb:libstb-dev
}

need_to_test() {
    need_to_build
    need cmd:c++:g++ cmd:python3:python3 lib:cmocka:libcmocka-dev cmd:tiled:tiled cmd:zstd:zstd \
        cmd:xmllint:libxml2-utils file:/usr/include/box2d/box2d.h:libbox2d-dev \
        file:/usr/share/i18n/locales/de_DE:locales cmd:node:nodejs cmd:npm:npm \
        cmd:pngtopam:netpbm cmd:rsvg-convert:librsvg2-bin cmd:luajit:luajit \
        cmd:make:make cmd:lua5.1:lua5.1 cmd:lua5.4:lua5.4 cmd:jsonschema:python3-jsonschema \
        cmd:git:git
    if is_debian; then
        need cmd:Xvfb:xvfb cmd:xdotool:xdotool
    fi
    need_node_packages tests/box2d
}

need_to_fuzz() {
    need_to_build
    need cmd:clang:clang cmd:c++:g++ cmd:python3:python3 cmd:zstd:zstd
    need "file:$(clang -print-runtime-dir)/libclang_rt.fuzzer-$(uname -m).a:libclang-rt-dev"
}

need_to_lint() {
    need_to_test
    need cmd:clang-format:clang-format cmd:clang-tidy:clang-tidy cmd:shellcheck:shellcheck \
        cmd:flake8:flake8 cmd:luacheck:lua-check cmd:mypy:mypy
    need_python_engines
    need_node_packages plugin
}

# For the slow suites. The scripts that build packages install what they need themselves.
need_for_all() {
    need_to_test
    need cmd:chromium:chromium cmd:love:love cmd:wine:wine cmd:cmake:cmake \
        cmd:zsh:zsh cmd:fish:fish cmd:man:man-db
    need_python_engines
    need_node_packages tests/engines
    need_node_packages tests/pictures
}

# The libraries of the loader in Python. Sets $pymunk to the prefix of pymunk, which Debian lacks.
need_python_engines() {
    need file:/usr/lib/python3/dist-packages/pygame:python3-pygame
    # shellcheck disable=SC2034 # For the caller.
    pymunk=$root/build/conda/pymunk-7.1-python-3.13
    need_conda_packages pymunk=7.1 python=3.13
}

# Installs packages of conda-forge into a folder of build/conda that is named after them, if there is
# a micromamba. Callers that come at once take turns.
need_conda_packages() (
    prefix=$root/build/conda/$(echo "$*" | tr ' =' --)
    mkdir -p "$root/build/conda"
    exec 9>"$prefix.lock"
    if command -v flock >/dev/null; then
        flock 9
    fi
    if [ ! -e "$prefix/complete" ] && command -v micromamba >/dev/null; then
        echo "Installing $* from conda-forge" >&2
        rm -rf "$prefix"
        quietly micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$@"
        touch "$prefix/complete"
    fi
)

# Installs what a folder's lockfile names, if need be. Callers that come at once take turns.
need_node_packages() (
    cd "$root/$1" || exit
    exec 9<package-lock.json
    if command -v flock >/dev/null; then
        flock 9
    fi
    if ! cmp -s package-lock.json node_modules/made-for; then
        echo "Installing the npm packages of $1" >&2
        quietly npm ci --include=dev --ignore-scripts --no-audit --no-fund
        cp package-lock.json node_modules/made-for
    fi
)

# Shows a command's output only if it fails.
quietly() {
    output=$("$@" </dev/null 2>&1) || {
        printf '%s\n' "$output" >&2
        exit 1
    }
}

# build NAME [MESON-OPTION...] builds into build/NAME. Callers that come at once take turns.
build() (
    folder=$root/build/$1
    shift
    mkdir -p "$root/build"
    exec 9>"$folder.lock"
    if command -v flock >/dev/null; then
        flock 9
    fi
    # Meson keeps absolute paths, so a checkout that has moved starts anew.
    if [ "$(cat "$folder/made-for" 2>/dev/null)" != "$root $*" ]; then
        echo "Building in $folder" >&2
        rm -rf "$folder"
        quietly meson setup "$@" "$folder" "$root"
        printf '%s\n' "$root $*" >"$folder/made-for"
    fi
    quietly ninja -C "$folder"
)
