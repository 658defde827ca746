# A TLS 1.3 client in 16 KB of RAM. docs/mbedtls.md shows how to run it.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "Build type")
project(tls-client LANGUAGES C)

if(NOT DOUBLEODD_MBEDTLS_DIR)
  message(FATAL_ERROR "Set DOUBLEODD_MBEDTLS_DIR to a source tree of Mbed TLS 3.6.")
endif()
set(DOUBLEODD_MBEDTLS_PATCH ON)
set(DOUBLEODD_MBEDTLS_CONFIG ${CMAKE_CURRENT_SOURCE_DIR}/config.h)
set(DOUBLEODD_SCHEMES jq255e)
add_subdirectory(../../.. doubleodd EXCLUDE_FROM_ALL)

add_executable(client client.c ${DOUBLEODD_BOARD}.c)
target_link_libraries(client PRIVATE doubleodd::mbedtls)
doubleodd_warnings(client)

set(DOUBLEODD_BOARD ${CMAKE_CURRENT_SOURCE_DIR}/memory)
doubleodd_board_image(client)
