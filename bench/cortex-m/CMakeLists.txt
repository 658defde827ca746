# cycles.elf, which cortex-cycles measures. It needs every scheme and operation.
if(DOUBLEODD_SCHEMES OR DOUBLEODD_OPERATIONS)
  return()
endif()

add_executable(cycles workloads.c)
target_link_libraries(cycles PRIVATE doubleodd::static)
target_link_options(cycles PRIVATE -nostartfiles -Wl,--gc-sections,--entry=setup)
set_target_properties(cycles PROPERTIES SUFFIX .elf RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
doubleodd_warnings(cycles)

# Images that hold one scheme and nothing else, to be measured for flash: with what cycles.elf calls,
# and from a verify-only build. They are part of the target `measured`.
doubleodd_add_core(verify_only OBJECT)
target_compile_definitions(verify_only PRIVATE DOUBLEODD_NO_SIGN DOUBLEODD_NO_EXCHANGE)
set_target_properties(verify_only PROPERTIES EXCLUDE_FROM_ALL ON)
add_custom_target(measured DEPENDS cycles)

function(add_flash_image name objects scheme)
  add_executable(${name} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${objects}>)
  set(roots message_hashed public_key_import verify ${ARGN})
  list(TRANSFORM roots PREPEND -Wl,--require-defined=doubleodd_)
  target_link_options(${name} PRIVATE
    -nostartfiles -Wl,--gc-sections,--entry=doubleodd_${scheme} ${roots})
  set_target_properties(${name} PROPERTIES SUFFIX .elf)
  add_dependencies(measured ${name})
endfunction()

foreach(scheme jq255e jq255s do255e do255s)
  add_flash_image(${scheme} doubleodd_objects ${scheme}
                  keypair_generate keypair_public_key public_key_export sign exchange)
  add_flash_image(${scheme}_verify verify_only ${scheme})
endforeach()
