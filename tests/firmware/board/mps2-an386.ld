/* Arm MPS2 with the AN386 image: a Cortex-M4. */
MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 4M
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 4M
}
INCLUDE sections.ld
