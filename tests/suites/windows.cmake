suite("Windows x64 with MinGW, and with --deep run under Wine"
      PACKAGES gcc-mingw-w64-x86-64-win32 clang-19 lld-19)
set(windows ${builds}/windows)
fetch(tests/windows/get-openssl ${windows})

# Only a build that will run needs to be optimised.
set(folder ${windows}/linked)
set(options -DCMAKE_BUILD_TYPE=None)
if(deep)
  set(folder ${windows}/tests)
  set(options -DDOUBLEODD_TESTS=ON -DCMAKE_EXE_LINKER_FLAGS=-static)
endif()
check(build
  RUN ${configure} ${folder} -G Ninja --toolchain ${root}/cmake/toolchains/mingw-w64.cmake
      -DOPENSSL_ROOT_DIR=${windows}/openssl/Library ${options}
  RUN ${build} ${folder} --target doubleodd_shared doubleodd_provider)
check(binaries AFTER build RUN tests/windows/binaries.sh ${folder})
if(NOT deep)
  return()
endif()

needs(wine wine64)
set(wine tests/windows/with-wine ${windows}/wine)

# The rest need GMP, or repeat these on other limbs and profiles.
set(tests vectors batch_vectors backends threads streams unaligned scheme_table scheme_properties
          scheme_misuse group_properties group_misuse prepared_keys exchange_batch verify_batch
          decode_batch multiply_sum changing_message changing_encoding kem system_rng
          field_vectors_e_adx field_vectors_s_adx)
list(TRANSFORM tests PREPEND core.)
host_tests(${tests} curve25519.rfc_cases curve9767.field_avx2 curve9767.points windows.unwinding
           windows.stack_wipe windows.stack_depth)
check(core AFTER build LOCK wine RUN ${build} ${folder} ${targets}
                                 RUN ${wine} ${ctest} ${folder} ${only})
check(installed AFTER build LOCK wine
      RUN ${wine} tests/windows/installed.sh ${folder} ${windows}/openssl/Library)
