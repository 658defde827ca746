# Tests of libdoubleodd. Each program runs on every back end that the CPU allows, and its twin whose
# name ends in _32 runs on 32-bit limbs.

set(model ${PROJECT_SOURCE_DIR}/tests/model)
set(vectors ${PROJECT_SOURCE_DIR}/tests/vectors)
set(schemes jq255e jq255s do255e do255s)

# Sets `variable` to the file <folder>/<scheme><suffix>.txt of each scheme.
function(scheme_files variable folder suffix)
  list(TRANSFORM schemes REPLACE ".+" "${folder}/\\0${suffix}.txt" OUTPUT_VARIABLE files)
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

scheme_files(scheme_vectors ${vectors} "")
set(own_vectors ${scheme_vectors} ${vectors}/group-255e.txt ${vectors}/group-255s.txt)

doubleodd_add_core(doubleodd_static_32 STATIC)
target_compile_definitions(doubleodd_static_32 PUBLIC DOUBLEODD_LIMB_BITS=32)

find_package(Threads REQUIRED)

# ---- Programs that use the public API: compiled once, and linked with both cores ----

add_library(core_reader OBJECT reader.c)
add_library(core_records OBJECT records.c)
foreach(target core_reader core_records)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/core/include)
  doubleodd_warnings(${target})
endforeach()

# Links `target` with the core of these limbs ("" or _32), and lets it see that core's insides.
function(use_core target limbs)
  target_link_libraries(${target} PRIVATE doubleodd_static${limbs} Threads::Threads)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/core ${PROJECT_SOURCE_DIR}/asm)
  if(NOT DOUBLEODD_ASSEMBLY)
    target_compile_definitions(${target} PRIVATE DOUBLEODD_NO_ASSEMBLY)
  endif()
  doubleodd_warnings(${target})
endfunction()

# Makes core_<name> and core_<name>_32 from <name>.c and any further sources.
function(add_public_program name)
  add_library(core_${name}_object OBJECT ${name}.c)
  use_core(core_${name}_object "")
  target_compile_options(core_${name}_object PRIVATE -O1) # quicker to build, and as quick to run
  foreach(limbs IN ITEMS "" _32)
    add_executable(core_${name}${limbs} $<TARGET_OBJECTS:core_${name}_object> ${ARGN})
    use_core(core_${name}${limbs} "${limbs}")
  endforeach()
endfunction()

# Runs core_<program> and core_<program>_32 with these arguments.
function(add_core_test name program)
  cmake_parse_arguments(PARSE_ARGV 2 test "" "" "ARGUMENTS;PROPERTIES")
  foreach(limbs IN ITEMS "" _32)
    add_test(NAME core.${name}${limbs} COMMAND core_${program}${limbs} ${test_ARGUMENTS})
    set_tests_properties(core.${name}${limbs} PROPERTIES SKIP_RETURN_CODE 77 ${test_PROPERTIES})
  endforeach()
endfunction()

foreach(name scheme_table scheme_properties scheme_misuse group_properties group_misuse streams
             unaligned backends threads
             prepared_keys exchange_batch verify_batch decode_batch multiply_sum)
  add_public_program(${name})
  add_core_test(${name} ${name})
endforeach()

set(runner $<TARGET_OBJECTS:core_reader> $<TARGET_OBJECTS:core_records> records_map.c)
add_public_program(vectors ${runner})
add_public_program(records_faults ${runner})
add_public_program(batch_vectors $<TARGET_OBJECTS:core_reader>)
add_core_test(vectors vectors ARGUMENTS ${own_vectors})
add_core_test(records_faults records_faults)
add_core_test(batch_vectors batch_vectors ARGUMENTS ${scheme_vectors})

# The firmware profiles' algorithms, in portable C, where the sanitizers can watch them.
set(firmware_profiles small balanced)
file(STRINGS ${PROJECT_SOURCE_DIR}/core/firmware-sources.txt firmware_sources REGEX "^core/")
list(TRANSFORM firmware_sources PREPEND ${PROJECT_SOURCE_DIR}/)
foreach(profile IN LISTS firmware_profiles)
  add_executable(core_vectors_${profile} $<TARGET_OBJECTS:core_vectors_object> ${runner}
                 ${firmware_sources})
  target_include_directories(core_vectors_${profile} PRIVATE ${PROJECT_SOURCE_DIR}/core
                             ${PROJECT_SOURCE_DIR}/core/include)
  target_compile_definitions(core_vectors_${profile} PRIVATE
                             DOUBLEODD_PROFILE=${profile} DOUBLEODD_LIMB_BITS=32)
  target_compile_options(core_vectors_${profile} PRIVATE -O1)
  add_test(NAME core.vectors_${profile} COMMAND core_vectors_${profile} ${own_vectors})
