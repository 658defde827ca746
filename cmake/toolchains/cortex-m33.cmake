set(cpu_flags "-mcpu=cortex-m33 -mfloat-abi=soft")
set(DOUBLEODD_BOARD mps2-an505)
include(${CMAKE_CURRENT_LIST_DIR}/arm-none-eabi.cmake)
