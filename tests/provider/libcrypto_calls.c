/* SPDX-License-Identifier: Apache-2.0 */
/* libcrypto's calls on keys and certificates, the older ones too. Whatever works for Ed25519 or
 * X25519 must work for our keys, unless it is a limit of OpenSSL's or, like the authenticated mode,
 * no part of our KEM. Those must still fail, and test_guides.py finds each in docs/provider.md. */
#define _GNU_SOURCE
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/cms.h>
#include <openssl/crmf.h>
#include <openssl/ocsp.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <openssl/store.h>
#include <openssl/x509v3.h>

#include "harness.h"
#include "newer_calls.h"

/* A key with its self-signed certificate, if it can sign, and an empty file. */
typedef struct subject {
    const char *name;
    int nid;
    EVP_PKEY *key;
    X509 *certificate;
    BIO *file;
} subject;

static char passphrase[] = "word";

/* Whether `made`, which is freed, is the subject's key. */
static bool is_same(const subject *s, EVP_PKEY *made)
{
    bool same = made != NULL && EVP_PKEY_eq(s->key, made) == 1;
    EVP_PKEY_free(made);
    return same;
}

/* ---- Making keys, and asking what they are ---- */

static bool by_id(const subject *s)
{
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *generator = EVP_PKEY_CTX_new_id(s->nid, NULL);
    bool ok = EVP_PKEY_keygen_init(generator) == 1 && EVP_PKEY_keygen(generator, &key) == 1;
    EVP_PKEY_CTX_free(generator);
    return discard(key) && ok;
}

static bool quick_keygen(const subject *s)
{
    return discard(EVP_PKEY_Q_keygen(NULL, NULL, s->name));
}

static bool raw_keys(const subject *s)
{
    uint8_t secret[32], open[32];
    size_t lengths[] = {32, 32};
    return EVP_PKEY_get_raw_private_key(s->key, secret, &lengths[0]) &&
           EVP_PKEY_get_raw_public_key(s->key, open, &lengths[1]) &&
           is_same(s, EVP_PKEY_new_raw_private_key(s->nid, NULL, secret, 32)) &&
           is_same(s, EVP_PKEY_new_raw_public_key(s->nid, NULL, open, 32));
}

static bool has_id(const subject *s)
{
    return EVP_PKEY_get_id(s->key) == s->nid;
}

static bool has_base_id(const subject *s)
{
    return EVP_PKEY_get_base_id(s->key) == s->nid;
}

#if OPENSSL_VERSION_MAJOR < 4 /* which has removed these calls */
static bool has_asn1_method(const subject *s)
{
    return EVP_PKEY_asn1_find(NULL, s->nid) != NULL;
}

static bool has_method(const subject *s)
{
    return EVP_PKEY_meth_find(s->nid) != NULL;
}
#endif

static bool has_type(const subject *s)
{
    return EVP_PKEY_type(s->nid) == s->nid;
}

static bool set_type(const subject *s)
{
    EVP_PKEY *key = EVP_PKEY_new();
    bool ok = EVP_PKEY_set_type(key, s->nid) == 1;
    return discard(key) && ok;
}

static bool set_type_by_name(const subject *s)
{
    EVP_PKEY *key = EVP_PKEY_new();
    bool ok = EVP_PKEY_set_type_str(key, s->name, -1) == 1;
    return discard(key) && ok;
}

static bool describes_itself(const subject *s)
{
    return EVP_PKEY_is_a(s->key, OBJ_nid2ln(s->nid)) && EVP_PKEY_get0_description(s->key) != NULL &&
           EVP_PKEY_get_size(s->key) >= 32 && !EVP_PKEY_missing_parameters(s->key) &&
           EVP_PKEY_parameters_eq(s->key, s->key) == 1;
}

