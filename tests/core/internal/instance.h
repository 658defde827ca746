/* The curve and the kernels that this program was compiled to test. */
#ifndef DOUBLEODD_TESTS_INSTANCE_H
#define DOUBLEODD_TESTS_INSTANCE_H

#ifdef TEST_CURVE_S
#include "group/curve_s.h"
#else
#include "group/curve_e.h"
#endif

#ifdef TEST_ADX
#include "x86_64/adx.h"
#define INSTANCE_BACKEND "adx"
#else
#include "backend/portable.h"
#define INSTANCE_BACKEND "portable"
#endif

#include "../harness.h"

static inline void skip_unless_usable(void)
{
    if (!doubleodd_backend_usable(INSTANCE_BACKEND)) {
        puts("skipped: this CPU cannot run the back end " INSTANCE_BACKEND);
        exit(CHECK_SKIPPED);
    }
}

#endif
