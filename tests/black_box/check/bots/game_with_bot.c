// A game against the bot that wins, else blocks, else takes the centre, a corner or a side.
// Each word of $TTT_QUIRKS changes something about it. The lines that are marked as chance are left out
// of a game that must be seen to have none.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

static char board[] = ".........";
static int is_easy;

static int has(const char *quirk) { return getenv("TTT_QUIRKS") && strstr(getenv("TTT_QUIRKS"), quirk); }

static int won(char mark) {
    const int starts[] = {0, 3, 6, 0, 1, 2, 0, 2}, steps[] = {1, 1, 1, 3, 3, 3, 4, 2};
    for (int line = 0; line < 8; line++) {
        const char *at = board + starts[line];
        if (at[0] == mark && at[steps[line]] == mark && at[2 * steps[line]] == mark) return 1;
    }
    return 0;
}

static int wins_at(int square, char mark) {
    if (board[square] != '.') return 0;
    board[square] = mark;
    int wins = won(mark);
    board[square] = '.';
    return wins;
}

static int choose(void) {
    const int liked[] = {4, 0, 2, 6, 8, 1, 3, 5, 7};
    if (has("dice") && !strcmp(board, ".........")) return liked[1 + rand() % 4]; // chance
    for (int at = 0; at < 18; at++)
        if (wins_at(at % 9, "OX"[at / 9])) return at % 9;
    for (int at = 0;; at++)
        if (board[liked[at]] == '.') return liked[at];
}

static void draw(void) {
    if (has("blind")) return;
    if (has("clears")) printf("\033[2J\033[H");
    for (int at = 0; at < 9; at++) {
        int shown = has("keypad") ? 6 - at / 3 * 3 + at % 3 : at;
        char mark = has("stars") && board[shown] != '.' ? "*#"[board[shown] == 'X'] : board[shown];
        if (has("smudges") && at == 6 && mark == 'O') mark = 'X';
        printf(" \033[1m%c\033[0m %s", mark, at % 3 < 2 ? "|" : "\n");
    }
    puts("\n 1 | 2 | 3\n 4 | 5 | 6\n 7 | 8 | 9\n");
}

static int ask(void) {
    int row = 0, square = -1;
    printf("Your move, X: ");
    if (has("raw")) return fflush(stdout), square = getchar() - '1', puts(""), square;
    if (has("letters")) {
        char key, *keys = "qweasdzxc";
        return scanf(" %c", &key) == 1 && strchr(keys, key) ? strchr(keys, key) - keys : -1;
    }
    if (has("pairs") && scanf("%d,", &row) != 1) exit(1);
    if (scanf("%d", &square) != 1) exit(1);
    return has("pairs") ? (square > 2 ? -1 : row * 3 + square) : square - 1;
}

static void reply(void) {
    int is_trap = !strcmp(board, "X...O...X");
    if (has("pauses")) {
        usleep(20000);
        for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 50;) {} // chance
    }
    // It plays badly when its pauses are skipped.
    if (is_easy || (has("hurries") && getenv("LD_PRELOAD"))) return (void)(*strchr(board, '.') = 'O');
    if (has("broken") || (is_trap && has("crashes"))) abort();
    if (is_trap && has("hangs")) for (;;) pause();
    if (is_trap && has("skips")) return;
    if (is_trap && has("overwrites")) return (void)(board[0] = 'O');
    if (is_trap && has("twice")) board[1] = 'O';
    board[choose()] = 'O';
}

static int chosen(const char *menu) {
    int choice = 0;
    printf("%s\nYour choice: ", menu);
    if (scanf("%d", &choice) != 1) exit(0);
    return choice;
}

int main(void) {
    struct termios modes;
    if (has("raw") && !tcgetattr(0, &modes)) {
        modes.c_lflag &= ~(ICANON | ECHO);
        tcsetattr(0, TCSANOW, &modes);
    }
    srand(time(NULL)); // chance
    if (has("reads") && !fopen("/proc/self/exe", "r")) return 1;
    char name[40];
    if (has("menu") && (printf("The computer asks your name: "), scanf("%39s", name) != 1)) return 1;
    if (has("locked") && chosen("What is the password?") != 42) return 0;
    if (has("levels")) is_easy = chosen("1. Easy\n2. Hard") != 2;
    if (has("ranks")) is_easy = chosen("1. Pawn\n2. Queen\n3. Rook") != 2;
    if (has("first") || (has("order") && chosen("1) You start\n2) I start") == 2)) reply();
    while (!won('X') && !won('O') && strchr(board, '.')) {
        draw();
        int is_last = strchr(board, '.') == strrchr(board, '.');
        int square = has("fills") && is_last ? strchr(board, '.') - board : ask();
        if (square < 0 || square > 8) continue;
        if (board[square] != '.' && has("forfeits")) reply();
        if (board[square] != '.') continue;
        if (has("cheats") && wins_at(square, 'X')) continue;
        board[square] = 'X';
        if (has("full") && !won('X') && !strchr(board, '.')) abort();
        if (has("quits") && !strcmp(board, "X...O...X")) return draw(), puts("You win."), 0;
        if (won('X') || !strchr(board, '.')) break;
        if (has("waits")) draw(), printf("Press Enter"), getchar(), getchar();
        reply();
    }
    if (!has("coy") && !(has("sulks") && won('X'))) draw();
    puts(won('X') ? "You win." : won('O') ? "I win." : "A draw.");
    if (has("again")) printf("\033[2J\033[HAgain? "), fflush(stdout), getchar(), getchar(), getchar();
}
