/* SPDX-License-Identifier: Apache-2.0 */
/* Signing and verifying. EVP_DigestSign* and EVP_PKEY_sign_message* take the message, whole or in
 * pieces. After EVP_PKEY_sign_init, EVP_PKEY_sign takes the message too, or once a digest is set,
 * that digest's value. */
#include "signature.h"

#include <string.h>

#include <openssl/core_names.h>
#include <openssl/crypto.h>

#include "collector.h"
#include "errors.h"
#include "identifiers.h"
#include "key.h"
#include "operations.h"
#include "params.h"
#include "unsupported.h"

#define PARAM_INSTANCE "instance"
#define PARAM_SEED "seed"
#define PARAM_SIGNATURE "signature"

typedef struct stored_bytes {
    uint8_t *data; /* null if there are none */
    size_t length;
} stored_bytes;

typedef struct signature_context {
    const provider_instance *provider;
    char *properties;
    const named_signature *algorithm; /* null for a key type's own */
    provider_key *key;
    bool hashes_message;  /* and so never takes a digest's value in its place */
    bool digest_is_fixed; /* by the algorithm's name, or by EVP_DigestSignInit or its twin */
    bool raw;
    doubleodd_hash hash; /* NONE where the caller named no digest */
    bool had_whole_message;
    stored_bytes seed;
    stored_bytes signature; /* for EVP_PKEY_verify_message_final */
    message_collector collector;
} signature_context;

/* ---- The context ---- */

static void free_context(void *ctx)
{
    signature_context *context = ctx;
    if (context != NULL) {
        dodd_ossl_collector_reset(&context->collector);
        dodd_ossl_key_free(context->key);
        OPENSSL_clear_free(context->seed.data, context->seed.length);
        OPENSSL_free(context->signature.data);
        OPENSSL_free(context->properties);
        OPENSSL_free(context);
    }
}

static bool store_properties(signature_context *context, const char *properties)
{
    char *copy = OPENSSL_strdup(properties);
    if (copy == NULL) {
        return FAIL(context->provider, REASON_OUT_OF_MEMORY, "no room for the properties");
    }
    OPENSSL_free(context->properties);
    context->properties = copy;
    return true;
}

static bool store_bytes(stored_bytes *stored, const provider_instance *provider,
                        const uint8_t *bytes, size_t length)
{
    uint8_t *copy = NULL;
    if (length != 0) {
        copy = dodd_ossl_allocate(provider, length);
        if (copy == NULL) {
            return false;
        }
        memcpy(copy, bytes, length);
    }
    OPENSSL_clear_free(stored->data, stored->length);
    *stored = (stored_bytes){copy, length};
    return true;
}

static signature_context *make_context(const provider_instance *provider, const char *properties)
{
    signature_context *context = dodd_ossl_allocate(provider, sizeof *context);
    if (context == NULL) {
        return NULL;
    }
    context->provider = provider;
    if (properties != NULL && !store_properties(context, properties)) {
        free_context(context);
        return NULL;
    }
    return context;
}

static void *new_context(void *provctx, const char *properties)
{
    return make_context(provctx, properties);
}

void *dodd_ossl_new_named_context(const named_signature *algorithm, const char *properties)
{
    signature_context *context = make_context(algorithm->type->provider, properties);
    if (context != NULL) {
        context->algorithm = algorithm;
        context->hash = algorithm->hash;
        context->digest_is_fixed = true;
    }
    return context;
}

static void *duplicate_context(void *ctx)
{
    const signature_context *context = ctx;
    signature_context *copy = make_context(context->provider, context->properties);
    if (copy == NULL) {
        return NULL;
    }
    copy->key = dodd_ossl_key_share(context->key);
    copy->algorithm = context->algorithm;
    copy->hashes_message = context->hashes_message;
    copy->digest_is_fixed = context->digest_is_fixed;
    copy->raw = context->raw;
    copy->hash = context->hash;
    copy->had_whole_message = context->had_whole_message;
    if (!store_bytes(&copy->seed, copy->provider, context->seed.data, context->seed.length) ||
        !store_bytes(&copy->signature, copy->provider, context->signature.data,
                     context->signature.length) ||
        !dodd_ossl_collector_copy(&copy->collector, &context->collector)) {
        free_context(copy);
        return NULL;
    }
    return copy;
}

static bool message_has_begun(const signature_context *context)
{
    return context->collector.state != COLLECTOR_IDLE;
}

/* ---- Parameters ---- */

static doubleodd_hash default_hash(const signature_context *context)
{
    return doubleodd_scheme_default_hash(context->key->type->scheme);
}

