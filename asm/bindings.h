/* Binds the field and point contracts to assembly functions of the same signatures. The including
 * header defines KERNEL(name), and the BACKEND_ macro of each optional kernel that it has. */
#ifndef DODD_BINDINGS_H
#define DODD_BINDINGS_H

#include "group/xu.h"

void KERNEL(fe_add)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_sub)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_mul)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_square_times)(fe *r, const fe *a, unsigned count);
void KERNEL(fe_mul_small)(fe *r, const fe *a, unsigned factor);
void KERNEL(point_add)(point *r, const point *p, const point *q, unsigned doublings);
void KERNEL(point_add_affine)(point *r, const point *p, const affine_point *q, unsigned doublings);
void KERNEL(point_double)(point *r, const point *p, unsigned doublings);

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

#ifdef BACKEND_FE_NEGATE_IF
void KERNEL(fe_negate_if)(fe *r, limb mask);

static inline void fe_negate_if(fe *r, limb mask)
{
    KERNEL(fe_negate_if)(r, mask);
}
#endif

#ifdef BACKEND_FE_NORMALIZE
void KERNEL(fe_normalize)(fe *r, const fe *a);

static inline void fe_normalize(fe *r, const fe *a)
{
    KERNEL(fe_normalize)(r, a);
}
#endif

#ifdef BACKEND_XU_ADD_AFFINE
void KERNEL(xu_add_affine)(xu_point *r, const xu_point *p, const xu_affine *q);

static inline void xu_add_affine(xu_point *r, const xu_point *p, const xu_affine *q)
{
    KERNEL(xu_add_affine)(r, p, q);
}
#endif

#ifdef BACKEND_XU_DOUBLE
void KERNEL(xu_double)(xu_point *r, const xu_point *p);

static inline void xu_double(xu_point *r, const xu_point *p)
{
    KERNEL(xu_double)(r, p);
}
#endif

#endif
