#!/usr/bin/env bash
# subsets.sh FOLDER: builds part of the library, by CMake's options and from the plain source list.
# What was left out must be refused at run time, and absent from the image.
set -euo pipefail
mkdir -p "$1"
work=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."
board=tests/firmware/board

fail() {
    echo "subsets: $1" >&2
    exit 1
}

# expect BOARD IMAGE OUTPUT PRESENT-SYMBOL ABSENT-SYMBOLS
expect() {
    local output symbols
    output=$(timeout 60 $board/run "$1" "$2" 2>&1 | tail -n 1) || fail "$2 failed: $output"
    [[ $output == "$3 " ]] || fail "$2 printed '$output', not '$3'"
    symbols=$(arm-none-eabi-nm "$2")
    grep -q "$4" <<<"$symbols" || fail "$2 lacks $4"
    ! grep -E "$5" <<<"$symbols" || fail "$2 has code that was left out"
}

configure=(cmake --preset cortex-m4 -B "$work/cmake" -DDOUBLEODD_WERROR=ON)
if refusal=$("${configure[@]}" -DDOUBLEODD_SCHEMES=ed448 2>&1) || [[ $refusal != *"no 'ed448'"* ]]; then
    fail "an unknown scheme was not refused by name"
fi
"${configure[@]}" '-DDOUBLEODD_SCHEMES=jq255e;jq255s' -DDOUBLEODD_OPERATIONS=verify >/dev/null
cmake --build "$work/cmake" --parallel 1 --target subset
expect mps2-an386 "$work/cmake/tests/firmware/subset.elf" "jq255e jq255s verify" dodd_odd_multiples_s \
    'keccak|do255|dodd_commit|dodd_exchange|signed_comb|multiply_point'

mapfile -t sources <core/firmware-sources.txt
arm-none-eabi-gcc -mthumb -mcpu=cortex-m0plus -Os -ffunction-sections -fdata-sections \
    -Icore/include -Icore -Iasm -DDOUBLEODD_NO_{JQ255S,DO255E,DO255S,VERIFY} "${sources[@]}" \
    tests/firmware/subset.c $board/board.c -I$board -L$board -Tmicrobit.ld -nostartfiles \
    --specs=nano.specs -Wl,--gc-sections -o "$work/plain.elf"
expect microbit "$work/plain.elf" "jq255e exchange sign" dodd_signed_comb_e \
    'keccak|do255|dodd_odd_multiples|sum_vartime|dodd_.*_s$'
echo "subsets: passed"
