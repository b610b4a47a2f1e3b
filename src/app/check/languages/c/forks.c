/* Forks a whole program for each input, since the sanitizers are slow to start.
   `languages/README.md` sets out the protocol. Nothing here may touch the heap: see memory.c. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CALLS = 3, ANSWERS = 4, MOST_TEXT = 4096, FROM = 0, TO = 1 };

static char text[MOST_TEXT];

/* Reads the next input into `text`, and gives its length. */
static int next_input(void) {
    for (int length = 0; length < MOST_TEXT && read(CALLS, &text[length], 1) == 1; length++) {
        if (text[length] == '\n') return length;
        if (text[length] == '\r') text[length] = '\n';
    }
    _exit(0);
}

/* Sends on what `child` prints, if it ends well. */
static void relay(pid_t child, int from_output) {
    ssize_t length = 0, got;
    while ((got = read(from_output, text + length, MOST_TEXT - length)) > 0) length += got;
    close(from_output);
    int status;
    if (got < 0 || length == MOST_TEXT || waitpid(child, &status, 0) < 0 || status != 0) _exit(1);
    for (int i = 0; i < length; i++) {
        if (text[i] == '\n') text[i] = '\r';
    }
    text[length++] = '\n';
    if (write(ANSWERS, text, length) != length) _exit(1);
}

/* It runs before the program's own constructors. As a server it returns only in a fork, whose
   standard input holds one input. */
__attribute__((constructor(101))) static void serve(void) {
    if (!getenv("TTT_FORKS")) return;
    unsetenv("TTT_FORKS");
    for (;;) {
        int length = next_input(), input[2], output[2];
        if (pipe(input) < 0 || pipe(output) < 0 || write(input[TO], text, length) != length) _exit(1);
        close(input[TO]);
        pid_t child = fork();
        if (child < 0) _exit(1);
        if (child == 0) {
            dup2(input[FROM], STDIN_FILENO);
            dup2(output[TO], STDOUT_FILENO);
        }
        close(input[FROM]);
        close(output[TO]);
        if (child == 0) {
            close(output[FROM]);
            close(CALLS);
            close(ANSWERS);
            return;
        }
        relay(child, output[FROM]);
    }
}

/* The libraries' constructors have used the stack since memory.c filled it, so it is filled again. */
#ifdef __linux__
void ttt_fill_stack(int size);
int __real_main(int count, char **arguments, char **variables);

int __wrap_main(int count, char **arguments, char **variables) {
    ttt_fill_stack(1 << 14);
    return __real_main(count, arguments, variables);
}
#endif
