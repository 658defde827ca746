/* The field kernels of field/field.h. Arguments: rdi = r, rsi = a, rdx = b, a count or a factor. */

FUNCTION KERNEL(fe_add)
    LOAD rsi
    PLUS rdx
    STORE rdi
END_FUNCTION KERNEL(fe_add)

FUNCTION KERNEL(fe_sub)
    LOAD rsi
    MINUS rdx
    STORE rdi
END_FUNCTION KERNEL(fe_sub)

FUNCTION KERNEL(fe_mul_small)
    mov edx, edx
    LOAD_MULTIPLE rsi
    STORE rdi
END_FUNCTION KERNEL(fe_mul_small)

FUNCTION KERNEL(fe_mul)
    SAVE rbp, PRODUCT_REGISTERS
    mov rbp, rdx
    MUL rsi, rbp
    STORE rdi
    RESTORE PRODUCT_REGISTERS_REVERSED, rbp
END_FUNCTION KERNEL(fe_mul)

FUNCTION KERNEL(fe_square)
    SAVE PRODUCT_REGISTERS
    SQUARE rsi
    STORE rdi
    RESTORE PRODUCT_REGISTERS_REVERSED
END_FUNCTION KERNEL(fe_square)
