# CPack runs this on the staged files. Debian's OpenSSL looks for modules in its multiarch folder
# alone, which is the library folder only of a build configured for the prefix /usr.
if(CPACK_GENERATOR STREQUAL DEB AND
   NOT CPACK_DOUBLEODD_MODULE_DIR STREQUAL CPACK_DOUBLEODD_SYSTEM_MODULE_DIR)
  set(destination "${CPACK_TEMPORARY_DIRECTORY}${CPACK_DOUBLEODD_SYSTEM_MODULE_DIR}")
  cmake_path(GET destination PARENT_PATH parent)
  file(MAKE_DIRECTORY "${parent}")
  file(RENAME "${CPACK_TEMPORARY_DIRECTORY}${CPACK_DOUBLEODD_MODULE_DIR}" "${destination}")
endif()
