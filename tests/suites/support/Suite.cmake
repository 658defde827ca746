# What a <label>.cmake is written in. It sees `root`, `builds` (the folder build/) and `deep`.

# suite(SUMMARY [DEFAULT|DEEP_ONLY] [HOST] [PACKAGES NAME...]) comes first, and leaves the file
# unless the label is to run. The summary becomes a list entry, so it holds no semicolon.
#   DEFAULT    runs when no label is given
#   DEEP_ONLY  `all` and `rest` include it only with --deep
#   HOST       builds build/default first; the tests there that have this label run too
#   PACKAGES   as for needs(); tests/<label>/packages.txt is added if it exists
macro(suite summary)
  cmake_parse_arguments(suite "DEFAULT;DEEP_ONLY;HOST" "" PACKAGES ${ARGN})
  if(suite_DEFAULT)
    set(selectors ${label} all default)
  elseif(suite_DEEP_ONLY AND NOT deep)
    set(selectors ${label})
  else()
    set(selectors ${label} all rest)
  endif()
  list(JOIN selectors "|" selectors)
  if(NOT ";${requested};" MATCHES ";(${selectors});")
    string(SUBSTRING "${label}               " 0 15 column)
    set_property(GLOBAL APPEND PROPERTY left_out "  ${column} ${summary}")
    return()
  endif()

  set_property(GLOBAL APPEND PROPERTY labels ${label})
  needs(python3 ${suite_PACKAGES})
  if(EXISTS ${root}/tests/${label}/packages.txt)
    needs(tests/${label}/packages.txt)
  endif()
  if(suite_HOST)
    set_property(GLOBAL PROPERTY host_build ${builds}/default)
  endif()
endmacro()

# needs(NAME...): Debian packages, or paths of packages.txt files. None may start a service.
function(needs)
  foreach(name IN LISTS ARGN)
    if(name MATCHES "\\.txt$")
      file(STRINGS ${root}/${name} name REGEX "^[^#]")
    endif()
    set_property(GLOBAL APPEND PROPERTY packages ${name})
  endforeach()
endfunction()

function(quote_for_shell result)
  list(TRANSFORM ARGN REPLACE "'" "'\\\\''")
  list(JOIN ARGN "' '" words)
  set(${result} "'${words}'" PARENT_SCOPE)
endfunction()

# fetch(SCRIPT ARGUMENT...): runs a script of the project once, after the packages are installed and
# before anything is built. If it fails, the other tests still run.
function(fetch script)
  quote_for_shell(command ${root}/${script} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY fetches
               "${command} || echo '${script} failed, so the tests that need it cannot pass.' >&2")
endfunction()

# check(NAME [ONE_CORE] [AFTER NAME...] [LOCK RESOURCE...] RUN WORD... [RUN WORD...]...) adds the test
# <label>.<NAME>, whose commands run in the project's root until one fails. Words reach a command as
# they are; write a semicolon as $<SEMICOLON>.
#   ONE_CORE   its builds and inner tests use one core; for the members of a matrix
#   AFTER      checks of this label that must pass first, and that -R therefore brings along
#   LOCK       keeps it apart from other tests with that lock; servers take loopback_ports
function(check name)
  cmake_parse_arguments(check ONE_CORE "" "AFTER;LOCK;RUN" ${ARGN})
  list(FIND ARGN RUN first_command)
  if(first_command EQUAL -1 OR check_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "check(${name}) takes options, and then RUN and a command")
  endif()
  list(SUBLIST ARGN ${first_command} -1 words)
  quote_for_shell(commands ${words})
  string(REPLACE "'RUN' " "\n" commands "${commands}")

  set(test ${label}.${name})
  file(GENERATE OUTPUT ${test}.sh CONTENT "set -ex${commands}\n")
  add_test(NAME ${test} COMMAND sh ${PROJECT_BINARY_DIR}/${test}.sh WORKING_DIRECTORY ${root})
  list(TRANSFORM check_AFTER PREPEND ${label}.)
  set_tests_properties(${test} PROPERTIES LABELS ${label} RESOURCE_LOCK "${check_LOCK}"
                       FIXTURES_SETUP ${test} FIXTURES_REQUIRED "${check_AFTER}")
  # The label has installed its tools, so an inner test must not be skipped for lack of one.
  set_property(TEST ${test} PROPERTY ENVIRONMENT CI=true)
  if(check_ONE_CORE)
    set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT
                 CMAKE_BUILD_PARALLEL_LEVEL=1 CTEST_PARALLEL_LEVEL=1)
  endif()
endfunction()
