/* The default for firmware: 8 KB of tables a curve. */
#ifndef DODD_PROFILE_BALANCED_H
#define DODD_PROFILE_BALANCED_H

#define PROFILE_NUMBER 2

#define PROFILE_MULTIPLY_GENERATOR "group/compact/comb.h"
#define PROFILE_MULTIPLY_POINT "group/compact/window.h"
#define PROFILE_VERIFY "group/compact/verify.h"

#define PROFILE_COMB_TABLES 5
#define PROFILE_WINDOW_BITS 4
#define PROFILE_ENDOMORPHISM 1
#define PROFILE_GENERATOR_NAF_WIDTH 6
#define PROFILE_STACK_BYTES 1984

#endif
