/* What the compiler's target allows. Macros only, as assembly files read this too. */
#ifndef DODD_CONFIG_H
#define DODD_CONFIG_H

#ifndef DOUBLEODD_LIMB_BITS
#if defined(__SIZEOF_INT128__)
#define DOUBLEODD_LIMB_BITS 64
#else
#define DOUBLEODD_LIMB_BITS 32
#endif
#endif

/* The assembly follows the System V ABI with 64-bit pointers, and uses ELF directives. */
#if defined(__x86_64__) && defined(__LP64__) && defined(__ELF__) && DOUBLEODD_LIMB_BITS == 64 &&   \
    !defined(DOUBLEODD_NO_ASSEMBLY)
#define DODD_X86_64 1
#else
#define DODD_X86_64 0
#endif

#define PASTE_EXPANDED(a, b) a##_##b
#define PASTE(a, b) PASTE_EXPANDED(a, b)

#endif
