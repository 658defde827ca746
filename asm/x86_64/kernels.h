/* Binds the field and point contracts to the assembly in kernels_e.S and kernels_s.S. */
#ifndef DODD_X86_64_KERNELS_H
#define DODD_X86_64_KERNELS_H

#define BACKEND_FE_INVERT
#define BACKEND_FE_NEGATE_IF
#define BACKEND_FE_NORMALIZE
#define BACKEND_XU_ADD
#define BACKEND_XU_ADD_AFFINE

#include "group/xu.h"

#define KERNEL(name) OF_CURVE(dodd_adx_##name)

void KERNEL(fe_add)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_sub)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_mul)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_square)(fe *r, const fe *a);
void KERNEL(fe_square_times)(fe *r, const fe *a, unsigned count);
void KERNEL(fe_mul_small)(fe *r, const fe *a, unsigned factor);
void KERNEL(fe_negate_if)(fe *r, limb mask);
void KERNEL(fe_normalize)(fe *r, const fe *a);
void KERNEL(fe_invert)(fe *r, const fe *a);
void KERNEL(point_add)(point *r, const point *p, const point *q, unsigned doublings);
void KERNEL(point_add_affine)(point *r, const point *p, const affine_point *q, unsigned doublings);
void KERNEL(point_double)(point *r, const point *p, unsigned doublings);
void KERNEL(xu_add)(xu_point *r, const xu_point *p, const xu_point *q);
void KERNEL(xu_add_affine)(xu_point *r, const xu_point *p, const xu_affine *q);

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
    KERNEL(fe_square)(r, a);
}

static inline void fe_square_times(fe *r, const fe *a, unsigned count)
{
    KERNEL(fe_square_times)(r, a, count);
}

static inline void fe_mul_small(fe *r, const fe *a, unsigned factor)
{
    KERNEL(fe_mul_small)(r, a, factor);
}

static inline void fe_negate_if(fe *r, limb mask)
{
    KERNEL(fe_negate_if)(r, mask);
}

static inline void fe_normalize(fe *r, const fe *a)
{
    KERNEL(fe_normalize)(r, a);
}

static inline void fe_invert(fe *r, const fe *a)
{
    fe_normalize(r, a);
    KERNEL(fe_invert)(r, r);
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

static inline void xu_add(xu_point *r, const xu_point *p, const xu_point *q)
{
    KERNEL(xu_add)(r, p, q);
}

static inline void xu_add_affine(xu_point *r, const xu_point *p, const xu_affine *q)
{
    KERNEL(xu_add_affine)(r, p, q);
}

#endif
