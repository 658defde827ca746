/* SPDX-License-Identifier: Apache-2.0 */
/* Key pairs and public keys. */
#include "api/checks.h"
#include "api/labelled_hash.h"
#include "base/limb.h"

/* A working generator gives an unusable key once in 2^254 draws; a stuck one must not hang us. */
enum { GENERATION_ATTEMPTS = 4 };

static doubleodd_status start_keypair(doubleodd_keypair *keypair, const doubleodd_scheme *scheme)
{
    REQUIRE(keypair != NULL && scheme != NULL, ARGUMENT);
    REQUIRE(scheme->operations->import_private != NULL, UNSUPPORTED_OPERATION);
    memset(keypair, 0, sizeof *keypair);
    keypair->private_public.private_scheme = scheme;
    return DOUBLEODD_OK;
}

NOINLINE doubleodd_status dodd_generate_keypair(doubleodd_keypair *keypair,
                                                const doubleodd_scheme *scheme, doubleodd_rng rng,
                                                void *rng_state)
{
    REQUIRE(rng != NULL, ARGUMENT);
    TRY(start_keypair(keypair, scheme));
    for (int attempt = 0; attempt < GENERATION_ATTEMPTS; attempt++) {
        REQUIRE(rng(rng_state, keypair->private_secret, scheme->private_key_size) == 0, RANDOM);
        const uint32_t callers_mode = dodd_enter_timing_mode(); /* the generator keeps its own */
        scheme->operations->shape_private(scheme, keypair->private_secret);
        const bool usable = scheme->operations->import_private(keypair);
        dodd_leave_timing_mode(callers_mode);
        if (usable)
            return DOUBLEODD_OK;
    }
    return DOUBLEODD_ERROR_RANDOM;
}

doubleodd_status doubleodd_keypair_generate(doubleodd_keypair *keypair,
                                            const doubleodd_scheme *scheme, doubleodd_rng rng,
                                            void *rng_state)
{
    doubleodd_status status = dodd_generate_keypair(keypair, scheme, rng, rng_state);
    dodd_wipe_stack(KEY_STACK);
    return clear_on_failure(status, keypair, sizeof *keypair);
}

/* Whether any bytes are a private key. If so, shaping leaves even the largest as they are. */
static NOINLINE bool takes_any_bytes(const doubleodd_scheme *scheme)
{
    uint8_t largest[DOUBLEODD_PRIVATE_KEY_MAX_SIZE];
    memset(largest, 0xFF, sizeof largest);
    scheme->operations->shape_private(scheme, largest);
    return largest[scheme->private_key_size - 1] == 0xFF;
}

/* The seed's hash modulo the order, or 1 in place of 0. */
static NOINLINE void hash_to_scalar(uint8_t *private_key, const doubleodd_scheme *scheme,
                                    const uint8_t *seed)
{
    dodd_hash_state state;
    const dodd_prehash *hash = start_labelled_hash(&state, scheme, (text)TEXT("doubleodd-seed-"));
    hash->update(&state, seed, DOUBLEODD_KEY_SEED_SIZE);
    hash->finish(&state, private_key);
    scheme->operations->shape_private(scheme, private_key);

    limb any = 0;
    for (size_t i = 0; i < scheme->private_key_size; i++)
        any |= private_key[i];
    private_key[0] |= (uint8_t)(mask_if_zero(any) & 1);
}

static NOINLINE doubleodd_status from_seed(doubleodd_keypair *keypair,
                                           const doubleodd_scheme *scheme, const uint8_t *seed,
                                           size_t length)
{
    REQUIRE(is_buffer(seed, length), ARGUMENT);
    TRY(start_keypair(keypair, scheme));
    REQUIRE(seed != NULL && length == DOUBLEODD_KEY_SEED_SIZE, SEED_LENGTH);
    REQUIRE(are_apart(keypair, sizeof *keypair, seed, length), ARGUMENT); /* or it is now zeros */
    if (takes_any_bytes(scheme))
        memcpy(keypair->private_secret, seed, length);
    else
        hash_to_scalar(keypair->private_secret, scheme, seed);
    REQUIRE(scheme->operations->import_private(keypair), PRIVATE_KEY);
    return DOUBLEODD_OK;
}

