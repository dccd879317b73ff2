// What the freestanding library must do. It is compiled with UEFI's calling convention, and with no C library.
#include "checks.h"

#include <fourfold_freestanding.h>

static const char *context = "";
static uint8_t scratches[THREADS][FOURFOLD_BARE_SCRATCH_LENGTH];

#define TEXT(value) #value
#define CHECK_AT(line, condition) ((condition) ? (void)0 : (say("not true in line " TEXT(line) ": " #condition), fail(context)))
#define CHECK(condition) CHECK_AT(__LINE__, condition)
#define OK(call) CHECK((call) == FOURFOLD_OK)
#define SCRATCH(thread) scratches[thread], FOURFOLD_BARE_SCRATCH_LENGTH
#define MANY(kind, ...) fourfold_bare_verify_##kind##_many(__VA_ARGS__, SCRATCH(0))
#include "../ticks.h"

void *memmove(void *to, const void *from, size_t length) {
    volatile uint8_t *bytes = to;
    if (to < from) for (size_t i = 0; i < length; i++) bytes[i] = ((const uint8_t *)from)[i];
    else while (length--) bytes[length] = ((const uint8_t *)from)[length];
    return to;
}

void *memcpy(void *to, const void *from, size_t length) { return memmove(to, from, length); }

void *memset(void *to, int byte, size_t length) {
    while (length--) ((volatile uint8_t *)to)[length] = (uint8_t)byte;
    return to;
}

int memcmp(const void *a, const void *b, size_t length) {
    for (const volatile uint8_t *x = a, *y = b; length--; x++, y++)
        if (*x != *y) return *x - *y;
    return 0;
}

static size_t length_of(const char *text) { return *text ? 1 + length_of(text + 1) : 0; }

int use_backend(const char *name) { return fourfold_bare_use_backend(name, length_of(name)) == FOURFOLD_OK; }

void say_backend(void) {
    char name[16];
    OK(fourfold_bare_backend(name));
    say(name);
}

#define SEED "dqrqfwuneehmbvwiqabinvtdcwmitpigudmcyymudyrmmrxzmkvqubo"
#define IDENTITY "ZPZYJBBLKJEPXAVZHVAIKZNYBOCCVVFCAFPKEOPASFYRTESTWOMJVCOEGWGB"

void check_answers(void) {
    uint8_t memory[FOURFOLD_BARE_WALLET_LENGTH + 1], key[32], payload[1024] = {1}, transaction[1168], valid;
    char identity[61];
    fourfold_qubic_wallet *wallet;
    fourfold_qubic_transaction fields;
    check_ticks();
    context = "a wallet";
    CHECK(fourfold_bare_wallet_from_seed(SEED, 54, memory + 1, &wallet) == FOURFOLD_ERROR_QUBIC_SEED && !wallet);
    OK(fourfold_bare_wallet_from_seed(SEED, 55, memory + 1, &wallet) || fourfold_qubic_public_key(wallet, key));
    OK(fourfold_qubic_identity_encode(key, identity) || memcmp(identity, IDENTITY, 61));
    OK(fourfold_qubic_sign_transaction(wallet, key, 5, 6, 7, payload, sizeof payload, transaction, sizeof transaction));
    OK(fourfold_qubic_parse_transaction(transaction, sizeof transaction, &fields) || fields.tick != 6);
    OK(MANY(transaction, 1, (const uint8_t *[]){transaction}, (size_t[]){sizeof transaction}, &valid));
    CHECK(fourfold_bare_verify_many(1, key, fields.digest, fields.signature, &valid, scratches[0], 1000) == FOURFOLD_ERROR_LENGTH);
    OK(fourfold_qubic_subseed(wallet, key));
    fourfold_bare_wallet_wipe(wallet);
    for (size_t i = 0; i + 32 <= sizeof memory; i++) CHECK(memcmp(memory + i, key, 32) != 0);
}

