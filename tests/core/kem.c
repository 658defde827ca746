/* SPDX-License-Identifier: Apache-2.0 */
/* Key encapsulation and keys from a seed: their properties, and every refusal. */
#include "changing_buffer.h"

enum { SIZE = DOUBLEODD_KEM_SECRET_SIZE, ROUNDS = 8 };

/* Both outputs of an encapsulation, and room beyond the ciphertext. */
typedef struct {
    uint8_t ciphertext[DOUBLEODD_CIPHERTEXT_MAX_SIZE + 8], secret[SIZE];
    size_t length;
} capsule;

static doubleodd_status seal(capsule *made, const doubleodd_public_key *key, doubleodd_rng rng)
{
    return doubleodd_encapsulate(made->ciphertext, sizeof made->ciphertext, &made->length,
                                 made->secret, SIZE, key, rng, NULL);
}

static void test_round_trips(const doubleodd_keypair *keypair)
{
    const doubleodd_public_key *key = doubleodd_keypair_public_key(keypair);
    capsule made, earlier = {.length = 0};
    uint8_t opened[SIZE];
    for (int round = 0; round < ROUNDS; round++, earlier = made) {
        memset(&made, STALE, sizeof made);
        CHECK_OK(seal(&made, key, seeded_rng));
        CHECK(made.length == 32 && is_filled(made.ciphertext + 32, STALE, 8));
        CHECK(memcmp(made.secret, earlier.secret, SIZE) != 0);
        CHECK_OK(doubleodd_decapsulate(opened, SIZE, keypair, made.ciphertext, made.length));
        CHECK_BYTES(opened, made.secret, SIZE);
    }

    const doubleodd_keypair stranger = random_keypair(doubleodd_public_key_scheme(key));
    CHECK_OK(doubleodd_decapsulate(opened, SIZE, &stranger, made.ciphertext, 32));
    CHECK(memcmp(opened, made.secret, SIZE) != 0);
    CHECK_OK(doubleodd_exchange_or_substitute(opened, SIZE, keypair, made.ciphertext, 32));
    CHECK(memcmp(opened, made.secret, SIZE) != 0);
}

/* One of these bits is Curve9767's sign, which its key exchange does not see. */
static void test_every_bit_counts(const doubleodd_keypair *keypair)
{
    capsule made;
    CHECK_OK(seal(&made, doubleodd_keypair_public_key(keypair), seeded_rng));
    for (size_t bit = 0; bit < 256; bit++) {
        capsule altered = made;
        altered.ciphertext[bit / 8] ^= (uint8_t)(1 << bit % 8);
        if (doubleodd_decapsulate(altered.secret, SIZE, keypair, altered.ciphertext, 32) ==
            DOUBLEODD_OK) {
            CHECK(memcmp(altered.secret, made.secret, SIZE) != 0);
        } else {
            CHECK(is_filled(altered.secret, 0, SIZE));
        }
    }
}

static void test_changing_ciphertext(const doubleodd_keypair *keypair)
{
    capsule versions[2];
    uint8_t ciphertext[32], opened[SIZE];
    do { /* until the two differ in one byte, so that no copy can mix them */
        CHECK_OK(seal(&versions[0], doubleodd_keypair_public_key(keypair), seeded_rng));
        versions[1] = versions[0];
        versions[1].ciphertext[0] ^= 1;
    } while (doubleodd_decapsulate(versions[1].secret, SIZE, keypair, versions[1].ciphertext, 32));

    for (int i = 0; i < CHANGES; i++) {
        schedule_change(ciphertext, versions[0].ciphertext, versions[1].ciphertext, 32);
        while (!change.done) {
            CHECK_OK(doubleodd_decapsulate(opened, SIZE, keypair, ciphertext, 32));
            CHECK(memcmp(opened, versions[0].secret, SIZE) == 0 ||
                  memcmp(opened, versions[1].secret, SIZE) == 0);
        }
    }
}

static void test_refusals(const doubleodd_keypair *keypair)
{
    const doubleodd_public_key *key = doubleodd_keypair_public_key(keypair);
    const doubleodd_keypair empty = {.private_secret = {0}};
    capsule made;
    CHECK_REFUSED(ARGUMENT, made, seal(&made, NULL, seeded_rng));
    CHECK_REFUSED(ARGUMENT, made, seal(&made, key, NULL));
    CHECK_REFUSED(EMPTY_OBJECT, made, seal(&made, &empty.private_public, seeded_rng));
    CHECK_REFUSED(RANDOM, made, seal(&made, key, failing_rng));

    uint8_t secret[SIZE], wide[SIZE + 1], narrow[31];
    CHECK_REFUSED(CIPHERTEXT, secret, /* what a failed encapsulation leaves */
                  doubleodd_decapsulate(secret, SIZE, keypair, made.ciphertext, 32));
    CHECK_REFUSED(BUFFER_TOO_SMALL, narrow,
                  doubleodd_encapsulate(narrow, 31, NULL, secret, SIZE, key, seeded_rng, NULL));
    CHECK_REFUSED(ARGUMENT, secret,
                  doubleodd_encapsulate(NULL, 32, NULL, secret, SIZE, key, seeded_rng, NULL));
    CHECK_REFUSED(ARGUMENT, wide,
                  doubleodd_encapsulate(wide, 33, NULL, NULL, SIZE, key, seeded_rng, NULL));
    CHECK_REFUSED(SECRET_LENGTH, wide,
                  doubleodd_encapsulate(secret, 32, NULL, wide, 33, key, seeded_rng, NULL));

    CHECK_OK(seal(&made, key, seeded_rng));
    const uint8_t *valid = made.ciphertext;
    CHECK_ERROR(ARGUMENT, doubleodd_decapsulate(NULL, SIZE, keypair, valid, 32));
    CHECK_REFUSED(ARGUMENT, secret, doubleodd_decapsulate(secret, SIZE, NULL, valid, 32));
    CHECK_REFUSED(ARGUMENT, secret, doubleodd_decapsulate(secret, SIZE, keypair, NULL, 32));
    CHECK_REFUSED(EMPTY_OBJECT, secret, doubleodd_decapsulate(secret, SIZE, &empty, valid, 32));
    CHECK_REFUSED(SECRET_LENGTH, wide, doubleodd_decapsulate(wide, 33, keypair, valid, 32));
    CHECK_REFUSED(SECRET_LENGTH, narrow, doubleodd_decapsulate(narrow, 31, keypair, valid, 32));
    CHECK_REFUSED(CIPHERTEXT_LENGTH, secret, doubleodd_decapsulate(secret, SIZE, keypair, NULL, 0));
}

