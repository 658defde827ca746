/* Curve e's side of lanes/formulas.h. */
#ifndef DODD_LANES_FORMULAS_E_H
#define DODD_LANES_FORMULAS_E_H

#include "x86_64/lanes/formulas.h"

AVX2_INLINE void xu4_finish_sum(xu4_point *p, const fe4 *m, const fe4 *s, const fe4 *u2)
{
    fe4 w, tm, ws, sum;
    fe4_add(&w, u2, u2); /* 4 */
    fe4_mul(&w, &w, &p->u);
    fe4_mul(&tm, &p->t, m);
    fe4_mul(&ws, &w, s);
    fe4_add(&w, &w, &p->t); /* 4 */
    fe4_add(&sum, m, s);    /* 2 */
    fe4_mul(&p->x, &w, &sum);
    fe4_add(&sum, &tm, &ws);
    fe4_sub(&p->x, &p->x, &sum);
    fe4_add(&p->z, &sum, &ws);
    fe4_add_multiple(&p->t, &tm, -2, &ws);
}

/* h has magnitude 2, and E 1. */
AVX2_INLINE void sum4_middle(fe4 *h, fe4 *e, products4 *products)
{
    fe4 zt, t;
    fe4_add(&t, &products->zz, &products->tt);
    fe4_mul_add(&zt, &products->zt1, &products->zt2, -1, &t);
    fe4_carry(&products->tt, 8, &products->tt);
    fe4_mul(&zt, &zt, &products->uu);
    fe4_sub(h, &products->zz, &products->tt);
    fe4_add(&t, &products->zz, &products->tt);
    fe4_mul_add(e, &t, &products->ee, 16, &zt);
}

AVX2_INLINE void run4_from_point(point4 *p)
{
    (void)p; /* n is Z */
}

AVX2_INLINE void run4_from_roots(point4 *p, const fe4 *h)
{
    fe4_square(&p->z, h);
    fe4_mul(&p->u, h, &p->t);
}

AVX2_INLINE void run4_double(point4 *p)
{
    fe4 ee, h, t;
    fe4_square(&ee, &p->e);
    fe4_square(&h, &p->z);
    fe4_add(&t, &p->u, &p->u); /* 2 */
    fe4_mul(&p->t, &t, &p->e);
    fe4_sub(&t, &h, &ee);
    fe4_add(&h, &h, &t); /* 3 */
    fe4_square(&p->e, &ee);
    run4_from_roots(p, &h);
    fe4_sub(&t, &p->e, &p->z);
    fe4_add(&p->e, &p->e, &t); /* 3 */
}

AVX2_INLINE void run4_to_point(point4 *p)
{
    fe4_square(&p->t, &p->t);
}

#endif
