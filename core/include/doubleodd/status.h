/* SPDX-License-Identifier: Apache-2.0 */
/* Result codes, and the conventions that every header of libdoubleodd follows.
 *
 * - A function that can fail returns a doubleodd_status. On failure its outputs are zeroed, unless
 *   its contract says otherwise: an object becomes empty, and every call that is given an empty
 *   object fails in turn. Bytes carry no such mark, so check the status before you use them.
 * - Contracts name statuses without their prefix DOUBLEODD_ERROR_, and leave out these: ARGUMENT
 *   for a null pointer (a buffer of length 0 may be null), EMPTY_OBJECT, and UNSUPPORTED_OPERATION
 *   for what the scheme or the build lacks.
 * - Byte buffers need no alignment. An output may not overlap another, or an input unless its
 *   header says so.
 * - Input bytes that change during a call count as one version of them, or cause an error.
 * - The caller allocates every object and may copy it. Members named private_* are the library's.
 * - Any number of threads may call the library, and may share objects that none of them writes.
 * - Secrets decide no branch and no address. Functions named *_vartime, and those that verify a
 *   signature or import a public key, take public data only.
 */
#ifndef DOUBLEODD_STATUS_H
#define DOUBLEODD_STATUS_H

/* On Windows, DOUBLEODD_DLL saves a jump in each call to the DLL; CMake defines it for you. To hide
 * the library's symbols in a shared library of your own, compile it with DOUBLEODD_API empty. */
#ifndef DOUBLEODD_API
#if defined(_WIN32) && defined(DOUBLEODD_DLL)
#define DOUBLEODD_API __declspec(dllimport)
#elif !defined(_WIN32) && (defined(__GNUC__) || defined(__clang__))
#define DOUBLEODD_API __attribute__((visibility("default")))
#else
#define DOUBLEODD_API
#endif
#endif

#if defined(__GNUC__) || defined(__clang__)
#define DOUBLEODD_CHECKED DOUBLEODD_API __attribute__((warn_unused_result))
#else
#define DOUBLEODD_CHECKED DOUBLEODD_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The numbers never change. Later releases may add errors. */
typedef enum doubleodd_status {
    DOUBLEODD_OK = 0,
    DOUBLEODD_ERROR_ARGUMENT = 1, /* a null, misaligned or overlapping pointer; a bad constant */
    DOUBLEODD_ERROR_EMPTY_OBJECT = 2, /* zeroed, wiped, or left by a call that failed */
    DOUBLEODD_ERROR_MISMATCH = 3,     /* objects of different schemes or groups */
    DOUBLEODD_ERROR_BUFFER_TOO_SMALL = 4,
    DOUBLEODD_ERROR_UNSUPPORTED_OPERATION = 5,
    DOUBLEODD_ERROR_UNSUPPORTED_MODE = 6,
    DOUBLEODD_ERROR_UNSUPPORTED_HASH = 7,
    DOUBLEODD_ERROR_UNSUPPORTED_OPTION = 8,
    DOUBLEODD_ERROR_RANDOM = 9,
    DOUBLEODD_ERROR_HASH_LENGTH = 10,
    DOUBLEODD_ERROR_KEY_LENGTH = 11,
    DOUBLEODD_ERROR_SIGNATURE_LENGTH = 12,
    DOUBLEODD_ERROR_SECRET_LENGTH = 13,
    DOUBLEODD_ERROR_ENCODING_LENGTH = 14,
    DOUBLEODD_ERROR_PRIVATE_KEY = 15, /* zero, or not below the group order */
    DOUBLEODD_ERROR_PUBLIC_KEY = 16, /* not canonical, all zero, or an X25519 peer of small order */
    DOUBLEODD_ERROR_SIGNATURE = 17,
    DOUBLEODD_ERROR_SCALAR = 18,
    DOUBLEODD_ERROR_ELEMENT = 19,
    DOUBLEODD_ERROR_NOT_INVERTIBLE = 20,
    DOUBLEODD_ERROR_STREAM_FINISHED = 21,
    DOUBLEODD_ERROR_BACKEND_UNKNOWN = 22,
    DOUBLEODD_ERROR_BACKEND_UNUSABLE = 23,
    DOUBLEODD_ERROR_BATCH_ITEM = 24,      /* some item of a batch failed; its own status says why */
    DOUBLEODD_ERROR_MESSAGE_CHANGED = 25, /* while it was being signed */
    DOUBLEODD_ERROR_SEED_LENGTH = 26,
    DOUBLEODD_ERROR_CIPHERTEXT_LENGTH = 27,
    DOUBLEODD_ERROR_CIPHERTEXT = 28
} doubleodd_status;

/* A constant English phrase that names the cause. Never null. */
DOUBLEODD_API const char *doubleodd_status_text(doubleodd_status status);

#ifdef __cplusplus
}
#endif

#endif
