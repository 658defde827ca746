/* The armv6m back end, for Cortex-M cores without a constant-time long multiply. Binds the field
 * and point contracts to the assembly in this folder. Include a curve's header first. */
#ifndef DODD_ARMV6M_H
#define DODD_ARMV6M_H

#define BACKEND armv6m
#define BACKEND_FE_NEGATE_IF
#define BACKEND_XU_ADD_AFFINE

#include "group/xu.h"

#define KERNEL(name) OF_CURVE(dodd_armv6m_##name)

void KERNEL(fe_add)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_sub)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_mul)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_square_times)(fe *r, const fe *a, unsigned count);
void KERNEL(fe_mul_small)(fe *r, const fe *a, unsigned factor);
void KERNEL(fe_negate_if)(fe *r, limb mask);
void KERNEL(point_add)(point *r, const point *p, const point *q, unsigned doublings);
void KERNEL(point_add_affine)(point *r, const point *p, const affine_point *q, unsigned doublings);
void KERNEL(point_double)(point *r, const point *p, unsigned doublings);
void KERNEL(xu_add_affine)(xu_point *r, const xu_point *p, const xu_affine *q);
void dodd_armv6m_scan_2(fe *r, const fe *table, unsigned count, unsigned index);
void dodd_armv6m_scan_4(fe *r, const fe *table, unsigned count, unsigned index);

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

static inline void fe_negate_if(fe *r, limb mask)
{
    KERNEL(fe_negate_if)(r, mask);
}

static inline dodd_divsteps_kernel *fe_divsteps_kernel(void)
{
    return dodd_divsteps_portable;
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

static inline void xu_add_affine(xu_point *r, const xu_point *p, const xu_affine *q)
{
    KERNEL(xu_add_affine)(r, p, q);
}

static inline void fe_scan(fe *r, const fe *table, unsigned width, unsigned count, unsigned index)
{
    (width == 2 ? dodd_armv6m_scan_2 : dodd_armv6m_scan_4)(r, table, count, index);
}

#endif
