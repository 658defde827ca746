# What the Cortex-M toolchain files share, once they have set cpu_flags. GCC compiles, or Clang with
# -DCMAKE_C_COMPILER=clang. Either way GCC links, with newlib-nano.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

find_program(ARM_GCC arm-none-eabi-gcc REQUIRED)
find_program(CMAKE_AR arm-none-eabi-ar REQUIRED)
find_program(CMAKE_RANLIB arm-none-eabi-ranlib REQUIRED)
if(NOT CMAKE_C_COMPILER)
  set(CMAKE_C_COMPILER ${ARM_GCC})
endif()

set(CMAKE_C_FLAGS_INIT "-mthumb ${cpu_flags}")
set(CMAKE_EXE_LINKER_FLAGS_INIT --specs=nano.specs)

if(CMAKE_C_COMPILER MATCHES "clang[^/]*$")
  execute_process(COMMAND ${ARM_GCC} -print-file-name=libc.a OUTPUT_VARIABLE newlib)
  cmake_path(GET newlib PARENT_PATH newlib)
  set(CMAKE_C_COMPILER_TARGET arm-none-eabi)
  string(APPEND CMAKE_C_FLAGS_INIT " -fshort-enums -isystem ${newlib}/../include")
  set(CMAKE_C_LINK_EXECUTABLE
      "${ARM_GCC} -mthumb ${cpu_flags} -z noexecstack <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
endif()
