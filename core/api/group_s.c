#include "api/group.h"
#include "tables/tables.h"

static const doubleodd_group group = {
    .name = "255s",
    .curve = CURVE_INDEX_S,
    .order = &dodd_order_s,
    .order_bytes = dodd_order_bytes_s,
    .generator = &dodd_generator_s,
    .engines = DODD_PER_BACKEND(dodd_group_engine_s),
};

const doubleodd_group *doubleodd_group_255s(void)
{
    return &group;
}
