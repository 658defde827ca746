/* SPDX-License-Identifier: Apache-2.0 */
/* Key encapsulation: a key exchange with a fresh key pair, whose public key is the ciphertext. */
#include "api/checks.h"
#include "api/labelled_hash.h"

enum { EXCHANGED_SIZE = DOUBLEODD_KEM_SECRET_SIZE };

size_t doubleodd_scheme_ciphertext_size(const doubleodd_scheme *scheme)
{
    const bool has_kem = scheme != NULL && scheme->operations->exchange != NULL &&
                         scheme->secret_size == EXCHANGED_SIZE && scheme->messages.prehash != NULL;
    return has_kem ? scheme->public_key_size : 0;
}

_Static_assert(DOUBLEODD_KEM_SECRET_SIZE == PREHASH_MAX_SIZE, "the secret is a default hash");

static NOINLINE doubleodd_status check_kem(const uint8_t *secret, size_t secret_length,
                                           const doubleodd_public_key *recipient)
{
    TRY(check_public_key(recipient));
    REQUIRE(doubleodd_scheme_ciphertext_size(recipient->private_scheme) != 0,
            UNSUPPORTED_OPERATION);
    REQUIRE(is_buffer(secret, secret_length), ARGUMENT);
    REQUIRE(secret_length == DOUBLEODD_KEM_SECRET_SIZE, SECRET_LENGTH);
    return DOUBLEODD_OK;
}

static NOINLINE doubleodd_status check_encapsulation(const uint8_t *ciphertext, size_t size,
                                                     const uint8_t *secret, size_t secret_length,
                                                     const doubleodd_public_key *recipient)
{
    TRY(check_kem(secret, secret_length, recipient));
    const size_t needed = recipient->private_scheme->public_key_size;
    TRY(check_output(ciphertext, size, needed));
    /* The ciphertext is public, and would overwrite the secret. */
    REQUIRE(are_apart(ciphertext, needed, secret, secret_length), ARGUMENT);
    return DOUBLEODD_OK;
}

/* The exchange's own secret is not enough. Curve9767's is the same for a point and its negative, so
 * a changed ciphertext could give the same secret. And the label keeps this secret apart from that
 * of a plain exchange between the same two keys. */
static NOINLINE void derive_secret(uint8_t *secret, const uint8_t *exchanged,
                                   const doubleodd_public_key *ephemeral,
                                   const doubleodd_public_key *recipient)
{
    const doubleodd_scheme *scheme = recipient->private_scheme;
    dodd_hash_state state;
    const dodd_prehash *hash = start_labelled_hash(&state, scheme, (text)TEXT("doubleodd-kem-"));
    hash->update(&state, exchanged, EXCHANGED_SIZE);
    hash->update(&state, ephemeral->private_encoded, scheme->public_key_size);
    hash->update(&state, recipient->private_encoded, scheme->public_key_size);
    hash->finish(&state, secret);
}

/* Firmware has just room for a key pair above an exchange, so the exchange writes to `secret`. What
 * lies there for a moment reveals no more than the result does. */
static NOINLINE doubleodd_status encapsulate(uint8_t *ciphertext, uint8_t *secret,
                                             const doubleodd_public_key *recipient,
                                             doubleodd_rng rng, void *rng_state)
{
    const doubleodd_scheme *scheme = recipient->private_scheme;
    doubleodd_keypair ephemeral;

    doubleodd_status status = dodd_generate_keypair(&ephemeral, scheme, rng, rng_state);
    const uint32_t callers_mode = dodd_enter_timing_mode();
    if (status == DOUBLEODD_OK)
        status = scheme->operations->exchange(secret, EXCHANGED_SIZE, &ephemeral, recipient);
    if (status == DOUBLEODD_OK) {
        derive_secret(secret, secret, &ephemeral.private_public, recipient);
        memcpy(ciphertext, ephemeral.private_public.private_encoded, scheme->public_key_size);
    }
    dodd_leave_timing_mode(callers_mode);
    WIPE(ephemeral);
    return status;
}

doubleodd_status doubleodd_encapsulate(uint8_t *ciphertext, size_t size, size_t *length,
                                       uint8_t *secret, size_t secret_length,
                                       const doubleodd_public_key *recipient, doubleodd_rng rng,
                                       void *rng_state)
{
    doubleodd_status status =
        check_encapsulation(ciphertext, size, secret, secret_length, recipient);
    if (status == DOUBLEODD_OK)
        status = encapsulate(ciphertext, secret, recipient, rng, rng_state);
    dodd_wipe_stack(DEEP_STACK);
    set_length(length, status == DOUBLEODD_OK ? recipient->private_scheme->public_key_size : 0);
    return clear_on_failure(clear_on_failure(status, ciphertext, size), secret, secret_length);
}

static NOINLINE doubleodd_status decapsulate(uint8_t *secret, size_t secret_length,
                                             const doubleodd_keypair *keypair,
                                             const uint8_t *ciphertext, size_t length)
{
    TRY(check_kem(secret, secret_length, doubleodd_keypair_public_key(keypair)));
    const doubleodd_scheme *scheme = keypair_scheme(keypair);
    REQUIRE(is_buffer(ciphertext, length), ARGUMENT);
    REQUIRE(length == scheme->public_key_size, CIPHERTEXT_LENGTH);

    /* The import reads the ciphertext once; the exchange and the hash both use its copy. */
    doubleodd_public_key ephemeral;
    REQUIRE(doubleodd_public_key_import(&ephemeral, scheme, ciphertext, length) == DOUBLEODD_OK,
            CIPHERTEXT);

    uint8_t exchanged[EXCHANGED_SIZE];
    const doubleodd_status status =
        scheme->operations->exchange(exchanged, EXCHANGED_SIZE, keypair, &ephemeral);
    if (status == DOUBLEODD_OK)
        derive_secret(secret, exchanged, &ephemeral, &keypair->private_public);
    WIPE(exchanged);
    return status;
}

doubleodd_status doubleodd_decapsulate(uint8_t *secret, size_t secret_length,
                                       const doubleodd_keypair *keypair, const uint8_t *ciphertext,
                                       size_t length)
{
    return clear_on_failure(
        RUN_AND_WIPE(DEEP_STACK, decapsulate(secret, secret_length, keypair, ciphertext, length)),
        secret, secret_length);
}
