#include "base/platform.h"
#include "group/curve_e.h"

#if DODD_ARMV7EM
#include "armv7em/armv7em.h"

#include "group/instantiate.h"
#endif
