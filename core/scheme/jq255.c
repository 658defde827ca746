/* The jq255 protocols (c2sp.org/jq255, version 0.0.1): all hashing is BLAKE2s-256. */
#include "scheme/double_odd.h"

enum { TAG_RAW = 0x52, TAG_HASHED = 0x48, TAG_SUCCESS = 0x53, TAG_FAILURE = 0x46 };

static const char labels[][sizeof "sha512224"] = {
    [DOUBLEODD_HASH_SHA224] = "sha224",        [DOUBLEODD_HASH_SHA256] = "sha256",
    [DOUBLEODD_HASH_SHA384] = "sha384",        [DOUBLEODD_HASH_SHA512] = "sha512",
    [DOUBLEODD_HASH_SHA512_224] = "sha512224", [DOUBLEODD_HASH_SHA512_256] = "sha512256",
    [DOUBLEODD_HASH_SHA3_224] = "sha3224",     [DOUBLEODD_HASH_SHA3_256] = "sha3256",
    [DOUBLEODD_HASH_SHA3_384] = "sha3384",     [DOUBLEODD_HASH_SHA3_512] = "sha3512",
    [DOUBLEODD_HASH_BLAKE2S_256] = "blake2s",  [DOUBLEODD_HASH_BLAKE2B_512] = "blake2b",
    [DOUBLEODD_HASH_BLAKE3_256] = "blake3",
};

static void absorb_byte(dodd_blake2s *hash, uint8_t byte)
{
    dodd_blake2s_update(hash, &byte, 1);
}

static void finish_with_message(dodd_blake2s *hash, uint8_t value[BLAKE2S_SIZE],
                                const doubleodd_message *message)
{
    if (message->mode == DOUBLEODD_MODE_RAW) {
        absorb_byte(hash, TAG_RAW);
    } else {
        const char *label = labels[message->hash];
        size_t size = 1; /* with its NUL */
        while (size < sizeof labels[0] && label[size - 1] != '\0')
            size++;
        absorb_byte(hash, TAG_HASHED);
        dodd_blake2s_update(hash, label, size);
    }
    dodd_blake2s_update(hash, message->data, message->length);
    dodd_blake2s_finish(hash, value);
}

/* The challenge is the first JQ255_CHALLENGE_SIZE bytes of this. */
static void hash_challenge(uint8_t value[BLAKE2S_SIZE], const uint8_t commitment[32],
                           const doubleodd_public_key *key, const doubleodd_message *message)
{
    dodd_blake2s hash;
    dodd_blake2s_init(&hash);
    dodd_blake2s_update(&hash, commitment, 32);
    dodd_blake2s_update(&hash, key->private_encoded, KEY_SIZE);
    finish_with_message(&hash, value, message);
}

/* From the first half of the bytes. */
static void load_challenge(scalar *c, const uint8_t bytes[2 * JQ255_CHALLENGE_SIZE])
{
    int_load(c->limbs, bytes);
    memset(c->limbs + HALF_LIMBS, 0, sizeof *c / 2);
}

/* This and respond() have frames of their own, which are gone while the generator is multiplied. */
static NOINLINE void hash_nonce(uint8_t value[BLAKE2S_SIZE], const doubleodd_keypair *keypair,
                                const doubleodd_message *message,
                                const doubleodd_sign_options *options)
{
    dodd_blake2s hash;
    uint8_t seed_length[8];
    store64(seed_length, options->seed_length);
    dodd_blake2s_init(&hash);
    dodd_blake2s_update(&hash, keypair->private_secret, KEY_SIZE);
    dodd_blake2s_update(&hash, keypair->private_public.private_encoded, KEY_SIZE);
    dodd_blake2s_update(&hash, seed_length, sizeof seed_length);
    dodd_blake2s_update(&hash, options->seed, options->seed_length);
    finish_with_message(&hash, value, message);
}

