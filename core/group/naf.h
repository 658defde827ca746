/* Verification's sum: s G and one or two 128-bit multiples of other points, sharing 128 doublings.
 */
#ifndef DODD_NAF_H
#define DODD_NAF_H

#include "group/kernels.h"

enum { ODD_MULTIPLES = 1 << (NAF_MIN_WIDTH - 2), NAF_MAX_TERMS = 4 };

typedef struct {
    naf_digit digits[NAF_MAX_DIGITS];
    unsigned count; /* of digits not yet added */
    bool negative;
    const point *multiples; /* 1, 3, 5, ... times the point; or null, and then: */
    const affine_point *affine_multiples;
} naf_term;

typedef struct {
    naf_term terms[NAF_MAX_TERMS];
    unsigned count;
} naf_sum;

static inline void odd_multiples(point multiples[ODD_MULTIPLES], const point *p)
{
    point twice;
    point_double(&twice, p, 1);
    multiples[0] = *p;
    for (int i = 1; i < ODD_MULTIPLES; i++)
        point_add(&multiples[i], &multiples[i - 1], &twice, 0);
}

/* Starts the sum as s G. */
static inline void naf_start_vartime(naf_sum *sum, const scalar *s)
{
    for (sum->count = 0; sum->count < 2; sum->count++) {
        naf_term *term = &sum->terms[sum->count];
        const limb *half = &s->limbs[(size_t)sum->count * HALF_LIMBS];
        term->count = dodd_recode_naf_vartime(term->digits, half, GENERATOR_NAF_WIDTH);
        term->negative = false;
        term->multiples = NULL;
        term->affine_multiples = OF_CURVE(dodd_odd_multiples)[sum->count];
    }
}

/* Borrows the multiples. */
static inline void naf_include_vartime(naf_sum *sum, const point multiples[ODD_MULTIPLES],
                                       const limb magnitude[HALF_LIMBS], bool negative)
{
    naf_term *term = &sum->terms[sum->count++];
    term->count = dodd_recode_naf_vartime(term->digits, magnitude, NAF_MIN_WIDTH);
    term->negative = negative;
    term->multiples = multiples;
}

/* The term whose remaining digits reach highest, and that position; null and 0 at the end. */
static inline naf_term *naf_next_vartime(naf_sum *sum, unsigned *position)
{
    naf_term *next = NULL;
    *position = 0;
    for (naf_term *term = sum->terms; term < sum->terms + sum->count; term++) {
        if (term->count > 0 && term->digits[term->count - 1].position >= *position) {
            *position = term->digits[term->count - 1].position;
            next = term;
        }
    }
    return next;
}

/* The result is pure if every included point is. */
static inline void naf_finish_vartime(point *r, naf_sum *sum)
{
    unsigned position;
    *r = NEUTRAL;
    for (naf_term *term = naf_next_vartime(sum, &position); term != NULL;) {
        naf_digit d = term->digits[--term->count];
        bool negative = (d.value < 0) != term->negative;
        int index = (d.value < 0 ? -d.value : d.value) / 2;
        naf_term *next = naf_next_vartime(sum, &position);

        if (term->multiples != NULL) {
            point addend = term->multiples[index];
            if (negative)
                fe_negate(&addend.u, &addend.u);
            point_add(r, r, &addend, d.position - position);
        } else {
            affine_point addend = term->affine_multiples[index];
            if (negative)
                fe_negate(&addend.u, &addend.u);
            point_add_affine(r, r, &addend, d.position - position);
        }
        term = next;
    }
}

#endif
