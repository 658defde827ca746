/* A batch of 30 divsteps; see field/divsteps.h.
 *
 * Each half of the batch keeps a row of its matrix in one register, as u + 2^16 v. After 15 steps
 * an entry lies in -2^15 + 1 .. 2^15, so its negative fits a signed halfword. The rows start
 * negated for that reason, and the signs cancel in the product of the two matrices.
 */
#include "base/config.h"

#if DODD_ARMV7EM
#include "armv7em/abi.inc"

zeta .req r1
f .req r2
g .req r3
f_row .req r4
g_row .req r5
odd .req r6
swap .req r7

/* Runs 15 steps, and leaves the negated u, v, q and r in the halves of f_row and g_row. */
ROUTINE half_batch
    mvn f_row, #0
    lsl g_row, f_row, #16
    mov r12, #3
1:
.rept 5
    sbfx odd, g, #0, #1
    and swap, odd, zeta, asr #31
    rsb odd, odd, swap, lsl #1 /* 0 for an even g; else -1 on a swap and 1 without */
    mla g, odd, f, g
    mla g_row, odd, f_row, g_row
    mls f, swap, g, f
    mls f_row, swap, g_row, f_row
    eors zeta, swap
    subs zeta, #1
    lsrs g, g, #1
    lsls f_row, f_row, #1
.endr
    subs r12, r12, #1
    bne.w 1b
.irp row, f_row, g_row
    and odd, \row, #0x8000 /* a negative low half has borrowed from the high one */
    add \row, \row, odd, lsl #1
.endr
    bx lr
END half_batch

/* r0 = transition, r1 = zeta, r2 = f, r3 = g. */
FUNCTION dodd_divsteps_armv7em
    ENTER
    bl half_batch
    pkhbt r8, f_row, g_row, lsl #16 /* the first matrix by columns */
    pkhtb r9, g_row, f_row, asr #16
    bl half_batch
    smuad r2, f_row, r8
    smuad r3, f_row, r9
    smuad r6, g_row, r8
    smuad r7, g_row, r9
    stm r0!, {r2, r3, r6, r7}
    mov r0, zeta
    LEAVE
END dodd_divsteps_armv7em
#endif
