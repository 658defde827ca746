# CPack reads this once for each kind of package. A .deb is built afresh: for the prefix /usr, which
# selects the multiarch folder where Debian's OpenSSL looks, and with Debian's hardening flags.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

set(ENV{DEB_BUILD_MAINT_OPTIONS} hardening=+all)
set(ENV{DEB_BUILD_PATH} ${CPACK_DOUBLEODD_SOURCE})
foreach(name CFLAGS CPPFLAGS LDFLAGS)
  execute_process(COMMAND dpkg-buildflags --get ${name} OUTPUT_VARIABLE ${name}
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endforeach()

set(build ${CPACK_DOUBLEODD_DEBIAN_BUILD})
file(WRITE ${build}/settings.cmake "${CPACK_DOUBLEODD_SETTINGS}")
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
execute_process(
  COMMAND ${CMAKE_COMMAND} -S ${CPACK_DOUBLEODD_SOURCE} -B ${build} -G ${CPACK_CMAKE_GENERATOR}
          -C ${build}/settings.cmake --log-level=WARNING -DDOUBLEODD_TESTS=OFF -DDOUBLEODD_BENCH=OFF
          -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=/usr
          "-DCMAKE_C_FLAGS=${CFLAGS} ${CPPFLAGS} -g0"
          "-DCMAKE_SHARED_LINKER_FLAGS=${LDFLAGS}" "-DCMAKE_MODULE_LINKER_FLAGS=${LDFLAGS}"
  COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${build} --config Release --parallel ${cores}
                OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)

set(CPACK_BUILD_CONFIG Release)
set(CPACK_INSTALL_CMAKE_PROJECTS ${build} doubleodd ALL /)
list(PREPEND CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Documents.cmake)
