/* SPDX-License-Identifier: Apache-2.0 */
/* The message-signing calls of OpenSSL 3.4, against EVP_DigestSign; and on every version, the
 * parameters `digest` and `properties`. */
#define _GNU_SOURCE
#include "harness.h"
#include "newer_calls.h"

#define INIT(name) NEWER(int, name, EVP_PKEY_CTX *, EVP_SIGNATURE *, const OSSL_PARAM *)
#define WITH_BYTES(name) NEWER(int, name, EVP_PKEY_CTX *, const unsigned char *, size_t)
#define SIGN_FINAL NEWER(int, EVP_PKEY_sign_message_final, EVP_PKEY_CTX *, uint8_t *, size_t *)
#define VERIFY_FINAL NEWER(int, EVP_PKEY_verify_message_final, EVP_PKEY_CTX *)

static const unsigned char message[] = "a message of more bytes than a hash of SHA-256 has";

static bytes by_digest_sign(const fixture *given, const char *digest, const OSSL_PARAM params[])
{
    bytes made = {sizeof made.data, {0}};
    EVP_MD_CTX *operation = EVP_MD_CTX_new();
    CHECK(
        EVP_DigestSignInit_ex(operation, NULL, digest, given->context, NULL, given->key, params) &&
        EVP_DigestSign(operation, made.data, &made.length, message, sizeof message));
    EVP_MD_CTX_free(operation);
    return made;
}

static EVP_SIGNATURE *fetch(const fixture *given, const char *prefix, const char *suffix)
{
    char name[80];
    snprintf(name, sizeof name, "%s%s", prefix, suffix);
    EVP_SIGNATURE *algorithm = EVP_SIGNATURE_fetch(given->context, name, NULL);
    CHECK(algorithm != NULL);
    return algorithm;
}

static bool signs_as(EVP_PKEY_CTX *operation, const bytes *expected, const uint8_t *data,
                     size_t length)
{
    bytes made = {sizeof made.data, {0}};
    return EVP_PKEY_sign(operation, made.data, &made.length, data, length) == 1 &&
           same_bytes(&made, expected);
}

/* Whole, and then in two pieces with a copy of the context between them. */
static void check_signing(const fixture *given, EVP_SIGNATURE *algorithm, const OSSL_PARAM params[],
                          const bytes *expected)
{
    EVP_PKEY_CTX *operation = EVP_PKEY_CTX_new_from_pkey(given->context, given->key, NULL);
    CHECK(INIT(EVP_PKEY_sign_message_init)(operation, algorithm, params) == 1);
    CHECK(signs_as(operation, expected, message, sizeof message));

    bytes made = {0};
    CHECK(INIT(EVP_PKEY_sign_message_init)(operation, algorithm, params) == 1);
    CHECK(WITH_BYTES(EVP_PKEY_sign_message_update)(operation, message, 7) == 1);
    EVP_PKEY_CTX *copy = EVP_PKEY_CTX_dup(operation);
    EVP_PKEY_CTX_free(operation);
    CHECK(WITH_BYTES(EVP_PKEY_sign_message_update)(copy, message + 7, sizeof message - 7) == 1);
    CHECK(SIGN_FINAL(copy, NULL, &made.length) == 1);
    CHECK(SIGN_FINAL(copy, made.data, &made.length) == 1 && same_bytes(&made, expected));
    REFUSED(SIGN_FINAL(copy, made.data, &made.length) == 1, "message is incomplete");
    EVP_PKEY_CTX_free(copy);
}

static bool verifies_in_pieces(const fixture *given, EVP_SIGNATURE *algorithm,
                               const OSSL_PARAM params[], const bytes *signature, size_t length)
{
    EVP_PKEY_CTX *operation = EVP_PKEY_CTX_new_from_pkey(given->context, given->public_key, NULL);
    CHECK(INIT(EVP_PKEY_verify_message_init)(operation, algorithm, params) == 1);
    CHECK(WITH_BYTES(EVP_PKEY_verify_message_update)(operation, message, 7) == 1);
    CHECK(WITH_BYTES(EVP_PKEY_CTX_set_signature)(operation, signature->data, signature->length));
    EVP_PKEY_CTX *copy = EVP_PKEY_CTX_dup(operation);
    EVP_PKEY_CTX_free(operation);
    CHECK(WITH_BYTES(EVP_PKEY_verify_message_update)(copy, message + 7, length - 7) == 1);
    bool valid = VERIFY_FINAL(copy) == 1;
    EVP_PKEY_CTX_free(copy);
    return valid;
}

