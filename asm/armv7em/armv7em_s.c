#include "base/platform.h"
#include "group/curve_s.h"

#if DODD_ARMV7EM
#include "armv7em/armv7em.h"

#include "group/instantiate.h"
#endif
