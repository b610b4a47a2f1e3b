/* Calls a C or C++ solution, through functions that are added to the end of its file. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OFFSET = 16, STEPPED = 1, DRY = 2, MOST_ROWS = 16, LONGEST_ROW = 64 };
/* Bytes of stack: those filled before an input, those before each call of a method, and all. */
enum { INPUT_STACK = 4 << 10, CALL_STACK = 1 << 10, WHOLE_STACK = 1 << 20 };

static FILE *answers;
static int pace;

/* In a sanitized build, those of memory.c take their place. */
__attribute__((weak)) void ttt_choose_fill(const unsigned char *input, int length) {}
__attribute__((weak)) void ttt_fill_stack(int size) {}

/* The result is often a literal, so it is never freed. */
void ttt_text(const char *result) {
    if ((uintptr_t)__builtin_frame_address(0) - (uintptr_t)result < WHOLE_STACK) {
        fputs("It returned the address of a local variable, which is gone once it has returned.\n", stderr);
        exit(1);
    }
    result = result ? result : "NULL";
    /* The sanitizer watches `strlen`, and not this file. */
    for (size_t left = strlen(result); left > 0; left--, result++) {
        if (*result == '\n') {
            fputs("\\n", answers);
        } else {
            putc_unlocked(*result, answers);
        }
    }
}

void ttt_integer(long result) { fprintf(answers, "%ld", result); }

void ttt_boolean(bool result) { ttt_text(result ? "true" : "false"); }

#ifndef TTT_OBJECT

void ttt_call(void *rows, int count, int *widths);

/* The last thing to be called before the solution. It tells whether to call that. */
bool ttt_ready(void) {
    if (pace == DRY) ttt_text("Dry");
    ttt_fill_stack(INPUT_STACK);
    return pace != DRY;
}

/* As on LeetCode, each array is a heap block of just its size, so that the sanitizer sees a read
   past it. Blocks are kept for the next input, which saves most of the time. */
static void *block(int place, size_t size) {
    static void *blocks[MOST_ROWS + 2][LONGEST_ROW * sizeof(int)];
    return blocks[place][size] ? blocks[place][size] : (blocks[place][size] = malloc(size));
}

static void call(void **rows, int count, int *widths) {
    void **its_rows = block(MOST_ROWS, count * sizeof *rows);
    int *its_widths = block(MOST_ROWS + 1, count * sizeof *widths);
    for (int i = 0; i < count; i++) its_rows[i] = rows[i], its_widths[i] = widths[i];
    ttt_call(its_rows, count, its_widths);
}

#endif
#if defined TTT_NUMBERS

static void play(unsigned char *line, int length) {
    void *rows[MOST_ROWS];
    int widths[MOST_ROWS], width = line[0] - OFFSET, count = 0;
    for (int at = 1; at < length; count++) {
        int *row = rows[count] = block(count, width * sizeof(int));
        for (int i = 0; i < width; i++) row[i] = line[at++] - OFFSET;
        widths[count] = width;
    }
    call(rows, count, widths);
}

#elif defined TTT_TEXTS

static void play(unsigned char *line, int length) {
    void *rows[MOST_ROWS];
    int widths[MOST_ROWS], count = 0;
    line[length] = '\0';
    for (char *rest = (char *)line; rest; count++) {
        char *text = strsep(&rest, "\t");
        widths[count] = (int)strlen(text);
        rows[count] = strcpy(block(count, widths[count] + 1), text);
    }
    call(rows, count, widths);
}

#else

void *ttt_create(int n);
int ttt_call(void *object, int a, int b, int c);
void ttt_free(void *object);

static void play(unsigned char *line, int length) {
    ttt_fill_stack(INPUT_STACK);
    void *object = ttt_create(line[0] - OFFSET);
    for (int i = 1; i < length; i += 3) {
        ttt_fill_stack(CALL_STACK);
        int result = pace == DRY ? 0 : ttt_call(object, line[i] - OFFSET, line[i + 1] - OFFSET, line[i + 2] - OFFSET);
        if (result != 0) {
            ttt_integer(result);
            break;
        }
        putc_unlocked('.', answers);
        if (pace == STEPPED) fflush(answers);
    }
    ttt_free(object);
}

#endif

static void send(void) {
    fflush(stdout);
    putc('\n', answers);
    fflush(answers);
}

int main(void) {
    FILE *calls = fdopen(3, "r");
    answers = fdopen(4, "w");
    setvbuf(answers, NULL, _IOFBF, 1 << 16);
    /* So that a crash loses no line that was printed before it. */
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    send();

    char *line = NULL;
    size_t room = 0;
    for (ssize_t length; (length = getline(&line, &room, calls)) > 0;) {
        if (length == 1) {
            send();
        } else {
            pace = line[0] - OFFSET;
            ttt_choose_fill((unsigned char *)line + 1, (int)length - 1);
            play((unsigned char *)line + 1, (int)length - 2);
            putc_unlocked('\n', answers);
        }
    }
    return 0;
}
