# shellcheck shell=sh
# Fetches Debian source packages. Apt is given a state of its own in $work/apt, with a deb-src twin
# of each of the machine's sources, so the machine's own lists stay as they are.
: "${work:?}"

with_private_state() {
    tool=$1
    shift
    "$tool" -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work/apt/sources" \
        -o "Dir::State::Lists=$work/apt/lists" -o "Dir::Cache=$work/apt/cache" \
        -o "APT::Sandbox::User=$(id -un)" "$@"
}

# Copies a list of sources, in either of Apt's formats, with deb-src in place of deb.
copy_as_sources() {
    case $1 in
    *.list) sed -En 's/^[[:space:]]*deb(-src)?[[:space:]]/deb-src /p' "$1" | sort -u ;;
    *.sources) sed -E 's/^[Tt]ypes:.*/Types: deb-src/' "$1" ;;
    esac
}

enable_sources() {
    rm -rf "$work/apt"
    mkdir -p "$work/apt/sources" "$work/apt/lists/partial" "$work/apt/cache"
    main_list='' more_lists=''
    eval "$(apt-config shell main_list Dir::Etc::SourceList/f more_lists Dir::Etc::SourceParts/d)"
    number=0
    for list in "$main_list" "$more_lists"*.list "$more_lists"*.sources; do
        if [ -f "$list" ]; then
            number=$((number + 1))
            copy_as_sources "$list" >"$work/apt/sources/$number.${list##*.}"
        fi
    done
    # Not every repository has source packages; a package that is missing is reported later.
    with_private_state apt-get -qq update </dev/null >"$work/apt/log" 2>&1 || true
    sources_enabled=yes
}

# fetch_source PACKAGE FOLDER unpacks it with Debian's patches, and sets $version. A mirror may list
# a version before it has the files, so the newest that it can deliver is taken.
fetch_source() {
    [ -n "${sources_enabled:-}" ] || enable_sources
    for version in $(with_private_state apt-cache showsrc --only-source "$1" 2>>"$work/apt/log" |
        sed -n 's/^Version: //p' | sort -urV); do
        rm -rf "$work/apt/files" "$2"
        mkdir "$work/apt/files"
        if (cd "$work/apt/files" && with_private_state apt-get -qq source --only-source \
            --download-only "$1=$version") </dev/null >>"$work/apt/log" 2>&1; then
            quietly dpkg-source --extract --no-copy "$work/apt/files/"*.dsc "$2"
            return
        fi
        echo "warning: the source of $1 $version could not be fetched; trying an older one" >&2
    done
    cat "$work/apt/log" >&2
    echo "The source package $1 could not be fetched; check the network and Apt's sources." >&2
    exit 1
}
