#include "scheme/double_odd.h"

void dodd_shape_private(const doubleodd_scheme *scheme, uint8_t *private_key)
{
    scalar k;
    dodd_scalar_reduce(&k, private_key, KEY_SIZE, variant_of(scheme)->order);
    int_store(private_key, k.limbs);
    WIPE(k);
}

bool dodd_import_private(doubleodd_keypair *keypair)
{
    doubleodd_public_key *key = &keypair->private_public;
    scalar k;
    dodd_scalar_decode(&k, keypair->private_secret, variant_of(key->private_scheme)->order);
    if (mask_declassify(int_is_zero(k.limbs))) /* zero, or out of range */
        return false;

    rooted_encoding rooted;
    engine_of(key->private_scheme)->multiply_generator(key->private_encoded, &rooted, &k);
    WIPE(k);
    memcpy(key->private_point, &rooted, sizeof rooted);
    dodd_declassify(key, sizeof *key);
    return true;
}

bool dodd_import_public(doubleodd_public_key *key)
{
    rooted_encoding rooted;
    if (!engine_of(key->private_scheme)->decode_key_vartime(&rooted, key->private_encoded))
        return false;
    memcpy(key->private_point, &rooted, sizeof rooted);
    return true;
}

doubleodd_status dodd_exchange(uint8_t *secret, size_t length, const doubleodd_keypair *keypair,
                               const doubleodd_public_key *peer)
{
    const doubleodd_scheme *scheme = keypair_scheme(keypair);
    rooted_encoding rooted;
    scalar k;
    uint8_t *shared = (uint8_t *)&rooted; /* which is spent by then; this spares firmware's stack */
    public_key_rooted(&rooted, peer);
    keypair_scalar(&k, keypair);
    engine_of(scheme)->exchange(shared, &k, &rooted);
    variant_of(scheme)->derive(secret, length, keypair, peer->private_encoded, shared);
    WIPE(k);
    WIPE(rooted);
    return DOUBLEODD_OK;
}

void dodd_substitute(uint8_t *secret, size_t length, const doubleodd_keypair *keypair,
                     const uint8_t *peer)
{
    variant_of(keypair_scheme(keypair))->derive(secret, length, keypair, peer, NULL);
}

void dodd_sort_keys(uint8_t sorted[2 * KEY_SIZE], const doubleodd_keypair *keypair,
                    const uint8_t peer[KEY_SIZE], bool big_endian)
{
    const uint8_t *own = keypair->private_public.private_encoded;
    limb borrow = 0;
    for (size_t i = 0; i < KEY_SIZE; i++) {
        size_t at = big_endian ? KEY_SIZE - 1 - i : i;
        borrow = limb_opaque((limb)peer[at] - own[at] - borrow) >> (LIMB_BITS - 1);
    }
    const limb peer_first = mask_from_bit(borrow);
    for (size_t i = 0; i < KEY_SIZE; i++) {
        limb swap = (own[i] ^ peer[i]) & peer_first;
        sorted[i] = (uint8_t)(own[i] ^ swap);
        sorted[KEY_SIZE + i] = (uint8_t)(peer[i] ^ swap);
    }
}

void dodd_commit(uint8_t value[32], scalar *k, const doubleodd_scheme *scheme)
{
    rooted_encoding unused;
    dodd_scalar_reduce(k, value, 32, variant_of(scheme)->order);
    engine_of(scheme)->multiply_generator(value, &unused, k);
}

void dodd_respond(uint8_t response[32], scalar *k, const scalar *c,
                  const doubleodd_keypair *keypair)
{
    const dodd_order *order = variant_of(keypair_scheme(keypair))->order;
    scalar s;
    keypair_scalar(&s, keypair);
    dodd_scalar_mul(&s, &s, c, order);
    dodd_scalar_add(&s, &s, k, order);
    int_store(response, s.limbs);
    WIPE(*k);
}