static bool passes_checks(const subject *s)
{
    EVP_PKEY_CTX *checker = EVP_PKEY_CTX_new(s->key, NULL);
    bool ok = EVP_PKEY_check(checker) == 1 && EVP_PKEY_param_check(checker) == 1 &&
              EVP_PKEY_param_check_quick(checker) == 1 && EVP_PKEY_public_check(checker) == 1 &&
              EVP_PKEY_public_check_quick(checker) == 1 && EVP_PKEY_private_check(checker) == 1 &&
              EVP_PKEY_pairwise_check(checker) == 1;
    EVP_PKEY_CTX_free(checker);
    return ok;
}

static bool to_and_from_data(const subject *s)
{
    EVP_PKEY *key = NULL;
    OSSL_PARAM *data = NULL;
    EVP_PKEY_CTX *importer = EVP_PKEY_CTX_new(s->key, NULL);
    bool ok = EVP_PKEY_todata(s->key, EVP_PKEY_KEYPAIR, &data) == 1 &&
              EVP_PKEY_fromdata_init(importer) == 1 &&
              EVP_PKEY_fromdata(importer, &key, EVP_PKEY_KEYPAIR, data) == 1;
    OSSL_PARAM_free(data);
    EVP_PKEY_CTX_free(importer);
    return is_same(s, key) && ok && is_same(s, EVP_PKEY_dup(s->key));
}

static bool encoded_public_key(const subject *s)
{
    uint8_t *encoded = NULL;
    size_t length = EVP_PKEY_get1_encoded_public_key(s->key, &encoded);
    EVP_PKEY *peer = EVP_PKEY_new();
    bool ok = length != 0 && EVP_PKEY_copy_parameters(peer, s->key) == 1 &&
              EVP_PKEY_set1_encoded_public_key(peer, encoded, length) == 1 &&
              EVP_PKEY_eq(peer, s->key) == 1;
    OPENSSL_free(encoded);
    return discard(peer) && ok;
}

static bool prints(const subject *s)
{
    return EVP_PKEY_print_private(s->file, s->key, 2, NULL) == 1 &&
           EVP_PKEY_print_public(s->file, s->key, 2, NULL) == 1 &&
           EVP_PKEY_print_params(s->file, s->key, 2, NULL) == 1;
}

/* ---- Key files ---- */

static bool private_der(const subject *s)
{
    uint8_t der[128], *end = der;
    long length = i2d_PrivateKey(s->key, &end);
    return length > 0 && is_same(s, d2i_AutoPrivateKey(NULL, &(const uint8_t *){der}, length)) &&
           i2d_PrivateKey_bio(s->file, s->key) && is_same(s, d2i_PrivateKey_bio(s->file, NULL));
}

static bool private_der_by_id(const subject *s)
{
    uint8_t der[128], *end = der;
    long length = i2d_PrivateKey(s->key, &end);
    return length > 0 && is_same(s, d2i_PrivateKey(s->nid, NULL, &(const uint8_t *){der}, length));
}

static bool public_files(const subject *s)
{
    return i2d_PUBKEY_bio(s->file, s->key) && is_same(s, d2i_PUBKEY_bio(s->file, NULL)) &&
           PEM_write_bio_PUBKEY(s->file, s->key) &&
           is_same(s, PEM_read_bio_PUBKEY(s->file, NULL, NULL, NULL));
}

static bool public_key_info(const subject *s)
{
    X509_PUBKEY *info = NULL;
    bool ok = X509_PUBKEY_set(&info, s->key) == 1;
    X509_PUBKEY *copy = ok ? X509_PUBKEY_dup(info) : NULL;
    ok = copy != NULL && X509_PUBKEY_eq(info, copy) == 1 && is_same(s, X509_PUBKEY_get(copy));
    X509_PUBKEY_free(copy);
    X509_PUBKEY_free(info);
    return ok;
}

static bool private_key_info(const subject *s)
{
    PKCS8_PRIV_KEY_INFO *info = EVP_PKEY2PKCS8(s->key);
    bool ok = info != NULL && is_same(s, EVP_PKCS82PKEY(info));
    PKCS8_PRIV_KEY_INFO_free(info);
    return ok;
}

