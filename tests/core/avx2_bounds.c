/* No lane of the AVX2 field and point code can overflow. The shipped formulas run on intervals that
 * cover every input of the stated magnitudes, and must give results of the stated magnitudes. */
#include "../support/check.h"
#include "avx2_intervals.h"

#include CURVE_HEADER

#include "field/portable.h"
#include "x86_64/lanes/formulas.h"

static signed_wide limb_bound(int magnitude, int i)
{
    signed_wide bound = magnitude * POWER(i == FE4_LIMBS - 1 ? FE4_TOP_BITS : FE4_BITS - 1);
    return i == 0 ? bound * 114 / 100 : bound;
}

static fe4 any(int magnitude)
{
    fe4 r;
    for (int i = 0; i < FE4_LIMBS; i++)
        r.limbs[i] = (lanes){-limb_bound(magnitude, i), limb_bound(magnitude, i), true};
    return r;
}

static bool fits(const fe4 *a, int magnitude)
{
    bool all = true;
    for (int i = 0; i < FE4_LIMBS; i++)
        all &= a->limbs[i].low >= -limb_bound(magnitude, i) &&
               a->limbs[i].high <= limb_bound(magnitude, i);
    return all;
}

/* Since the last call. */
static bool overflowed(void)
{
    bool any_did = overflows != 0;
    overflows = 0;
    return any_did;
}

static void check_field(void)
{
    const fe4 widest = any(7);
    fe4 r;
    for (int m = 1; m <= 7; m++) {
        const fe4 a = any(m);
        for (int n = 1; n <= 7 && m * n <= FE4_MAX_PRODUCT; n++) {
            const fe4 b = any(n);
            fe4_mul_add(&r, &a, &b, 128, &widest);
            CHECK(!overflowed() && fits(&r, 1));
            fe4_mul(&r, &a, &b);
            CHECK(!overflowed() && fits(&r, 1));
        }
    }
    const fe4 three = any(3);
    fe4_square_add(&r, &three, -128, &widest);
    CHECK(!overflowed() && fits(&r, 1));
    fe4_carry(&r, 128, &widest);
    CHECK(!overflowed() && fits(&r, 1));

    fe4_unsigned_digits(&r, &widest);
    CHECK(!overflowed());
    for (int i = 0; i < FE4_LIMBS; i++)
        CHECK(r.limbs[i].low >= 0 && r.limbs[i].high < POWER(i < FE4_LIMBS - 1 ? FE4_BITS : 24));
}

/* The checker itself: just past each limit, it must object. */
static void check_limits(void)
{
    const fe4 one = any(1);
    const fe4 four = any(4);
    const fe4 eight = any(8);
    fe4 r;
    fe4_mul(&r, &four, &four);
    CHECK(overflowed());
    fe4_mul(&r, &eight, &one);
    CHECK(overflowed());
    fe4_square(&r, &four);
    CHECK(overflowed());
}

static bool xu4_fits(const xu4_point *p)
{
    return !overflowed() && fits(&p->x, 3) && fits(&p->z, 3) && fits(&p->u, 1) && fits(&p->t, 3);
}

static void check_comb(void)
{
    const xu4_affine q = {any(2), any(2)};
    xu4_point p;
    xu4_start_sum(&p, &q, &q);
    CHECK(xu4_fits(&p));
    p = (xu4_point){any(3), any(3), any(1), any(3)};
    xu4_add_affine(&p, &q);
    CHECK(xu4_fits(&p));
}

enum { E_MAGNITUDE = CURVE_HAS_ENDOMORPHISM ? 3 : 5 };

static bool point4_fits(const point4 *p)
{
    return !overflowed() && fits(&p->e, E_MAGNITUDE) && fits(&p->z, 2) && fits(&p->u, 1) &&
           fits(&p->t, 1);
}

static void check_points(void)
{
    const point4 widest = {any(E_MAGNITUDE), any(2), any(1), any(1)};
    const point4 q = {any(1), any(1), any(1), any(1)};
    for (unsigned doublings = 0; doublings <= WINDOW_BITS; doublings++) {
        point4 p = widest;
        point4_add(&p, &q, doublings);
        CHECK(point4_fits(&p));
        p = widest;
        point4_double(&p, doublings + 1);
        CHECK(point4_fits(&p));
    }
}

int main(void)
{
    check_field();
    check_limits();
    check_comb();
    check_points();
    return check_summary();
}
