/* Unicorn hooks that record what a program does, a hundred times faster than hooks in Python.
 * machine.py installs them and mirrors the structure. */
#include <stdbool.h>
#include <stdint.h>

/* From Unicorn's API, whose headers only its Python package holds. */
typedef struct uc_struct uc_engine;
int uc_reg_read(uc_engine *uc, int name, void *value);
int uc_reg_write(uc_engine *uc, int name, const void *value);
int uc_emu_stop(uc_engine *uc);

enum { IT_STATE = 0x0600FC00 };

typedef struct {
    uint64_t *blocks;    /* address and size of each block entered, 32 bits each */
    uint32_t *stacks;    /* SP on entering it */
    uint64_t *unaligned; /* PC and the extra cycles of each unaligned access, 32 bits each */
    uint64_t data_trace; /* a digest of the address, size and direction of every access */
    uint32_t capacity, block_count, unaligned_count;
    int sp, pc, cpsr; /* Unicorn's names for these registers */
} recording;

void on_block(uc_engine *uc, uint64_t address, uint32_t size, recording *log);
void on_access(uc_engine *uc, int direction, uint64_t address, int size, int64_t value,
               recording *log);

static uint32_t read_register(uc_engine *uc, int name)
{
    uint32_t value = 0;
    uc_reg_read(uc, name, &value);
    return value;
}

static bool has_room(uc_engine *uc, const recording *log, uint32_t count)
{
    if (count == log->capacity)
        uc_emu_stop(uc);
    return count < log->capacity;
}

void on_block(uc_engine *uc, uint64_t address, uint32_t size, recording *log)
{
    if (has_room(uc, log, log->block_count)) {
        log->stacks[log->block_count] = read_register(uc, log->sp);
        log->blocks[log->block_count++] = address << 32 | size;
    }
}

void on_access(uc_engine *uc, int direction, uint64_t address, int size, int64_t value,
               recording *log)
{
    (void)value;
    uint64_t mixed = log->data_trace ^ (address << 16 | (uint64_t)size << 8 | (uint64_t)direction);
    mixed *= 0x9E3779B97F4A7C15;
    log->data_trace = mixed ^ mixed >> 32;

    /* Unicorn 2.1 leaves stale IT state behind after a hooked access, which would wrongly make the
     * start of the next block conditional. */
    uint32_t status = read_register(uc, log->cpsr);
    if (status & IT_STATE) {
        status &= ~(uint32_t)IT_STATE;
        uc_reg_write(uc, log->cpsr, &status);
    }

    if (address & (uint64_t)(size - 1) & 3 && has_room(uc, log, log->unaligned_count)) {
        uint64_t extra_cycles = size > 2 && address & 1 ? 2 : 1;
        log->unaligned[log->unaligned_count++] =
            (uint64_t)read_register(uc, log->pc) << 32 | extra_cycles;
    }
}
