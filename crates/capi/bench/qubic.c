// Times the search for a vote, and KangarooTwelve, through libfourfold: qubic [VOTES]
#include <fourfold.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(int count, char **arguments) {
    static uint8_t data[1 << 20], digest[32], signature[64];
    // One search may take ten times as long as another. The mean of n has an error of 1/sqrt(n).
    const int votes = count > 1 ? atoi(arguments[1]) : 4000;
    fourfold_qubic_wallet *wallet;
    if (fourfold_qubic_wallet_from_subseed(data, &wallet)) return 1;
    for (unsigned threads = 1; threads <= 2; threads++) {
        double start = now();
        for (int i = 0; i < votes; i++)
            if (fourfold_qubic_sign_vote(wallet, digest, FOURFOLD_QUBIC_VOTE_THRESHOLD, signature, threads)) return 1;
        printf("%s: a vote on %u of the threads takes %.3f ms\n", fourfold_backend(), threads, 1e3 * (now() - start) / votes);
    }
    for (size_t i = 0; i < sizeof data; i++) data[i] = (uint8_t)i;
    double least = 1;
    for (int i = 0; i < 200; i++) {
        double start = now();
        if (fourfold_qubic_digest(data, sizeof data, digest)) return 1;
        double taken = now() - start;
        if (taken < least) least = taken;
    }
    printf("%s: KangarooTwelve of 1 MiB runs at %.2f GB/s\n", fourfold_backend(), 1e-9 * sizeof data / least);
    fourfold_qubic_wallet_free(wallet);
}
