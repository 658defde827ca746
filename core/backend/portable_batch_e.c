#include "group/curve_e.h"

#include "backend/portable.h"
#include "batch/serial.h"

#include "batch/instantiate.h"
