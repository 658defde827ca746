/* SPDX-License-Identifier: Apache-2.0 */
/* Groups and elements of <doubleodd/group.h>. */
#include "api/group.h"

const char *doubleodd_group_name(const doubleodd_group *group)
{
    return group != NULL ? group->name : NULL;
}

const uint8_t *doubleodd_group_order(const doubleodd_group *group)
{
    return group != NULL ? group->order_bytes : NULL;
}

static doubleodd_status constant(doubleodd_element *result, const doubleodd_group *group,
                                 bool generator)
{
    if (group == NULL)
        return clear_on_failure(DOUBLEODD_ERROR_ARGUMENT, result, sizeof *result);
    dodd_point x;
    group->constant(&x, generator);
    return write_element(result, group, &x);
}

doubleodd_status doubleodd_element_neutral(doubleodd_element *result, const doubleodd_group *group)
{
    return constant(result, group, false);
}

doubleodd_status doubleodd_element_generator(doubleodd_element *result,
                                             const doubleodd_group *group)
{
    return constant(result, group, true);
}

static NOINLINE doubleodd_status decode(doubleodd_element *result, const doubleodd_group *group,
                                        doubleodd_encoding encoding, const uint8_t *encoded,
                                        size_t length)
{
    TRY(check_encoding(group, encoding));
    REQUIRE(is_buffer(encoded, length), ARGUMENT);
    REQUIRE(length == DOUBLEODD_ELEMENT_SIZE, ENCODING_LENGTH);
    uint8_t copy[DOUBLEODD_ELEMENT_SIZE];
    dodd_point x;
    snapshot(copy, encoded, sizeof copy);
    REQUIRE(mask_declassify(group_engine(group)->decode(&x, encoding, copy)), ELEMENT);
    return write_element(result, group, &x);
}

doubleodd_status doubleodd_element_decode(doubleodd_element *result, const doubleodd_group *group,
                                          doubleodd_encoding encoding, const uint8_t *encoded,
                                          size_t length)
{
    return clear_on_failure(
        RUN_AND_WIPE(ARITHMETIC_STACK, decode(result, group, encoding, encoded, length)), result,
        sizeof *result);
}

static NOINLINE doubleodd_status encode(uint8_t *encoded, size_t size, doubleodd_encoding encoding,
                                        const doubleodd_element *p)
{
    const doubleodd_group *group = NULL;
    dodd_point x;
    REQUIRE(is_encoding(encoding), ARGUMENT);
    TRY(read_element(&x, &group, p));
    TRY(check_encoding(group, encoding));
    TRY(check_output(encoded, size, DOUBLEODD_ELEMENT_SIZE));
    group_engine(group)->encode(encoded, encoding, &x);
    return DOUBLEODD_OK;
}

/* Whether the zeros of a failed encoding could be read back as something other than the neutral. */
static bool zeros_could_mislead(doubleodd_encoding encoding, const doubleodd_element *p)
{
    unsigned encodings = is_encoding(encoding) ? ENCODING_BIT(encoding) : 0;
    if (p != NULL && p->private_group != NULL)
        encodings |= p->private_group->encodings;
    return (encodings & ENCODINGS_WITH_LIVE_ZERO) != 0;
}

doubleodd_status doubleodd_element_encode(uint8_t *encoded, size_t size,
                                          doubleodd_encoding encoding, const doubleodd_element *p)
{
    const doubleodd_status status =
        RUN_AND_WIPE(ARITHMETIC_STACK, encode(encoded, size, encoding, p));
    if (status != DOUBLEODD_OK && encoded != NULL)
        memset(encoded, zeros_could_mislead(encoding, p) ? 0xFF : 0, size);
    return status;
}

static NOINLINE doubleodd_status hash(doubleodd_element *result, const doubleodd_group *group,
                                      doubleodd_encoding encoding, const doubleodd_message *message)
{
    TRY(check_encoding(group, encoding));
    const dodd_group_hash *method = dodd_group_hash_of(encoding);
    doubleodd_message resolved;
    uint8_t value[PREHASH_MAX_SIZE];
    uint8_t inputs[2 * MAP_INPUT_MAX_SIZE];
    TRY(dodd_resolve_message(&resolved, value, message, &method->messages));
    method->expand(inputs, group, &resolved);

    const dodd_group_engine *engine = group_engine(group);
    dodd_point x, y;
    engine->map(&x, inputs);
    engine->map(&y, inputs + method->input_size);
    engine->add(&x, &x, &y);
    return write_element(result, group, &x);
}

