# shellcheck shell=bash
# Sourced by each test, which then runs in a scratch folder with a space in its name.
set -euo pipefail
: "${BUILD:?run this through ctest}" "${VERSION:?}" "${LIBDIR:?}" "${PROVIDER:?}" "${CC:?}"
unset OPENSSL_CONF OPENSSL_MODULES LD_LIBRARY_PATH DESTDIR

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(mktemp -d "${TMPDIR:-/tmp}/doubleodd install.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Installs into "$scratch/prefix" by way of another folder, which shows that the tree can move.
install_and_move() {
    cmake --install "$BUILD" --prefix "$scratch/first" >/dev/null
    mv first prefix
}

# run_consumer COMMAND...: the consumer must succeed, with this version of the library.
run_consumer() {
    local output
    output=$("$@") || fail "$* ended with status $?"
    [[ $output == "doubleodd $VERSION: verified" ]] || fail "$* printed: $output"
}

needs_shared_library() {
    [[ $(readelf -d "$1") == *NEEDED*libdoubleodd.so* ]]
}

# check_cmake_consumer CMAKE-ARGUMENT...
check_cmake_consumer() {
    cmake -S "$here/consumer" -B consumer "$@"
    cmake --build consumer --parallel 2
    run_consumer consumer/with_shared
    run_consumer consumer/with_static
    needs_shared_library consumer/with_shared || fail "doubleodd::doubleodd is not shared"
    ! needs_shared_library consumer/with_static || fail "doubleodd::static is not static"
}

# Builds ./with_pkg_config, which the caller runs.
build_with_pkg_config() {
    local flags
    [[ $(pkg-config --modversion doubleodd) == "$VERSION" ]] || fail "wrong version in doubleodd.pc"
    # shellcheck disable=SC2162 # pkg-config escapes spaces with backslashes
    read -a flags <<<"$(pkg-config --cflags --libs doubleodd)"
    "$CC" -std=c11 -Wall -Wextra -Werror "$here/consumer/main.c" "${flags[@]}" -o with_pkg_config
}

# check_provider [OPENSSL-OPTION...]: a new key signs, and its signature verifies.
check_provider() {
    rm -f key.pem signature
    openssl genpkey "$@" -algorithm jq255e -out key.pem
    openssl pkeyutl "$@" -sign -rawin -inkey key.pem -in "$here/common.sh" -out signature
    openssl pkeyutl "$@" -verify -rawin -inkey key.pem -in "$here/common.sh" -sigfile signature
}

# check_documents PREFIX
check_documents() {
    compgen -G "$1/share/man/man7/doubleodd.7*" >/dev/null || fail "no manual page"
    for page in "$here"/../../docs/*.md; do
        cmp "$page" "$1/share/doc/doubleodd/docs/${page##*/}"
    done
}

# pack GENERATOR: makes a package in packages/, as a builder whose own files are private.
pack() {
    (umask 077 && cpack --config "$BUILD/CPackConfig.cmake" -G "$1" -B "$scratch/packages")
}

# check_permissions FOLDER: everyone may read what it holds, and only the owner may write.
check_permissions() {
    local wrong
    wrong=$(find "$1" -mindepth 1 ! -type l ! -perm 755 ! \( -type f -perm 644 \))
    [[ -z $wrong ]] || fail "wrong permissions: $wrong"
}