/* Frees the algorithm. */
static void check_mode(const fixture *given, EVP_SIGNATURE *algorithm, const OSSL_PARAM params[],
                       const char *digest)
{
    bytes signature = by_digest_sign(given, digest, params);
    check_signing(given, algorithm, params, &signature);

    EVP_PKEY_CTX *operation = EVP_PKEY_CTX_new_from_pkey(given->context, given->public_key, NULL);
    CHECK(INIT(EVP_PKEY_verify_message_init)(operation, algorithm, params) == 1);
    CHECK(EVP_PKEY_verify(operation, signature.data, signature.length, message, sizeof message) ==
          1);
    EVP_PKEY_CTX_free(operation);

    CHECK(verifies_in_pieces(given, algorithm, params, &signature, sizeof message));
    REFUSED(verifies_in_pieces(given, algorithm, params, &signature, sizeof message - 1),
            "bad signature");
    signature.length = sizeof signature.data;
    REFUSED(verifies_in_pieces(given, algorithm, params, &signature, sizeof message),
            "wrong length");
    signature.length = 0;
    REFUSED(verifies_in_pieces(given, algorithm, params, &signature, sizeof message),
            "no signature was given");
    EVP_SIGNATURE_free(algorithm);
}

static void test_modes(const fixture *given)
{
    const OSSL_PARAM raw[] = {OSSL_PARAM_utf8_string("instance", "raw", 3), OSSL_PARAM_END};
    const OSSL_PARAM sha3[] = {OSSL_PARAM_utf8_string("digest", "SHA3-512", 8), OSSL_PARAM_END};
    check_mode(given, fetch(given, given->name, ""), NULL, NULL);
    check_mode(given, fetch(given, given->name, ""), raw, NULL);
    check_mode(given, fetch(given, given->name, ""), sha3, "SHA3-512");
    check_mode(given, fetch(given, given->name, "-sha256"), NULL, "SHA256");
    check_mode(given, fetch(given, given->name, "-SHA384"), NULL, "SHA384");
    check_mode(given, fetch(given, doubleodd_scheme_oid(given->scheme), ".3"), NULL, "SHA512");
}

static void test_named_algorithm(const fixture *given)
{
    EVP_SIGNATURE *algorithm = fetch(given, given->name, "-sha256");
    EVP_PKEY_CTX *operation = EVP_PKEY_CTX_new_from_pkey(given->context, given->key, NULL);
    const bytes expected = by_digest_sign(given, "SHA256", NULL);
    uint8_t hash[32];
    CHECK(EVP_Q_digest(given->context, "SHA256", NULL, message, sizeof message, hash, NULL));
    CHECK(INIT(EVP_PKEY_sign_init_ex2)(operation, algorithm, NULL) == 1);
    CHECK(signs_as(operation, &expected, hash, sizeof hash));
    REFUSED(signs_as(operation, &expected, message, sizeof message), "wrong digest length");
    CHECK(EVP_PKEY_CTX_set_signature_md(operation, EVP_sha256()) == 1);
    REFUSED(EVP_PKEY_CTX_set_signature_md(operation, EVP_sha512()) == 1, "cannot change");
    REFUSED(EVP_PKEY_CTX_ctrl_str(operation, "instance", "raw") == 1, "excludes the digest");

    const char *other = given->scheme == doubleodd_jq255e() ? "do255e" : "jq255e";
    EVP_SIGNATURE *foreign[] = {fetch(given, other, "-sha256"), fetch(given, other, "")};
    REFUSED(INIT(EVP_PKEY_sign_message_init)(operation, foreign[0], NULL) == 1, "cannot use a");
    REFUSED(INIT(EVP_PKEY_sign_message_init)(operation, foreign[1], NULL) == 1, ANY_REASON);
    EVP_SIGNATURE_free(foreign[0]);
    EVP_SIGNATURE_free(foreign[1]);
    EVP_SIGNATURE_free(algorithm);
    EVP_PKEY_CTX_free(operation);
}

