// Loaded into a game with LD_PRELOAD, so that it can be copied while it waits for a key.
//
// On SIGURG the game becomes a checkpoint: it never leaves the handler, and makes a copy of itself
// for that signal and each later one. A copy does leave the handler, and its read starts again.
#define _GNU_SOURCE
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

// Like fork, but the copy is a child of `ttt`, which can then wait for it. Nor does the game's
// runtime hear of it, and so it behaves as if nothing had happened.
static long copy(void) { return syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0); }

static void make_copies(int request) {
    int games_errno = errno;
    sigset_t requests;
    sigemptyset(&requests);
    sigaddset(&requests, request);
    for (long id; (id = copy()) != 0; sigwait(&requests, &request)) {
        // The answer goes by the terminal, where nothing else is being written.
        char answer[24];
        if (write(STDIN_FILENO, answer, snprintf(answer, sizeof answer, "%ld;", id)) < 0) _exit(1);
    }
    errno = games_errno;
}

__attribute__((constructor)) static void listen_for_requests(void) {
    struct sigaction action = {.sa_handler = make_copies, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(SIGURG, &action, NULL);
}
