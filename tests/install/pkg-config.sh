#!/usr/bin/env bash
# pkg-config on an installed tree, whose library exports exactly what its headers declare.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

install_and_move
libdir=$scratch/prefix/$LIBDIR
PKG_CONFIG_LIBDIR=$libdir/pkgconfig build_with_pkg_config
run_consumer env LD_LIBRARY_PATH="$libdir" ./with_pkg_config

"$CC" -E -P -I prefix/include prefix/include/doubleodd/*.h | grep -oE '\bdoubleodd_\w+\(' |
    tr -d '(' | sort -u >declared
nm -D --defined-only "$libdir/libdoubleodd.so" | cut -d ' ' -f 3 | sort >exported
diff declared exported || fail "the exports (>) are not the declared functions (<)"
