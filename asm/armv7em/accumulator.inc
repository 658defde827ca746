/* Field arithmetic on an accumulator, and the statements in which the formulas are written.
 *
 * The accumulator a is r0 to r7, lowest word first. Its routines take any values below 2^256, find
 * an operand b at r12 and a factor k in r8, and may clobber r8 to r12, lr and the flags. Only the
 * functions that C calls save registers.
 */
#include "armv7em/product.inc"

#define ACCUMULATOR {r0-r7}

factor .req r8
carry .req r9

/* a = a + k b, for k < 2^15. Like a product it folds the top word first, and gives a result below
 * 2^255 + 2^240. */
ROUTINE plus
    lsl r11, factor, #1
    ldr r10, [r12, #28]
    mov.w carry, r7
    umaal r7, carry, r10, r11
    movw r10, #FIELD_C
    mul carry, carry, r10
    ldrd r10, r11, [r12]
    umaal r0, carry, r10, factor
    umaal r1, carry, r11, factor
    ldrd r10, r11, [r12, #8]
    umaal r2, carry, r10, factor
    umaal r3, carry, r11, factor
    ldr r10, [r12, #16];  ldr r11, [r12, #20];  ldr r12, [r12, #24]
    umaal r4, carry, r10, factor
    umaal r5, carry, r11, factor
    umaal r6, carry, r12, factor
    add r7, carry, r7, lsr #1
    bx lr
END plus

/* One word of b: times 2^32 - k into its own place, and subtracted from the place above. */
.macro MINUS_WORD place, above, word
    umaal \place, carry, \word, factor
    sbcs \above, \above, \word
.endm

/* a = a - k b, for 0 < k < 2^15.
 *
 * Write k b7 + ~a7 as n 2^31 + m, with m < 2^31. Then a7 - k b7 = ~m - n 2^31, so the top word
 * becomes ~m and n FIELD_C is taken from word 0. As ~m >= 2^31, no borrow can exhaust it. The other
 * words add (2^32 - k) b and subtract 2^32 b, which leaves word 0 of the subtraction free for the
 * fold. Both sides of word 0 get an extra FIELD_C, to save clearing the carry. */
ROUTINE minus
    lsl r11, factor, #1
    ldr r9, [r12, #28]
    mvn r10, r7
    mvn r7, r7
    umaal r7, r10, r9, r11
    movw carry, #FIELD_C
    mla r10, r10, carry, carry
    rsb factor, factor, #0
    subs r0, r0, r10
    ldrd r10, r11, [r12]
    MINUS_WORD r0, r1, r10
    MINUS_WORD r1, r2, r11
    ldrd r10, r11, [r12, #8]
    MINUS_WORD r2, r3, r10
    MINUS_WORD r3, r4, r11
    ldr r10, [r12, #16];  ldr r11, [r12, #20];  ldr r12, [r12, #24]
    MINUS_WORD r4, r5, r10
    MINUS_WORD r5, r6, r11
    mvn r7, r7, lsr #1
    MINUS_WORD r6, r7, r12
    add.w r7, r7, carry
    bx lr
END minus

/* a = 2 a, below 2^255 + 2^240. */
ROUTINE twice
    lsr carry, r7, #30
    movw r10, #FIELD_C
    mul carry, carry, r10
    mov.w factor, #1
.irp word, r0, r1, r2, r3, r4, r5, r6
    umaal \word, carry, \word, factor
.endr
    bic r7, r7, #0xC0000000
    add r7, carry, r7, lsl #1
    bx lr
END twice

/* ---- Statements ----
 *
 * A place is an offset in the frame, or THROUGH(slot) plus an offset from the pointer which that
 * slot of the frame holds. */
#define THROUGH(slot) ((slot + 1) << 12)

.macro ADDRESS register, place
.if (\place) >> 12
    ldr.w \register, [sp, #((\place) >> 12) - 1]
  .if (\place) & 0xFFF
    add.w \register, \register, #(\place) & 0xFFF
  .endif
.else
    add.w \register, sp, #\place
.endif
.endm

.macro LOAD place
    ADDRESS r0, \place
    ldm.w r0, ACCUMULATOR
.endm

.macro STORE place
.if \place
    ADDRESS r12, \place
    stm r12, ACCUMULATOR
.else
    stm sp, ACCUMULATOR
.endif
.endm

.macro TIMES place
    ADDRESS r12, \place
    bl multiply
.endm

.macro SQUARE
    bl square
.endm

.macro PLUS place, k=1
    ADDRESS r12, \place
    mov.w factor, #\k
    bl plus
.endm

.macro MINUS place, k=1
    ADDRESS r12, \place
    mov.w factor, #\k
    bl minus
.endm

.macro TWICE
    bl twice
.endm

/* Lowers the count in a slot of the frame, and sets the flags by the result. */
.macro COUNT_DOWN slot
    ldr r12, [sp, #\slot]
    subs r12, r12, #1
    str r12, [sp, #\slot]
.endm
