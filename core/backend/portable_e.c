#include "base/platform.h"
#include "group/curve_e.h"

#if !DODD_ARMV7EM && !DODD_ARMV6M
#include "backend/portable.h"

#include "group/instantiate.h"
#endif
