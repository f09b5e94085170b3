#!/bin/sh
# Renders under ThreadSanitizer. `make races` calls it.
# Usage: races.sh PROGRAM
set -eu
dowel=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
trap 'exit 130' INT TERM
export TSAN_OPTIONS=halt_on_error=1

grep -q __tsan_init "$dowel" || {
    echo "races: $dowel was built without ThreadSanitizer" >&2
    exit 2
}

watched() {
    echo "races: $*"
    "$dowel" "$@" --threads 4 --quiet
}

cp -R tests/exact/film.yaml examples/crane "$folder"
cd "$folder"
watched render
watched render crane --size 48x32 --quality draft
watched render --size 48x32 -o '#.png' --pass id
echo "races: none"
