/* Writing PKCS#8 and SubjectPublicKeyInfo. DER is written backwards, last field first. */
#include "port.h"

#if defined(MBEDTLS_ASN1_WRITE_C)

#include <mbedtls/asn1write.h>
#include <mbedtls/base64.h>

#include <doubleodd/pk_hooks.h>

/* Each of these writes below `*p` and returns the length written, or an error. */
typedef int der_writer(unsigned char **p, const unsigned char *start,
                       const mbedtls_pk_context *ctx);

/* Heads the `length` bytes just written, and returns the length of the whole element. */
static int wrap(unsigned char **p, const unsigned char *start, int length, unsigned char tag)
{
    int ret;
    MBEDTLS_ASN1_CHK_ADD(length, mbedtls_asn1_write_len(p, start, (size_t)length));
    MBEDTLS_ASN1_CHK_ADD(length, mbedtls_asn1_write_tag(p, start, tag));
    return length;
}

static int write_algorithm(unsigned char **p, const unsigned char *start,
                           const mbedtls_pk_context *ctx)
{
    const doubleodd_scheme *scheme = doubleodd_pk_get_scheme(ctx);
    int ret, length = 0;
    MBEDTLS_ASN1_CHK_ADD(length, mbedtls_asn1_write_oid(
                                     p, start, (const char *)doubleodd_scheme_oid_der(scheme),
                                     doubleodd_scheme_oid_der_size(scheme)));
    return wrap(p, start, length, ASN1_SEQUENCE);
}

int dodd_pk_write_pubkey(unsigned char **p, const unsigned char *start,
                         const mbedtls_pk_context *ctx)
{
    unsigned char key[DOUBLEODD_PUBLIC_KEY_MAX_SIZE];
    size_t key_length;
    TRY(doubleodd_pk_export_public_key(ctx, key, sizeof key, &key_length));
    return mbedtls_asn1_write_raw_buffer(p, start, key, key_length);
}

static int write_spki(unsigned char **p, const unsigned char *start, const mbedtls_pk_context *ctx)
{
    unsigned char key[DOUBLEODD_PUBLIC_KEY_MAX_SIZE];
    size_t key_length;
    int ret, length = 0;

    TRY(doubleodd_pk_export_public_key(ctx, key, sizeof key, &key_length));
    MBEDTLS_ASN1_CHK_ADD(length, mbedtls_asn1_write_bitstring(p, start, key, 8 * key_length));
    MBEDTLS_ASN1_CHK_ADD(length, write_algorithm(p, start, ctx));
    return wrap(p, start, length, ASN1_SEQUENCE);
}

static int write_private_key(unsigned char **p, const unsigned char *start,
                             const mbedtls_pk_context *ctx)
{
    unsigned char key[DOUBLEODD_PRIVATE_KEY_MAX_SIZE];
    size_t key_length;

    TRY(doubleodd_pk_export_key(ctx, key, sizeof key, &key_length));
    int length = mbedtls_asn1_write_octet_string(p, start, key, key_length);
    doubleodd_wipe(key, sizeof key);
    return length < 0 ? length : wrap(p, start, length, MBEDTLS_ASN1_OCTET_STRING);
}

static int write_pkcs8(unsigned char **p, const unsigned char *start, const mbedtls_pk_context *ctx)
{
    int ret, length = 0;
    MBEDTLS_ASN1_CHK_ADD(length, write_private_key(p, start, ctx));
    MBEDTLS_ASN1_CHK_ADD(length, write_algorithm(p, start, ctx));
    MBEDTLS_ASN1_CHK_ADD(length, mbedtls_asn1_write_int(p, start, 0));
    return wrap(p, start, length, ASN1_SEQUENCE);
}

static int write_der(der_writer *write, const mbedtls_pk_context *ctx, unsigned char *buf,
                     size_t size)
{
    REQUIRE(buf != NULL, PK_BAD_INPUT_DATA);
    unsigned char *p = buf + size;
    int ret = write(&p, buf, ctx);
    if (ret < 0)
        doubleodd_wipe(buf, size);
    return ret;
}

int doubleodd_pk_write_key_der(const mbedtls_pk_context *ctx, unsigned char *buf, size_t size)
{
    return write_der(write_pkcs8, ctx, buf, size);
}

int doubleodd_pk_write_pubkey_der(const mbedtls_pk_context *ctx, unsigned char *buf, size_t size)
{
    return write_der(write_spki, ctx, buf, size);
}

#if defined(MBEDTLS_PEM_WRITE_C)

enum { BYTES_PER_LINE = 48 };

static int append_line(unsigned char **p, const unsigned char *end, const char *line)
{
    size_t length = strlen(line);
    REQUIRE((size_t)(end - *p) > length, BASE64_BUFFER_TOO_SMALL);
    memcpy(*p, line, length + 1);
    *p += length;
    return 0;
}

/* Stands in for mbedtls_pem_write_buffer(), which leaves a copy of the key in freed memory. */
static int encode_pem(unsigned char *p, const unsigned char *end, const char *header,
                      const char *footer, const unsigned char *der, size_t length)
{
    TRY(append_line(&p, end, header));
    for (size_t done = 0; done < length; done += BYTES_PER_LINE) {
        size_t count = length - done < BYTES_PER_LINE ? length - done : BYTES_PER_LINE;
        size_t written;
        TRY(mbedtls_base64_encode(p, (size_t)(end - p), &written, der + done, count));
        p += written;
        TRY(append_line(&p, end, "\n"));
    }
    return append_line(&p, end, footer);
}

static int write_pem(der_writer *write, const char *header, const char *footer,
                     const mbedtls_pk_context *ctx, unsigned char *buf, size_t size)
{
    unsigned char der[DOUBLEODD_PK_DER_MAX_SIZE];

    REQUIRE(buf != NULL, PK_BAD_INPUT_DATA);
    int ret = write_der(write, ctx, der, sizeof der);
    if (ret >= 0)
        ret = encode_pem(buf, buf + size, header, footer, der + sizeof der - ret, (size_t)ret);
    doubleodd_wipe(der, sizeof der);
    if (ret != 0)
        doubleodd_wipe(buf, size);
    return ret;
}

int doubleodd_pk_write_key_pem(const mbedtls_pk_context *ctx, unsigned char *buf, size_t size)
{
    return write_pem(write_pkcs8, PEM_BEGIN("PRIVATE KEY") "\n", PEM_END("PRIVATE KEY") "\n", ctx,
                     buf, size);
}

int doubleodd_pk_write_pubkey_pem(const mbedtls_pk_context *ctx, unsigned char *buf, size_t size)
{
    return write_pem(write_spki, PEM_BEGIN("PUBLIC KEY") "\n", PEM_END("PUBLIC KEY") "\n", ctx, buf,
                     size);
}

#endif
#endif
