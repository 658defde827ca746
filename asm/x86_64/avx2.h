/* The avx2 back end: the adx kernels for one point at a time, and vector lanes wherever four points
 * do the same work. Include a curve's header first. */
#ifndef DODD_AVX2_H
#define DODD_AVX2_H

#define BACKEND avx2

#include "x86_64/kernels.h"

#include "x86_64/lanes/comb.h"
#include "x86_64/lanes/scan.h"

#endif
