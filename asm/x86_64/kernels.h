/* Binds the field and point contracts to the assembly in kernels_e.S and kernels_s.S. */
#ifndef DODD_X86_64_KERNELS_H
#define DODD_X86_64_KERNELS_H

#define BACKEND_FE_INVERT
#define BACKEND_FE_NEGATE_IF
#define BACKEND_FE_NORMALIZE
#define BACKEND_XU_ADD
#define BACKEND_XU_ADD_AFFINE
#define KERNEL(name) OF_CURVE(dodd_adx_##name)

#include "bindings.h"

void KERNEL(fe_invert)(fe *r, const fe *normalized);
void KERNEL(xu_add)(xu_point *r, const xu_point *p, const xu_point *q);

static inline void fe_invert(fe *r, const fe *a)
{
    fe_normalize(r, a);
    KERNEL(fe_invert)(r, r);
}

static inline void xu_add(xu_point *r, const xu_point *p, const xu_point *q)
{
    KERNEL(xu_add)(r, p, q);
}

#endif
