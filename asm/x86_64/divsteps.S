/* A batch of 60 divsteps (see field/divsteps.h), as three runs of 20.
 *
 *     limb dodd_divsteps_x86_64(dodd_transition *transition, limb zeta, limb f, limb g);
 *
 * A run packs each row of its matrix, with the low 20 bits of f or g, into one signed word:
 *
 *     word = low bits - 2^21 first entry - 2^42 second entry
 *
 * The entries start as 2^20 times the identity and halve with g, so one addition and one shift move
 * a whole row. They end in (-2^20, 2^20], so their negatives fit signed 21-bit fields.
 */
#include "base/config.h"

#include "x86_64/abi.inc"

#if DODD_X86_64

#define transition rdi
#define zeta rsi
#define f r14
#define g r15
#define f_word r8
#define g_word r9
#define may_swap rax /* 1 if zeta < 0, else 0 */
#define sum r10
#define difference r11
#define swapped_zeta rcx

/* The negated matrix of the latest run; the registers are free once it is over. */
#define u r10
#define v r8
#define q r11
#define r r9

/* The product of the runs so far. */
#define total_u rbx
#define total_v rbp
#define total_q r12
#define total_r r13

.macro PACK word, low, entry
    mov \word, \low
    and \word, 0xFFFFF
    movabs rax, \entry
    or \word, rax
.endm

.macro STEP
    lea sum, [g_word + f_word]
    mov difference, g_word
    sub difference, f_word
    mov swapped_zeta, -2
    sub swapped_zeta, zeta
    dec zeta
    test g_word, 1
    cmovz sum, g_word
    test g_word, may_swap
    cmovnz zeta, swapped_zeta
    cmovnz sum, difference
    cmovnz f_word, g_word
    mov may_swap, zeta
    shr may_swap, 63
    mov g_word, sum
    sar g_word, 1
.endm

/* Rounding makes up for what each lower, signed field borrowed from the one above. */
.macro UNPACK first, word
    lea \first, [\word + 0x100000]
    shl \first, 22
    sar \first, 43
    add \word, rax
    sar \word, 42
.endm

.macro RUN
    PACK f_word, f, -0x20000000000
    PACK g_word, g, -0x4000000000000000
    mov may_swap, zeta
    shr may_swap, 63
.rept 20
    STEP
.endr
    movabs rax, 0x20000100000
    UNPACK u, f_word
    UNPACK q, g_word
.endm

/* (x, y) = (u x + v y, q x + r y). */
.macro TRANSFORM x, y
    mov rax, \y
    imul rax, v
    mov rdx, \x
    imul rdx, q
    imul \x, u
    imul \y, r
    add \x, rax
    add \y, rdx
.endm

/* The matrix is negated, which the steps do not mind: negating both f and g changes no decision. */
.macro ADVANCE
    TRANSFORM f, g
    sar f, 20
    sar g, 20
.endm

FUNCTION dodd_divsteps_x86_64
    SAVE rbx, rbp, r12, r13, r14, r15
    mov f, rdx
    mov g, rcx

    RUN
    ADVANCE
    mov total_u, u
    mov total_v, v
    mov total_q, q
    mov total_r, r
.irp total, total_u, total_v, total_q, total_r
    neg \total /* a fourth sign, to cancel those of the three runs */
.endr

    RUN
    ADVANCE
    TRANSFORM total_u, total_q
    TRANSFORM total_v, total_r

    RUN
    TRANSFORM total_u, total_q
    TRANSFORM total_v, total_r

    mov [transition], total_u
    mov [transition + 8], total_v
    mov [transition + 16], total_q
    mov [transition + 24], total_r
    mov rax, zeta
    RESTORE r15, r14, r13, r12, rbp, rbx
END_FUNCTION dodd_divsteps_x86_64

#endif
