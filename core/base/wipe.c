/* Clearing secrets from memory. */
#include "base/platform.h"

void doubleodd_wipe(void *memory, size_t size)
{
    /* The compiler cannot know what it calls through a volatile pointer, so it keeps the call. */
    static void *(*const volatile fill)(void *, int, size_t) = memset;

    if (memory != NULL)
        fill(memory, 0, size);
}

#if DODD_CORTEX_M && !DODD_PROFILE_HOST

/* The profile's figure covers the deepest secret operation with the assembly, optimised for size.
 * Any other build has larger frames. */
#if defined(__OPTIMIZE_SIZE__) && (DODD_ARMV7EM || DODD_ARMV6M)
enum { STACK_BYTES = PROFILE_STACK_BYTES };
#else
enum { STACK_BYTES = PROFILE_STACK_BYTES + 2048 };
#endif

/* By words, as firmware's memset often stores single bytes. */
NOINLINE void dodd_wipe_stack(void)
{
    volatile uint32_t below[STACK_BYTES / 16][4];
    for (volatile uint32_t(*row)[4] = below; row != below + COUNT_OF(below); row++) {
        (*row)[0] = 0;
        (*row)[1] = 0;
        (*row)[2] = 0;
        (*row)[3] = 0;
    }
}

#else

/* Covers the deepest single operation. Unoptimised code has larger frames. */
#if defined(__OPTIMIZE__)
enum { STACK_BYTES = 6 * 1024 };
#else
enum { STACK_BYTES = 16 * 1024 };
#endif

NOINLINE void dodd_wipe_stack(void)
{
    uint8_t below[STACK_BYTES];
    WIPE(below);
}

#endif
