# Turns the options that shape the core into the definitions that core/base/config.h reads.

set(all_schemes jq255e jq255s do255e do255s)
set(all_operations sign verify exchange)

set(DOUBLEODD_PROFILE "" CACHE STRING
    "small, balanced, fast or host; by default balanced on Cortex-M, and host elsewhere")
set(DOUBLEODD_SCHEMES "" CACHE STRING "The schemes to build, as a list; by default all")
set(DOUBLEODD_OPERATIONS "" CACHE STRING "A list from sign, verify and exchange; by default all")

function(doubleodd_require_choice option value)
  if(NOT value IN_LIST ARGN)
    list(JOIN ARGN ", " choices)
    message(FATAL_ERROR "${option}: there is no '${value}'. Choose from ${choices}.")
  endif()
endfunction()

# Defines DOUBLEODD_NO_<choice> for each choice that a non-empty option leaves out.
function(doubleodd_leave_out option)
  foreach(value IN LISTS ${option})
    doubleodd_require_choice(${option} "${value}" ${ARGN})
  endforeach()
  foreach(choice IN LISTS ARGN)
    if(NOT ${option} STREQUAL "" AND NOT choice IN_LIST ${option})
      string(TOUPPER ${choice} choice)
      list(APPEND doubleodd_definitions DOUBLEODD_NO_${choice})
    endif()
  endforeach()
  set(doubleodd_definitions ${doubleodd_definitions} PARENT_SCOPE)
endfunction()

include(CheckCSourceCompiles)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_REQUIRED_INCLUDES "${PROJECT_SOURCE_DIR}/core")
check_c_source_compiles("#include \"base/config.h\"\nint target[DODD_CORTEX_M ? 1 : -1];"
                        DOUBLEODD_TARGET_CORTEX_M)

set(doubleodd_definitions)
if(NOT DOUBLEODD_PROFILE STREQUAL "")
  doubleodd_require_choice(DOUBLEODD_PROFILE "${DOUBLEODD_PROFILE}" small balanced fast host)
  set(doubleodd_profile ${DOUBLEODD_PROFILE})
  set(doubleodd_definitions DOUBLEODD_PROFILE=${DOUBLEODD_PROFILE})
elseif(DOUBLEODD_TARGET_CORTEX_M)
  set(doubleodd_profile balanced)
else()
  set(doubleodd_profile host)
endif()
doubleodd_leave_out(DOUBLEODD_SCHEMES ${all_schemes})
doubleodd_leave_out(DOUBLEODD_OPERATIONS ${all_operations})
