/* The portable back end: plain C for any CPU. Include a curve's header first. */
#ifndef DODD_PORTABLE_H
#define DODD_PORTABLE_H

#define BACKEND portable

#include "field/portable.h"
#include "group/point_portable.h"
#include "group/scan_portable.h"
#if DODD_PROFILE_HOST
#include "group/comb_portable.h"
#endif

#endif
