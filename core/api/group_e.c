#include "api/group.h"
#include "tables/tables.h"

static const doubleodd_group group = {
    .name = "255e",
    .curve = CURVE_INDEX_E,
    .order = &dodd_order_e,
    .order_bytes = dodd_order_bytes_e,
    .generator = &dodd_generator_e,
    .engines = DODD_PER_BACKEND(dodd_group_engine_e),
};

const doubleodd_group *doubleodd_group_255e(void)
{
    return &group;
}
