/* Clearing secrets from memory. */
#include "base/platform.h"

/* Covers the deepest single operation. Unoptimised code has larger frames. */
#if defined(__OPTIMIZE__)
enum { STACK_BYTES = 7 * 1024 };
#else
enum { STACK_BYTES = 16 * 1024 };
#endif

void doubleodd_wipe(void *memory, size_t size)
{
    /* The compiler cannot know what it calls through a volatile pointer, so it keeps the call. */
    static void *(*const volatile fill)(void *, int, size_t) = memset;

    if (memory != NULL)
        fill(memory, 0, size);
}

NOINLINE void dodd_wipe_stack(void)
{
    /* In pieces, as glibc's memset takes a slower path from 2 KiB on. */
    enum { PIECES = 4 };
    uint8_t below[PIECES][STACK_BYTES / PIECES];
    wipe_registers();
    for (int i = 0; i < PIECES; i++)
        WIPE(below[i]);
}
