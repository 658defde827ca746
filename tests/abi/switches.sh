#!/usr/bin/env bash
# switches.sh NM PROJECT FULL-MODULE: with the three switches off, a host build links and holds nothing
# of the neighbouring curves. FULL-MODULE has them, which shows that the search can find them.
set -euo pipefail
nm=$1 neighbours='9767|25519|edwards|sha512'
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

cmake -S "$2" -B "$build" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DDOUBLEODD_WERROR=ON \
    -DCMAKE_{SHARED,MODULE}_LINKER_FLAGS=-Wl,-z,defs -DDOUBLEODD_{CURVE9767,ED25519,X25519}=OFF
cmake --build "$build" >"$build/log" || {
    cat "$build/log"
    exit 1
}

# Names alone, since an address may hold the same digits.
names() { "$nm" --format=just-symbols "$1"; }
names "$3" | grep -Ec "$neighbours"
names "$build/core/libdoubleodd.so" >"$build/symbols"
names "$build/ossl-modules/doubleodd.so" >>"$build/symbols"
! grep -E "$neighbours" "$build/symbols"
