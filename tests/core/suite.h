/* The group and the encoding under each scheme, which the scheme table does not reveal. */
#ifndef DOUBLEODD_TESTS_SUITE_H
#define DOUBLEODD_TESTS_SUITE_H

#include <doubleodd/group.h>

typedef struct suite {
    const doubleodd_scheme *scheme;
    const doubleodd_group *group;
    doubleodd_encoding encoding;
} suite;

static inline suite suite_of(const doubleodd_scheme *scheme)
{
    bool jq255 = scheme == doubleodd_jq255e() || scheme == doubleodd_jq255s();
    bool curve_e = scheme == doubleodd_jq255e() || scheme == doubleodd_do255e();
    return (suite){scheme, curve_e ? doubleodd_group_255e() : doubleodd_group_255s(),
                   jq255 ? DOUBLEODD_ENCODING_JQ255 : DOUBLEODD_ENCODING_DO255};
}

#endif
