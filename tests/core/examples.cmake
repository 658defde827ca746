# Builds each C block of docs/api.md, and expects it to print the text block that follows it.
set(manual_path ${PROJECT_SOURCE_DIR}/docs/api.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual_path})
file(READ ${manual_path} manual)

set(number 0)
while(manual MATCHES "```c\n([^`]*)```\n\n```text\n([^`]*)```(.*)")
  set(program "${CMAKE_MATCH_1}")
  set(output "${CMAKE_MATCH_2}")
  set(manual "${CMAKE_MATCH_3}")
  math(EXPR number "${number} + 1")
  set(name api_example_${number})

  file(CONFIGURE OUTPUT ${name}.c CONTENT "@program@" @ONLY)
  add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  target_link_libraries(${name} PRIVATE doubleodd_shared)
  doubleodd_warnings(${name})
  add_test(NAME core.${name} COMMAND
    sh -c [[output=$("$0" && echo .) && test "$output" = "$1."]] $<TARGET_FILE:${name}> "${output}")
endwhile()

if(number EQUAL 0)
  message(FATAL_ERROR "${manual_path} has no example followed by its output")
endif()
