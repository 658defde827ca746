/* The functions that cortex-cycles measures. Each calls the public API, returns 0 on success, moves
 * to a new key or message at each call, and needs only setup() before it. */
#include <doubleodd/doubleodd.h>

enum { SAMPLES = 20, SIZE = 32 };

typedef struct {
    uint8_t public_key[SIZE];
    uint8_t hash[SIZE];
    uint8_t signature[DOUBLEODD_SIGNATURE_MAX_SIZE];
} sample;

/* A scheme's inputs and outputs. They are here so that the stack figure is the library's. */
typedef struct {
    const doubleodd_scheme *scheme;
    doubleodd_keypair own, fresh;
    doubleodd_public_key peer;
    doubleodd_message message;
    sample samples[SAMPLES];
    unsigned next_signature, next_peer;
    uint32_t hash[SIZE / 4];
    uint8_t output[DOUBLEODD_SIGNATURE_MAX_SIZE];
} bench;

/* Marsaglia's xorshift, so that every run sees the same inputs. It is no source of real keys. */
static int fill(void *state, unsigned char *output, size_t length)
{
    static uint32_t x = 2463534242;
    (void)state;
    for (size_t i = 0; i < length; i++) {
        x ^= x << 13;
        x ^= x >> 17;
        x ^= x << 5;
        output[i] = (unsigned char)x;
    }
    return 0;
}

static int prepare(bench *b, const doubleodd_scheme *scheme)
{
    b->scheme = scheme;
    b->message = doubleodd_message_hashed(DOUBLEODD_HASH_SHA256, NULL, SIZE);
    for (sample *s = b->samples; s < b->samples + SAMPLES; s++) {
        fill(NULL, s->hash, SIZE);
        b->message.data = s->hash;
        if (doubleodd_keypair_generate(&b->own, scheme, fill, NULL) ||
            doubleodd_sign(s->signature, sizeof s->signature, NULL, &b->own, &b->message, NULL) ||
            doubleodd_public_key_export(s->public_key, SIZE, NULL,
                                        doubleodd_keypair_public_key(&b->own)))
            return 1;
    }
    return 0;
}

static const sample *take_sample(bench *b, unsigned *next)
{
    const sample *s = &b->samples[*next];
    *next = *next + 1 < SAMPLES ? *next + 1 : 0;
    return s;
}

static int keygen(bench *b)
{
    return (int)doubleodd_keypair_generate(&b->fresh, b->scheme, fill, NULL);
}

static int sign(bench *b)
{
    b->hash[0]++;
    b->message.data = b->hash;
    return (int)doubleodd_sign(b->output, sizeof b->output, NULL, &b->own, &b->message, NULL);
}

static int verify(bench *b)
{
    const sample *s = take_sample(b, &b->next_signature);
    b->message.data = s->hash;
    return doubleodd_public_key_import(&b->peer, b->scheme, s->public_key, SIZE) ||
           doubleodd_verify(&b->peer, &b->message, s->signature,
                            doubleodd_scheme_signature_size(b->scheme));
}

static int exchange(bench *b)
{
    const sample *s = take_sample(b, &b->next_peer);
    return doubleodd_public_key_import(&b->peer, b->scheme, s->public_key, SIZE) ||
           doubleodd_exchange(b->output, SIZE, &b->own, &b->peer);
}

/* Nothing calls these, so they share a section that the link keeps. */
#define ENTRY(name)                                                                                \
    int name(void);                                                                                \
    __attribute__((section(".text.entries"))) int name(void)

/* clang-format off */
#define WORKLOADS(name)                                                                            \
    static bench name;                                                                             \
    ENTRY(name##_keygen) { return keygen(&(name)); }                                                 \
    ENTRY(name##_sign) { return sign(&(name)); }                                                     \
    ENTRY(name##_verify) { return verify(&(name)); }                                                 \
    ENTRY(name##_exchange) { return exchange(&(name)); }

WORKLOADS(jq255e)
WORKLOADS(jq255s)
WORKLOADS(do255e)
WORKLOADS(do255s)

ENTRY(setup)
/* clang-format on */
{
    return prepare(&jq255e, doubleodd_jq255e()) || prepare(&jq255s, doubleodd_jq255s()) ||
           prepare(&do255e, doubleodd_do255e()) || prepare(&do255s, doubleodd_do255s());
}