endforeach()

include(examples.cmake)
include(internal/internal.cmake)
include(avx2_bounds.cmake)

# ---- Generated files, the model, and the upstream vectors ----

find_package(Python3 3.10 COMPONENTS Interpreter)
set(python ${Python3_EXECUTABLE} -B)

if(Python3_FOUND)
  add_test(NAME core.tables_are_current
           COMMAND ${python} ${PROJECT_SOURCE_DIR}/core/tables/generate.py --check)
  add_test(NAME core.vectors_are_current COMMAND ${python} ${model}/generate.py --check)
else()
  doubleodd_missing_tool(core.generated_files "Python 3.10 or later was not found")
endif()

if(NOT DOUBLEODD_UPSTREAM_VECTORS)
  doubleodd_skipped_test(core.upstream "DOUBLEODD_UPSTREAM_VECTORS is not set")
elseif(NOT IS_DIRECTORY "${DOUBLEODD_UPSTREAM_VECTORS}")
  doubleodd_skipped_test(core.upstream "there is no folder ${DOUBLEODD_UPSTREAM_VECTORS}")
elseif(NOT Python3_FOUND)
  doubleodd_missing_tool(core.upstream "Python 3.10 or later was not found")
else()
  set(upstream ${python} ${model}/upstream.py ${DOUBLEODD_UPSTREAM_VECTORS})
  set(converted ${CMAKE_CURRENT_BINARY_DIR}/upstream)
  scheme_files(quick ${converted} "")
  scheme_files(monte_carlo ${converted} -monte-carlo)

  add_test(NAME core.upstream.model COMMAND ${upstream})
  add_test(NAME core.upstream.convert COMMAND ${upstream} --convert ${converted})
  set_tests_properties(core.upstream.convert PROPERTIES FIXTURES_SETUP upstream)
  add_core_test(upstream.vectors vectors ARGUMENTS ${quick} PROPERTIES FIXTURES_REQUIRED upstream)
  foreach(profile IN LISTS firmware_profiles)
    add_test(NAME core.upstream.vectors_${profile} COMMAND core_vectors_${profile} ${quick})
    set_tests_properties(core.upstream.vectors_${profile} PROPERTIES FIXTURES_REQUIRED upstream)
  endforeach()
  add_core_test(upstream.batches batch_vectors
                ARGUMENTS ${quick} PROPERTIES FIXTURES_REQUIRED upstream)
  add_core_test(upstream.monte_carlo vectors
                ARGUMENTS ${monte_carlo} PROPERTIES FIXTURES_REQUIRED upstream LABELS slow)
endif()

# ---- Tests of the plain native binaries, which a sanitizer would change or not run beside ----

if(DOUBLEODD_SANITIZE OR CMAKE_CROSSCOMPILING)
  return()
endif()

add_test(NAME core.symbols COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/symbols.sh ${CMAKE_NM}
  ${PROJECT_SOURCE_DIR}/core/include/doubleodd $<TARGET_FILE:doubleodd_shared>
  $<TARGET_FILE:doubleodd_static> $<TARGET_FILE:doubleodd_static_32>)

add_public_program(stack_wipe)
add_core_test(stack_wipe stack_wipe)

find_program(VALGRIND valgrind)
find_path(VALGRIND_INCLUDE_DIR valgrind/memcheck.h)
if(VALGRIND AND VALGRIND_INCLUDE_DIR)
  foreach(limbs IN ITEMS "" _32)
    add_executable(core_constant_time${limbs} constant_time.c)
    use_core(core_constant_time${limbs} "${limbs}")
    target_include_directories(core_constant_time${limbs} SYSTEM PRIVATE ${VALGRIND_INCLUDE_DIR})
    # Valgrind 3.19 gives up on Clang's DWARF 5.
    target_link_options(core_constant_time${limbs} PRIVATE
                        $<$<C_COMPILER_ID:Clang>:LINKER:--strip-debug>)
  endforeach()
  add_core_test(constant_time constant_time ARGUMENTS ${VALGRIND})
  add_core_test(constant_time_planted constant_time ARGUMENTS ${VALGRIND} planted)
else()
  doubleodd_missing_tool(core.constant_time "valgrind or its headers were not found")
endif()

include(emulated.cmake)
