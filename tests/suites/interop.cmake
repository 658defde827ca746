suite("the provider with firmware, and with --deep with Node.js and crrl" HOST
      PACKAGES gcc-arm-none-eabi libnewlib-arm-none-eabi openssl qemu-system-arm)
needs_openssl(3.5)
set(with_provider env OPENSSL_MODULES=${builds}/default/ossl-modules PYTHONDONTWRITEBYTECODE=1)

set(folder ${builds}/cortex-interop)
check(firmware
  RUN ${configure} ${folder} --preset cortex-m0plus -DDOUBLEODD_BENCH=OFF -DDOUBLEODD_CURVE9767=ON
  RUN ${build} ${folder} --target vectors
  RUN ${with_provider} PATH=${openssl}/3.5/bin:$ENV{PATH} LD_LIBRARY_PATH=${openssl}/3.5/lib
      python3 tests/provider/kem_to_firmware.py microbit ${folder}/tests/firmware/vectors.elf)

if(NOT deep)
  return()
endif()

set(recipes python3 tests/provider/test_guides.py Guides.test_other_software)
needs(nodejs)
check(node RUN ${with_provider} GUIDE_TOOLS=node ${recipes})

# crrl needs a newer Cargo than Debian's, so it is optional here, as it is for the benchmarks.
find_program(CARGO cargo NO_CACHE)
if(CARGO)
  check(crrl RUN ${with_provider} GUIDE_TOOLS=cargo ${recipes})
else()
  message(NOTICE "interop.crrl is left out: it needs Cargo 1.78 or later")
endif()