static bool encrypted_files(const subject *s)
{
    const EVP_CIPHER *cipher = EVP_aes_128_cbc();
    return i2d_PKCS8PrivateKey_bio(s->file, s->key, cipher, NULL, 0, NULL, passphrase) &&
           is_same(s, d2i_PKCS8PrivateKey_bio(s->file, NULL, NULL, passphrase)) &&
           PEM_write_bio_PKCS8PrivateKey_nid(s->file, s->key,
                                             NID_pbe_WithSHA1And3_Key_TripleDES_CBC, NULL, 0, NULL,
                                             passphrase) &&
           is_same(s, PEM_read_bio_PrivateKey(s->file, NULL, NULL, passphrase));
}

static bool traditional_file(const subject *s)
{
    return PEM_write_bio_PrivateKey_traditional(s->file, s->key, NULL, NULL, 0, NULL, NULL);
}

static bool from_store(const subject *s)
{
    CHECK(PEM_write_bio_PrivateKey(s->file, s->key, NULL, NULL, 0, NULL, NULL));
    OSSL_STORE_CTX *store =
        OSSL_STORE_attach(s->file, "file", NULL, NULL, NULL, NULL, NULL, NULL, NULL);
    OSSL_STORE_INFO *info = OSSL_STORE_load(store);
    bool ok = info != NULL && is_same(s, OSSL_STORE_INFO_get1_PKEY(info));
    OSSL_STORE_INFO_free(info);
    OSSL_STORE_close(store);
    return ok;
}

/* ---- Key exchange and encapsulation ---- */

static bool derives(const subject *s)
{
    uint8_t secret[32];
    EVP_PKEY_CTX *operation = EVP_PKEY_CTX_new(s->key, NULL);
    bool ok = EVP_PKEY_derive_init(operation) == 1 &&
              EVP_PKEY_derive_set_peer_ex(operation, s->key, 1) == 1 &&
              EVP_PKEY_derive(operation, secret, &(size_t){sizeof secret}) == 1;
    EVP_PKEY_CTX_free(operation);
    return ok;
}

static bool derives_symmetric_key(const subject *s)
{
    if (!openssl_at_least(3, 6)) {
        return false;
    }
    void *made = NULL;
    EVP_PKEY_CTX *operation = EVP_PKEY_CTX_new(s->key, NULL);
    if (EVP_PKEY_derive_init(operation) == 1 && EVP_PKEY_derive_set_peer(operation, s->key) == 1) {
        made =
            NEWER(void *, EVP_PKEY_derive_SKEY, EVP_PKEY_CTX *, void *, const char *, const char *,
                  size_t, const OSSL_PARAM *)(operation, NULL, "AES", NULL, 32, NULL);
    }
    NEWER(void, EVP_SKEY_free, void *)(made);
    EVP_PKEY_CTX_free(operation);
    return made != NULL;
}

static bool authenticated_kem(const subject *s)
{
    EVP_PKEY_CTX *operation = EVP_PKEY_CTX_new(s->key, NULL);
    bool ok = openssl_at_least(3, 2) &&
              NEWER(int, EVP_PKEY_auth_encapsulate_init, EVP_PKEY_CTX *, EVP_PKEY *,
                    const OSSL_PARAM *)(operation, s->key, NULL) == 1;
    EVP_PKEY_CTX_free(operation);
    return ok;
}

/* ---- Certificates, and other signed things ---- */

static X509 *self_signed(EVP_PKEY *key)
{
    X509 *made = X509_new();
    X509_NAME *name = X509_NAME_new();
    CHECK(X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"own", -1, -1, 0) &&
          X509_set_subject_name(made, name) && X509_set_issuer_name(made, name) &&
          X509_gmtime_adj(X509_getm_notBefore(made), -60) &&
          X509_gmtime_adj(X509_getm_notAfter(made), 3600) && X509_set_pubkey(made, key) &&
          X509_sign(made, key, NULL) > 0);
    X509_NAME_free(name);
    return made;
}

