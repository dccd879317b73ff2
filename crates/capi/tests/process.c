// What the library asks of its process: threads, memory, randomness and the environment.
// It is linked with libfourfold.a, so that the library calls the two stand-ins below.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

// A hang ends after PATIENCE seconds, which are enough for an emulator.
enum { N = 300, PATIENCE = 900 };

static uint8_t scalars[N * 32], expected[N * 64];
static _Atomic int started, refuse_threads, random_fails;

int pthread_create(pthread_t *thread, const pthread_attr_t *options, void *(*run)(void *), void *argument) {
    __typeof__(pthread_create) *real = dlsym(RTLD_NEXT, "pthread_create");
    started++;
    return refuse_threads ? EAGAIN : real(thread, options, run, argument);
}

// A random source that is stuck, or fails.
ssize_t getrandom(void *bytes, size_t length, unsigned flags) {
    (void)flags;
    if (length && random_fails) return errno = EIO, -1;
    if (length) memset(bytes, 7, length);
    return (ssize_t)length;
}

// How many threads a batch tries to start.
static int batch(size_t n, unsigned threads) {
    uint8_t out[N * 64];
    int before = started;
    OK(fourfold_fourq_mul_base_many(n, scalars, out, threads) || memcmp(out, expected, n * 64));
    return started - before;
}

static void in_child(void (*test)(void)) {
    pid_t child = fork();
    if (child == 0) alarm(PATIENCE), test(), _exit(0);
    int status;
    CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

static void bad_backend(void) {
    uint8_t out[64] = {1};
    setenv("FOURFOLD_BACKEND", "no\xffne", 1);
    REFUSED(BACKEND, fourfold_fourq_mul_base(scalars, out));
    REFUSED(BACKEND, fourfold_fourq_mul_base_many(0, NULL, NULL, 0));
    const char *message = fourfold_error_message(FOURFOLD_ERROR_BACKEND);
    CHECK(out[0] == 0 && !*fourfold_backend() && strstr(message, "FOURFOLD_BACKEND=no") &&
          strstr(message, ": portable"));
}

static void thread_counts(void) {
    cpu_set_t cores;
    CHECK(sched_getaffinity(0, sizeof cores, &cores) == 0);
    CHECK(batch(100, 0) == 0 && batch(100, UINT_MAX) == 0 && batch(N, 1) == 0 && batch(N, 2) <= 1);
    int most = batch(N, UINT_MAX);
    CHECK(most < CPU_COUNT(&cores) && most == batch(N, 0));
    refuse_threads = 1;
    batch(N, 0);
    refuse_threads = 0;
}

static _Atomic int done;

static void *keep_busy(void *unused) {
    while (!done) batch(N, 0);
    return unused;
}

static void one_batch(void) { batch(N, 0); }

static void forks_during_batches(void) {
    pthread_t other;
    CHECK(pthread_create(&other, NULL, keep_busy, NULL) == 0);
    for (int i = 0; i < 5; i++) in_child(one_batch);
    done = 1;
    CHECK(pthread_join(other, NULL) == 0);
}

static long peak_kib(void) {
    struct rusage usage;
    CHECK(getrusage(RUSAGE_SELF, &usage) == 0);
    return usage.ru_maxrss;
}

// Holding all of these points at once would take 30 MiB.
static void bounded_memory(void) {
    enum { MANY = 200000 };
    static uint8_t points[MANY * 64], out[MANY * 32], ok[MANY];
    for (size_t i = 0; i < MANY; i++) memcpy(points + 64 * i, expected, 64);
    memset(out, 1, sizeof out), memset(ok, 0, sizeof ok);
    long before = peak_kib();
    OK(fourfold_fourq_compress_many(MANY, points, out, ok, 2) || !all(ok, MANY, 1));
    CHECK(peak_kib() - before < 8192);
}

static void bad_randomness(void) {
    static uint8_t digests[N * 32], signatures[N * 64];
    fourfold_qubic_wallet *wallet;
    OK(fourfold_qubic_wallet_from_subseed(scalars, &wallet));
    OK(fourfold_fourq_keygen(signatures, signatures + 32) || !all(signatures, 32, 7));
    OK(fourfold_qubic_sign_many_randomized(wallet, N, digests, signatures, 0));
    for (int i = 0; i < N; i++)
        for (int j = 0; j < i; j++) CHECK(memcmp(signatures + 64 * i, signatures + 64 * j, 32) != 0);
    // With this source, a search would hardly ever end if its rounds were all alike.
    OK(fourfold_qubic_sign_vote(wallet, digests, 0x000fffff, signatures, 0) || signatures[0] || signatures[1] > 15);
    random_fails = 1;
    REFUSED(RANDOM, fourfold_qubic_sign_vote(wallet, digests, 0x000fffff, signatures, 0));
    REFUSED(RANDOM, fourfold_qubic_sign_many_randomized(wallet, N, digests, signatures, 0));
    REFUSED(RANDOM, fourfold_schnorrq_keygen(signatures, signatures + 32));
    CHECK(all(signatures, sizeof signatures, 0));
    fourfold_qubic_wallet_free(wallet);
}

int main(void) {
    // The first call reads the environment, so this one comes before any other.
    in_child(bad_backend);
    alarm(PATIENCE);
    fill(scalars, sizeof scalars, 2);
    for (int i = 0; i < N; i++) OK(fourfold_fourq_mul_base(scalars + 32 * i, expected + 64 * i));
    thread_counts(), forks_during_batches(), bounded_memory(), bad_randomness();
}
