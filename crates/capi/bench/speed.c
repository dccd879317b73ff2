// Nanoseconds per item through libfourfold, to set beside `fourfold speed`. docs/performance.md has the commands.
#include <time.h>

#include "../tests/support.h"

enum { N = 4096, MESSAGE = 32, ROUNDS = 9 };

static uint8_t secrets[N * 52], peers[N * 32], publics[N * 32], signatures[N * 64], zrtp[N * 104], out[N * 64], ok[N];
static const uint8_t *messages[N];
static size_t lengths[N];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

static int compare(const void *a, const void *b) {
    return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b);
}

// Prints the median of the rounds. A round is `calls` calls, numbered by i, on N items in all.
#define TIME(calls, call)                                                                                              \
    do {                                                                                                               \
        double rounds[ROUNDS];                                                                                         \
        for (int round = 0; round < ROUNDS; round++) {                                                                 \
            double start = now();                                                                                      \
            for (size_t i = 0; i < calls; i++) OK(call);                                                               \
            rounds[round] = now() - start;                                                                             \
        }                                                                                                              \
        qsort(rounds, ROUNDS, sizeof *rounds, compare);                                                                \
        printf(" %10.0f", rounds[ROUNDS / 2] / N);                                                                     \
    } while (0)

#define ROW(name, single, many)                                                                                        \
    do {                                                                                                               \
        printf("%-18s", name);                                                                                         \
        TIME(N, single);                                                                                               \
        for (int threads = 1; threads >= 0; threads--) TIME(1, many);                                                  \
        CHECK(all(ok, N, 1));                                                                                          \
        puts("");                                                                                                      \
    } while (0)

int main(void) {
    fill(secrets, sizeof secrets, 1);
    for (size_t i = 0; i < N; i++) secrets[52 * i + 51] &= 0xf8, messages[i] = secrets + i, lengths[i] = MESSAGE;
    OK(fourfold_fourq_public_key_many(N, secrets + 1, peers, 0));
    OK(fourfold_schnorrq_public_key_many(N, secrets, publics, 0));
    OK(fourfold_schnorrq_sign_many(N, secrets, messages, lengths, signatures, 0));
    OK(fourfold_curve41417_public_key_many(N, secrets, zrtp, 104, ok, 0));

    printf("%-18s %10s %10s %10s\n", fourfold_backend(), "single", "batch", "all cores");
    ROW("fourq mul-base", fourfold_fourq_mul_base(secrets + 32 * i, out),
        fourfold_fourq_mul_base_many(N, secrets, out, threads));
    ROW("fourq agree", fourfold_fourq_agree(secrets + 32 * i, peers + 32 * i, 32, out),
        fourfold_fourq_agree_many(N, secrets, peers, out, ok, threads));
    ROW("fourq verify", fourfold_schnorrq_verify(publics + 32 * i, messages[i], MESSAGE, signatures + 64 * i, 0),
        fourfold_schnorrq_verify_many(N, publics, messages, lengths, signatures, 0, ok, threads));
    ROW("curve41417 agree", fourfold_curve41417_exchange(secrets + 52 * i, 104, zrtp + 104 * i, 104, out),
        fourfold_curve41417_exchange_many(N, secrets, 104, zrtp, 104, out, ok, threads));
}
