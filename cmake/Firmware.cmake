# The rest of the build for a target without shared libraries: no provider and no packages.

add_library(doubleodd::doubleodd ALIAS doubleodd_static)

# Makes an executable an image for the QEMU board that the toolchain file names. It starts in main,
# and has the functions of tests/firmware/board/board.h.
function(doubleodd_board_image target)
  set(board "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../tests/firmware/board")
  target_sources(${target} PRIVATE ${board}/board.c)
  target_include_directories(${target} PRIVATE ${board})
  target_link_options(${target} PRIVATE
    -nostartfiles -L${board} -T${DOUBLEODD_BOARD}.ld -Wl,--gc-sections)
  set_target_properties(${target} PROPERTIES SUFFIX .elf)
endfunction()

if(DOUBLEODD_BENCH)
  add_subdirectory(bench/cortex-m)
endif()
if(DOUBLEODD_TESTS)
  enable_testing()
  add_subdirectory(tests/firmware)
endif()
