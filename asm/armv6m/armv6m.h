/* The armv6m back end, for Cortex-M cores without a constant-time long multiply. Binds the field
 * and point contracts to the assembly in this folder. Include a curve's header first. */
#ifndef DODD_ARMV6M_H
#define DODD_ARMV6M_H

#define BACKEND armv6m
#define BACKEND_FE_INVERT
#define BACKEND_FE_IS_SQUARE_VARTIME
#define BACKEND_FE_NEGATE_IF
#define BACKEND_XU_ADD_AFFINE
#define KERNEL(name) OF_CURVE(dodd_armv6m_##name)

#include "bindings.h"

void KERNEL(fe_invert)(fe *normalized);
bool dodd_armv6m_jacobi_vartime(limb *a, limb *b);
void dodd_armv6m_scan_2(fe *r, const fe *table, unsigned count, unsigned index);
void dodd_armv6m_scan_4(fe *r, const fe *table, unsigned count, unsigned index);

static inline dodd_divsteps_kernel *fe_divsteps_kernel(void)
{
    return dodd_divsteps_portable;
}

static inline void fe_invert(fe *r, const fe *a)
{
    fe_normalize(r, a);
    KERNEL(fe_invert)(r);
}

static inline bool fe_is_square_vartime(const fe *a)
{
    fe q = fe_modulus();
    fe residue;
    fe_normalize(&residue, a);
    return int_is_zero(residue.limbs) || dodd_armv6m_jacobi_vartime(residue.limbs, q.limbs);
}

static inline void fe_scan(fe *r, const fe *table, unsigned width, unsigned count, unsigned index)
{
    (width == 2 ? dodd_armv6m_scan_2 : dodd_armv6m_scan_4)(r, table, count, index);
}

#endif
