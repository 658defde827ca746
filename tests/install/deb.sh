#!/usr/bin/env bash
# Installs and removes the .deb with dpkg. That happens in a private mount namespace, with overlays
# on the system's folders, so the real ones never change.
if [[ ${1-} != --in-namespace ]]; then
    if ((EUID == 0)) && unshare --mount true; then
        exec unshare --mount --propagation private "$0" --in-namespace
    fi
    echo "installing the .deb needs root and a mount namespace"
    [[ ${CI-} == true ]] && exit 1
    exit 77
fi

# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

pack DEB
package=$(echo "$scratch/packages/doubleodd_${VERSION}_"*.deb)
[[ $(dpkg-deb --field "$package" Depends) == *libssl3* ]] || fail "no dependency on libssl3"
[[ $(dpkg-deb --info "$package" triggers) == *ldconfig* ]] || fail "no trigger for ldconfig"
if [[ ${LINTIAN-} ]]; then "$LINTIAN" --allow-root --fail-on error "$package"; fi

dpkg-deb --extract "$package" unpacked
check_documents unpacked/usr
check_permissions unpacked
libraries=unpacked/usr/lib/$("$CC" -print-multiarch)
for library in "$libraries"/{libdoubleodd.so,ossl-modules/doubleodd.so}; do
    headers=$(readelf --wide --dynamic --segments --dyn-syms "$library")
    for sign in GNU_RELRO BIND_NOW __stack_chk_fail; do
        [[ $headers == *$sign* ]] || fail "$library is not hardened: it lacks $sign"
    done
done

mkdir layers
mount -t tmpfs tmpfs layers
trap 'umount --lazy "$scratch/layers"; rm -rf "$scratch"' EXIT
for folder in /etc /usr /var/cache /var/lib/dpkg /var/log; do
    mkdir -p "layers$folder"/{upper,work}
    mount -t overlay overlay "$folder" \
        -o "lowerdir=$folder,upperdir=layers$folder/upper,workdir=layers$folder/work"
done

dpkg --purge doubleodd 2>/dev/null
dpkg --install "$package"
check_provider -provider doubleodd
[[ $(ldconfig -p) == *libdoubleodd.so.0* ]] || fail "ldconfig has not run"
(cd / && openssl list -providers -provider doubleodd) | grep -w doubleodd
check_cmake_consumer -DCMAKE_FIND_USE_CMAKE_ENVIRONMENT_PATH=OFF
build_with_pkg_config
run_consumer ./with_pkg_config

changed=$(find layers/etc/upper -mindepth 1 ! -name ld.so.cache)
[[ -z $changed ]] || fail "installing changed /etc: $changed"

dpkg --remove doubleodd
! openssl list -providers -provider doubleodd 2>/dev/null || fail "the module outlived its package"
