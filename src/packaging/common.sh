# shellcheck shell=sh
# What the scripts that make packages share. The caller sets $root.
: "${root:?}"
# shellcheck source=tests/setup.sh
. "$root/tests/setup.sh"

# begin NAME [FOLDER] sets $release, $work (build/NAME) and $out, where the packages go.
begin() {
    case $#:${2:-} in
    [12]: | 2:[!-]*) ;;
    *)
        echo "usage: $0 [FOLDER]" >&2
        exit 2
        ;;
    esac
    if ! is_debian; then
        echo "$0 needs Debian or Ubuntu; run it there, or in a container." >&2
        exit 1
    fi
    work=$root/build/$1
    out=${2:-$root/build/packages}
    umask 022
    mkdir -p "$work" "$out"
    out=$(CDPATH='' cd -- "$out" && pwd -P)
    # Callers that come at once take turns.
    exec 8>"$work.lock"
    flock 8

    # shellcheck disable=SC2034 # For the caller.
    release=$(sed -n "s/^  version: '\(.*\)',$/\1/p" "$root/meson.build")
    # Every file in a package gets this time, so that the same source gives the same package.
    : "${SOURCE_DATE_EPOCH:=$(git -C "$root" log -1 --format=%ct 2>/dev/null ||
        stat -c %Y "$root/meson.build")}"
    export SOURCE_DATE_EPOCH
}

# make_zip FOLDER ZIP packs FOLDER/tmxcollider, and prints the zip's path.
make_zip() (
    cd "$1" || exit
    find tmxcollider -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
    rm -f "$2"
    find tmxcollider -type f | LC_ALL=C sort | TZ=UTC zip -qX9@ "$2"
    echo "$2"
)
