set(DOUBLEODD_UPSTREAM_VECTORS "" CACHE PATH "Folder with the upstream test-<scheme>.txt files")
set(DOUBLEODD_TOOLS "" CACHE PATH "Folder with the accept-provider program")

include(Optional.cmake)
include_directories(support)

add_subdirectory(core)
if(DOUBLEODD_PROVIDER AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/provider/CMakeLists.txt)
  add_subdirectory(provider)
endif()
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/install/CMakeLists.txt)
  add_subdirectory(install)
endif()
add_subdirectory(mbedtls)
