set(DOUBLEODD_UPSTREAM_VECTORS "" CACHE PATH "Folder with the upstream test-<scheme>.txt files")
set(DOUBLEODD_TOOLS "" CACHE PATH "Folder with the accept-provider program")

include(Optional.cmake)
include_directories(support)

add_subdirectory(core)
if(DOUBLEODD_PROVIDER)
  add_subdirectory(provider)
endif()
add_subdirectory(install)
add_subdirectory(mbedtls)
