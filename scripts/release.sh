#!/bin/sh
# What the packaging scripts know of this release. They source it, from the project's root.

release_version() {
    sed -n 's/^#define DOWEL_VERSION "\(.*\)"$/\1/p' src/cli/support/version.h
}

is_checkout() {
    [ -e .git ] && command -v git >/dev/null
}

# Whoever builds a checkout already trusts it, though it be another user's, as under sudo.
in_git() {
    git -c safe.directory="$(pwd -P)" -c core.quotePath=false "$@"
}

# An unpacked tarball has a MANIFEST in place of git: the time, and then the files.

# Seconds since 1970, which date every file of a package.
release_time() {
    if [ -n "${SOURCE_DATE_EPOCH:-}" ]; then
        echo "$SOURCE_DATE_EPOCH"
    elif [ -f MANIFEST ]; then
        head -n 1 MANIFEST
    elif is_checkout; then
        in_git log -1 --format=%ct
    else
        date -r src/cli/support/version.h +%s
    fi
}

# One a line. A bare copy of the sources has no list, so its files are whatever git would not ignore.
release_files() {
    if [ -f MANIFEST ]; then
        tail -n +2 MANIFEST
    elif is_checkout; then
        in_git ls-files
    else
        find . \( -path ./build -o -path "./$BUILD" -o -name out -o -name node_modules \
            -o -name .git -o -name __pycache__ -o -name .mypy_cache \) -prune -o -type f -print |
            cut -c 3- | LC_ALL=C sort
    fi
}
