#!/usr/bin/env bash
# Runs packgen in shards under GNU parallel, and joins them. After a failure, the same command runs
# only the shards that are missing. docs/releases.md has examples.
set -euo pipefail

usage() {
    cat >&2 <<'END'
usage: run-shards.sh SHARDS OUT.jsonl.zst [PARALLEL_OPTION...] -- --profile NAME --count N ...
       run-shards.sh SHARDS OUT_DIR       [PARALLEL_OPTION...] -- build RECIPE [--check|--update]
PACKGEN names the binary, here and on every host; the default is packgen.
END
    exit 2
}

[[ $# -ge 4 && $1 =~ ^[1-9][0-9]*$ ]] || usage
shards=$1 out=${2%/} packgen=${PACKGEN:-packgen}
shift 2
if [[ $out == *[{}]* || $out == *@shard@* ]]; then
    echo "error: $out: parallel would change a name that has braces or @shard@; choose another" >&2
    exit 2
fi
options=()
while [[ $# -gt 0 && $1 != -- ]]; do
    # A host that is down would take its turn and fail it, run after run.
    case $1 in -S* | --sshlogin* | --slf*) options+=(--filter-hosts) ;; esac
    options+=("$1")
    shift
done
[ $# -ge 3 ] || usage
shift

# These concern the joined result, not a shard.
job=() join=()
for word in "$@"; do
    case $word in
        --check | --force | --update | --json | --quiet | -q) join+=("$word") ;;
        *) job+=("$word") ;;
    esac
done

# Shards are known only by their number, so they must never be resumed for another run.
work=$out.shards
run="$shards ${job[*]}"
mkdir -p "$work"
if [[ -e $work/run && $(<"$work/run") != "$run" ]]; then
    echo "error: $work holds shards of another run; remove it to start this one" >&2
    exit 2
fi
printf '%s\n' "$run" >"$work/run"

# Prints words for a shell. An empty pair of quotes after each { and @ keeps parallel from taking a
# user's text, such as {%} in a seed, for one of its placeholders. Its own --quote breaks --filter-hosts.
quoted() {
    local word
    for word; do
        word=${word//\'/\'\\\'\'}
        word=${word//\{/\{\'\'}
        printf "'%s' " "${word//@/@\'\'}"
    done
}

folder=$work/@shard@
mark=$folder.done
pack=$folder/@shard@.jsonl.zst
if [ "$1" = build ]; then
    target="--out-dir ${folder@Q}"
else
    target="--out ${pack@Q} --force"
fi
command="$(quoted "$packgen" "${job[@]}") --shard @shard@/$shards $target --quiet && touch ${mark@Q}"

# A shard is done once its mark has arrived, which is sent after its files. The job log would also
# count a shard whose host died before it was fetched.
missing() { for shard in $(seq "$shards"); do [ -e "$work/$shard.done" ] || echo "$shard"; done; }
# One shard per host at a time, since packgen uses all cores itself.
missing | parallel --jobs 1 --joblog "+$work/jobs.log" -I @shard@ --return "$folder" --return "$mark" \
    "${options[@]}" "$command" || true
if [ -n "$(missing)" ]; then
    echo "error: the shards $(missing | xargs) failed, see $work/jobs.log; the same command resumes them" >&2
    exit 1
fi

mkdir -p "$work/all"
ln -f "$work"/[1-9]*/*.jsonl.zst "$work/all"
if [ "$1" = build ]; then
    "$packgen" "${job[@]}" --from-shards "$work/all" --out-dir "$out" "${join[@]}"
else
    "$packgen" merge "$work"/all/*.jsonl.zst --out "$out" "${join[@]}"
fi
rm -r "$work"