static bool certificate(const subject *s)
{
    uint8_t hash[32];
    int bits = 0;
    X509 *copy = X509_dup(s->certificate);
    ASN1_OCTET_STRING *binding = X509_digest_sig(copy, NULL, NULL);
    bool ok = binding != NULL && EVP_PKEY_can_sign(s->key) && X509_verify(copy, s->key) == 1 &&
              X509_self_signed(copy, 1) == 1 && X509_check_private_key(copy, s->key) == 1 &&
              X509_check_issued(copy, copy) == X509_V_OK &&
              X509_get_signature_nid(copy) == s->nid && X509_print(s->file, copy) == 1 &&
              X509_pubkey_digest(copy, EVP_sha256(), hash, NULL) == 1 &&
              X509_get_signature_info(copy, NULL, NULL, &bits, NULL) == 1 && bits == 128;
    ASN1_OCTET_STRING_free(binding);
    X509_free(copy);
    return ok;
}

static bool certificate_type(const subject *s)
{
    return (X509_certificate_type(s->certificate, NULL) & EVP_PKT_SIGN) != 0;
}

static bool signature_type(const subject *s)
{
    return X509_get_signature_type(s->certificate) == s->nid;
}

static bool marked_for_tls(const subject *s)
{
    uint32_t flags = 0;
    return X509_get_signature_info(s->certificate, NULL, NULL, NULL, &flags) &&
           (flags & X509_SIG_INFO_TLS) != 0;
}

static bool request(const subject *s)
{
    X509_REQ *made = X509_to_X509_REQ(s->certificate, s->key, NULL);
    bool ok = made != NULL && X509_REQ_sign(made, s->key, NULL) > 0 &&
              X509_REQ_verify(made, s->key) == 1 && X509_REQ_check_private_key(made, s->key) == 1 &&
              X509_REQ_print(s->file, made) == 1;
    X509_REQ_free(made);
    return ok;
}

static bool revocation_list(const subject *s)
{
    X509_CRL *list = X509_CRL_new();
    bool ok = X509_CRL_set_issuer_name(list, X509_get_subject_name(s->certificate)) &&
              X509_CRL_set1_lastUpdate(list, X509_get0_notBefore(s->certificate)) &&
              X509_CRL_sign(list, s->key, NULL) > 0 && X509_CRL_verify(list, s->key) == 1;
    X509_CRL_free(list);
    return ok;
}

static bool spkac(const subject *s)
{
    NETSCAPE_SPKI *made = NETSCAPE_SPKI_new();
    bool ok = NETSCAPE_SPKI_set_pubkey(made, s->key) &&
              NETSCAPE_SPKI_sign(made, s->key, NULL) > 0 && NETSCAPE_SPKI_verify(made, s->key) == 1;
    NETSCAPE_SPKI_free(made);
    return ok;
}

static bool status_request(const subject *s)
{
    OCSP_REQUEST *made = OCSP_REQUEST_new();
    bool ok = OCSP_request_sign(made, s->certificate, s->key, NULL, NULL, 0) == 1 &&
              OCSP_request_verify(made, NULL, NULL, OCSP_NOVERIFY) == 1;
    OCSP_REQUEST_free(made);
    return ok;
}

static bool proof_of_possession(const subject *s)
{
    OSSL_CRMF_MSGS *all = OSSL_CRMF_MSGS_new();
    OSSL_CRMF_MSG *made = OSSL_CRMF_MSG_new();
    const X509_NAME *name = X509_get_subject_name(s->certificate);
    bool ok =
        sk_OSSL_CRMF_MSG_push(all, made) && OSSL_CRMF_MSG_set_certReqId(made, 0) &&
        OSSL_CRMF_CERTTEMPLATE_fill(OSSL_CRMF_MSG_get0_tmpl(made), s->key, name, NULL, NULL) &&
        OSSL_CRMF_MSG_create_popo(OSSL_CRMF_POPO_SIGNATURE, made, s->key, NULL, NULL, NULL) &&
        OSSL_CRMF_MSGS_verify_popo(all, 0, 0, NULL, NULL) == 1;
    OSSL_CRMF_MSGS_free(all);
    return ok;
}

