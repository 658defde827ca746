#include "base/platform.h"
#include "group/curve_s.h"

#if DODD_ARMV6M
#include "armv6m/armv6m.h"

#include "group/instantiate.h"
#endif
