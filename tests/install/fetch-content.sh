#!/usr/bin/env bash
# FetchContent from a local git URL, by a consumer that has no OpenSSL. The repository is a snapshot
# of the working tree, so that this tests uncommitted changes and unpacked releases too.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

mkdir repository
cp -R "$here"/../../{CMakeLists.txt,LICENSE,asm,cmake,core} repository/
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
git -C repository init --quiet --initial-branch=main
git -C repository add .
git -C repository -c user.name=test -c user.email=test@localhost commit --quiet -m Snapshot

check_cmake_consumer -DGIT_URL="file://$scratch/repository" -DCMAKE_DISABLE_FIND_PACKAGE_OpenSSL=ON
grep -qx 'CMAKE_BUILD_TYPE:STRING=' consumer/CMakeCache.txt ||
    fail "doubleodd changed the consumer's build type"
[[ ! -e consumer/CPackConfig.cmake ]] || fail "doubleodd took over the consumer's packaging"
