// Calls every function of libfourfold and libFourQ that takes a secret. `cargo xtask ct` watches it as it does
// fourfold-ct, and it takes the same arguments. It has no filter, since each call feeds the next.
//
// It fails if a call is refused. Its last line is a digest of the results, which must be the same under every watcher.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <valgrind/memcheck.h>

#include "FourQ_internal.h"
#include "fourfold.h"
#include "random.h"
#include "sha512.h"

// The items of a batch: a group of eight lanes, and one that goes alone.
#define N 9
#define ONE_THREAD 1

// Every call writes here. It stays secret, apart from the copy that goes into the digest.
static union {
    uint8_t bytes[N * 104];
    char text[56];
    digit_t digits[NWORDS_ORDER];
    f2elm_t element;
    point_t point;
    point_extproj_t projective;
    point_extproj_precomp_t prepared;
} out;
static uint8_t ok[N];
static const size_t offsets[N + 1] = {0, 0, 1, 10, 30, 60, 100, 150, 210, 400};
static uint64_t digest;

static void fail(const char *name, const char *fault) {
    fprintf(stderr, "%s %s\n", name, fault);
    exit(1);
}

// Takes the place of the system's source, so that new keys are secret too, and the same in every run.
ssize_t getrandom(void *buffer, size_t length, unsigned int flags) {
    static uint64_t state;
    (void)flags;
    for (size_t i = 0; i < length; i++) ((uint8_t *)buffer)[i] = (state = state * 6364136223846793005 + 1) >> 56;
    (void)VALGRIND_MAKE_MEM_UNDEFINED(buffer, length);
    return (ssize_t)length;
}

// Copies the last result, which is then public.
static void publish(void *copy, size_t length) {
    memcpy(copy, &out, length);
    (void)VALGRIND_MAKE_MEM_DEFINED(copy, length);
}

static void finish(const char *name, bool is_done) {
    static unsigned errors;
    uint8_t result[sizeof out];
    if (!is_done) fail(name, "was refused, so it has not been watched");
    publish(result, sizeof result);
    for (size_t i = 0; i < sizeof result; i++) digest = (digest ^ result[i]) * 1099511628211;
    unsigned now = VALGRIND_COUNT_ERRORS;
    printf("%u %s\n", now - errors, name);
    errors = now;
}

#define WATCH(name, ...) finish(#name, name(__VA_ARGS__) == FOURFOLD_OK)
#define WATCH_STATUS(name, ...) finish(#name, name(__VA_ARGS__) == ECCRYPTO_SUCCESS)
#define WATCH_BOOL(name, ...) finish(#name, name(__VA_ARGS__))
#define WATCH_VOID(name, ...) finish(#name, (name(__VA_ARGS__), true))
// Its answer is secret.
#define WATCH_ANSWER(name, ...) finish(#name, (out.bytes[0] = name(__VA_ARGS__), true))

