/* Linked into every sanitized build. Memory that a solution has not set is mostly zero, and then a
   missing initialiser passes by luck. So new memory is filled with what a program is likeliest to
   take for its own data. With TTT_ZEROED it is filled with zeros, for comparison. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define INTS(value) (0x0000000100000001u * (uint32_t)(value))
#define BYTES(value) (0x0101010101010101u * (value))

/* A larger block may come from the system, which `calloc` trusts to have cleared it. */
enum { OUT_OF_MEMORY = 251, MOST_FILLED = 1 << 16 };

static const uint64_t FILLS[] = {
#ifdef TTT_ZEROED
    0,
#else
    /* A whole program's stack gets the first, which makes every flag true. */
    BYTES(1),    BYTES('X'), INTS(2),    BYTES('A'), INTS(-1),   INTS(1),   BYTES('O'),
    BYTES(0xbe), BYTES(2),   BYTES('B'), BYTES('x'), BYTES('1'), INTS('X'),
    BYTES('o'),  BYTES('a'), BYTES('b'), 0,
#endif
};

/* Which fill goes with the input, and which the next heap block gets. */
static unsigned chosen, next;
uint64_t ttt_stack_fill;

static uint64_t fill(void *memory, size_t size, unsigned which) {
    uint64_t word = FILLS[which % (sizeof FILLS / sizeof *FILLS)], *words = memory, rest = word;
    for (; size >= sizeof word; size -= sizeof word) *words++ = word;
    for (char *bytes = (char *)words; size > 0; size--, rest >>= 8) *bytes++ = (char)rest;
    return word;
}

/* The fill goes by the input alone, so an input fares the same whatever came before it. */
void ttt_choose_fill(const unsigned char *input, int length) {
    for (chosen = 0; length > 0; length--) chosen = 31 * chosen + *input++;
}

/* Fills the stack that the next call will use. */
__attribute__((noinline)) void ttt_fill_stack(int size) {
    uint64_t below[size / sizeof(uint64_t)];
    ttt_stack_fill = fill(below, sizeof below, next = chosen);
    __asm__ volatile("" : : "r"(below) : "memory");
}

/* A helper's locals would hold what the call before it left. With -mfentry each function starts by
   calling this, which fills the top of its frame. Every register but r11 may hold an argument. */
#if defined __x86_64__ && defined __linux__
__asm__(".pushsection .text; .globl __fentry__; __fentry__: movq ttt_stack_fill(%rip), %r11;"
        ".set depth, 0; .rept 32; .set depth, depth + 8; movq %r11, -depth(%rsp); .endr; ret; .popsection");
#endif

static void allocated(const volatile void *block, size_t size) {
    fill((void *)block, size <= MOST_FILLED ? size : 0, next++);
}

static void freed(const volatile void *block) { (void)block; }

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t), void (*)(const volatile void *));

__attribute__((constructor)) static void start(void) {
    __sanitizer_install_malloc_and_free_hooks(allocated, freed);
    ttt_fill_stack(MOST_FILLED);
}

/* A sanitizer calls this near the end of its report. What would follow is a dump of memory. */
void __sanitizer_report_error_summary(const char *summary) {
    fprintf(stderr, "%s\n", summary);
    _exit(strstr(summary, ": out-of-memory") || strstr(summary, ": allocation-size") ? OUT_OF_MEMORY : 1);
}
