/* Verification. */
#include "api/checks.h"

doubleodd_status dodd_check_verification(resolved_message *resolved,
                                         const doubleodd_public_key *key,
                                         const doubleodd_message *message, const uint8_t *signature,
                                         size_t length)
{
    TRY(check_public_key(key));
    const doubleodd_scheme *scheme = key->private_scheme;
    REQUIRE(scheme->operations->verify != NULL, UNSUPPORTED_OPERATION);
    REQUIRE(is_buffer(signature, length), ARGUMENT);
    REQUIRE(length == scheme->signature_size, SIGNATURE_LENGTH);
    return dodd_resolve_message(resolved, message, scheme);
}

doubleodd_status doubleodd_verify(const doubleodd_public_key *key, const doubleodd_message *message,
                                  const uint8_t *signature, size_t length)
{
    resolved_message resolved;
    TRY(dodd_check_verification(&resolved, key, message, signature, length));
    REQUIRE(key->private_scheme->operations->verify(key, &resolved.message, signature), SIGNATURE);
    return DOUBLEODD_OK;
}
