// Loaded into a game with LD_PRELOAD, so that its pauses take no time.
//
// A pause returns at once, and the clocks of that thread leap by its length. So a runtime that
// checks how long it has slept is content. The game works out its deadlines by those clocks, so a
// wait that is not skipped has its deadline put back on the real clock.
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define SECOND INT64_C(1000000000)
#define MILLISECOND INT64_C(1000000)
// Declares `real`, the function that this one stands in for.
#define REAL(name) static __typeof__(name) *real; if (!real) real = dlsym(RTLD_NEXT, #name)

// How far this thread's clocks are ahead, in nanoseconds.
static __thread int64_t ahead;
// How far the time of day is set back. Each process gets a time of its own, or a generator that is
// seeded with the time would give the same numbers in every game for a second.
static int64_t set_back;
static char program[16];

__attribute__((constructor)) static void start(void) {
    prctl(PR_GET_NAME, program);
    set_back = getpid() * SECOND;
}

static int64_t span(const struct timespec *time) {
    return time->tv_sec < INT64_MAX / SECOND ? time->tv_sec * SECOND + time->tv_nsec : INT64_MAX;
}

static struct timespec as_timespec(int64_t ns) { return (struct timespec){ns / SECOND, ns % SECOND}; }

// What is added to the real `clock`, to give the game's.
static int64_t offset(clockid_t clock) { return ahead - (clock == CLOCK_REALTIME ? set_back : 0); }

static int64_t now(clockid_t clock) {
    REAL(clock_gettime);
    struct timespec time = {0, 0};
    real(clock, &time);
    return span(&time) + offset(clock);
}

// The game's deadline `end`, on the real `clock`.
static struct timespec real_deadline(clockid_t clock, const struct timespec *end) {
    if (span(end) > INT64_MAX / 2) return *end;
    return as_timespec(span(end) > offset(clock) ? span(end) - offset(clock) : 0);
}

// Whether a wait that something else may end is a pause. It is not if it is very long, or in one of
// a runtime's own threads. Those are given names, while the game's thread keeps the program's.
static int is_pause(int64_t length) {
    char thread[16] = "";
    prctl(PR_GET_NAME, thread);
    int is_game = syscall(SYS_gettid) == getpid() || !strcmp(thread, program);
    return is_game && length > 0 && length <= 30 * SECOND;
}

// Skips `length`, unless what was waited for is `ready`.
static int skip(int ready, int64_t length) {
    if (!ready && length > 0) ahead += length;
    return ready;
}

static int rest(int64_t length) {
    sched_yield();
    return skip(0, length);
}

// The time, for the game. One that asks for it hundreds of times with no work between is spinning.
static int64_t look(clockid_t clock) {
    static __thread int64_t last, looks;
    looks = now(CLOCK_MONOTONIC) - last < MILLISECOND / 100 ? looks + 1 : 0;
    if (looks > 300) ahead += 10 * MILLISECOND;
    int64_t time = now(clock);
    last = now(CLOCK_MONOTONIC);
    return time;
}

int clock_gettime(clockid_t clock, struct timespec *time) {
    *time = as_timespec(look(clock));
    return 0;
}

int gettimeofday(struct timeval *time, void *zone) {
    (void)zone;
    int64_t ns = look(CLOCK_REALTIME);
    *time = (struct timeval){ns / SECOND, ns % SECOND / 1000};
    return 0;
}

clock_t clock(void) { return look(CLOCK_PROCESS_CPUTIME_ID) / (SECOND / CLOCKS_PER_SEC); }

time_t time(time_t *also) {
    time_t seconds = look(CLOCK_REALTIME) / SECOND;
    return also ? (*also = seconds) : seconds;
}

// To start a shell for each board would take most of a game's time.
int system(const char *command) {
    REAL(system);
    static const char clear[] = "\033[H\033[2J";
    if (!command || strcmp(command, "clear")) return real(command);
    return write(STDOUT_FILENO, clear, strlen(clear)) < 0;
}

unsigned sleep(unsigned seconds) { return rest(seconds * SECOND); }

int usleep(useconds_t microseconds) { return rest(microseconds * INT64_C(1000)); }

int nanosleep(const struct timespec *length, struct timespec *left) {
    (void)left;
    return rest(span(length));
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left) {
    (void)left;
    return rest(span(time) - (flags & TIMER_ABSTIME ? now(clock) : 0));
}

// How Python slept before 3.11.
int select(int count, fd_set *in, fd_set *out, fd_set *errors, struct timeval *length) {
    REAL(select);
    if (count || !length) return real(count, in, out, errors, length);
    return rest(length->tv_sec * SECOND + length->tv_usec * 1000);
}

// How Ruby sleeps.
int ppoll(struct pollfd *files, nfds_t count, const struct timespec *length, const sigset_t *mask) {
    REAL(ppoll);
    if (!length || !is_pause(span(length)) || (count && isatty(files[0].fd)))
        return real(files, count, length, mask);
    return skip(real(files, count, &(struct timespec){0, 0}, mask), span(length));
}

// How Node waits for a timer.
int epoll_pwait(int set, struct epoll_event *events, int count, int ms, const sigset_t *mask) {
    REAL(epoll_pwait);
    if (!is_pause(ms * MILLISECOND)) return real(set, events, count, ms, mask);
    return skip(real(set, events, count, 0, mask), ms * MILLISECOND);
}

int epoll_wait(int set, struct epoll_event *events, int count, int ms) {
    return epoll_pwait(set, events, count, ms, NULL);
}

// How Java and .NET sleep. The deadline's size tells which clock it is on.
int pthread_cond_timedwait(pthread_cond_t *event, pthread_mutex_t *lock, const struct timespec *end) {
    static __typeof__(pthread_cond_timedwait) *real;
#ifdef __GLIBC__
    // Where there are two versions, `dlsym` may give the old one.
    if (!real) real = dlvsym(RTLD_NEXT, "pthread_cond_timedwait", "GLIBC_2.3.2");
#endif
    if (!real) real = dlsym(RTLD_NEXT, "pthread_cond_timedwait");
    clockid_t clock = end->tv_sec > 1000000000 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    int64_t length = span(end) - now(clock);
    struct timespec deadline = real_deadline(clock, end);
    if (length > 0 && !is_pause(length)) return real(event, lock, &deadline);
    pthread_mutex_unlock(lock);
    rest(length);
    pthread_mutex_lock(lock);
    return ETIMEDOUT;
}

// How Python waits for a lock or an event, and C++ for a condition. Another thread may end these
// waits, so they are sat out.
int sem_timedwait(sem_t *semaphore, const struct timespec *end) {
    REAL(sem_timedwait);
    struct timespec deadline = real_deadline(CLOCK_REALTIME, end);
    return real(semaphore, &deadline);
}

int sem_clockwait(sem_t *semaphore, clockid_t clock, const struct timespec *end) {
    REAL(sem_clockwait);
    struct timespec deadline = real_deadline(clock, end);
    return real(semaphore, clock, &deadline);
}

int pthread_cond_clockwait(pthread_cond_t *event, pthread_mutex_t *lock, clockid_t clock,
                           const struct timespec *end) {
    REAL(pthread_cond_clockwait);
    struct timespec deadline = real_deadline(clock, end);
    return real(event, lock, clock, &deadline);
}
