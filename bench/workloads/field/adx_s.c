#include "group/curve_s.h"

#include "x86_64/adx.h"

#include "instantiate.h"
