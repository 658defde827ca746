#include "group/curve_e.h"

#include "x86_64/adx.h"

#include "instantiate.h"
