#include "group/curve_s.h"

#include "backend/portable.h"
#include "batch/serial.h"

#include "batch/instantiate.h"
