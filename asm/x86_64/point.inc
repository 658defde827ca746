/* The point kernels of group/kernels.h; group/point_portable.h and the curves' formulas have the
 * same mathematics in C. Statements are ordered so that neighbours do not depend on each other.
 *
 * The including file defines the curve's part as macros:
 *
 *     SUM_MIDDLE       from ZZ, TT, EE, UU and ZT, sets H and E of the sum
 *     RUN_FROM_POINT   sets N for the point at rsi
 *     RUN_FROM_ROOTS   sets U and N from H and V
 *     RUN_DOUBLE       doubles (E, U, N), and sets V
 *     RUN_TO_POINT     writes Z and T of the result
 */

.macro COPY r, x
    LOAD_LIMBS \x
    STORE_LIMBS \r
.endm

.macro SUM r, x, y
    LOAD \x
    PLUS \y
    STORE \r
.endm

.macro ENTER_POINT_KERNEL count
    SAVE rbp, r15, PRODUCT_REGISTERS
    RESERVE FRAME_BYTES
    mov rbp, rdx
    mov doublings, \count
.endm

/* The three kernels end in the same code, and so share one frame layout and one section. */
.macro ENTRY_POINT name
    .globl \name
    .hidden \name
    .type \name, @function
    .p2align 5
\name:
    .cfi_startproc
    _CET_ENDBR
.endm

.macro LEAVE_FOR label, name
    jmp \label
    .cfi_endproc
    .size \name, . - \name
.endm

/* rdi = r, rsi = p, rdx = q, ecx = doublings. */
FUNCTION KERNEL(point_add)
    ENTER_POINT_KERNEL ecx
    SUM X, Z1, T1
    SUM Y, Z2, T2
    MUL Z1, Z2;  STORE ZZ
    MUL T1, T2;  STORE TT
    MUL U1, U2;  STORE UU
    MUL X, Y;  MINUS ZZ;  MINUS TT;  STORE ZT
    SUM Y, E2, U2

.Lfinish_sum: /* needs ZZ, TT, UU, ZT, and E2 + U2 in Y */
    MUL E1, E2;  STORE EE
    SUM X, E1, U1
    MUL X, Y;  MINUS UU;  MINUS EE;  STORE V
    SUM_MIDDLE
    RUN_FROM_ROOTS
    test doublings, doublings
    jz .Lfinish_run

    .p2align 4
.Ldouble:
    RUN_DOUBLE
    dec doublings
    jnz .Ldouble

.Lfinish_run:
    COPY E3, E
    COPY U3, U
    RUN_TO_POINT
    RELEASE FRAME_BYTES
    RESTORE PRODUCT_REGISTERS_REVERSED, r15, rbp
END_FUNCTION KERNEL(point_add)

ENTRY_POINT KERNEL(point_add_affine)
    ENTER_POINT_KERNEL ecx
    SUM Y, E2, AFFINE_U2
    COPY ZZ, Z1
    MUL U1, AFFINE_U2;  STORE UU
    MUL T1, AFFINE_T2;  STORE TT
    MUL Z1, AFFINE_T2;  PLUS T1;  STORE ZT
LEAVE_FOR .Lfinish_sum, KERNEL(point_add_affine)

/* rdi = r, rsi = p, edx = doublings. */
ENTRY_POINT KERNEL(point_double)
    ENTER_POINT_KERNEL edx
    COPY E, E1
    COPY U, U1
    RUN_FROM_POINT
LEAVE_FOR .Ldouble, KERNEL(point_double)
