/* Stands in for x86_64/lanes/vector.h. A lane is the interval of the exact integers that it may
 * stand for, and each operation checks the condition under which the real one is exact. */
#ifndef DODD_LANES_VECTOR_H
#define DODD_LANES_VECTOR_H

#include "base/limb.h"

#define AVX2_INLINE static inline
#define AVX2_OUTLINE static inline

typedef struct {
    signed_wide low, high;
    bool low_half_only; /* the upper 32 bits of the real lane are junk */
} lanes;

/* clang-format off */
#define LANES(x) {(signed_wide)(x), (signed_wide)(x), false}
/* clang-format on */

#define POWER(bits) ((signed_wide)1 << (bits))

static unsigned overflows;

static inline void require_within(lanes a, signed_wide low, signed_wide above)
{
    overflows += a.low < low || a.high >= above;
}

static inline lanes lanes_add(lanes a, lanes b)
{
    return (lanes){a.low + b.low, a.high + b.high, a.low_half_only || b.low_half_only};
}

static inline lanes lanes_accumulate(lanes sum, lanes term)
{
    return lanes_add(sum, term);
}

static inline lanes lanes_sub(lanes a, lanes b)
{
    return lanes_add(a, (lanes){-b.high, -b.low, b.low_half_only});
}

static inline lanes lanes_shift_left(lanes a, int count)
{
    return (lanes){a.low * POWER(count), a.high * POWER(count), a.low_half_only};
}

static inline lanes lanes_shift_right(lanes a, int count)
{
    overflows += a.low_half_only;
    require_within(a, 0, POWER(64));
    return (lanes){a.low >> count, a.high >> count, false};
}

static inline lanes lanes_and(lanes a, lanes mask)
{
    overflows += a.low_half_only && mask.high >= POWER(32);
    return (lanes){0, mask.high, false};
}

static inline lanes lanes_high(lanes a)
{
    overflows += a.low_half_only;
    require_within(a, -POWER(63), POWER(63));
    return (lanes){a.low >> 32, a.high >> 32, true};
}

static inline lanes interval_product(lanes a, lanes b)
{
    const signed_wide corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    lanes r = LANES(corners[0]);
    for (int i = 1; i < 4; i++) {
        r.low = corners[i] < r.low ? corners[i] : r.low;
        r.high = corners[i] > r.high ? corners[i] : r.high;
    }
    return r;
}

static inline lanes lanes_mul(lanes a, const lanes *b)
{
    require_within(a, -POWER(31), POWER(31));
    require_within(*b, -POWER(31), POWER(31));
    return interval_product(a, *b);
}

static inline lanes lanes_square(lanes a)
{
    return lanes_mul(a, &a);
}

static inline lanes lanes_mul_low(lanes a, const lanes *b)
{
    (void)a;
    require_within(*b, 0, POWER(32));
    return interval_product((lanes){0, POWER(32) - 1, false}, *b);
}

static inline const void *lanes_opaque(const void *constants)
{
    return constants;
}

#endif