static doubleodd_hash named_or_default_hash(const signature_context *context)
{
    return context->hash != DOUBLEODD_HASH_NONE ? context->hash : default_hash(context);
}

/* The hash under which the message is signed, or NONE in raw mode. */
static doubleodd_hash effective_hash(const signature_context *context)
{
    return context->raw ? DOUBLEODD_HASH_NONE : named_or_default_hash(context);
}

static bool may_change(const signature_context *context, const char *what)
{
    return !message_has_begun(context) ||
           FAIL(context->provider, REASON_MODE_CONFLICT,
                "the %s cannot change once the message has begun", what);
}

/* A caller who names a digest may also record it, as CMS does, so raw mode cannot override one. */
static bool set_mode(signature_context *context, bool raw, doubleodd_hash hash)
{
    if (raw && hash != DOUBLEODD_HASH_NONE) {
        return FAIL(context->provider, REASON_MODE_CONFLICT, "instance:raw excludes the digest %s",
                    dodd_ossl_hash_name(hash));
    }
    if (raw != context->raw && !may_change(context, "instance")) {
        return false;
    }
    context->raw = raw;
    context->hash = hash;
    return true;
}

/* An empty name, as from EVP_PKEY_CTX_set_signature_md(NULL), takes back an earlier one. */
static bool parse_digest(doubleodd_hash *hash, const signature_context *context, const char *name)
{
    *hash = DOUBLEODD_HASH_NONE;
    if (*name != '\0' && !dodd_ossl_find_hash(hash, context->key->type, name)) {
        return false;
    }
    doubleodd_hash wanted = *hash != DOUBLEODD_HASH_NONE ? *hash : default_hash(context);
    if (wanted == named_or_default_hash(context)) {
        return true;
    }
    if (context->digest_is_fixed) {
        return FAIL(context->provider, REASON_MODE_CONFLICT,
                    "the operation began with %s and cannot change to %s",
                    dodd_ossl_hash_name(named_or_default_hash(context)),
                    dodd_ossl_hash_name(wanted));
    }
    return may_change(context, "digest");
}

static bool require_ability(const signature_context *context, uint32_t flag, const char *what)
{
    const key_type *type = context->key->type;
    return scheme_has(type->scheme, flag) ||
           FAIL(context->provider, REASON_UNSUPPORTED_OPERATION, "%s has no %s", type->name, what);
}

static bool parse_instance(bool *raw, const signature_context *context, const char *name)
{
    *raw = strcmp(name, "raw") == 0;
    if (*raw) {
        return require_ability(context, DOUBLEODD_SCHEME_RAW_MODE, "raw mode");
    }
    return strcmp(name, "default") == 0 ||
           FAIL(context->provider, REASON_INVALID_PARAMETER,
                "the instance is \"raw\" or \"default\", not \"%s\"", name);
}

static bool take_mode(signature_context *context, const OSSL_PARAM params[])
{
    doubleodd_hash hash = context->hash;
    bool raw = context->raw;
    text_parameter digest;
    text_parameter instance;

    return find_text(&digest, context->provider, params, OSSL_SIGNATURE_PARAM_DIGEST) &&
           find_text(&instance, context->provider, params, PARAM_INSTANCE) &&
           (digest.text == NULL || parse_digest(&hash, context, digest.text)) &&
           (instance.text == NULL || parse_instance(&raw, context, instance.text)) &&
           set_mode(context, raw, hash);
}

/* They choose the digest's implementation, which is fetched when the message begins. */
static bool take_properties(signature_context *context, const OSSL_PARAM params[])
{
    text_parameter properties;
    return find_text(&properties, context->provider, params, OSSL_SIGNATURE_PARAM_PROPERTIES) &&
           (properties.text == NULL ||
            (may_change(context, "properties") && store_properties(context, properties.text)));
}

static bool take_seed(signature_context *context, const OSSL_PARAM params[])
{
    const uint8_t *seed;
    size_t length;
    return find_bytes(&seed, &length, context->provider, params, PARAM_SEED) &&
           (seed == NULL || (require_ability(context, DOUBLEODD_SCHEME_SEEDED, "seed") &&
                             store_bytes(&context->seed, context->provider, seed, length)));
}

static bool take_signature(signature_context *context, const OSSL_PARAM params[])
{
    const uint8_t *signature;
    size_t length;
    return find_bytes(&signature, &length, context->provider, params, PARAM_SIGNATURE) &&
           (signature == NULL ||
            store_bytes(&context->signature, context->provider, signature, length));
}

