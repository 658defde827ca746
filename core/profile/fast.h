/* Fewest cycles within 2 KB of stack: 23 KB of tables a curve. */
#ifndef DODD_PROFILE_FAST_H
#define DODD_PROFILE_FAST_H

#define PROFILE_NUMBER 3

#define PROFILE_MULTIPLY_GENERATOR "group/compact/comb.h"
#define PROFILE_MULTIPLY_POINT "group/compact/window.h"
#define PROFILE_VERIFY "group/compact/verify.h"

#define PROFILE_COMB_TABLES 17
#define PROFILE_WINDOW_BITS 4
#define PROFILE_ENDOMORPHISM 1
#define PROFILE_GENERATOR_NAF_WIDTH 7
#define PROFILE_STACK_BYTES 1984

#endif
