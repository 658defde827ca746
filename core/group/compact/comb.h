/* Constant-time multiplication of the generator, by a signed comb (Hamburg, ePrint 2012/309).
 *
 * The scalar's 255 bits are cut into one block for each table. A lookup takes five evenly spaced
 * bits of a block; the next column lies one bit lower, which costs a doubling.
 */
#ifndef DODD_COMPACT_COMB_H
#define DODD_COMPACT_COMB_H

#include "group/compact/digits.h"
#include "group/xu.h"

enum {
    COMB_LOOKUPS = 255 / COMB_TEETH,
    COMB_SPACING = COMB_LOOKUPS / PROFILE_COMB_TABLES,
    COMB_WIDER_BLOCKS = COMB_LOOKUPS % PROFILE_COMB_TABLES, /* the first, spaced one bit wider */
    COMB_COLUMNS = COMB_SPACING + (COMB_WIDER_BLOCKS > 0)
};

static inline void comb_lookup(xu_affine *r, const scalar *bits, unsigned table, unsigned column)
{
    const unsigned spacing = COMB_SPACING + (table + 1 <= COMB_WIDER_BLOCKS);
    const size_t columns_before = table * COMB_SPACING + smaller(table, COMB_WIDER_BLOCKS);
    unsigned position = COMB_TEETH * (unsigned)columns_before + column;
    limb teeth = 0;
    for (unsigned tooth = 0; tooth < COMB_TEETH; tooth++, position += spacing)
        teeth |= aligned_bits(bits->limbs, position, 1) << tooth;

    limb negative;
    unsigned row = signed_row(&negative, teeth, COMB_TEETH);
    fe_scan((fe *)r, (const fe *)OF_CURVE(dodd_signed_comb)[table], 2, COMB_ROWS, row);
    fe_negate_if(&r->u, negative);
}

/* r = k G, as a twin. */
static inline void multiply_generator(point *r, const scalar *k)
{
    scalar bits;
    dodd_scalar_add(&bits, k, &OF_CURVE(dodd_signed_comb_offset), ORDER);
    scalar_half_below(&bits, &bits);

    xu_point sum;
    xu_affine term;
    comb_lookup(&term, &bits, 0, COMB_COLUMNS - 1);
    xu_from_affine(&sum, &term);
    for (unsigned column = COMB_COLUMNS - 1, table = 1;; column--, table = 0) {
        const unsigned tables = column < COMB_SPACING ? PROFILE_COMB_TABLES : COMB_WIDER_BLOCKS;
        for (; table < tables; table++) {
            comb_lookup(&term, &bits, table, column);
            xu_add_affine(&sum, &sum, &term);
        }
        if (column == 0)
            break;
        xu_double(&sum, &sum);
    }
    xu_to_point(r, &sum);
    WIPE(bits);
}

#endif
