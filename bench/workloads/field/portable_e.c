#include "group/curve_e.h"

#include "backend/portable.h"

#include "instantiate.h"
