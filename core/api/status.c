/* SPDX-License-Identifier: Apache-2.0 */
#include <doubleodd/doubleodd.h>

const char *doubleodd_version(void)
{
    return DOUBLEODD_VERSION;
}

const char *doubleodd_status_text(doubleodd_status status)
{
    switch (status) {
    case DOUBLEODD_OK:
        return "success";
    case DOUBLEODD_ERROR_ARGUMENT:
        return "an argument is null, misaligned, overlapping or out of range";
    case DOUBLEODD_ERROR_EMPTY_OBJECT:
        return "an object is empty: never set, wiped, or left by a call that failed";
    case DOUBLEODD_ERROR_MISMATCH:
        return "the objects belong to different schemes or groups";
    case DOUBLEODD_ERROR_BUFFER_TOO_SMALL:
        return "the buffer is too small";
    case DOUBLEODD_ERROR_UNSUPPORTED_OPERATION:
        return "the scheme does not offer this operation";
    case DOUBLEODD_ERROR_UNSUPPORTED_MODE:
        return "the scheme does not offer this message mode";
    case DOUBLEODD_ERROR_UNSUPPORTED_HASH:
        return "the scheme does not accept this hash";
    case DOUBLEODD_ERROR_UNSUPPORTED_OPTION:
        return "the scheme or this release does not offer a requested option";
    case DOUBLEODD_ERROR_RANDOM:
        return "the random source failed";
    case DOUBLEODD_ERROR_HASH_LENGTH:
        return "the hash value has the wrong length";
    case DOUBLEODD_ERROR_KEY_LENGTH:
        return "the key has the wrong length";
    case DOUBLEODD_ERROR_SIGNATURE_LENGTH:
        return "the signature has the wrong length";
    case DOUBLEODD_ERROR_SECRET_LENGTH:
        return "the scheme cannot derive a secret of this length";
    case DOUBLEODD_ERROR_ENCODING_LENGTH:
        return "the encoding has the wrong length";
    case DOUBLEODD_ERROR_PRIVATE_KEY:
        return "the private key is zero or not below the group order";
    case DOUBLEODD_ERROR_PUBLIC_KEY:
        return "the public key is all zeros, has small order or encodes no element";
    case DOUBLEODD_ERROR_SIGNATURE:
        return "the signature is not valid for this key and message";
    case DOUBLEODD_ERROR_SCALAR:
        return "the scalar is not below the group order";
    case DOUBLEODD_ERROR_ELEMENT:
        return "the bytes encode no group element";
    case DOUBLEODD_ERROR_NOT_INVERTIBLE:
        return "zero has no inverse";
    case DOUBLEODD_ERROR_STREAM_FINISHED:
        return "the stream is already finished";
    case DOUBLEODD_ERROR_BACKEND_UNKNOWN:
        return "this build has no back end of that name";
    case DOUBLEODD_ERROR_BACKEND_UNUSABLE:
        return "this CPU cannot run that back end";
    case DOUBLEODD_ERROR_BATCH_ITEM:
        return "some item of the batch failed";
    case DOUBLEODD_ERROR_MESSAGE_CHANGED:
        return "the message or the seed changed during signing";
    case DOUBLEODD_ERROR_SEED_LENGTH:
        return "a key's seed must have 32 bytes";
    case DOUBLEODD_ERROR_CIPHERTEXT_LENGTH:
        return "the ciphertext has the wrong length";
    case DOUBLEODD_ERROR_CIPHERTEXT:
        return "the ciphertext is all zeros or encodes no element";
    }
    return "unknown status";
}