// Signs a vote, and verifies a whole tick's worth of signatures under different keys.
void check_a_tick(int thread) {
    enum { N = 676 };
    static uint8_t keys[THREADS][N * 32], digests[THREADS][N * 32], signatures[THREADS][N * 64];
    uint8_t memory[FOURFOLD_BARE_WALLET_LENGTH], vote[FOURFOLD_QUBIC_TICK_VOTE_LENGTH], digest[32], valid[N], cancel = 0;
    const uint8_t random[32] = {(uint8_t)thread};
    const uint32_t threshold = FOURFOLD_QUBIC_VOTE_THRESHOLD;
    fourfold_qubic_wallet *wallet;
    memset(scratches[thread], 0xa5, FOURFOLD_BARE_SCRATCH_LENGTH);

    const Case *first = CASES;
    while (first->kind != VOTE) first++;
    expand(first, vote);
    uint8_t *signature = vote + sizeof vote - 64;
    OK(fourfold_bare_wallet_from_subseed(SUBSEED_OF_COMPUTOR_3, memory, &wallet));
    OK(fourfold_qubic_tick_vote_digest(vote, sizeof vote, digest));
    OK(fourfold_bare_sign_vote(wallet, digest, threshold, UINT64_MAX, &cancel, random, signature, SCRATCH(thread)));
    OK(fourfold_qubic_verify_tick_vote(vote, sizeof vote, computors, threshold));
    cancel = 1;
    CHECK(fourfold_bare_sign_vote(wallet, digest, UINT32_MAX, 1, &cancel, random, signature, SCRATCH(thread)) ==
          FOURFOLD_ERROR_QUBIC_NO_VOTE);

    OK(fourfold_qubic_k12(random, 32, digests[thread], N * 32));
    OK(fourfold_bare_sign_many(wallet, N, digests[thread], signatures[thread], SCRATCH(thread)));
    for (int i = 0; i < N; i++) {
        if (i) OK(fourfold_bare_wallet_from_subseed(digests[thread] + 32 * i, memory, &wallet));
        if (i) OK(fourfold_qubic_sign(wallet, digests[thread] + 32 * i, signatures[thread] + 64 * i));
        OK(fourfold_qubic_public_key(wallet, keys[thread] + 32 * i));
    }
    signatures[thread][64 * 100] ^= 1;
    // The second count fills the largest chunk of any backend.
    for (size_t n = N; n >= 448; n -= N - 448) {
        CHECK(fourfold_bare_verify_many(n, keys[thread], digests[thread], signatures[thread], valid, SCRATCH(thread)) ==
              FOURFOLD_ERROR_ITEMS);
        for (size_t i = 0; i < n; i++) CHECK(valid[i] == (i != 100));
    }
    // Half of the scratch is a margin, for signatures that are made to fail in affine coordinates and are done again.
    for (size_t i = FOURFOLD_BARE_SCRATCH_LENGTH / 2; i < FOURFOLD_BARE_SCRATCH_LENGTH; i++) CHECK(scratches[thread][i] == 0xa5);
}

// Every call that takes a secret. The digests and the random bytes are secret too.
void use_secrets(const char seed[55], const uint8_t secrets[SECRETS]) {
    static uint8_t out[SECRETS * 2];
    uint8_t memory[FOURFOLD_BARE_WALLET_LENGTH];
    fourfold_qubic_wallet *wallet;
    OK(fourfold_bare_wallet_from_seed(seed, 55, memory, &wallet) || fourfold_qubic_subseed(wallet, out));
    OK(fourfold_bare_wallet_from_subseed(secrets, memory, &wallet) || fourfold_qubic_private_key(wallet, out));
    OK(fourfold_qubic_shared_key(wallet, ARBITRATOR, out) || fourfold_qubic_sign(wallet, secrets, out));
    OK(fourfold_qubic_digest(secrets, 100, out) || fourfold_qubic_k12(secrets, SECRETS, out, 500));
    OK(fourfold_qubic_sign_message(wallet, FOURFOLD_QUBIC_MESSAGE_RAW, secrets, 5000, out));
    OK(fourfold_qubic_sign_transaction(wallet, ARBITRATOR, 1, 2, 3, secrets, 8, out, sizeof out));
    OK(fourfold_bare_sign_many(wallet, 9, secrets, out, SCRATCH(0)) || fourfold_bare_sign_many(wallet, 80, secrets, out, SCRATCH(0)));
    OK(fourfold_bare_sign_vote(wallet, secrets, 1 << 20, UINT64_MAX, 0, secrets + 32, out, SCRATCH(0)));
    fourfold_bare_wallet_wipe(wallet);
}
