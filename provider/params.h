/* Reading an OSSL_PARAM's value in place. A value of the wrong type raises an error. */
#ifndef DOUBLEODD_PROVIDER_PARAMS_H
#define DOUBLEODD_PROVIDER_PARAMS_H

#include <stdint.h>

#include <openssl/params.h>

#include "errors.h"

/* `*bytes` is null if and only if the parameter is absent. */
static inline bool find_bytes(const uint8_t **bytes, size_t *length,
                              const provider_instance *provider, const OSSL_PARAM params[],
                              const char *name)
{
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, name);
    const void *value = NULL;
    *length = 0;
    if (param != NULL && (!OSSL_PARAM_get_octet_string_ptr(param, &value, length) ||
                          (value == NULL && *length != 0))) {
        return FAIL_PARAMETER(provider, param);
    }
    *bytes = param != NULL && value == NULL ? (const uint8_t *)"" : value;
    return true;
}

/* `*text` is null if the parameter is absent or holds a null pointer. */
static inline bool find_text(const char **text, const provider_instance *provider,
                             const OSSL_PARAM params[], const char *name)
{
    const OSSL_PARAM *param = OSSL_PARAM_locate_const(params, name);
    *text = NULL;
    return param == NULL || OSSL_PARAM_get_utf8_string_ptr(param, text) ||
           FAIL_PARAMETER(provider, param);
}

#endif
