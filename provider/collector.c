/* SPDX-License-Identifier: Apache-2.0 */
#include "collector.h"

#include <string.h>

#include "errors.h"
#include "identifiers.h"

static bool start_digest(message_collector *collector, const char *properties)
{
    const provider_instance *provider = collector->type->provider;
    const char *name = dodd_ossl_hash_name(collector->hash);
    EVP_MD *digest = EVP_MD_fetch(provider->library, name, properties);

    collector->digest = EVP_MD_CTX_new();
    bool ok = digest != NULL && collector->digest != NULL &&
              EVP_DigestInit_ex(collector->digest, digest, NULL);
    EVP_MD_free(digest);
    return ok || FAIL(provider, REASON_UNSUPPORTED_DIGEST, "OpenSSL cannot compute %s", name);
}

static bool start_copy(message_collector *collector)
{
    collector->copy = BUF_MEM_new();
    return collector->copy != NULL ||
           FAIL(collector->type->provider, REASON_OUT_OF_MEMORY, "no room for the message");
}

void dodd_ossl_collector_start(message_collector *collector, const key_type *type,
                               doubleodd_hash hash, const char *properties)
{
    bool ok;
    collector->type = type;
    collector->hash = hash;
    if (hash == DOUBLEODD_HASH_NONE) {
        collector->state = COLLECTOR_COPYING;
        ok = start_copy(collector);
    } else if (hash == doubleodd_scheme_default_hash(type->scheme)) {
        collector->state = COLLECTOR_STREAMING;
        ok = SUCCEEDS(type, doubleodd_stream_init(&collector->stream, type->scheme));
    } else {
        collector->state = COLLECTOR_DIGESTING;
        ok = start_digest(collector, properties);
    }
    if (!ok) {
        collector->state = COLLECTOR_CLOSED;
    }
}

static bool append_to_copy(message_collector *collector, const void *data, size_t length)
{
    const provider_instance *provider = collector->type->provider;
    size_t held = collector->copy->length;

    if (length > RAW_MESSAGE_MAX_SIZE - held) {
        return FAIL(provider, REASON_MESSAGE_TOO_LONG,
                    "the limit is %zu bytes; the default mode has none", RAW_MESSAGE_MAX_SIZE);
    }
    if (length == 0) {
        return true;
    }
    if (BUF_MEM_grow(collector->copy, held + length) == 0) {
        return FAIL(provider, REASON_OUT_OF_MEMORY, "no room for the message");
    }
    memcpy(collector->copy->data + held, data, length);
    return true;
}

static bool refuse_incomplete(const message_collector *collector)
{
    return FAIL(collector->type->provider, REASON_MESSAGE_INCOMPLETE,
                "an earlier call failed or ended it; initialise the operation again");
}

static bool add(message_collector *collector, const void *data, size_t length)
{
    if (data == NULL && length != 0) {
        return FAIL(collector->type->provider, REASON_INVALID_PARAMETER, "the message is null");
    }
    switch (collector->state) {
    case COLLECTOR_STREAMING:
        return SUCCEEDS(collector->type, doubleodd_stream_update(&collector->stream, data, length));
    case COLLECTOR_DIGESTING:
        return EVP_DigestUpdate(collector->digest, data, length);
    case COLLECTOR_COPYING:
        return append_to_copy(collector, data, length);
    default:
        return refuse_incomplete(collector);
    }
}

bool dodd_ossl_collector_add(message_collector *collector, const void *data, size_t length)
{
    bool ok = add(collector, data, length);
    if (!ok) {
        collector->state = COLLECTOR_CLOSED;
    }
    return ok;
}

bool dodd_ossl_collector_finish(message_collector *collector, doubleodd_message *message)
{
    switch (collector->state) {
    case COLLECTOR_STREAMING:
        return SUCCEEDS(collector->type, doubleodd_stream_finish(&collector->stream, message));
    case COLLECTOR_DIGESTING:
        *message = doubleodd_message_hashed(collector->hash, collector->digest_value,
                                            doubleodd_hash_size(collector->hash));
        return EVP_DigestFinal_ex(collector->digest, collector->digest_value, NULL);
    case COLLECTOR_COPYING:
        *message = doubleodd_message_raw(collector->copy->data, collector->copy->length);
        return true;
    default:
        return refuse_incomplete(collector);
    }
}

bool dodd_ossl_collector_copy(message_collector *copy, const message_collector *collector)
{
    *copy = *collector;
    copy->digest = NULL;
    copy->copy = NULL;
    switch (collector->state) {
    case COLLECTOR_DIGESTING:
        copy->digest = EVP_MD_CTX_new();
        return copy->digest != NULL && EVP_MD_CTX_copy_ex(copy->digest, collector->digest);
    case COLLECTOR_COPYING:
        return start_copy(copy) &&
               append_to_copy(copy, collector->copy->data, collector->copy->length);
    default:
        return true;
    }
}

void dodd_ossl_collector_reset(message_collector *collector)
{
    if (collector->state != COLLECTOR_IDLE) {
        EVP_MD_CTX_free(collector->digest);
        BUF_MEM_free(collector->copy);
        doubleodd_wipe(collector, sizeof *collector);
    }
}

void dodd_ossl_collector_close(message_collector *collector, const key_type *type)
{
    dodd_ossl_collector_reset(collector);
    collector->type = type;
    collector->state = COLLECTOR_CLOSED;
}
