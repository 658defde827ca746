#!/usr/bin/env bash
# library.sh ARCHIVE FAULTY-OBJECT: the archive must have no static RAM, and take nothing from
# outside but memcpy and memset (and memmove, which Clang makes of a loop). The two Euclidean
# algorithms see only public values, and may also use the compiler's runtime. The faulty object shows
# that both checks can fail.
set -euo pipefail

static_ram() {
    arm-none-eabi-size "$1" | awk 'NR > 1 && $2 + $3 > 0 { print "static RAM in " $6 }'
}

imports() {
    arm-none-eabi-nm --print-file-name --undefined-only "$1" |
        sed -E '/ U (dodd_|doubleodd_|mem(cpy|set)$|__aeabi_mem(cpy|set|clr|move))/d' |
        sed -E '/:(jacobi|lattice)\.c[^:]*: +U __/d'
}

if [[ -z $(static_ram "$2") || -z $(imports "$2") ]]; then
    echo "a planted fault went unseen"
    exit 1
fi
problems=$(static_ram "$1" && imports "$1")
echo "${problems:-no static RAM, and no other imports}"
[[ -z $problems ]]
