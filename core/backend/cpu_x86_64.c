/* Feature detection, as in Intel's Software Developer's Manual, volume 1, "Detection of AVX2". */
#include "backend/backend.h"

#if DODD_X86_64
#include <cpuid.h>

static bool has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

/* Faults unless CPUID reports OSXSAVE. */
static bool system_saves_ymm_registers(void)
{
    enum { XMM_STATE = 2, YMM_STATE = 4 };
    unsigned low;
    unsigned high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return has_all(low, XMM_STATE | YMM_STATE);
}

unsigned dodd_cpu_features(void)
{
    unsigned ignored;
    unsigned basic;
    unsigned extended;
    if (!__get_cpuid(1, &ignored, &ignored, &basic, &ignored) ||
        !__get_cpuid_count(7, 0, &ignored, &extended, &ignored, &ignored))
        return 0;

    unsigned features = 0;
    if (has_all(extended, bit_BMI | bit_BMI2 | bit_ADX))
        features |= DODD_CPU_ADX;
    if (has_all(extended, bit_AVX2) && has_all(basic, bit_AVX | bit_OSXSAVE) &&
        system_saves_ymm_registers())
        features |= DODD_CPU_AVX2;
    return features;
}
#endif
