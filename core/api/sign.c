/* Signing. */
#include "api/checks.h"

/* Bounds the scan of a newer caller's options, in case their size was never set. */
enum { OPTIONS_MAX_SIZE = 1024 };

static doubleodd_status check_options(const doubleodd_sign_options *options,
                                      const doubleodd_scheme *scheme)
{
    REQUIRE(options->size >= sizeof *options && options->size <= OPTIONS_MAX_SIZE, ARGUMENT);
    REQUIRE(is_buffer(options->seed, options->seed_length), ARGUMENT);
    REQUIRE(options->seed_length == 0 || (scheme->flags & DOUBLEODD_SCHEME_SEEDED),
            UNSUPPORTED_OPTION);
    for (size_t i = sizeof *options; i < options->size; i++)
        REQUIRE(((const uint8_t *)options)[i] == 0, UNSUPPORTED_OPTION);
    return DOUBLEODD_OK;
}

static NOINLINE doubleodd_status sign(uint8_t *signature, size_t size, size_t *length,
                                      const doubleodd_keypair *keypair,
                                      const doubleodd_message *message,
                                      const doubleodd_sign_options *options)
{
    TRY(check_keypair(keypair));
    const doubleodd_scheme *scheme = keypair_scheme(keypair);
    REQUIRE(scheme->operations->sign != NULL, UNSUPPORTED_OPERATION);
    TRY(check_output(signature, size, scheme->signature_size));
    TRY(check_options(options, scheme));

    resolved_message resolved;
    TRY(dodd_resolve_message(&resolved, message, scheme));
    scheme->operations->sign(signature, keypair, &resolved.message, options);
    set_length(length, scheme->signature_size);
    return DOUBLEODD_OK;
}

doubleodd_status doubleodd_sign(uint8_t *signature, size_t size, size_t *length,
                                const doubleodd_keypair *keypair, const doubleodd_message *message,
                                const doubleodd_sign_options *options)
{
    static const doubleodd_sign_options defaults = DOUBLEODD_SIGN_OPTIONS_INIT;
    set_length(length, 0);
    return conclude(
        sign(signature, size, length, keypair, message, options != NULL ? options : &defaults),
        signature, size);
}
