// Qubic's ticks, and the ways to end a search for a vote.
#include <pthread.h>

#include "support.h"

#define MANY(kind, ...) fourfold_qubic_verify_##kind##_many(__VA_ARGS__, 0)
#include "ticks.h"

static fourfold_qubic_wallet *wallet;
static uint8_t cancel, vote[FOURFOLD_QUBIC_TICK_VOTE_LENGTH], digest[32], signature[64];

// It ends only if it sees the flag.
static void *keep_searching(void *code) {
    do *(int *)code = fourfold_qubic_try_sign_vote(wallet, digest, 255, UINT64_MAX, &cancel, signature, 1);
    while (*(int *)code == FOURFOLD_OK);
    return NULL;
}

int main(void) {
    check_ticks();
    const Case *first = CASES;
    while (first->kind != VOTE) first++;
    expand(first, vote);
    OK(fourfold_qubic_wallet_from_subseed(SUBSEED_OF_COMPUTOR_3, &wallet));
    OK(fourfold_qubic_tick_vote_digest(vote, sizeof vote, digest));
    OK(fourfold_qubic_sign_vote(wallet, digest, 1 << 18, vote + sizeof vote - 64, 0));
    OK(fourfold_qubic_verify_tick_vote(vote, sizeof vote, computors, 1 << 18));
    REFUSED(OVERLAP, fourfold_qubic_verify_tick_vote_many(1, vote, computors, 1 << 18, computors + 9, 0));
    uint8_t valid = 1;
    memset(computors + 2, 0, 32);
    REFUSED(QUBIC_COMPUTOR, fourfold_qubic_verify_tick_vote_many(1, vote, computors, 1 << 18, &valid, 0));
    CHECK(valid == 0);

    OK(fourfold_qubic_try_sign_vote(wallet, digest, UINT32_MAX, 1, &cancel, signature, 0));
    REFUSED(QUBIC_NO_VOTE, fourfold_qubic_try_sign_vote(wallet, digest, UINT32_MAX, 0, NULL, signature, 0));
    CHECK(all(signature, 64, 0));
    pthread_t searcher;
    int code;
    CHECK(pthread_create(&searcher, NULL, keep_searching, &code) == 0);
    __atomic_store_n(&cancel, 1, __ATOMIC_RELAXED);
    CHECK(pthread_join(searcher, NULL) == 0 && code == FOURFOLD_ERROR_QUBIC_NO_VOTE);
    fourfold_qubic_wallet_free(wallet);
}