static void test_order_of_calls(const fixture *given)
{
    EVP_SIGNATURE *algorithm = fetch(given, given->name, "");
    EVP_PKEY_CTX *operation = EVP_PKEY_CTX_new_from_pkey(given->context, given->key, NULL);
    bytes of_nothing = {sizeof of_nothing.data, {0}};
    CHECK(INIT(EVP_PKEY_sign_message_init)(operation, algorithm, NULL) == 1);
    CHECK(SIGN_FINAL(operation, of_nothing.data, &of_nothing.length) == 1);

    /* A failed verification must not be followed by a successful one of the empty message. */
    CHECK(INIT(EVP_PKEY_verify_message_init)(operation, algorithm, NULL) == 1);
    CHECK(WITH_BYTES(EVP_PKEY_CTX_set_signature)(operation, of_nothing.data, of_nothing.length));
    CHECK(VERIFY_FINAL(operation) == 1);
    REFUSED(EVP_PKEY_verify(operation, of_nothing.data, of_nothing.length, message, 1) == 1,
            "bad signature");
    REFUSED(VERIFY_FINAL(operation) == 1, "message is incomplete");

    CHECK(INIT(EVP_PKEY_sign_message_init)(operation, algorithm, NULL) == 1);
    CHECK(EVP_PKEY_CTX_set_signature_md(operation, EVP_sha256()) == 1);
    CHECK(WITH_BYTES(EVP_PKEY_sign_message_update)(operation, message, 1) == 1);
    REFUSED(EVP_PKEY_CTX_set_signature_md(operation, EVP_sha512()) == 1, "message has begun");
    EVP_PKEY_CTX_free(operation);
    EVP_SIGNATURE_free(algorithm);
}

/* NID_undef if it names none. */
static int digest_of(EVP_PKEY_CTX *operation)
{
    const EVP_MD *digest = NULL;
    return EVP_PKEY_CTX_get_signature_md(operation, &digest) == 1 ? EVP_MD_get_type(digest)
                                                                  : NID_undef;
}

static void test_reading_the_digest(const fixture *given)
{
    int usual = NID_undef;
    EVP_PKEY_CTX *inner;
    EVP_MD_CTX *whole = EVP_MD_CTX_new();
    CHECK(EVP_PKEY_get_default_digest_nid(given->key, &usual) == 1 && usual != NID_undef);
    CHECK(EVP_DigestSignInit_ex(whole, &inner, NULL, given->context, NULL, given->key, NULL));
    CHECK(digest_of(inner) == usual);
    CHECK(EVP_PKEY_CTX_ctrl_str(inner, "instance", "raw") == 1 && digest_of(inner) == NID_undef);
    EVP_MD_CTX_free(whole);

    EVP_PKEY_CTX *operation = EVP_PKEY_CTX_new_from_pkey(given->context, given->key, NULL);
    CHECK(EVP_PKEY_verify_init(operation) == 1 && digest_of(operation) == NID_undef);
    CHECK(EVP_PKEY_CTX_set_signature_md(operation, EVP_sha512_256()) == 1);
    CHECK(digest_of(operation) == NID_sha512_256);
    EVP_PKEY_CTX_free(operation);
}

