#!/usr/bin/env bash
# find_package(doubleodd) on an installed tree, by a consumer that has no OpenSSL.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

install_and_move
check_cmake_consumer -DCMAKE_PREFIX_PATH="$scratch/prefix" -DCMAKE_DISABLE_FIND_PACKAGE_OpenSSL=ON
grep -qF "doubleodd_DIR:PATH=$scratch/prefix/" consumer/CMakeCache.txt ||
    fail "the consumer found another copy of doubleodd"
