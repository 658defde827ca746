/* The back ends of this build, and which of them is in use. */
#ifndef DODD_BACKEND_H
#define DODD_BACKEND_H

#include <stdbool.h>

#include "base/platform.h"

/* CPU features. */
#define DODD_CPU_ADX 1u  /* BMI1, BMI2 and ADX */
#define DODD_CPU_AVX2 2u /* AVX2, with an operating system that saves its registers */

/* X(context, name, its hash kernels, features it needs), slowest first. */
#if DODD_X86_64
#define DODD_BACKENDS(X, context)                                                                  \
    X(context, portable, portable, 0)                                                              \
    X(context, adx, bmi, DODD_CPU_ADX)                                                             \
    X(context, avx2, avx2, DODD_CPU_ADX | DODD_CPU_AVX2)
#elif DODD_ARMV7EM
#define DODD_BACKENDS(X, context) X(context, armv7em, armv7em, 0)
#elif DODD_ARMV6M
#define DODD_BACKENDS(X, context) X(context, armv6m, armv6m, 0)
#else
#define DODD_BACKENDS(X, context) X(context, portable, portable, 0)
#endif

#define DODD_BACKEND_ENUMERATOR(prefix, name, hashes, features) prefix##_##name,
enum { DODD_BACKENDS(DODD_BACKEND_ENUMERATOR, DODD_BACKEND) DODD_BACKEND_COUNT };

/* For objects that exist once per back end, as prefix_portable and so on: their declarations, and
 * an initialiser for the array of their addresses that dodd_backend() indexes. */
#define DODD_BACKEND_DECLARATION(type_and_prefix, name, hashes, features)                          \
    extern const type_and_prefix##_##name;
#define DODD_BACKEND_ADDRESS(prefix, name, hashes, features) &prefix##_##name,
#define DODD_HASH_KERNEL(prefix, name, hashes, features) prefix##_##hashes,
#define DODD_DECLARE_PER_BACKEND(type, prefix) DODD_BACKENDS(DODD_BACKEND_DECLARATION, type prefix)
/* clang-format off */
#define DODD_PER_BACKEND(prefix) {DODD_BACKENDS(DODD_BACKEND_ADDRESS, prefix)}
#define DODD_HASH_KERNELS(prefix) {DODD_BACKENDS(DODD_HASH_KERNEL, prefix)}
/* clang-format on */

#if DODD_X86_64
unsigned dodd_backend(void);
unsigned dodd_cpu_features(void);
#else
static inline unsigned dodd_backend(void)
{
    return 0;
}

static inline unsigned dodd_cpu_features(void)
{
    return 0;
}
#endif

/* For tests: as doubleodd_backend_force(), whatever the CPU claims. Valgrind runs ADX but hides it.
 */
bool dodd_backend_force_unchecked(const char *name);

#endif
