#!/usr/bin/env bash
# Tests run-shards.sh over ssh, with two servers of its own on loopback. One is stopped in the middle
# of a shard and stays down. The same command must then complete the pack of one run.
# It needs sshd, rsync and GNU parallel, and touches no ssh settings of the user or the system.
#
#   scripts/check-hosts.sh PACKGEN
set -euo pipefail

packgen=$(realpath "${1:?usage: scripts/check-hosts.sh PACKGEN}")
driver=$(realpath "$(dirname "$0")/run-shards.sh")
folder=$(mktemp -d)
cd "$folder"

stop_tree() {
    local child
    for child in $(pgrep -P "$1"); do stop_tree "$child"; done
    kill -KILL "$1" 2>/dev/null || true
}
stop() { [ ! -e "$folder/$1.pid" ] || { stop_tree "$(<"$folder/$1.pid")" && rm "$folder/$1.pid"; }; }
trap 'stop one; stop two; rm -rf "$folder"' EXIT

ssh-keygen -q -t ed25519 -N '' -f host_key
ssh-keygen -q -t ed25519 -N '' -f user_key
[ "$(id -u)" != 0 ] || mkdir -p /run/sshd
for host in one two; do
    port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
    mkdir "$host"
    # Each host works in a folder of its own, so a shard arrives only if it is sent back.
    cat >"$host.conf" <<END
ListenAddress 127.0.0.1:$port
HostKey $folder/host_key
AuthorizedKeysFile $folder/user_key.pub
PasswordAuthentication no
StrictModes no
PidFile $folder/$host.pid
ForceCommand cd $folder/$host && exec bash -c "\$SSH_ORIGINAL_COMMAND"
END
    cat >>ssh.conf <<END
Host $host
    HostName 127.0.0.1
    Port $port
    IdentityFile $folder/user_key
    UserKnownHostsFile $folder/known_hosts
    BatchMode yes
END
    echo "[127.0.0.1]:$port $(<host_key.pub)" >>known_hosts
    /usr/sbin/sshd -f "$folder/$host.conf"
done

# The second host hangs in its first shard, until it is stopped.
cat >logged <<END
#!/bin/sh
echo "\$*" >>calls
case \$PWD in */two) sleep 60 ;; esac
exec "$packgen" "\$@"
END
chmod +x logged
mkdir here && cd here
run=(--profile klasse_3 --count 2000 --seed "two words")
command=(env "PACKGEN=$folder/logged" "PARALLEL_HOME=$folder/here" "PARALLEL_SSH=ssh -F $folder/ssh.conf"
    "$driver" 4 a.jsonl.zst --sshlogin "one,two" -- "${run[@]}")

# On a busy machine parallel may take a slow host for dead, so the run is started until both take part.
for _ in 1 2 3; do
    rm -rf a.* ../one/*
    "${command[@]}" 2>first.log &
    while [ ! -e ../two/calls ] && kill -0 $! 2>/dev/null; do sleep 0.1; done
    [ ! -e ../two/calls ] || break
done
[ -e ../two/calls ] || { cat first.log >&2 && exit 1; }
stop two
if wait $!; then
    echo "error: the run ended well although a host was stopped in a shard" >&2
    exit 1
fi
"${command[@]}"

"$packgen" "${run[@]}" --out whole.jsonl.zst --quiet
cmp whole.jsonl.zst a.jsonl.zst
[ "$(wc -l <../one/calls) $(wc -l <../two/calls)" = "4 1" ] || { echo "error: a shard was made twice" >&2 && exit 1; }
echo "a run over two hosts survives the loss of one"
