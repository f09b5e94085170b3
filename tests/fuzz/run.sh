#!/bin/sh
# Runs fuzzers one after another, and fails if any found something. `make fuzz` calls it.
# Usage: run.sh FOLDER CORPUS SECONDS TARGET...
set -eu
folder=$1 corpus=$2 seconds=$3
shift 3

# A run that crashes cannot remove its own files.
TMPDIR=$(mktemp -d)
trap 'rm -rf "$TMPDIR"' EXIT
trap 'exit 130' INT TERM
export TMPDIR UBSAN_OPTIONS=print_stacktrace=1 ASAN_OPTIONS=quarantine_size_mb=32

status=0
for target; do
    case $target in
    film) bytes=65536 ;;
    speech) bytes=400 ;;
    *) bytes=8192 ;;
    esac
    log=$folder/$target.log
    mkdir -p "$corpus/$target" "$folder/findings"
    echo "fuzz: $target for $seconds s, logged in $log"
    if "$folder/fuzz_$target" -max_total_time="$seconds" -max_len=$bytes -timeout=25 -mutate_depth=1 \
        -dict="$folder/seeds/$target.dict" -artifact_prefix="$folder/findings/$target-" \
        "$corpus/$target" "$folder/seeds/$target" "tests/fuzz/cases/$target" >"$log" 2>&1; then
        grep -aE '^#[0-9]+.DONE|^outcomes:' "$log"
    else
        grep -av '^#[0-9][0-9]*	' "$log" | grep -avE 'NEW_FUNC|^0x' | tail -n 60
        status=1
    fi
done
exit $status
