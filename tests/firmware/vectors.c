/* Runs the vector files on the board, under a timer interrupt that overwrites the stack below the
 * running code. */
#include <string.h>

#include "board.h"
#include "records.h"

/* The files, each ending in a NUL, and then an empty one. */
extern const char vector_files[];
__asm__(".pushsection .rodata\n"
        "vector_files:\n"
        ".incbin \"" VECTORS "\"\n"
        ".byte 0\n"
        ".popsection");

static int failures;
static volatile unsigned ticks;

void board_tick(void)
{
    volatile uint32_t scribble[64];
    for (size_t i = 0; i < sizeof scribble / sizeof scribble[0]; i++)
        scribble[i] = 0xDEADBEEF;
    ticks++;
}

static void start_ticking(void)
{
    enum { CONTROL, RELOAD, ENABLED_WITH_INTERRUPT_ON_CORE_CLOCK = 7 };
    volatile uint32_t *systick = (volatile uint32_t *)0xE000E010;
    systick[RELOAD] = 5000;
    systick[CONTROL] = ENABLED_WITH_INTERRUPT_ON_CORE_CLOCK;
}

static void complain(const char *problem, const char *line, size_t length)
{
    char start[100] = {0};
    memcpy(start, line, length < sizeof start ? length : sizeof start - 1);
    board_print(problem);
    board_print(": ");
    board_print(start);
    board_print("\n");
    failures++;
}

static void count_planted(const char *problem, const char *line, size_t length)
{
    (void)problem, (void)line, (void)length;
    failures--;
}

int main(void)
{
    static const char planted[] = "scheme jq255e\nscalar_reduce 01 = ok 02\nend 1\n";
    failures = 1;
    records_run(planted, sizeof planted - 1, count_planted);

    start_ticking();
    size_t passed = 0;
    for (const char *file = vector_files; *file != '\0'; file += strlen(file) + 1)
        passed += records_run(file, strlen(file), complain);

    board_print(doubleodd_backend_current());
    board_print(ticks > 0 ? " ran the vectors\n" : " was never interrupted\n");
    return failures != 0 || passed == 0 || ticks == 0;
}
