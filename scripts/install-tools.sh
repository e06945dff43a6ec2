#!/usr/bin/env bash
# Installs the Debian packages of those commands that are missing.
#
#   scripts/install-tools.sh COMMAND:PACKAGE[,PACKAGE]...
set -euo pipefail

missing=()
for need in "$@"; do
    IFS=, read -ra packages <<<"${need#*:}"
    PATH=$PATH:/usr/sbin command -v "${need%:*}" >/dev/null || missing+=("${packages[@]}")
done
if [ ${#missing[@]} -gt 0 ]; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
fi
