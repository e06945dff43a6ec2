#!/usr/bin/env bash
# Runs the Godot 4 and Swift code for real: their plain loaders, and the Swift example on the C library.
# It unpacks Debian's builds under target/tools/engines (3 GB, so CI leaves this out), and changes
# nothing else of the system. It needs Debian on x86-64, and what scripts/check-loaders.sh needs.
#
#   scripts/check-engines.sh PACKGEN
set -euo pipefail

packgen=$(realpath "${1:?usage: scripts/check-engines.sh PACKGEN}")
project=$(cd "$(dirname "$0")/.." && pwd)
engines=$project/target/tools/engines
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# Unpacks packages of a Debian suite, and all that they need, into $engines/SUITE/root.
unpack() {
    local suite=$1 own=$engines/$1 archive
    shift
    [ ! -e "$own/unpacked" ] || return 0
    mkdir -p "$own"/{state/lists/partial,cache/archives/partial,root,none}
    touch "$own/state/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${DEBIAN_MIRROR:-http://deb.debian.org/debian} $suite main" >"$own/sources.list"
    local apt=(apt-get -qq -o "Dir::State=$own/state" -o "Dir::State::status=$own/state/status" -o "Dir::Cache=$own/cache"
        -o "Dir::Etc::SourceList=$own/sources.list" -o "Dir::Etc::SourceParts=$own/none")
    "${apt[@]}" update
    "${apt[@]}" install --download-only --yes --no-install-recommends "$@"
    for archive in "$own"/cache/archives/*.deb; do dpkg-deb --extract "$archive" "$own/root"; done
    touch "$own/unpacked"
}
unpack sid godot
unpack trixie swiftlang swiftlang-dev libc6-dev binutils bash coreutils

mkdir bin
libraries=$engines/sid/root/usr/lib/x86_64-linux-gnu
cat >bin/godot <<END
#!/bin/sh
exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries:$libraries/pulseaudio" "$engines/sid/root/usr/bin/godot" "\$@"
END
# Runs a command with Swift's folder as the root, and the working folder as /home.
root=$engines/trixie/root
cat >bin/beside-swift <<END
#!/bin/sh
exec unshare --map-root-user --mount sh -ec 'mount --bind . "\$0/home"; mount --rbind /proc "\$0/proc"; mount --rbind /dev "\$0/dev"
    exec chroot "\$0" env -C /home HOME=/tmp TMPDIR=/tmp "\$@"' "$root" "\$@"
END
printf '#!/bin/sh\nexec beside-swift /usr/bin/swiftc "$@"\n' >bin/swiftc
chmod +x bin/*
export PATH=$folder/bin:$PATH SWIFT_RUNNER=beside-swift

godot --version
swiftc --version
"$project/scripts/check-loaders.sh" "$packgen" godot4 swift

"$project/scripts/build-bindings.sh" c library
cp "$project"/bindings/c/examples/play.swift "$project"/packs/samples/*.jsonl.zst .
swiftc play.swift -I library -L library -o play
for pack in *.jsonl.zst; do
    beside-swift ./play "$pack" 1 >reasons
    [ "$(tail -n 1 reasons)" = won ]
    head -c -9 "$pack" >cut.zst
    if beside-swift ./play cut.zst 1 >reasons; then exit 1; fi
    grep -q 'cause: "damaged"' reasons
    echo "Swift won level 1 of $pack, and refused it cut off"
done
