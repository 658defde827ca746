# TLS 1.3 in memory; docs/tls.md gives the method. Each program also has a run too short to measure
# anything, as a test.
find_package(OpenSSL 3.0 REQUIRED COMPONENTS SSL)
find_package(Threads REQUIRED)

add_library(tls_support STATIC support.c ${PROJECT_SOURCE_DIR}/tests/provider/tls_pair.c)
target_include_directories(tls_support PUBLIC ${PROJECT_SOURCE_DIR}/tests/provider)
target_compile_definitions(tls_support PUBLIC _POSIX_C_SOURCE=200809L
  PRIVATE MODULE_DIRECTORY="${PROJECT_BINARY_DIR}/ossl-modules")
target_link_libraries(tls_support PUBLIC OpenSSL::SSL Threads::Threads)
add_dependencies(tls_support doubleodd_provider)
doubleodd_warnings(tls_support)

add_executable(tls-handshakes handshakes.c)
add_executable(tls-overhead overhead.c idle_provider.c)
add_executable(tls-soak soak.c)

enable_testing()
foreach(program tls-handshakes tls-overhead tls-soak)
  target_link_libraries(${program} PRIVATE tls_support)
  doubleodd_warnings(${program})
  add_test(NAME bench.${program} COMMAND ${program} 2)
endforeach()
