#!/usr/bin/env bash
# Tests install-packgen.sh, which has the logic of action.yml, against a local folder of release files.
# A stand-in for cargo hands out PACKGEN; scripts/check-install.sh tests the real `cargo install`.
#
#   scripts/check-action.sh PACKGEN
set -euo pipefail

packgen=$(realpath "${1:?usage: scripts/check-action.sh PACKGEN}")
project=$(cd "$(dirname "$0")/.." && pwd)
folder=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$folder"' EXIT
cd "$folder"

version=$("$project/scripts/describe-build.sh" version)
archive=packgen-$("$project/scripts/describe-build.sh" system).tar.gz
mkdir -p "the source/scripts" tools "releases/v$version" empty
cp "$project/Cargo.toml" "the source"
cp "$project"/scripts/{install-packgen,describe-build}.sh "the source/scripts"
tar -czf "releases/v$version/$archive" -C "$(dirname "$packgen")" packgen
(cd "releases/v$version" && sha256sum "$archive" >packgen-SHA256SUMS)
checksum=$(cut -d ' ' -f 1 "releases/v$version/packgen-SHA256SUMS")
cat >tools/cargo <<END
#!/usr/bin/env bash
echo built >>"$folder/builds"
while [ "\$1" != --root ]; do shift; done
install -D "$packgen" "\$2/bin/packgen"
END
chmod +x tools/cargo
export PATH=$folder/tools:$PATH PACKGEN_VERSION=$version PACKGEN_RELEASES=$folder/releases

fail() {
    echo "error: line ${BASH_LINENO[-2]}: $*" >&2
    cat said >&2
    exit 1
}

# Runs the installer with the options, and leaves its messages in `said` and its output in `printed`.
run() {
    : >builds
    "the source/scripts/install-packgen.sh" "$@" "my bin" >printed 2>said
}

installs_with_builds() {
    run "${@:2}" || fail "the installer failed"
    cmp "my bin/packgen" "$packgen"
    [ "$(wc -l <builds)" = "$1" ] || fail "there were not $1 builds"
}

refuses() {
    rm -rf "my bin"
    ! run || fail "the installer succeeded"
    grep -qF -- "$1" said || fail "it did not say: $1"
    if [ -e "my bin/packgen" ] || [ -s builds ]; then fail "it installed or built something"; fi
}

# A release's binary is taken when its version is named, or when the action comes from its tag.
installs_with_builds 0 --no-build
[ ! -s printed ] || fail "it asks for a cache that it does not need"
PACKGEN_VERSION='' PACKGEN_REF=v$version installs_with_builds 0
PACKGEN_SHA256=${checksum^^} installs_with_builds 0

# A fault in a release never leads to a build.
PACKGEN_SHA256=${checksum//[0-9]/a} refuses "has the checksum $checksum"
PACKGEN_RELEASES=$folder/misspelt refuses "there is no folder"
cp -r releases damaged
echo more >>"damaged/v$version/$archive"
PACKGEN_RELEASES=$folder/damaged refuses "and should have $checksum"
: >"damaged/v$version/packgen-SHA256SUMS"
PACKGEN_RELEASES=$folder/damaged refuses "does not list $archive"
rm "damaged/v$version/packgen-SHA256SUMS"
PACKGEN_RELEASES=$folder/damaged refuses "but no packgen-SHA256SUMS"
cp -r "releases/v$version" releases/v9.9.9
PACKGEN_VERSION=9.9.9 refuses "holds packgen $version"
PACKGEN_VERSION=9.9.8 refuses "cannot build packgen 9.9.8 from the source of $version"
PACKGEN_RELEASES=$folder/empty PACKGEN_SHA256=$checksum refuses "there is none to download"

# Without a binary the source is built once, and again when it changes.
export PACKGEN_RELEASES=$folder/empty
run --no-build
grep -q '^cache-key=packgen-.*-[0-9a-f]\{64\}$' printed || fail "it printed no cache key"
installs_with_builds 1 --no-download
installs_with_builds 0
touch "the source/new"
installs_with_builds 1
rm -r "my bin"
PACKGEN_VERSION='' PACKGEN_REF=main PACKGEN_RELEASES=$folder/releases installs_with_builds 1

# Over HTTP, only the answer "not found" leads to a build.
mkfifo announced
python3 - >announced 2>/dev/null <<'END' &
from http.server import HTTPServer, SimpleHTTPRequestHandler


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path.startswith("/forbidden/"):
            self.send_error(403)
        else:
            super().do_GET()


server = HTTPServer(("127.0.0.1", 0), Handler)
print(server.server_port, flush=True)
server.serve_forever()
END
server=$!
read -r port <announced
export no_proxy=127.0.0.1
PACKGEN_RELEASES=http://127.0.0.1:$port/forbidden refuses "the server answers 403"
PACKGEN_RELEASES=http://127.0.0.1:$port/releases installs_with_builds 0
PACKGEN_RELEASES=http://127.0.0.1:$port/empty installs_with_builds 1
echo "the installer takes what is pinned, and refuses what is not"
