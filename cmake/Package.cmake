# Installs the manual, and lets `cpack` make a tarball and, on Debian and its derivatives, a .deb.
configure_file(docs/doubleodd.7.in doubleodd.7 @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/doubleodd.7 DESTINATION ${CMAKE_INSTALL_MANDIR}/man7)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md SECURITY.md TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN *.in EXCLUDE)

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()

# Debian demands an address. The default is under a domain that is reserved never to exist.
set(CPACK_PACKAGE_CONTACT "The doubleodd project <packages@doubleodd.invalid>" CACHE STRING
    "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "signatures and key exchange on double-odd curves")
set(CPACK_PACKAGE_DESCRIPTION "Signatures, key exchange and a KEM with jq255e, jq255s, do255e,
do255s and Curve9767, as a constant-time C library with its headers, and a
provider for OpenSSL 3. The library also has Ed25519 and X25519.")
set(CPACK_PACKAGE_FILE_NAME
    doubleodd-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Permissions.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/debian/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# The .deb gets a build of its own, with this one's compiler and choices.
get_cmake_property(choices CACHE_VARIABLES)
list(FILTER choices INCLUDE REGEX
     "^(DOUBLEODD_.*|BUILD_SHARED_LIBS|OPENSSL_(ROOT_DIR|USE_STATIC_LIBS)|CMAKE_TOOLCHAIN_FILE)$")
set(settings "")
foreach(name IN LISTS choices ITEMS CMAKE_C_COMPILER)
  get_property(type CACHE ${name} PROPERTY TYPE)
  if(NOT type STREQUAL INTERNAL)
    string(APPEND settings "set(${name} [==[${${name}}]==] CACHE STRING \"\" FORCE)\n")
  endif()
endforeach()
set(CPACK_DOUBLEODD_SETTINGS "${settings}")
set(CPACK_DOUBLEODD_SOURCE ${PROJECT_SOURCE_DIR})
set(CPACK_DOUBLEODD_DEBIAN_BUILD ${PROJECT_BINARY_DIR}/debian)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/debian/Build.cmake)

include(CPack)