static bool bundle(const subject *s)
{
    EVP_PKEY *key = NULL;
    X509 *found = NULL;
    PKCS12 *made = PKCS12_create(passphrase, NULL, s->key, s->certificate, NULL, 0, 0, 1, 1, 0);
    bool ok = made != NULL && PKCS12_parse(made, passphrase, &key, &found, NULL) && found != NULL;
    X509_free(found);
    PKCS12_free(made);
    return is_same(s, key) && ok;
}

static bool signed_message(const subject *s)
{
    CMS_ContentInfo *made = CMS_sign(NULL, NULL, NULL, NULL, CMS_PARTIAL);
    bool ok = CMS_add1_signer(made, s->certificate, s->key, EVP_sha512(), 0) != NULL &&
              BIO_puts(s->file, "text") && CMS_final(made, s->file, NULL, 0) == 1 &&
              CMS_verify(made, NULL, NULL, NULL, NULL, CMS_NO_SIGNER_CERT_VERIFY) == 1 &&
              i2d_CMS_ContentInfo(made, NULL) > 0;
    CMS_ContentInfo_free(made);
    return ok;
}

static bool pkcs7_signer(const subject *s)
{
    PKCS7_SIGNER_INFO *signer = PKCS7_SIGNER_INFO_new();
    bool ok = PKCS7_SIGNER_INFO_set(signer, s->certificate, s->key, EVP_sha512()) == 1;
    PKCS7_SIGNER_INFO_free(signer);
    return ok;
}

static bool sign_final(const subject *s)
{
    uint8_t signature[64];
    unsigned length;
    EVP_MD_CTX *hash = EVP_MD_CTX_new();
    bool ok = EVP_SignInit(hash, EVP_sha256()) && EVP_SignFinal(hash, signature, &length, s->key) &&
              EVP_VerifyFinal(hash, signature, length, s->key) == 1;
    EVP_MD_CTX_free(hash);
    return ok;
}

/* ---- The list ---- */

typedef struct call {
    const char *name;
    bool (*works)(const subject *);
    unsigned ours_from, theirs_from; /* the first version where it works, as 100 major + minor */
} call;

enum { ALWAYS = 0, NEVER = 9999 };

/* clang-format off */
#define WORKS(function, from) {#function, function, from, from}
#define LIMIT(name, function, ours_from, theirs_from) {#name, function, ours_from, theirs_from}
/* clang-format on */

static const call on_keys[] = {
    WORKS(by_id, ALWAYS),
    WORKS(raw_keys, ALWAYS),
    WORKS(describes_itself, ALWAYS),
    WORKS(passes_checks, ALWAYS),
    WORKS(to_and_from_data, ALWAYS),
    WORKS(encoded_public_key, ALWAYS),
    WORKS(prints, ALWAYS),
    WORKS(private_der, ALWAYS),
    WORKS(private_der_by_id, ALWAYS),
    WORKS(public_files, ALWAYS),
    WORKS(public_key_info, ALWAYS),
    WORKS(private_key_info, ALWAYS),
    WORKS(encrypted_files, ALWAYS),
    WORKS(from_store, ALWAYS),
    WORKS(derives, ALWAYS),
    WORKS(derives_symmetric_key, 306),
    LIMIT(EVP_PKEY_auth_encapsulate_init, authenticated_kem, NEVER, 302),
    LIMIT(EVP_PKEY_Q_keygen, quick_keygen, 305, ALWAYS),
    LIMIT(EVP_PKEY_get_id, has_id, NEVER, ALWAYS),
    LIMIT(EVP_PKEY_get_base_id, has_base_id, NEVER, ALWAYS),
    LIMIT(EVP_PKEY_type, has_type, NEVER, ALWAYS),
#if OPENSSL_VERSION_MAJOR < 4
    LIMIT(EVP_PKEY_asn1_find, has_asn1_method, NEVER, ALWAYS),
    LIMIT(EVP_PKEY_meth_find, has_method, NEVER, ALWAYS),
#endif
    LIMIT(EVP_PKEY_set_type, set_type, NEVER, ALWAYS),
    LIMIT(EVP_PKEY_set_type_str, set_type_by_name, NEVER, ALWAYS),
    LIMIT(PEM_write_bio_PrivateKey_traditional, traditional_file, NEVER, NEVER),
};

