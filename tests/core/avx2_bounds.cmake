# The AVX2 back end's limb bounds: proved in intervals, and tried at their extremes on the CPU.
if(DOUBLEODD_ASSEMBLY AND DOUBLEODD_TARGET_X86_64)
  foreach(name avx2_bounds avx2_extremes)
    foreach(curve e s)
      add_executable(core_${name}_${curve} ${name}.c)
      use_core(core_${name}_${curve} "")
      target_compile_definitions(core_${name}_${curve} PRIVATE CURVE_HEADER="group/curve_${curve}.h")
      add_test(NAME core.${name}_${curve} COMMAND core_${name}_${curve})
      set_tests_properties(core.${name}_${curve} PROPERTIES SKIP_RETURN_CODE 77)
    endforeach()
  endforeach()
  target_compile_options(core_avx2_bounds_e PRIVATE -O0) # unrolled intervals take long to compile
  target_compile_options(core_avx2_bounds_s PRIVATE -O0)
endif()
