#!/usr/bin/env bash
# Tests run-shards.sh with local jobs: a failed shard is resumed alone, and the result is that of one run.
#
#   scripts/check-shards.sh PACKGEN
set -euo pipefail

packgen=$(realpath "${1:?usage: scripts/check-shards.sh PACKGEN}")
driver=$(realpath "$(dirname "$0")/run-shards.sh")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# Logs each call, and fails the first try of shard 2.
cat >flaky <<END
#!/bin/sh
echo "\$*" >>calls
case "\$*" in *"--shard 2/3"*) mkdir failed 2>/dev/null && exit 1 ;; esac
exec "$packgen" "\$@"
END
chmod +x flaky
export PACKGEN=./flaky

exits() {
    local expected=$1 code=0
    shift
    "$@" || code=$?
    [ "$code" = "$expected" ] || { echo "error: exit $code, not $expected: $*" >&2 && exit 1; }
}

run=(--profile klasse_3 --count 500 --seed "it's {%} {} {=1=} @shard@ & \$HOME" --set 'operator_weights={ x = 2 }')
exits 1 "$driver" 3 "my packs/a.jsonl.zst" --jobs 2 -- "${run[@]}"
exits 2 "$driver" 3 "my packs/a.jsonl.zst" -- "${run[@]}" --order ramp
exits 2 "$driver" 3 "{}.jsonl.zst" -- "${run[@]}"
exits 0 "$driver" 3 "my packs/a.jsonl.zst" -- "${run[@]}" --quiet
exits 0 test "$(grep -c -e --shard calls)" = 4
"$packgen" "${run[@]}" --out whole.jsonl.zst --quiet
cmp whole.jsonl.zst "my packs/a.jsonl.zst"

printf '[[pack]]\nname = "a"\nprofile = "sudoku_easy"\ncount = 50\n' >recipe.toml
"$packgen" build recipe.toml --out-dir whole --quiet
exits 0 "$driver" 3 release -- build recipe.toml --check --quiet
cmp whole/SHA256SUMS release/SHA256SUMS
echo "the shard driver works"