static int set_params(void *ctx, const OSSL_PARAM params[])
{
    signature_context *context = ctx;
    return dodd_ossl_refuse_unsupported(context->key->type, USE_SIGNATURE, params) &&
           take_mode(context, params) && take_properties(context, params) &&
           take_seed(context, params) && take_signature(context, params);
}

static const OSSL_PARAM *settable_params(void *ctx, void *provctx)
{
    static const OSSL_PARAM settable[] = {
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, NULL, 0),
        OSSL_PARAM_utf8_string(PARAM_INSTANCE, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_PROPERTIES, NULL, 0),
        OSSL_PARAM_octet_string(PARAM_SEED, NULL, 0),
        OSSL_PARAM_octet_string(PARAM_SIGNATURE, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)ctx, (void)provctx;
    return settable;
}

static bool answer_algorithm_id(OSSL_PARAM *param, const signature_context *context)
{
    uint8_t der[ALGORITHM_ID_MAX_SIZE];
    size_t length = dodd_ossl_algorithm_id(der, context->key->type, effective_hash(context));
    if (length == 0) {
        return FAIL(context->provider, REASON_NO_ALGORITHM_ID,
                    "%s with %s has no OID; use the default digest, SHA-256, SHA-384 or SHA-512",
                    context->key->type->name,
                    context->raw ? "instance:raw" : dodd_ossl_hash_name(context->hash));
    }
    return OSSL_PARAM_set_octet_string(param, der, length) ||
           FAIL_PARAMETER(context->provider, param);
}

/* Empty in raw mode. Empty too where EVP_PKEY_sign takes the message: a name there would tell the
 * caller to hash it first. */
static bool answer_digest(OSSL_PARAM *param, const signature_context *context)
{
    const char *name =
        dodd_ossl_hash_name(context->hashes_message ? effective_hash(context) : context->hash);
    return OSSL_PARAM_set_utf8_string(param, name != NULL ? name : "") ||
           FAIL_PARAMETER(context->provider, param);
}

static int get_params(void *ctx, OSSL_PARAM params[])
{
    OSSL_PARAM *identifier = OSSL_PARAM_locate(params, OSSL_SIGNATURE_PARAM_ALGORITHM_ID);
    OSSL_PARAM *digest = OSSL_PARAM_locate(params, OSSL_SIGNATURE_PARAM_DIGEST);
    return (identifier == NULL || answer_algorithm_id(identifier, ctx)) &&
           (digest == NULL || answer_digest(digest, ctx));
}

static const OSSL_PARAM *gettable_params(void *ctx, void *provctx)
{
    static const OSSL_PARAM gettable[] = {
        OSSL_PARAM_octet_string(OSSL_SIGNATURE_PARAM_ALGORITHM_ID, NULL, 0),
        OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, NULL, 0),
        OSSL_PARAM_END,
    };
    (void)ctx, (void)provctx;
    return gettable;
}

/* ---- Initialisation ---- */

/* A null key restarts the operation with the key, instance and seed that it had. */
static bool begin(signature_context *context, provider_key *key, int needed)
{
    dodd_ossl_collector_reset(&context->collector);
    context->had_whole_message = false;
    if (key != NULL) {
        dodd_ossl_key_free(context->key);
        context->key = dodd_ossl_key_share(key);
    }
    if (context->key == NULL) {
        return FAIL(context->provider, REASON_NO_PUBLIC_KEY, "no key was given");
    }
    if (context->algorithm != NULL && context->algorithm->type != context->key->type) {
        return FAIL(context->provider, REASON_UNSUPPORTED_OPERATION, "%s cannot use a %s key",
                    context->algorithm->name, context->key->type->name);
    }
    return dodd_ossl_key_require(context->key, needed);
}

static int sign_init(void *ctx, void *key, const OSSL_PARAM params[])
{
    return begin(ctx, key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY) && set_params(ctx, params);
}

static int verify_init(void *ctx, void *key, const OSSL_PARAM params[])
{
    return begin(ctx, key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY) && set_params(ctx, params);
}

static int sign_message_init(void *ctx, void *key, const OSSL_PARAM params[])
{
    ((signature_context *)ctx)->hashes_message = true;
    return sign_init(ctx, key, params);
}

static int verify_message_init(void *ctx, void *key, const OSSL_PARAM params[])
{
    ((signature_context *)ctx)->hashes_message = true;
    return verify_init(ctx, key, params);
}

/* OpenSSL passes a digest even when its caller names none: at first the key's default, and on a
 * restart the one in use, in another spelling. */
