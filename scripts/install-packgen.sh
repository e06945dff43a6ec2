#!/usr/bin/env bash
# Installs packgen into the folder DIR. It downloads the binary of a release and checks its checksum. Only if
# the release has no binary for this system, it builds the source that this script lies in. A build is kept
# for as long as DIR holds it and the source stays the same, so cache DIR.
#
#   scripts/install-packgen.sh [--no-build|--no-download] DIR
#
#   PACKGEN_VERSION    The release, such as 0.2.0. Without one, the source is built.
#   PACKGEN_REF        The git ref of the source. A tag such as v0.2.0 is the default for the version.
#   PACKGEN_RELEASES   The address or local folder that has the files of each release in a folder vVERSION.
#   PACKGEN_SHA256     The checksum that the archive must have, in place of the one that the release lists.
#
# In place of building, --no-build prints `cache-key=KEY`, so that a cache can be restored first.
set -euo pipefail

fail() {
    echo "error: $*" >&2
    exit 1
}

mode=
case ${1:-} in --no-build | --no-download) mode=$1 && shift ;; esac
if [ $# != 1 ] || [[ $1 == -* ]]; then
    echo "usage: scripts/install-packgen.sh [--no-build|--no-download] DIR" >&2
    exit 2
fi
mkdir -p "$1"
folder=$(cd "$1" && pwd)
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

system=$("$project/scripts/describe-build.sh" system)
program=packgen
[[ $system != windows-* ]] || program=packgen.exe
version=${PACKGEN_VERSION:-}
if [ -z "$version" ] && [[ ${PACKGEN_REF:-} =~ ^v[0-9]+\.[0-9]+\.[0-9]+$ ]]; then
    version=$PACKGEN_REF
fi
version=${version#v}

# macOS has no sha256sum.
hasher=(sha256sum)
command -v sha256sum >/dev/null || hasher=(shasum -a 256)
sha256() { "${hasher[@]}" | cut -d ' ' -f 1; }

# Copies a file of the release to the scratch folder, and returns 1 if the release lacks it.
# Any other fault ends the script, so that an outage is never taken for a missing binary.
fetch() {
    local from=${PACKGEN_RELEASES:?must name where the releases are}/v$version/$1 status
    if [[ $from != *://* ]]; then
        [ -d "$PACKGEN_RELEASES" ] || fail "there is no folder $PACKGEN_RELEASES"
        [ -e "$from" ] || return 1
        cp "$from" "$scratch/$1" || fail "cannot read $from"
        return
    fi
    status=$(curl --silent --show-error --location --retry 2 --write-out '%{http_code}' --output "$scratch/$1" "$from") ||
        fail "cannot download $from"
    [ "$status" != 404 ] || return 1
    [ "$status" = 200 ] || fail "cannot download $from: the server answers $status"
}

unpack() {
    local archive=$1 wanted=${PACKGEN_SHA256:-} actual
    if [ -z "$wanted" ]; then
        fetch packgen-SHA256SUMS || fail "release $version has $archive, but no packgen-SHA256SUMS"
        wanted=$(awk -v name="$archive" '$2 == name { print $1 }' "$scratch/packgen-SHA256SUMS")
        [ -n "$wanted" ] || fail "packgen-SHA256SUMS of release $version does not list $archive"
    fi
    actual=$(sha256 <"$scratch/$archive")
    [ "$actual" = "$(tr A-F a-f <<<"$wanted")" ] || fail "$archive has the checksum $actual, and should have $wanted"
    (cd "$scratch" && tar -xzf "$archive" "$program")
    actual=$("$scratch/$program" --version)
    [ "$actual" = "packgen $version" ] || fail "$archive of release $version holds $actual"
    rm -f "$folder/built-from"
    mv "$scratch/$program" "$folder"
}

# Covers the names and the contents of all files of the source.
cache_key() {
    local digest generated=(-name .git -o -name target -o -name node_modules -o -samefile "$folder")
    digest=$(cd "$project" && find . \( "${generated[@]}" \) -prune -o -type f -print0 |
        LC_ALL=C sort -z | xargs -0 "${hasher[@]}" | sha256)
    echo "packgen-$system-$digest"
}

build() {
    local key=$1 cargo=(cargo) rust
    if [ -x "$folder/$program" ] && [ "$(cat "$folder/built-from" 2>/dev/null)" = "$key" ]; then
        echo "kept the packgen that was built from this source" >&2
        return
    fi
    command -v cargo >/dev/null || fail "building packgen needs Rust's cargo and a C compiler"
    rust=$("$project/scripts/describe-build.sh" rust)
    if [ "$(printf '%s\n' "$rust" "$(rustc --version | cut -d ' ' -f 2)" | sort -V | sed -n 1p)" != "$rust" ]; then
        command -v rustup >/dev/null || fail "building packgen needs Rust $rust or later"
        rustup toolchain install "$rust" --profile minimal >&2
        cargo+=("+$rust")
    fi
    "${cargo[@]}" install --locked --path "$project" --root "$scratch" --target-dir "$scratch/target"
    mv "$scratch/bin/$program" "$folder"
    echo "$key" >"$folder/built-from"
}

archive=packgen-$system.tar.gz
if [ "$mode" != --no-download ] && [ -n "$version" ]; then
    if fetch "$archive"; then
        unpack "$archive"
        echo "installed packgen $version from $archive" >&2
        exit
    fi
    echo "release $version has no $archive" >&2
fi
[ -z "${PACKGEN_SHA256:-}" ] || fail "PACKGEN_SHA256 pins an archive, but there is none to download"
source_version=$("$project/scripts/describe-build.sh" version)
[ "${version:-$source_version}" = "$source_version" ] || fail "cannot build packgen $version from the source of $source_version"
key=$(cache_key)
if [ "$mode" = --no-build ]; then
    echo "cache-key=$key"
else
    build "$key"
fi
