/* The armv7em back end, for Cortex-M cores with the DSP extension. Binds the field and point
 * contracts to the assembly in this folder. Include a curve's header first. */
#ifndef DODD_ARMV7EM_H
#define DODD_ARMV7EM_H

#define BACKEND armv7em
#define BACKEND_FE_INVERT
#define BACKEND_FE_IS_SQUARE_VARTIME
#define BACKEND_FE_NEGATE_IF
#define BACKEND_FE_NORMALIZE
#define BACKEND_XU_ADD_AFFINE
#define BACKEND_XU_DOUBLE

#include "group/xu.h"

#define KERNEL(name) OF_CURVE(dodd_armv7em_##name)

void KERNEL(fe_add)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_sub)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_mul)(fe *r, const fe *a, const fe *b);
void KERNEL(fe_square_times)(fe *r, const fe *a, unsigned count);
void KERNEL(fe_mul_small)(fe *r, const fe *a, unsigned factor);
void KERNEL(fe_negate_if)(fe *r, limb mask);
void KERNEL(fe_normalize)(fe *r, const fe *a);
void KERNEL(fe_invert)(fe *normalized);
void KERNEL(point_add)(point *r, const point *p, const point *q, unsigned doublings);
void KERNEL(point_add_affine)(point *r, const point *p, const affine_point *q, unsigned doublings);
void KERNEL(point_double)(point *r, const point *p, unsigned doublings);
void KERNEL(xu_add_affine)(xu_point *r, const xu_point *p, const xu_affine *q);
void KERNEL(xu_double)(xu_point *r, const xu_point *p);
bool dodd_armv7em_jacobi_vartime(limb *a, limb *b);
void dodd_armv7em_scan_2x16(fe *r, const fe *table, unsigned index);
void dodd_armv7em_scan_4x8(fe *r, const fe *table, unsigned index);
void dodd_armv7em_scan_4x2(fe *r, const fe *table, unsigned index);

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

static inline void fe_normalize(fe *r, const fe *a)
{
    KERNEL(fe_normalize)(r, a);
}

static inline dodd_divsteps_kernel *fe_divsteps_kernel(void)
{
    return dodd_divsteps_portable;
}

static inline void fe_invert(fe *r, const fe *a)
{
#if DODD_PROFILE_SMALL && !FIELD_IS_3_MOD_4
    /* The square root's chain is linked anyway, and q - 2 = 8 (q - 5)/8 + 3. */
    fe power;
    fe_root_power(&power, a);
    fe_square_times(&power, &power, 2);
    fe_mul(&power, &power, a);
    fe_square(&power, &power);
    fe_mul(r, &power, a);
#else
    fe_normalize(r, a);
    KERNEL(fe_invert)(r);
#endif
}

static inline bool fe_is_square_vartime(const fe *a)
{
    fe q = fe_modulus();
    fe odd;
    fe_normalize(&odd, a);
    if (odd.limbs[0] % 2 == 0)
        int_add(odd.limbs, odd.limbs, q.limbs);
    return dodd_armv7em_jacobi_vartime(odd.limbs, q.limbs);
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

static inline void xu_double(xu_point *r, const xu_point *p)
{
    KERNEL(xu_double)(r, p);
}

static inline void fe_scan(fe *r, const fe *table, unsigned width, unsigned count, unsigned index)
{
    if (width == 2)
        dodd_armv7em_scan_2x16(r, table, index);
    else if (count == 8)
        dodd_armv7em_scan_4x8(r, table, index);
    else
        dodd_armv7em_scan_4x2(r, table, index);
}

#endif
