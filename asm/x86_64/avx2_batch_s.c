#include "base/platform.h"
#include "group/curve_s.h"

#if DODD_X86_64
#include "x86_64/avx2.h"

#include "x86_64/lanes/batch.h"

#include "batch/instantiate.h"
#endif
