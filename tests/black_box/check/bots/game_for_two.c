// A game for two people. Each word of $TTT_QUIRKS changes something about it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char board[] = ".........";

static int has(const char *quirk) { return getenv("TTT_QUIRKS") && strstr(getenv("TTT_QUIRKS"), quirk); }

static int won(char mark) {
    const char *lines[] = {"012", "345", "678", "036", "147", "258", "048", "246"};
    if (has("mistyped")) lines[7] = "247";
    for (int line = 0; line < 8; line++) {
        int held = 0;
        for (const char *at = lines[line]; *at; at++) held += board[*at - '0'] == mark;
        if (held == 3) return 1;
    }
    return 0;
}

static void draw(void) {
    for (int at = 0; at < 9; at++) {
        char cell[] = {board[at] == '.' && has("uneven") ? 0 : board[at], 0};
        if (has("hashes") && cell[0] != '.') cell[0] = cell[0] == 'X' ? '#' : 'Y';
        if (has("labels")) {
            if (at == 0) puts("============");
            printf("| %c %s", board[at] == '.' ? '0' + at : board[at], at % 3 < 2 ? "" : "|\n");
            if (at == 8) puts("============");
            continue;
        }
        printf("%s%s", has("zero") && cell[0] == 'O' ? "0" : cell, at % 3 < 2 ? "|" : "\n");
    }
}

int main(void) {
    char mark = has("noughts") ? 'O' : 'X';
    const char *result = "It is a draw.\n";
    if (has("labels")) puts("\t\tTIC TAC TOE");
    if (has("asks")) {
        char answer[20];
        puts("Choose your mark, x or o");
        while (scanf("%19s", answer) == 1 && strcmp(answer, "X")) puts("Invalid");
    }
    for (int round = 0; round < 9; round++) {
        int square;
        draw();
        printf("Your move, %c: ", has("numbers") ? '1' + (mark == 'O') : mark);
        if (scanf("%d", &square) != 1) abort();
        square -= has("wraps") && square == 0 ? -8 : !has("labels");
        if (square > 8 && has("crashes")) abort();
        int is_taken = square >= 0 && square <= 8 && board[square] != '.' && !has("overwrites");
        if (square < 0 || square > 8 || is_taken || (has("rare") && !strcmp(board, "XOX.O.X..") && square == 8)) {
            puts("Not there.");
            if (!(is_taken && has("rounds"))) round--;
            if (has("waits")) getchar(), getchar();
            if (is_taken && has("drops")) printf("Your move, %c: ", mark), scanf("%d", &square);
            if (is_taken && has("forfeits")) mark = 'X' + 'O' - mark;
            continue;
        }
        board[square] = mark;
        int has_won = won(mark) && !(has("late") && round == 8);
        if (has_won) result = "%c wins.\n";
        if (!has_won || has("swaps")) mark = 'X' + 'O' - mark;
        if (has_won) break;
    }
    if (!has("coy")) draw();
    printf(has("terse") ? "Game over.\n" : result, has("numbers") ? '1' + (mark == 'O') : mark);
    if (has("again")) printf("Play again? "), scanf(" %c", &mark);
}