/* The ciphertext is public, so none of it may end up in the secret. */
static void test_overlapping_outputs(const doubleodd_keypair *keypair)
{
    const doubleodd_public_key *key = doubleodd_keypair_public_key(keypair);
    uint8_t both[3 * SIZE];
    for (size_t offset = 0; offset <= sizeof both - SIZE; offset++) {
        const bool apart = offset == 0 || offset == sizeof both - SIZE;
        CHECK(doubleodd_encapsulate(both + SIZE, sizeof both - SIZE, NULL, both + offset, SIZE, key,
                                    seeded_rng,
                                    NULL) == (apart ? DOUBLEODD_OK : DOUBLEODD_ERROR_ARGUMENT));
    }
}

static void test_without_kem(const doubleodd_keypair *keypair)
{
    capsule made;
    uint8_t own[32], secret[SIZE];
    export_public_key(own, keypair);
    CHECK_REFUSED(UNSUPPORTED_OPERATION, made,
                  seal(&made, doubleodd_keypair_public_key(keypair), seeded_rng));
    CHECK_REFUSED(UNSUPPORTED_OPERATION, secret,
                  doubleodd_decapsulate(secret, SIZE, keypair, own, sizeof own));
}

static void test_seeds(const suite *s)
{
    doubleodd_keypair keypair, imported;
    uint8_t seed[DOUBLEODD_KEY_SEED_SIZE + 1], private_key[32];
    for (int round = 0; round < ROUNDS; round++) {
        random_runs(seed, sizeof seed);
        CHECK_OK(doubleodd_keypair_from_seed(&keypair, s->scheme, seed, 32));
        CHECK_OK(doubleodd_keypair_export(private_key, sizeof private_key, NULL, &keypair));
        CHECK((memcmp(private_key, seed, 32) != 0) == s->double_odd);
        CHECK_OK(doubleodd_keypair_import(&imported, s->scheme, private_key, 32));
        CHECK_BYTES(&imported, &keypair, sizeof keypair);
    }
    CHECK_ERROR(ARGUMENT, doubleodd_keypair_from_seed(NULL, s->scheme, seed, 32));
    CHECK_REFUSED(ARGUMENT, keypair, doubleodd_keypair_from_seed(&keypair, NULL, seed, 32));
    CHECK_REFUSED(ARGUMENT, keypair, doubleodd_keypair_from_seed(&keypair, s->scheme, NULL, 32));
    CHECK_REFUSED(SEED_LENGTH, keypair, doubleodd_keypair_from_seed(&keypair, s->scheme, NULL, 0));
    CHECK_REFUSED(SEED_LENGTH, keypair, doubleodd_keypair_from_seed(&keypair, s->scheme, seed, 31));
    CHECK_REFUSED(SEED_LENGTH, keypair, doubleodd_keypair_from_seed(&keypair, s->scheme, seed, 33));
}

/* The key pair is cleared first, so an input inside it would give a key that anyone can compute. */
static void test_input_inside_the_key_pair(const suite *s)
{
    struct {
        uint8_t before[32];
        doubleodd_keypair keypair;
        uint8_t after[32];
    } memory;
    const size_t last = sizeof memory - 32;
    const size_t offsets[] = {0, 1, 32, last - 1, last};
    for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++) {
        const uint8_t *input = (const uint8_t *)&memory + offsets[i];
        const doubleodd_status expected =
            offsets[i] == 0 || offsets[i] == last ? DOUBLEODD_OK : DOUBLEODD_ERROR_ARGUMENT;
        memset(&memory, 1, sizeof memory);
        CHECK(doubleodd_keypair_from_seed(&memory.keypair, s->scheme, input, 32) == expected);
        memset(&memory, 1, sizeof memory);
        CHECK(doubleodd_keypair_import(&memory.keypair, s->scheme, input, 32) == expected);
    }
}

static void test(const suite *s)
{
    const doubleodd_keypair keypair = random_keypair(s->scheme);
    test_seeds(s);
    test_input_inside_the_key_pair(s);
    CHECK(doubleodd_scheme_ciphertext_size(s->scheme) == (s->group != NULL ? 32 : 0));
    if (!has_kem(s)) {
        test_without_kem(&keypair);
        return;
    }
    test_round_trips(&keypair);
    test_every_bit_counts(&keypair);
    test_changing_ciphertext(&keypair);
    test_refusals(&keypair);
    test_overlapping_outputs(&keypair);
}

int main(void)
{
    CHECK(doubleodd_scheme_ciphertext_size(NULL) == 0);
    return test_each_scheme(test);
}