static bool take_initial_digest(signature_context *context, const char *name, bool restarting)
{
    const key_type *type = context->key->type;
    bool had_none = restarting && context->hash == DOUBLEODD_HASH_NONE;
    context->hash = DOUBLEODD_HASH_NONE;
    if (name == NULL || *name == '\0' || strcmp(name, dodd_ossl_default_digest_name(type)) == 0) {
        return true;
    }
    doubleodd_hash hash;
    if (!dodd_ossl_find_hash(&hash, type, name)) {
        return false;
    }
    if (!had_none || hash != default_hash(context)) {
        context->hash = hash;
    }
    return true;
}

/* OpenSSL keeps the context after a failed initialisation; it must then sign nothing. */
static bool digest_init(signature_context *context, const char *digest, provider_key *key,
                        int needed, const OSSL_PARAM params[])
{
    context->hashes_message = true;
    context->digest_is_fixed = true;
    /* set_params checks the hash against the instance, even when it has no parameters. */
    bool ok = begin(context, key, needed) && take_initial_digest(context, digest, key == NULL) &&
              set_params(context, params);
    if (!ok && context->key != NULL) {
        dodd_ossl_collector_close(&context->collector, context->key->type);
    }
    return ok;
}

static int digest_sign_init(void *ctx, const char *digest, void *key, const OSSL_PARAM params[])
{
    return digest_init(ctx, digest, key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY, params);
}

static int digest_verify_init(void *ctx, const char *digest, void *key, const OSSL_PARAM params[])
{
    return digest_init(ctx, digest, key, OSSL_KEYMGMT_SELECT_PUBLIC_KEY, params);
}

/* ---- The message ---- */

static message_collector *started_collector(signature_context *context)
{
    if (!message_has_begun(context)) {
        dodd_ossl_collector_start(&context->collector, context->key->type, effective_hash(context),
                                  context->properties);
    }
    return &context->collector;
}

/* Only another whole message may follow a whole one. OpenSSL may also let an update or a final
 * call through, which would act on a message that lacks the first part. */
static bool takes_pieces(const signature_context *context)
{
    return !context->had_whole_message ||
           FAIL(context->provider, REASON_MESSAGE_INCOMPLETE,
                "a one-shot call ended it; initialise the operation again");
}

static int update(void *ctx, const unsigned char *data, size_t length)
{
    return takes_pieces(ctx) && dodd_ossl_collector_add(started_collector(ctx), data, length);
}

/* Completes the message with its last piece. Most messages have only that one, and go straight to
 * the core. */
static bool finish_message(doubleodd_message *message, signature_context *context,
                           const unsigned char *data, size_t length)
{
    if (!context->hashes_message && context->hash != DOUBLEODD_HASH_NONE) {
        *message = doubleodd_message_hashed(context->hash, data, length);
        return true;
    }
    if (!message_has_begun(context) && context->raw) {
        *message = doubleodd_message_raw(data, length);
        return true;
    }
    if (!message_has_begun(context) && effective_hash(context) == default_hash(context)) {
        *message = doubleodd_message_default(data, length);
        return true;
    }
    return dodd_ossl_collector_add(started_collector(context), data, length) &&
           dodd_ossl_collector_finish(&context->collector, message);
}

/* Whole messages may follow one another. After one in pieces, a repeated final call would act on
 * the empty message, so it is refused. */
static void forget_message(signature_context *context, bool came_in_pieces)
{
    if (came_in_pieces) {
        dodd_ossl_collector_close(&context->collector, context->key->type);
    } else {
        dodd_ossl_collector_reset(&context->collector);
    }
}

/* ---- Signing and verifying ---- */

static int sign(void *ctx, unsigned char *signature, size_t *signature_length, size_t size,
                const unsigned char *data, size_t length)
{
    signature_context *context = ctx;
    const provider_key *key = context->key;
    size_t needed = doubleodd_scheme_signature_size(key->type->scheme);
    if (signature == NULL) {
        *signature_length = needed;
        return 1;
    }
    if (!dodd_ossl_has_room(context->provider, size, needed) ||
        !dodd_ossl_key_require(key, OSSL_KEYMGMT_SELECT_PRIVATE_KEY)) {
        return 0;
    }

    doubleodd_message message;
    doubleodd_sign_options options = DOUBLEODD_SIGN_OPTIONS_INIT;
    options.seed = context->seed.data;
    options.seed_length = context->seed.length;
    bool in_pieces = message_has_begun(context);
    bool ok = finish_message(&message, context, data, length) &&
              SUCCEEDS(key->type, doubleodd_sign(signature, needed, signature_length, key->keypair,
                                                 &message, &options));
    forget_message(context, in_pieces);
    return ok;
}