static void test_clearing_the_digest(const fixture *given)
{
    const bytes expected = by_digest_sign(given, NULL, NULL);
    EVP_PKEY_CTX *operation = EVP_PKEY_CTX_new_from_pkey(given->context, given->key, NULL);
    CHECK(EVP_PKEY_sign_init(operation) == 1);
    CHECK(EVP_PKEY_CTX_set_signature_md(operation, EVP_sha256()) == 1);
    CHECK(EVP_PKEY_CTX_set_signature_md(operation, NULL) == 1);
    CHECK(signs_as(operation, &expected, message, sizeof message));
    EVP_PKEY_CTX_free(operation);

    EVP_MD_CTX *whole = EVP_MD_CTX_new();
    CHECK(
        EVP_DigestSignInit_ex(whole, &operation, "SHA256", given->context, NULL, given->key, NULL));
    REFUSED(EVP_PKEY_CTX_set_signature_md(operation, NULL) == 1, "cannot change");
    EVP_MD_CTX_free(whole);
}

static void test_null_message(const fixture *given)
{
    const OSSL_PARAM raw[] = {OSSL_PARAM_utf8_string("instance", "raw", 3), OSSL_PARAM_END};
    const char *digests[] = {NULL, "SHA256", NULL};
    const OSSL_PARAM *params[] = {NULL, NULL, raw};
    for (size_t i = 0; i < sizeof digests / sizeof *digests; i++) {
        EVP_MD_CTX *whole = EVP_MD_CTX_new();
        CHECK(EVP_DigestSignInit_ex(whole, NULL, digests[i], given->context, NULL, given->key,
                                    params[i]));
        CHECK(EVP_DigestSignUpdate(whole, NULL, 0) == 1);
        REFUSED(EVP_DigestSignUpdate(whole, NULL, 5) == 1, "the message is null");
        REFUSED(EVP_DigestSignUpdate(whole, message, 5) == 1, "message is incomplete");
        EVP_MD_CTX_free(whole);
    }
}

/* `openssl speed` stops at the first signature algorithm that is no key type. */
static void test_key_types_come_first(void)
{
    int no_cache, key_types = 0, named = 0;
    library opened = open_library("doubleodd", NULL);
    const OSSL_ALGORITHM *entry =
        OSSL_PROVIDER_query_operation(opened.providers[0], OSSL_OP_SIGNATURE, &no_cache);
    for (; entry->algorithm_names != NULL; entry++) {
        if (strchr(entry->algorithm_names, '-') != NULL) {
            named++;
        } else {
            key_types += named == 0;
        }
    }
    CHECK(key_types >= 5 && named == 3 * key_types);
    close_library(opened);
}

static bool hashes_with(const fixture *given, const char *properties)
{
    EVP_PKEY_CTX *inner;
    EVP_MD_CTX *whole = EVP_MD_CTX_new();
    CHECK(EVP_DigestSignInit_ex(whole, &inner, "SHA256", given->context, NULL, given->key, NULL));
    CHECK(EVP_PKEY_CTX_ctrl_str(inner, "properties", properties) == 1);
    bool ok = EVP_DigestSignUpdate(whole, message, sizeof message) == 1;
    if (ok) {
        REFUSED(EVP_PKEY_CTX_ctrl_str(inner, "properties", "") == 1, "message has begun");
    }
    EVP_MD_CTX_free(whole);
    return ok;
}

static void test_properties(const fixture *given)
{
    CHECK(hashes_with(given, "provider=default"));
    REFUSED(hashes_with(given, "provider=absent"), "cannot compute SHA256");
}

int main(void)
{
    for_each_scheme(DOUBLEODD_SCHEME_SIGNS, test_reading_the_digest);
    for_each_scheme(DOUBLEODD_SCHEME_SIGNS, test_properties);
    for_each_scheme(DOUBLEODD_SCHEME_SIGNS, test_clearing_the_digest);
    for_each_scheme(DOUBLEODD_SCHEME_SIGNS, test_null_message);
    if (openssl_at_least(3, 4)) {
        test_key_types_come_first();
        for_each_scheme(DOUBLEODD_SCHEME_SIGNS, test_modes);
        for_each_scheme(DOUBLEODD_SCHEME_SIGNS, test_named_algorithm);
        for_each_scheme(DOUBLEODD_SCHEME_SIGNS, test_order_of_calls);
    }
    return check_summary();
}
