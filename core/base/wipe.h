/* SPDX-License-Identifier: Apache-2.0 */
/* Wiping the stack and the registers after work on a secret, and how deep each kind of work goes.
 */
#ifndef DODD_WIPE_H
#define DODD_WIPE_H

#include "base/platform.h"

/* Depths in bytes, each a multiple of 16. The tests of secrets check that the work stays within
 * them.
 *
 *   COPY_STACK        copying a key out
 *   ARITHMETIC_STACK  scalars, and elements short of multiplying and hashing
 *   KEY_STACK         multiplying the generator, making a key, signing and exchanging
 *   DEEP_STACK        multiplying or hashing to an element, and an exchange that decodes its peer
 *   BATCH_STACK       decoding or exchanging several items at once
 *   LANES_STACK       multiplying four points in vector lanes
 */
#if !DODD_TIGHT_STACK

/* A frame on Windows may also hold ten saved vector registers. */
#if defined(_WIN32)
enum { SAVED_VECTORS_STACK = 3 * 1024 };
#else
enum { SAVED_VECTORS_STACK = 0 };
#endif

/* These leave room for the registers that the dynamic linker saves when it first binds memcpy. */
#if defined(__OPTIMIZE__)
enum { ARITHMETIC_STACK = 4 * 1024, KEY_STACK = 7 * 1024 + SAVED_VECTORS_STACK };
enum { BATCH_STACK = 12 * 1024, LANES_STACK = 22 * 1024 + SAVED_VECTORS_STACK };
#else
enum { ARITHMETIC_STACK = 12 * 1024, KEY_STACK = 16 * 1024 };
enum { BATCH_STACK = 16 * 1024, LANES_STACK = 28 * 1024 };
#endif
enum { COPY_STACK = 512, DEEP_STACK = KEY_STACK };

#elif !DODD_ARMV7EM && !DODD_ARMV6M

enum { COPY_STACK = DODD_CORTEX_M ? 192 : 384, ARITHMETIC_STACK = 2048 };
#if defined(__riscv) && defined(__OPTIMIZE__)
enum { KEY_STACK = PROFILE_STACK_BYTES + 768, DEEP_STACK = KEY_STACK + 256 };
#else
enum { KEY_STACK = PROFILE_STACK_BYTES + 1408, DEEP_STACK = KEY_STACK + 256 };
#endif

#else

enum { COPY_STACK = 192, ARITHMETIC_STACK = 1344, DEEP_STACK = PROFILE_DEEP_STACK_BYTES };
#if !defined(__OPTIMIZE_SIZE__)
enum { KEY_STACK = DEEP_STACK - 128 };
#elif defined(__clang__)
enum { KEY_STACK = PROFILE_STACK_BYTES + 256 };
#else
enum { KEY_STACK = PROFILE_STACK_BYTES };
#endif

#endif

/* Zeroes this many bytes of the stack below the caller, where finished calls left spills and
 * temporaries. On Cortex-M, bare-metal RV32, AArch64 and with the x86-64 assembly it also zeroes
 * the scratch registers.
 *
 * The work must have been done in a NOINLINE function, called from the same frame as this. */
#if DODD_CORTEX_M || (DODD_BARE_METAL && defined(__riscv))
void dodd_wipe_stack(size_t bytes);
#else
void dodd_wipe_stack_body(size_t bytes);
void dodd_wipe_stack_top(void);

static FRAMELESS void dodd_wipe_stack(size_t bytes)
{
    dodd_wipe_stack_body(bytes);
    dodd_wipe_stack_top();
}
#endif

/* Zeroes the registers that a call may leave secrets in, before a signal or the dynamic linker
 * saves them on the stack. */
#if DODD_X86_64 || defined(__aarch64__)
#define DODD_WIPES_REGISTERS 1
void dodd_wipe_registers(void);
#else
#define DODD_WIPES_REGISTERS 0
#endif

#endif
