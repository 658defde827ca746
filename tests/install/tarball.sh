#!/usr/bin/env bash
# The tarball, unpacked anywhere: the libraries link, and the module loads by all three routes.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

pack TGZ
mkdir prefix
tar -xzpf "packages/doubleodd-$VERSION-"*.tar.gz -C prefix --strip-components=1
check_cmake_consumer -DCMAKE_PREFIX_PATH="$scratch/prefix" -DWITH_BUILTIN_PROVIDER=ON
consumer/with_provider
check_documents prefix
check_permissions prefix

modules=$scratch/prefix/$LIBDIR/ossl-modules
check_provider -provider-path "$modules" -provider doubleodd
OPENSSL_MODULES=$modules check_provider -provider doubleodd

# The examples of the manual page, as a terminal shows them.
echo hello >message
sed -n '/^\.EX/,/^\.EE/{/^\.E/d; s/\\-/-/g; s/\\e/\\/; p}' prefix/share/man/man7/doubleodd.7 >examples
OPENSSL_MODULES=$modules sh -e examples
[[ $(wc -c <secret) == 32 ]] || fail "the manual page's examples derived no secret"

OPENSSL_MODULES=$modules OPENSSL_CONF=$(find "$scratch/prefix" -name openssl.cnf) check_provider