// What both curves offer. The points are secret too.
#define WATCH_GROUP(curve, size)                                                            \
    do {                                                                                    \
        uint8_t k[N * size], p[N * 2 * size];                                               \
        for (int i = 0; i < N; i++) {                                                       \
            WATCH(curve##_scalar_random, out.bytes);                                        \
            memcpy(k + size * i, &out, size);                                               \
        }                                                                                   \
        WATCH(curve##_scalar_add, k, k + size, out.bytes);                                  \
        WATCH(curve##_scalar_sub, k, k + size, out.bytes);                                  \
        WATCH(curve##_scalar_mul, k, k + size, out.bytes);                                  \
        WATCH(curve##_scalar_invert, k, out.bytes);                                         \
        WATCH(curve##_mul_base, k, out.bytes);                                              \
        WATCH(curve##_mul_base_many, N, k, out.bytes, ONE_THREAD);                          \
        memcpy(p, &out, sizeof p);                                                          \
        WATCH(curve##_mul, k, p, out.bytes);                                                \
        WATCH(curve##_mul_many, N, k, p, out.bytes, ok, ONE_THREAD);                        \
        WATCH(curve##_add, p, p + 2 * size, out.bytes);                                     \
        WATCH(curve##_sub, p, p + 2 * size, out.bytes);                                     \
        WATCH(curve##_clear_cofactor, p, out.bytes);                                        \
        WATCH(curve##_check_subgroup, p);                                                   \
        WATCH(curve##_check_subgroup_many, N, p, ok, ONE_THREAD);                           \
        WATCH(curve##_compress, p, out.bytes);                                              \
        WATCH(curve##_compress_many, N, p, out.bytes, ok, ONE_THREAD);                      \
    } while (0)

static void fourq(const uint8_t *secrets) {
    uint8_t peers[N * 32];
    WATCH(fourfold_fourq_keygen, out.bytes, out.bytes + 32);
    WATCH(fourfold_fourq_public_key, secrets, out.bytes);
    WATCH(fourfold_fourq_public_key_many, N, secrets, out.bytes, ONE_THREAD);
    publish(peers, sizeof peers);
    WATCH(fourfold_fourq_agree, secrets, peers, 32, out.bytes);
    WATCH(fourfold_fourq_agree_many, N, secrets, peers, out.bytes, ok, ONE_THREAD);
    WATCH(fourfold_fourq_map, secrets, out.bytes);
    WATCH(fourfold_fourq_map_many, N, secrets, out.bytes, ONE_THREAD);
    WATCH_GROUP(fourfold_fourq, 32);
}

static void schnorrq(const uint8_t *secrets) {
    const uint8_t *messages[N];
    size_t lengths[N];
    fourfold_schnorrq_signer *signer;
    for (int i = 0; i < N; i++) messages[i] = secrets + i, lengths[i] = 20 * i;
    WATCH(fourfold_schnorrq_keygen, out.bytes, out.bytes + 32);
    WATCH(fourfold_schnorrq_public_key, secrets, out.bytes);
    WATCH(fourfold_schnorrq_public_key_many, N, secrets, out.bytes, ONE_THREAD);
    WATCH(fourfold_schnorrq_sign, secrets, secrets + 32, 100, out.bytes);
    WATCH(fourfold_schnorrq_sign_many, N, secrets, messages, lengths, out.bytes, ONE_THREAD);
    WATCH(fourfold_schnorrq_signer_new, secrets, &signer);
    WATCH(fourfold_schnorrq_signer_sign, signer, secrets + 32, 100, out.bytes);
    WATCH(fourfold_schnorrq_signer_sign_many, signer, N, messages, lengths, out.bytes, ONE_THREAD);
    WATCH(fourfold_schnorrq_sign_packed, N, secrets, secrets, offsets, out.bytes, ONE_THREAD);
    WATCH(fourfold_schnorrq_signer_sign_packed, signer, N, secrets, offsets, out.bytes, ONE_THREAD);
    WATCH_VOID(fourfold_schnorrq_signer_free, signer);
}

// The items are secret too.
static void set_intersection(const uint8_t *secrets) {
    uint8_t points[N * 32], blinds[N * 32];
    WATCH(fourfold_secretflow_mask_items_packed, secrets, N, secrets, offsets, out.bytes, ONE_THREAD);
    publish(points, sizeof points);
    WATCH(fourfold_secretflow_mask_points_many, secrets, N, points, out.bytes, ok, ONE_THREAD);
    WATCH(fourfold_apsi_hash_items_packed, secrets, N, secrets, offsets, out.bytes, ONE_THREAD);
    WATCH(fourfold_apsi_hash_raw_items_many, secrets, N, secrets, out.bytes, ONE_THREAD);
    WATCH(fourfold_apsi_blind_items_packed, N, secrets, offsets, blinds, out.bytes, ONE_THREAD);
    WATCH(fourfold_apsi_blind_raw_items_many, N, secrets, blinds, out.bytes, ONE_THREAD);
    WATCH(fourfold_apsi_evaluate_many, secrets, N, points, out.bytes, ok, ONE_THREAD);
    WATCH(fourfold_apsi_finalize_many, N, blinds, points, out.bytes, ok, ONE_THREAD);
}

// In the Montgomery format and in ZRTP's.
static void curve41417(void) {
    uint8_t secrets[N * 52], peers[N * 104];
    for (size_t length = 52; length <= 104; length += 52) {
        WATCH(fourfold_curve41417_keygen, secrets, out.bytes, length);
        for (int i = 1; i < N; i++) memcpy(secrets + 52 * i, secrets, 52);
        WATCH(fourfold_curve41417_public_key, secrets, out.bytes, length);
        WATCH(fourfold_curve41417_public_key_many, N, secrets, out.bytes, length, ok, ONE_THREAD);
        publish(peers, sizeof peers);
        WATCH(fourfold_curve41417_exchange, secrets, length, peers, length, out.bytes);
        WATCH(fourfold_curve41417_exchange_many, N, secrets, length, peers, length, out.bytes, ok, ONE_THREAD);
    }
    WATCH_GROUP(fourfold_curve41417, 52);
}

static void qubic(const uint8_t *secrets) {
    uint8_t peer[32];
    fourfold_qubic_wallet *wallet;
    WATCH(fourfold_qubic_seed_random, out.text);
    WATCH(fourfold_qubic_wallet_from_seed, out.text, 55, &wallet);
    WATCH(fourfold_qubic_public_key, wallet, out.bytes);
    publish(peer, sizeof peer);
    WATCH_VOID(fourfold_qubic_wallet_free, wallet);
    WATCH(fourfold_qubic_wallet_from_subseed, secrets, &wallet);
    WATCH(fourfold_qubic_subseed, wallet, out.bytes);
    WATCH(fourfold_qubic_private_key, wallet, out.bytes);
    WATCH(fourfold_qubic_shared_key, wallet, peer, out.bytes);
    WATCH(fourfold_qubic_digest, secrets, 200, out.bytes);
    WATCH(fourfold_qubic_sign, wallet, secrets, out.bytes);
    WATCH(fourfold_qubic_sign_many, wallet, N, secrets, out.bytes, ONE_THREAD);
    WATCH(fourfold_qubic_sign_many_randomized, wallet, N, secrets, out.bytes, ONE_THREAD);
    WATCH(fourfold_qubic_sign_message, wallet, FOURFOLD_QUBIC_MESSAGE_PREFIXED, secrets, 33, out.bytes);
    WATCH(fourfold_qubic_sign_transaction, wallet, peer, 1, 2, 3, secrets, 8, out.bytes, sizeof out);
    WATCH(fourfold_qubic_sign_vote, wallet, secrets, 1 << 26, out.bytes, ONE_THREAD);
    WATCH(fourfold_qubic_try_sign_vote, wallet, secrets, UINT32_MAX, 1, NULL, out.bytes, ONE_THREAD);
    // Long enough for the lanes.
    static uint8_t leaves[4 * 8192];
    for (size_t i = 0; i < sizeof leaves; i += 256) memcpy(leaves + i, secrets, 256);
    WATCH(fourfold_qubic_k12, leaves, sizeof leaves, out.bytes, 200);
    WATCH_VOID(fourfold_qubic_wallet_free, wallet);
}

static void drop_in_protocols(const uint8_t *secrets) {
    uint8_t peer[64];
    WATCH_BOOL(random_bytes, out.bytes, 32);
    WATCH(crypto_sha512, secrets, 200, out.bytes);
    WATCH_STATUS(SchnorrQ_FullKeyGeneration, out.bytes, out.bytes + 32);
    WATCH_STATUS(SchnorrQ_KeyGeneration, secrets, out.bytes);
    publish(peer, 32);
    WATCH_STATUS(SchnorrQ_Sign, secrets, peer, secrets + 32, 100, out.bytes);
    WATCH_STATUS(CompressedKeyGeneration, out.bytes, out.bytes + 32);
    WATCH_STATUS(CompressedPublicKeyGeneration, secrets + 32, out.bytes);
    publish(peer, 32);
    WATCH_STATUS(CompressedSecretAgreement, secrets, peer, out.bytes);
    WATCH_STATUS(KeyGeneration, out.bytes, out.bytes + 32);
    WATCH_STATUS(PublicKeyGeneration, secrets + 32, out.bytes);
    publish(peer, 64);
    WATCH_STATUS(SecretAgreement, secrets, peer, out.bytes);
}

// Here the points are secret too, as those of APSI and yacl are.
static void drop_in_arithmetic(const uint8_t *secrets) {
    digit_t k[NWORDS_ORDER], l[NWORDS_ORDER];
    f2elm_t a, b;
    point_t p;
    point_extproj_t q;
    point_extproj_precomp_t r2, r3;
    memcpy(k, secrets, 32), memcpy(l, secrets + 32, 32), memcpy(a, secrets + 64, 32), memcpy(b, secrets + 96, 32);
    for (int i = 0; i < 2; i++) a[i][NWORDS_FIELD - 1] >>= 1, b[i][NWORDS_FIELD - 1] >>= 1;

    WATCH_VOID(modulo_order, k, k);
    WATCH_VOID(modulo_order, l, l);
    WATCH_VOID(add_mod_order, k, l, out.digits);
    WATCH_VOID(subtract_mod_order, k, l, out.digits);
    WATCH_VOID(to_Montgomery, k, out.digits);
    WATCH_VOID(from_Montgomery, k, out.digits);
    WATCH_VOID(Montgomery_multiply_mod_order, k, l, out.digits);
    WATCH_VOID(Montgomery_inversion_mod_order, k, out.digits);
    WATCH_ANSWER(is_zero_ct, k, NWORDS_ORDER);

    WATCH_VOID(fpcopy1271, a[0], out.digits);
    WATCH_VOID(fpadd1271, a[0], a[1], out.digits);
    WATCH_VOID(fpsub1271, a[0], a[1], out.digits);
    WATCH_VOID(fpmul1271, a[0], a[1], out.digits);
    WATCH_VOID(fpsqr1271, a[0], out.digits);
    WATCH_VOID(fpexp1251, a[0], out.digits);
    WATCH_VOID(mod1271, out.digits);
    WATCH_VOID(fpneg1271, out.digits);
    WATCH_VOID(fpdiv1271, out.digits);
    WATCH_VOID(fpinv1271, out.digits);
    WATCH_VOID(fp2zero1271, out.element);
    WATCH_VOID(fp2copy1271, a, out.element);
    WATCH_VOID(fp2add1271, a, b, out.element);
    WATCH_VOID(fp2sub1271, a, b, out.element);
    WATCH_VOID(fp2mul1271, a, b, out.element);
    WATCH_VOID(fp2sqr1271, a, out.element);
    WATCH_VOID(fp2neg1271, out.element);
    WATCH_VOID(fp2inv1271, out.element);

    WATCH_VOID(eccset, out.point);
    WATCH_STATUS(HashToCurve, a, p);
    WATCH_BOOL(ecc_mul_fixed, k, out.point);
    WATCH_BOOL(ecc_mul, p, k, out.point, false);
    WATCH_BOOL(ecc_mul, p, k, out.point, true);
    WATCH_ANSWER(ecc_point_in_subgroup, p);
    WATCH_VOID(encode, p, out.bytes);
    WATCH_VOID(point_setup, p, q);
    WATCH_ANSWER(ecc_point_validate, q);
    WATCH_VOID(eccdouble, q);
    WATCH_VOID(R1_to_R2, q, r2);
    WATCH_VOID(R1_to_R3, q, r3);
    WATCH_VOID(eccadd_core, r2, r3, q);
    WATCH_VOID(eccadd, r2, q);
    WATCH_VOID(cofactor_clearing, q);
    WATCH_VOID(eccnorm, q, out.point);
    WATCH_VOID(clear_words, k, NWORDS_ORDER);
}

static void planted(const uint8_t *secrets) {
    static volatile uint8_t table[256];
    if (secrets[0] % 2) table[0] = 1;
    finish("planted: a branch", true);
    table[0] = table[secrets[0]];
    finish("planted: an address", true);
}

static void run(const char *backend) {
    uint8_t secrets[N * 52];
    setenv("FOURFOLD_BACKEND", backend, 1);
    if (strcmp(fourfold_backend(), backend) != 0) fail(backend, "cannot run here");
    getrandom(secrets, sizeof secrets, 0);
    puts("0 set-up");
    fourq(secrets);
    schnorrq(secrets);
    set_intersection(secrets);
    curve41417();
    drop_in_protocols(secrets);
    drop_in_arithmetic(secrets);
    qubic(secrets);
    planted(secrets);
    printf("0 digest %016llx\n", (unsigned long long)digest);
}

int main(int count, char **arguments) {
    // The stepper's reports must come between the right lines.
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (count == 2 && strcmp(arguments[1], "backends") == 0) {
        for (const char *c = fourfold_backends(); *c; c++) putchar(*c == ' ' ? '\n' : *c);
    } else if (count >= 3 && strcmp(arguments[1], "watched") == 0) {
        run(arguments[2]);
    } else {
        fail("usage:", "watched watched BACKEND | watched backends");
    }
}
