/* SPDX-License-Identifier: Apache-2.0 */
/* Argument checks that several public functions share. */
#ifndef DODD_CHECKS_H
#define DODD_CHECKS_H

#include "backend/timing_mode.h"
#include "base/wipe.h"
#include "scheme/scheme.h"

/* Returns from the calling function unless the status is DOUBLEODD_OK. */
#define TRY(expression)                                                                            \
    do {                                                                                           \
        const doubleodd_status tried = (expression);                                               \
        if (tried != DOUBLEODD_OK)                                                                 \
            return tried;                                                                          \
    } while (0)

/* Returns `error` from the calling function unless the condition holds. */
#define REQUIRE(condition, error)                                                                  \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return DOUBLEODD_ERROR_##error;                                                        \
    } while (0)

static inline bool is_buffer(const void *pointer, size_t length)
{
    return pointer != NULL || length == 0;
}

/* Whether two buffers, neither of them empty, share no byte. The differences wrap around. */
static inline bool are_apart(const void *a, size_t a_size, const void *b, size_t b_size)
{
    return (uintptr_t)b - (uintptr_t)a >= a_size && (uintptr_t)a - (uintptr_t)b >= b_size;
}

/* Passes the status on, having zeroed the output if it is a failure. */
static inline doubleodd_status clear_on_failure(doubleodd_status status, void *output, size_t size)
{
    if (status != DOUBLEODD_OK)
        doubleodd_wipe(output, size);
    return status;
}

/* How a public function works on a secret. `work` is a call to a NOINLINE function. This makes it
 * in the CPU's constant-time mode, wipes `depth` bytes of stack (see base/wipe.h), and gives its
 * status.
 */
#define RUN_AND_WIPE(depth, work)                                                                  \
    __extension__({                                                                                \
        const uint32_t callers_mode = dodd_enter_timing_mode();                                    \
        const doubleodd_status work_status = (work);                                               \
        dodd_leave_timing_mode(callers_mode);                                                      \
        dodd_wipe_stack(depth);                                                                    \
        work_status;                                                                               \
    })

static inline void set_length(size_t *length, size_t value)
{
    if (length != NULL)
        *length = value;
}

static inline doubleodd_status check_output(const void *output, size_t size, size_t needed)
{
    REQUIRE(is_buffer(output, size), ARGUMENT);
    REQUIRE(output != NULL && size >= needed, BUFFER_TOO_SMALL);
    return DOUBLEODD_OK;
}

static inline doubleodd_status check_public_key(const doubleodd_public_key *key)
{
    REQUIRE(key != NULL, ARGUMENT);
    REQUIRE(key->private_scheme != NULL, EMPTY_OBJECT);
    return DOUBLEODD_OK;
}

static inline doubleodd_status check_keypair(const doubleodd_keypair *keypair)
{
    REQUIRE(keypair != NULL, ARGUMENT);
    return check_public_key(&keypair->private_public);
}

/* Checks a message against what a scheme accepts, and gives it in the raw or the hashed mode. One
 * in the default mode is hashed into `value`, which the result then borrows. */
doubleodd_status dodd_resolve_message(doubleodd_message *resolved, uint8_t value[PREHASH_MAX_SIZE],
                                      const doubleodd_message *message,
                                      const dodd_message_rules *rules);

/* Checks everything about a verification but the signature's validity, and fills in the request. */
doubleodd_status dodd_check_verification(dodd_verify_request *request,
                                         const doubleodd_public_key *key,
                                         const doubleodd_message *message, const uint8_t *signature,
                                         size_t length);

/* doubleodd_keypair_generate(), less its wiping of the stack and of a failed output. */
doubleodd_status dodd_generate_keypair(doubleodd_keypair *keypair, const doubleodd_scheme *scheme,
                                       doubleodd_rng rng, void *rng_state);

/* Everything about an exchange but the peer. */
doubleodd_status dodd_check_exchange(const uint8_t *secret, size_t length,
                                     const doubleodd_keypair *keypair);

#endif
