/* Verification's sum on a small stack: s G and one or two other 128-bit multiples.
 *
 * A value is the sum of (b[i - 1] - b[i]) 2^i over its bits b. Sliding a window down those terms
 * gives digits as sparse as a non-adjacent form's, but from the top, so none need be stored (Okeya,
 * Schmidt-Samoa, Spahn and Takagi's mutual opposite form, CRYPTO 2004).
 */
#ifndef DODD_COMPACT_SUM_H
#define DODD_COMPACT_SUM_H

#include "group/kernels.h"

/* A sum's first two terms are the halves of s. */
enum { GENERATOR_TERMS = 2 };

typedef struct {
    const limb *value;     /* HALF_LIMBS of them, unsigned */
    const void *multiples; /* 1, 3, 5, ... times the point; affine for the generator */
    uint8_t count;         /* of multiples */
    uint8_t width;         /* of the narrowest window that reaches them all */
    bool negative;
    int8_t digit;     /* the next one to add: odd, and below 2 count in magnitude */
    int16_t position; /* of that digit, or -1 at the end */
    int16_t top;      /* the highest term not yet in a digit */
} sum_term;

static inline void term_advance_vartime(sum_term *term)
{
    enum { SIGN = LIMB_BITS - 1 };
    term->position = -1;
    for (int top = term->top; top >= 0; top--) {
        limb bits = top < SIGN ? term->value[0] << (SIGN - top)
                               : int_bits(term->value, HALF_LIMBS, (unsigned)(top - SIGN), 0);
        if ((bits ^ bits << 1) >> SIGN == 0)
            continue;

        /* If the count is no power of two, the largest digits need a narrower window. */
        for (int width = term->width;; width--) {
            signed_limb odd = (((signed_limb)bits >> (SIGN - width)) + 1) >> 1;
            int position = top - width + 1;
            for (; (odd & 1) == 0; odd >>= 1)
                position++;
            if ((odd < 0 ? -odd : odd) < 2 * term->count) {
                term->digit = (int8_t)odd;
                term->position = (int16_t)position;
                term->top = (int16_t)(top - width);
                return;
            }
        }
    }
}

/* Borrows the value and the multiples. */
static inline void term_start_vartime(sum_term *term, const limb value[HALF_LIMBS], bool negative,
                                      const void *multiples, unsigned count)
{
    term->value = value;
    term->multiples = multiples;
    term->count = (uint8_t)count;
    term->width = 2;
    while (1U << (term->width - 2) < count)
        term->width++;
    term->negative = negative;
    term->top = 128;
    term_advance_vartime(term);
}

static inline sum_term *highest_term_vartime(sum_term *terms, unsigned count)
{
    sum_term *highest = terms;
    for (sum_term *term = terms + 1; term < terms + count; term++) {
        if (term->position > highest->position)
            highest = term;
    }
    return highest;
}

/* r = s G plus the terms from GENERATOR_TERMS on, which the caller has started. The result is pure
 * if their points are. */
static inline void sum_vartime(point *r, const scalar *s, sum_term *terms, unsigned count)
{
    for (size_t i = 0; i < GENERATOR_TERMS; i++)
        term_start_vartime(&terms[i], &s->limbs[i * HALF_LIMBS], false,
                           OF_CURVE(dodd_odd_multiples)[i], GENERATOR_ODD_MULTIPLES);

    /* To subtract a multiple, r turns negative and adds it, which saves copying the multiple. */
    bool r_negative = false;
    point_copy(r, &NEUTRAL);
    for (sum_term *term = highest_term_vartime(terms, count); term->position >= 0;) {
        const int position = term->position;
        const int index = (term->digit < 0 ? -term->digit : term->digit) >> 1;
        if (((term->digit < 0) != term->negative) != r_negative) {
            fe_negate(&r->u, &r->u);
            r_negative = !r_negative;
        }

        term_advance_vartime(term);
        sum_term *next = highest_term_vartime(terms, count);
        const unsigned doublings = (unsigned)(position - (next->position < 0 ? 0 : next->position));
        if (term < terms + GENERATOR_TERMS)
            point_add_affine(r, r, (const affine_point *)term->multiples + index, doublings);
        else
            point_add(r, r, (const point *)term->multiples + index, doublings);
        term = next;
    }
    if (r_negative)
        fe_negate(&r->u, &r->u);
}

#endif