static const call on_certificates[] = {
    WORKS(certificate, ALWAYS),
    WORKS(request, ALWAYS),
    WORKS(revocation_list, ALWAYS),
    WORKS(spkac, ALWAYS),
    WORKS(status_request, ALWAYS),
    WORKS(proof_of_possession, ALWAYS),
    WORKS(bundle, ALWAYS),
    {"EVP_SignFinal", sign_final, ALWAYS, NEVER},
    LIMIT(CMS_add1_signer, signed_message, 302, 400),
    LIMIT(X509_certificate_type, certificate_type, NEVER, ALWAYS),
    LIMIT(X509_get_signature_type, signature_type, NEVER, ALWAYS),
    LIMIT(X509_SIG_INFO_TLS, marked_for_tls, NEVER, ALWAYS),
    LIMIT(PKCS7_SIGNER_INFO_set, pkcs7_signer, NEVER, NEVER),
};

static bool attempt(const call *tried, const char *type, bool with_certificate)
{
    subject s = {type, OBJ_txt2nid(type), new_key(NULL, type), NULL, BIO_new(BIO_s_mem())};
    s.certificate = with_certificate ? self_signed(s.key) : NULL;
    bool works = CHECK(s.key != NULL) && tried->works(&s);
    ERR_clear_error();
    BIO_free(s.file);
    X509_free(s.certificate);
    EVP_PKEY_free(s.key);
    return works;
}

static void check_verdict(const call *tried, const char *type, bool works, unsigned from)
{
    if (!CHECK(works == openssl_at_least(from / 100, from % 100))) {
        printf("    %s %s for %s\n", tried->name, works ? "works" : "fails", type);
    }
}

static void check_calls(const call *calls, size_t count, bool with_certificate)
{
    for (const call *tried = calls; tried < calls + count; tried++) {
        bool for_25519 = attempt(tried, "ED25519", with_certificate) ||
                         (!with_certificate && attempt(tried, "X25519", false));
        if (!for_25519) { /* it may work sooner, where OpenSSL has backported it */
            check_verdict(tried, "25519", false, tried->theirs_from);
        }
        for (size_t i = 0; i < doubleodd_scheme_count(); i++) {
            const doubleodd_scheme *scheme = doubleodd_scheme_at(i);
            const char *type = doubleodd_scheme_name(scheme);
            if (!(doubleodd_scheme_flags(scheme) & DOUBLEODD_SCHEME_NATIVE_IN_OPENSSL)) {
                check_verdict(tried, type, attempt(tried, type, with_certificate),
                              tried->ours_from);
            }
        }
    }
}

int main(void)
{
    OSSL_PROVIDER *usual = OSSL_PROVIDER_load(NULL, "default");
    OSSL_PROVIDER *ours = OSSL_PROVIDER_load(NULL, "doubleodd");
    check_calls(on_keys, sizeof on_keys / sizeof *on_keys, false);
    check_calls(on_certificates, sizeof on_certificates / sizeof *on_certificates, true);
    CHECK(OSSL_PROVIDER_unload(ours) && OSSL_PROVIDER_unload(usual));
    return check_summary();
}