static NOINLINE void respond(uint8_t *signature, scalar *k, const uint8_t commitment[32],
                             const doubleodd_keypair *keypair, const doubleodd_message *message)
{
    scalar c;
    uint8_t value[BLAKE2S_SIZE];
    hash_challenge(value, commitment, &keypair->private_public, message);
    load_challenge(&c, value);
    memcpy(signature, value, JQ255_CHALLENGE_SIZE);
    dodd_respond(signature + JQ255_CHALLENGE_SIZE, k, &c, keypair);
}

static void sign(uint8_t *signature, const doubleodd_keypair *keypair,
                 const doubleodd_message *message, const doubleodd_sign_options *options)
{
    scalar k;
    uint8_t value[32];
    hash_nonce(value, keypair, message, options);
    dodd_commit(value, &k, keypair_scheme(keypair));
    respond(signature, &k, value, keypair, message);
}

bool dodd_jq255_parse(scalar *s, scalar *c, const doubleodd_scheme *scheme,
                      const uint8_t *signature)
{
    load_challenge(c, signature);
    return dodd_scalar_decode(s, signature + JQ255_CHALLENGE_SIZE, variant_of(scheme)->order) != 0;
}

bool dodd_jq255_matches(const uint8_t commitment[32], const doubleodd_public_key *key,
                        const doubleodd_message *message, const uint8_t *signature)
{
    uint8_t value[BLAKE2S_SIZE];
    hash_challenge(value, commitment, key, message);
    return bytes_compare_vartime(value, signature, JQ255_CHALLENGE_SIZE) == 0;
}

static bool verify(const doubleodd_public_key *key, const doubleodd_message *message,
                   const uint8_t *signature)
{
    scalar s, c;
    if (!dodd_jq255_parse(&s, &c, key->private_scheme, signature))
        return false;

    rooted_encoding rooted;
    uint8_t commitment[32];
    public_key_rooted(&rooted, key);
    engine_of(key->private_scheme)->recover_vartime(commitment, &rooted, &s, &c);
    return dodd_jq255_matches(commitment, key, message, signature);
}

void dodd_jq255_derive(uint8_t *secret, size_t length, const doubleodd_keypair *keypair,
                       const uint8_t peer[KEY_SIZE], const uint8_t *shared)
{
    (void)length; /* always BLAKE2S_SIZE */
    uint8_t keys[2 * KEY_SIZE];
    dodd_sort_keys(keys, keypair, peer, true);

    dodd_blake2s hash;
    dodd_blake2s_init(&hash);
    dodd_blake2s_update(&hash, keys, sizeof keys);
    absorb_byte(&hash, shared != NULL ? TAG_SUCCESS : TAG_FAILURE);
    dodd_blake2s_update(&hash, shared != NULL ? shared : keypair->private_secret, 32);
    dodd_blake2s_finish(&hash, secret);
}

void dodd_jq255_hash_to_field(uint8_t inputs[64], const doubleodd_message *message)
{
    for (size_t half = 0; half < 2; half++) {
        dodd_blake2s hash;
        dodd_blake2s_init(&hash);
        absorb_byte(&hash, (uint8_t)(half + 1));
        finish_with_message(&hash, inputs + 32 * half, message);
    }
}

const dodd_operations dodd_jq255_operations = DODD_OPERATIONS(sign, verify);

static void prehash_init(dodd_hash_state *state)
{
    dodd_blake2s_init(&state->blake2s);
}

static void prehash_update(dodd_hash_state *state, const void *data, size_t length)
{
    dodd_blake2s_update(&state->blake2s, data, length);
}

static void prehash_finish(dodd_hash_state *state, uint8_t *value)
{
    dodd_blake2s_finish(&state->blake2s, value);
}

const dodd_prehash dodd_jq255_prehash = {DOUBLEODD_HASH_BLAKE2S_256, prehash_init, prehash_update,
                                         prehash_finish};