doubleodd_status doubleodd_keypair_from_seed(doubleodd_keypair *keypair,
                                             const doubleodd_scheme *scheme, const uint8_t *seed,
                                             size_t length)
{
    return clear_on_failure(RUN_AND_WIPE(KEY_STACK, from_seed(keypair, scheme, seed, length)),
                            keypair, sizeof *keypair);
}

static NOINLINE doubleodd_status import_private(doubleodd_keypair *keypair,
                                                const doubleodd_scheme *scheme,
                                                const uint8_t *private_key, size_t length)
{
    REQUIRE(is_buffer(private_key, length), ARGUMENT);
    TRY(start_keypair(keypair, scheme));
    REQUIRE(private_key != NULL && length == scheme->private_key_size, KEY_LENGTH);
    REQUIRE(are_apart(keypair, sizeof *keypair, private_key, length), ARGUMENT); /* as for a seed */
    memcpy(keypair->private_secret, private_key, length);
    REQUIRE(scheme->operations->import_private(keypair), PRIVATE_KEY);
    return DOUBLEODD_OK;
}

doubleodd_status doubleodd_keypair_import(doubleodd_keypair *keypair,
                                          const doubleodd_scheme *scheme,
                                          const uint8_t *private_key, size_t length)
{
    return clear_on_failure(
        RUN_AND_WIPE(KEY_STACK, import_private(keypair, scheme, private_key, length)), keypair,
        sizeof *keypair);
}

static doubleodd_status copy_out(uint8_t *output, size_t size, size_t *length, const uint8_t *bytes,
                                 size_t count)
{
    TRY(check_output(output, size, count));
    memcpy(output, bytes, count);
    set_length(length, count);
    return DOUBLEODD_OK;
}

static NOINLINE doubleodd_status export_private(uint8_t *private_key, size_t size, size_t *length,
                                                const doubleodd_keypair *keypair)
{
    TRY(check_keypair(keypair));
    return copy_out(private_key, size, length, keypair->private_secret,
                    keypair_scheme(keypair)->private_key_size);
}

doubleodd_status doubleodd_keypair_export(uint8_t *private_key, size_t size, size_t *length,
                                          const doubleodd_keypair *keypair)
{
    set_length(length, 0);
    return clear_on_failure(
        RUN_AND_WIPE(COPY_STACK, export_private(private_key, size, length, keypair)), private_key,
        size);
}

const doubleodd_public_key *doubleodd_keypair_public_key(const doubleodd_keypair *keypair)
{
    return keypair != NULL ? &keypair->private_public : NULL;
}

void doubleodd_keypair_wipe(doubleodd_keypair *keypair)
{
    doubleodd_wipe(keypair, sizeof *keypair);
    dodd_wipe_stack(
        COPY_STACK); /* and the registers, through which the caller may have copied it */
}

NOINLINE doubleodd_status doubleodd_public_key_import(doubleodd_public_key *key,
                                                      const doubleodd_scheme *scheme,
                                                      const uint8_t *encoded, size_t length)
{
    doubleodd_wipe(key, sizeof *key);
    REQUIRE(key != NULL && scheme != NULL && is_buffer(encoded, length), ARGUMENT);
    REQUIRE(encoded != NULL && length == scheme->public_key_size, KEY_LENGTH);

    key->private_scheme = scheme;
    memcpy(key->private_encoded, encoded, length);
    if (scheme->operations->import_public(key))
        return DOUBLEODD_OK;
    return clear_on_failure(DOUBLEODD_ERROR_PUBLIC_KEY, key, sizeof *key);
}

doubleodd_status doubleodd_public_key_export(uint8_t *encoded, size_t size, size_t *length,
                                             const doubleodd_public_key *key)
{
    set_length(length, 0);
    doubleodd_status status = check_public_key(key);
    if (status == DOUBLEODD_OK)
        status = copy_out(encoded, size, length, key->private_encoded,
                          key->private_scheme->public_key_size);
    return clear_on_failure(status, encoded, size);
}

const doubleodd_scheme *doubleodd_public_key_scheme(const doubleodd_public_key *key)
{
    return key != NULL ? key->private_scheme : NULL;
}

bool doubleodd_public_key_equal(const doubleodd_public_key *a, const doubleodd_public_key *b)
{
    const doubleodd_scheme *scheme = doubleodd_public_key_scheme(a);
    return scheme != NULL && scheme == doubleodd_public_key_scheme(b) &&
           bytes_compare_vartime(a->private_encoded, b->private_encoded, scheme->public_key_size) ==
               0;
}
