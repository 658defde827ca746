/* Speed alone, for machines with caches and deep stacks: 100 KB of tables a curve. */
#ifndef DODD_PROFILE_HOST_H
#define DODD_PROFILE_HOST_H

#define PROFILE_NUMBER 0

#define PROFILE_MULTIPLY_GENERATOR "group/comb.h"
#define PROFILE_MULTIPLY_POINT "group/window.h"
#define PROFILE_VERIFY "group/verify.h"

#define PROFILE_GENERATOR_NAF_WIDTH 10

#endif
