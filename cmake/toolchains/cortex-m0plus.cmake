set(cpu_flags "-mcpu=cortex-m0plus -mfloat-abi=soft")
set(DOUBLEODD_BOARD microbit)
include(${CMAKE_CURRENT_LIST_DIR}/arm-none-eabi.cmake)