doubleodd_status doubleodd_element_hash(doubleodd_element *result, const doubleodd_group *group,
                                        doubleodd_encoding encoding,
                                        const doubleodd_message *message)
{
    return clear_on_failure(RUN_AND_WIPE(DEEP_STACK, hash(result, group, encoding, message)),
                            result, sizeof *result);
}

static NOINLINE doubleodd_status add(doubleodd_element *result, const doubleodd_element *p,
                                     const doubleodd_element *q, bool subtract)
{
    const doubleodd_group *group = NULL;
    dodd_point x, y;
    TRY(read_element(&x, &group, p));
    TRY(read_element(&y, &group, q));
    if (subtract)
        group_engine(group)->negate(&y, &y);
    group_engine(group)->add(&x, &x, &y);
    return write_element(result, group, &x);
}

doubleodd_status doubleodd_element_add(doubleodd_element *result, const doubleodd_element *p,
                                       const doubleodd_element *q)
{
    return clear_on_failure(RUN_AND_WIPE(ARITHMETIC_STACK, add(result, p, q, false)), result,
                            sizeof *result);
}

doubleodd_status doubleodd_element_subtract(doubleodd_element *result, const doubleodd_element *p,
                                            const doubleodd_element *q)
{
    return clear_on_failure(RUN_AND_WIPE(ARITHMETIC_STACK, add(result, p, q, true)), result,
                            sizeof *result);
}

static NOINLINE doubleodd_status negate(doubleodd_element *result, const doubleodd_element *p)
{
    const doubleodd_group *group = NULL;
    dodd_point x;
    TRY(read_element(&x, &group, p));
    group_engine(group)->negate(&x, &x);
    return write_element(result, group, &x);
}

doubleodd_status doubleodd_element_negate(doubleodd_element *result, const doubleodd_element *p)
{
    return clear_on_failure(RUN_AND_WIPE(ARITHMETIC_STACK, negate(result, p)), result,
                            sizeof *result);
}

static NOINLINE doubleodd_status compare(bool *equal, const doubleodd_element *p,
                                         const doubleodd_element *q)
{
    const doubleodd_group *group = NULL;
    dodd_point x, y;
    REQUIRE(equal != NULL, ARGUMENT);
    TRY(read_element(&x, &group, p));
    TRY(read_element(&y, &group, q));
    *equal = mask_declassify(group_engine(group)->equal(&x, &y));
    return DOUBLEODD_OK;
}

doubleodd_status doubleodd_element_equal(bool *equal, const doubleodd_element *p,
                                         const doubleodd_element *q)
{
    return clear_on_failure(RUN_AND_WIPE(ARITHMETIC_STACK, compare(equal, p, q)), equal,
                            sizeof *equal);
}

static NOINLINE doubleodd_status multiply(doubleodd_element *result, const doubleodd_scalar *k,
                                          const doubleodd_element *p)
{
    const doubleodd_group *group = NULL;
    scalar factor;
    dodd_point x;
    TRY(read_scalar(&factor, &group, k));
    TRY(read_element(&x, &group, p));
    group_engine(group)->multiply(&x, &factor, &x);
    return write_element(result, group, &x);
}

doubleodd_status doubleodd_element_multiply(doubleodd_element *result, const doubleodd_scalar *k,
                                            const doubleodd_element *p)
{
    return clear_on_failure(RUN_AND_WIPE(DEEP_STACK, multiply(result, k, p)), result,
                            sizeof *result);
}

static NOINLINE doubleodd_status multiply_generator(doubleodd_element *result,
                                                    const doubleodd_scalar *k)
{
    const doubleodd_group *group = NULL;
    scalar factor;
    dodd_point x;
    TRY(read_scalar(&factor, &group, k));
    group_engine(group)->multiply_generator(&x, &factor);
    return write_element(result, group, &x);
}

doubleodd_status doubleodd_element_multiply_generator(doubleodd_element *result,
                                                      const doubleodd_scalar *k)
{
    return clear_on_failure(RUN_AND_WIPE(KEY_STACK, multiply_generator(result, k)), result,
                            sizeof *result);
}
