#!/usr/bin/env bash
# Checks what the libraries offer to a linker and what they ask of it.
#
#   symbols.sh NM HEADER_FOLDER SHARED_LIBRARY STATIC_LIBRARY...
set -euo pipefail
export LC_ALL=C
nm=$1 headers=$2 shared=$3
shift 3

names() {
    "$nm" --portability "$@" | awk 'NF > 1 && !/:$/ { print $1 }' | sort -u
}

failed=0
refuse() {
    if [[ -n $2 ]]; then
        printf '%s:\n%s\n' "$1" "$2"
        failed=1
    fi
}

declared=$(grep -ohE '\bdoubleodd_[a-z0-9_]+\(' "$headers"/*.h | tr -d '(' | sort -u)
exported=$(names --dynamic --defined-only "$shared")
refuse "declared but not exported" "$(comm -23 <(echo "$declared") <(echo "$exported"))"
refuse "exported but not declared" "$(comm -13 <(echo "$declared") <(echo "$exported"))"

# The linker defines the first. The others come with -fstack-protector and -D_FORTIFY_SOURCE, which
# some distributions turn on.
toolchain='_GLOBAL_OFFSET_TABLE_|__stack_chk_(fail|guard)|__mem(cpy|set)_chk'
on_demand='doubleodd_(system_rng|encapsulate|decapsulate|scheme_ciphertext_size)'
for static in "$@"; do
    defined=$(names --extern-only --defined-only "$static")
    # One object may call the system. Nothing refers to it or the KEM, so they link only when called.
    undefined=$("$nm" --portability --print-file-name --undefined-only "$static" |
        sed -E '/\[system_rng\.[^]]*\]: getentropy /d; s/.*\]: ([^ ]+) .*/\1/' | sort -u)
    refuse "$static itself calls" "$(grep -xE "$on_demand" <<<"$undefined" || true)"
    refuse "$static lacks" "$(comm -23 <(echo "$declared") <(echo "$defined"))"
    refuse "$static has names without the project's prefix" \
        "$(sed -E '/^(doubleodd|dodd)_/d' <<<"$defined")"
    refuse "$static needs more than memcpy and memset" \
        "$(comm -13 <(echo "$defined") <(echo "$undefined") | sed -E "/^(memcpy|memset|$toolchain)$/d")"
done
exit $failed
