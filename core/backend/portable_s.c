#include "group/curve_s.h"

#include "backend/portable.h"
#include "group/instantiate.h"
