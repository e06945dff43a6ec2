#!/usr/bin/env bash
# Makes the pictures in docs/images. It needs chromium (or BROWSER) and pdftoppm. playtest.png is three of
# the screens that scripts/check-bindings.sh leaves in SCREENSHOTS, side by side.
#
#   scripts/pictures.sh PACKGEN
set -euo pipefail

packgen=$(realpath "${1:?usage: scripts/pictures.sh PACKGEN}")
images=$(cd "$(dirname "$0")/.." && pwd)/docs/images
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
mkdir -p "$images"

screenshot() {
    local options=(--headless --disable-gpu --hide-scrollbars --no-first-run --disable-background-networking)
    # Chromium's sandbox does not start as root.
    [ "$(id -u)" != 0 ] || options+=(--no-sandbox)
    "${BROWSER:-chromium}" "${options[@]}" --user-data-dir=browser --window-size="$2" \
        --screenshot="$images/$1.png" "file://$folder/$1.html" >browser.log 2>&1 || { cat browser.log >&2 && exit 1; }
}

for year in 2 4; do
    "$packgen" --profile "klasse_$year" --count 2000 --order ramp --out "klasse_$year.jsonl.zst" --quiet
done
"$packgen" show klasse_2.jsonl.zst 1500 --svg >"$images/level.svg"

"$packgen" print klasse_4.jsonl.zst --levels 500 --out sheet.pdf --quiet
pdftoppm -png -r 80 -singlefile sheet.pdf "$images/worksheet"

cp "$images"/../../packs/game/{release.toml,release.lock,handmade.txt} .
"$packgen" import handmade.txt --family crossword --out handmade.jsonl.zst --quiet
"$packgen" build release.toml --check --out-dir v1 --quiet
"$packgen" report v1/campaign.jsonl.zst --out report.html --quiet
screenshot report 1160,1535
"$packgen" tune --profile klasse_2 --out tune.html --quiet >/dev/null \
    --target 'median(score) = 22' --target 'variety >= 0.9' --target 'max(blanks) <= 16'
screenshot tune 1160,1535
