#include "base/platform.h"
#include "group/curve_s.h"

#if DODD_X86_64
#include "x86_64/adx.h"

#include "batch/serial.h"

#include "batch/instantiate.h"
#endif
