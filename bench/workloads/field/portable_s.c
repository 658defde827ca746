#include "group/curve_s.h"

#include "backend/portable.h"

#include "instantiate.h"
