/* Binds the field and point contracts to the assembly in kernels_e.S and kernels_s.S. */
#ifndef DODD_X86_64_KERNELS_H
#define DODD_X86_64_KERNELS_H

#include "group/kernels.h"

#define KERNEL(name) OF_CURVE(dodd_adx_##name)

void KERNEL(fe_add)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_sub)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_mul)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_square_times)(fe *r, const fe *a, unsigned count);
void KERNEL(fe_mul_small)(fe *r, const fe *a, unsigned factor);
void KERNEL(point_add)(point *r, const point *p, const point *q, unsigned doublings);
void KERNEL(point_add_affine)(point *r, const point *p, const affine_point *q, unsigned doublings);
void KERNEL(point_double)(point *r, const point *p, unsigned doublings);
dodd_divsteps_kernel dodd_divsteps_x86_64;

static inline void fe_add(fe *r, const fe *a, const fe *b)
{
    KERNEL(fe_add)(r, a, b);
}

static inline void fe_sub(fe *r, const fe *a, const fe *b)
{
    KERNEL(fe_sub)(r, a, b);
}

static inline void fe_mul(fe *r, const fe *a, const fe *b)
{
    KERNEL(fe_mul)(r, a, b);
}

static inline void fe_square(fe *r, const fe *a)
{
    KERNEL(fe_square_times)(r, a, 1);
}

static inline void fe_square_times(fe *r, const fe *a, unsigned count)
{
    KERNEL(fe_square_times)(r, a, count);
}

static inline void fe_mul_small(fe *r, const fe *a, unsigned factor)
{
    KERNEL(fe_mul_small)(r, a, factor);
}

static inline dodd_divsteps_kernel *fe_divsteps_kernel(void)
{
    return dodd_divsteps_x86_64;
}

static inline void point_add(point *r, const point *p, const point *q, unsigned doublings)
{
    KERNEL(point_add)(r, p, q, doublings);
}

static inline void point_add_affine(point *r, const point *p, const affine_point *q,
                                    unsigned doublings)
{
    KERNEL(point_add_affine)(r, p, q, doublings);
}

static inline void point_double(point *r, const point *p, unsigned doublings)
{
    KERNEL(point_double)(r, p, doublings);
}

#endif
