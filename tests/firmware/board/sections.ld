/* Lays an image out in a board's FLASH and RAM. The stack grows down from the top of RAM. */
ENTRY(board_reset)
SECTIONS {
    .text : {
        KEEP(*(.vectors))
        *(.text .text.* .rodata .rodata.*)
    } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH
    .data : ALIGN(8) {
        board_data = .;
        *(.data .data.*)
    } > RAM AT> FLASH
    .bss (NOLOAD) : ALIGN(8) {
        board_bss = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(8);
        end = .;
    } > RAM
    board_data_image = LOADADDR(.data);
    board_stack_top = ORIGIN(RAM) + LENGTH(RAM);
}
