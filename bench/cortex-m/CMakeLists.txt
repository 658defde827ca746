# cycles.elf, which cortex-cycles measures. It needs every scheme and operation.
if(DOUBLEODD_SCHEMES OR DOUBLEODD_OPERATIONS)
  return()
endif()

add_executable(cycles workloads.c)
target_link_libraries(cycles PRIVATE doubleodd::static)
target_link_options(cycles PRIVATE -nostartfiles -Wl,--gc-sections,--entry=setup)
set_target_properties(cycles PROPERTIES SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
doubleodd_warnings(cycles)