static int verify(void *ctx, const unsigned char *signature, size_t signature_length,
                  const unsigned char *data, size_t length)
{
    signature_context *context = ctx;
    const provider_key *key = context->key;
    doubleodd_message message;

    bool in_pieces = message_has_begun(context);
    bool ok = finish_message(&message, context, data, length) &&
              SUCCEEDS(key->type,
                       doubleodd_verify(&key->public_key, &message, signature, signature_length));
    forget_message(context, in_pieces);
    return ok;
}

/* A call that only asks for the signature's size ends nothing. */
static int sign_whole(void *ctx, unsigned char *signature, size_t *signature_length, size_t size,
                      const unsigned char *data, size_t length)
{
    signature_context *context = ctx;
    context->had_whole_message |= signature != NULL;
    return sign(context, signature, signature_length, size, data, length);
}

static int verify_whole(void *ctx, const unsigned char *signature, size_t signature_length,
                        const unsigned char *data, size_t length)
{
    signature_context *context = ctx;
    context->had_whole_message = true;
    return verify(context, signature, signature_length, data, length);
}

static int sign_final(void *ctx, unsigned char *signature, size_t *signature_length, size_t size)
{
    return takes_pieces(ctx) && sign(ctx, signature, signature_length, size, NULL, 0);
}

static int verify_final(void *ctx, const unsigned char *signature, size_t signature_length)
{
    return takes_pieces(ctx) && verify(ctx, signature, signature_length, NULL, 0);
}

static int verify_message_final(void *ctx)
{
    const signature_context *context = ctx;
    if (context->signature.data == NULL) {
        return FAIL(context->provider, REASON_BAD_SIGNATURE,
                    "no signature was given with EVP_PKEY_CTX_set_signature");
    }
    return verify_final(ctx, context->signature.data, context->signature.length);
}

/* clang-format off */
#define EVP_PKEY_FUNCTIONS                                                                         \
    DISPATCH(SIGNATURE_DUPCTX, duplicate_context),                                                 \
    DISPATCH(SIGNATURE_FREECTX, free_context),                                                     \
    DISPATCH(SIGNATURE_SET_CTX_PARAMS, set_params),                                                \
    DISPATCH(SIGNATURE_SETTABLE_CTX_PARAMS, settable_params),                                      \
    DISPATCH(SIGNATURE_GET_CTX_PARAMS, get_params),                                                \
    DISPATCH(SIGNATURE_GETTABLE_CTX_PARAMS, gettable_params),                                      \
    DISPATCH(SIGNATURE_SIGN_INIT, sign_init),                                                      \
    DISPATCH(SIGNATURE_SIGN, sign_whole),                                                          \
    DISPATCH(SIGNATURE_SIGN_MESSAGE_INIT, sign_message_init),                                      \
    DISPATCH(SIGNATURE_SIGN_MESSAGE_UPDATE, update),                                               \
    DISPATCH(SIGNATURE_SIGN_MESSAGE_FINAL, sign_final),                                            \
    DISPATCH(SIGNATURE_VERIFY_INIT, verify_init),                                                  \
    DISPATCH(SIGNATURE_VERIFY, verify_whole),                                                      \
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_INIT, verify_message_init),                                  \
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_UPDATE, update),                                             \
    DISPATCH(SIGNATURE_VERIFY_MESSAGE_FINAL, verify_message_final)
/* clang-format on */

const OSSL_DISPATCH dodd_ossl_named_context_functions[] = {EVP_PKEY_FUNCTIONS, DISPATCH_END};
_Static_assert(sizeof dodd_ossl_named_context_functions / sizeof(OSSL_DISPATCH) + 2 ==
                   NAMED_SIGNATURE_FUNCTIONS,
               "named_signature.c adds two");

const OSSL_DISPATCH dodd_ossl_signature[] = {
    DISPATCH(SIGNATURE_NEWCTX, new_context),
    EVP_PKEY_FUNCTIONS,
    DISPATCH(SIGNATURE_DIGEST_SIGN_INIT, digest_sign_init),
    DISPATCH(SIGNATURE_DIGEST_SIGN_UPDATE, update),
    DISPATCH(SIGNATURE_DIGEST_SIGN_FINAL, sign_final),
    DISPATCH(SIGNATURE_DIGEST_SIGN, sign_whole),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_INIT, digest_verify_init),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_UPDATE, update),
    DISPATCH(SIGNATURE_DIGEST_VERIFY_FINAL, verify_final),
    DISPATCH(SIGNATURE_DIGEST_VERIFY, verify_whole),
    DISPATCH_END,
};
