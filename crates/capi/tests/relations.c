// What the vectors leave out: keys, the group's laws, and the reason for each refusal.
#include "support.h"

enum { N = 5 };

static const uint8_t zeros[105], text[] = "hello";

// On both curves, the point (0, -1) has order 2. `y_top` is the last byte of p - 1 that is not zero.
#define GROUP(curve, S, P, cofactor, y_length, y_first, y_top)                                                         \
    static void curve##_group(void) {                                                                                  \
        uint8_t a[S], b[S], c[S], points[2][P], sum[P], expected[P], small[P] = {0}, ok[2];                            \
        OK(fourfold_##curve##_scalar_random(a) || fourfold_##curve##_scalar_random(b));                                \
        OK(fourfold_##curve##_mul_base(a, points[0]) || fourfold_##curve##_mul_base(b, points[1]));                    \
        OK(fourfold_##curve##_scalar_add(a, b, c) || fourfold_##curve##_mul_base(c, expected));                        \
        OK(fourfold_##curve##_add(points[0], points[1], sum) || memcmp(sum, expected, P));                             \
        OK(fourfold_##curve##_scalar_sub(a, b, c) || fourfold_##curve##_mul_base(c, expected));                        \
        OK(fourfold_##curve##_sub(points[0], points[1], sum) || memcmp(sum, expected, P));                             \
        OK(fourfold_##curve##_scalar_mul(a, b, c) || fourfold_##curve##_mul_base(c, expected));                        \
        OK(fourfold_##curve##_mul(b, points[0], sum) || memcmp(sum, expected, P));                                     \
        OK(fourfold_##curve##_scalar_invert(b, b) || fourfold_##curve##_scalar_mul(c, b, c) || memcmp(c, a, S));       \
        REFUSED(ZERO_SCALAR, fourfold_##curve##_scalar_invert(zeros, c));                                              \
        REFUSED(NOT_ON_CURVE, fourfold_##curve##_add(points[0], zeros, sum));                                          \
        memset(small + S, 0xff, y_length), small[S] = y_first, small[S + y_length - 1] = y_top;                        \
        OK(fourfold_##curve##_add(points[0], small, points[1]) || fourfold_##curve##_check_subgroup(points[0]));       \
        REFUSED(NOT_IN_SUBGROUP, fourfold_##curve##_check_subgroup(points[1]));                                        \
        REFUSED(ITEMS, fourfold_##curve##_check_subgroup_many(2, (uint8_t *)points, ok, 0));                           \
        CHECK(ok[0] == 1 && ok[1] == 0);                                                                               \
        OK(fourfold_##curve##_mul((uint8_t[S]){cofactor % 256, cofactor / 256}, points[0], expected));                 \
        OK(fourfold_##curve##_clear_cofactor(points[1], sum) || memcmp(sum, expected, P));                             \
        small[S]++;                                                                                                    \
        REFUSED(NON_CANONICAL, fourfold_##curve##_compress(small, c));                                                 \
        small[S + y_length - 1] = 0xff;                                                                                \
        REFUSED(RESERVED_BIT, fourfold_##curve##_compress(small, c));                                                  \
    }

GROUP(fourq, 32, 64, 392, 16, 0xfe, 0x7f)
GROUP(curve41417, 52, 104, 8, 52, 0xee, 0x3f)

static void fourq_keys(void) {
    uint8_t secrets[N * 32], publics[N * 32], again[N * 32], ours[32], theirs[32];
    for (int i = 0; i < N; i++) OK(fourfold_fourq_keygen(secrets + 32 * i, publics + 32 * i));
    OK(fourfold_fourq_public_key_many(N, secrets, again, 0) || memcmp(again, publics, sizeof again));
    OK(fourfold_fourq_public_key(secrets, again) || memcmp(again, publics, 32));
    OK(fourfold_fourq_agree(secrets, publics + 32, 32, ours) ||
       fourfold_fourq_agree(secrets + 32, publics, 32, theirs));
    SAME(ours, theirs, 32);
    REFUSED(SMALL_ORDER, fourfold_fourq_agree(secrets, zeros, 32, ours));
    REFUSED(ZERO_SCALAR, fourfold_fourq_agree(zeros, publics, 32, ours));
}

static void curve41417_keys(size_t length) {
    uint8_t secrets[N * 52], publics[N * 105], again[N * 105], ours[52], theirs[52], ok[N];
    for (int i = 0; i < N; i++) OK(fourfold_curve41417_keygen(secrets + 52 * i, publics + length * i, length));
    OK(fourfold_curve41417_public_key_many(N, secrets, again, length, ok, 0) || memcmp(again, publics, N * length));
    CHECK(all(ok, N, 1));
    OK(fourfold_curve41417_public_key(secrets, again, length) || memcmp(again, publics, length));
    OK(fourfold_curve41417_exchange(secrets, length, publics + length, length, ours));
    OK(fourfold_curve41417_exchange(secrets + 52, length, publics, length, theirs) || memcmp(ours, theirs, 52));
    if (length == 52) return;
    secrets[51] |= 1;
    REFUSED(NOT_MULTIPLE_OF_COFACTOR, fourfold_curve41417_exchange(secrets, length, publics, length, ours));
    REFUSED(ITEMS, fourfold_curve41417_public_key_many(N, secrets, again, length, ok, 0));
    CHECK(ok[0] == 0 && all(again, length, 0) && all(ok + 1, N - 1, 1));
    if (length != 104) REFUSED(PREFIX, fourfold_curve41417_exchange(secrets + 52, length, zeros, length, ours));
}

// The peer has no say in how our secret is read, and a mismatch tells it nothing of the secret.
static void curve41417_formats(size_t ours, size_t theirs) {
    uint8_t secret[52], other[52], key[105], peer[105], shared[52], again[52], ok[1];
    OK(fourfold_curve41417_keygen(secret, key, ours) || fourfold_curve41417_keygen(other, peer, theirs));
    if ((ours == 52) == (theirs == 52)) {
        OK(fourfold_curve41417_exchange(secret, ours, peer, theirs, shared));
        OK(fourfold_curve41417_exchange_many(1, other, theirs, key, ours, again, ok, 1) || memcmp(shared, again, 52));
        return;
    }
    for (int low_bits = 0; low_bits < 8; low_bits++) {
        secret[51] = (uint8_t)((secret[51] & 0xf8) | low_bits), shared[0] = 1;
        REFUSED(WRONG_FORMAT, fourfold_curve41417_exchange(secret, ours, peer, theirs, shared));
        REFUSED(WRONG_FORMAT, fourfold_curve41417_exchange_many(1, secret, ours, peer, theirs, again, ok, 1));
        CHECK(all(shared, 52, 0));
    }
}

// One forgery is reported wherever it stands, and whichever thread meets it.
static void one_forgery(void) {
    enum { MANY = 150 };
    static uint8_t secrets[MANY * 32], publics[MANY * 32], signatures[MANY * 64], valid[MANY];
    static const uint8_t *messages[MANY];
    static const size_t lengths[MANY];
    OK(fourfold_schnorrq_public_key_many(MANY, secrets, publics, 2));
    OK(fourfold_schnorrq_sign_many(MANY, secrets, messages, lengths, signatures, 2));
    OK(fourfold_schnorrq_verify_many(MANY, publics, messages, lengths, signatures, 0, valid, 2));
    for (int forged = 0; forged < MANY; forged += MANY - 1) {
        signatures[64 * forged] ^= 1;
        REFUSED(ITEMS, fourfold_schnorrq_verify_many(MANY, publics, messages, lengths, signatures, 0, valid, 2));
        for (int i = 0; i < MANY; i++) CHECK(valid[i] == (i != forged));
        signatures[64 * forged] ^= 1;
    }
}

static void signing(void) {
    uint8_t secrets[N * 32], publics[N * 32], again[N * 32], signatures[N * 64], one[64], other[64];
    const uint8_t *messages[N] = {NULL, text, text, text, text};
    const size_t lengths[N] = {0, 1, 2, 3, 4};
    for (int i = 0; i < N; i++) OK(fourfold_schnorrq_keygen(secrets + 32 * i, publics + 32 * i));
    OK(fourfold_schnorrq_public_key_many(N, secrets, again, 0) || memcmp(again, publics, sizeof again));
    OK(fourfold_schnorrq_public_key(secrets, again) || memcmp(again, publics, 32));
    fourfold_schnorrq_signer *signer;
    OK(fourfold_schnorrq_signer_new(secrets, &signer));
    OK(fourfold_schnorrq_signer_sign_many(signer, N, messages, lengths, signatures, 0));
    for (int i = 0; i < N; i++) {
        OK(fourfold_schnorrq_sign(secrets, messages[i], lengths[i], one) || memcmp(one, signatures + 64 * i, 64));
        OK(fourfold_schnorrq_signer_sign(signer, messages[i], lengths[i], other) || memcmp(one, other, 64));
        OK(fourfold_schnorrq_verify(publics, messages[i], lengths[i], one, FOURFOLD_RULES_STRICT));
    }
    fourfold_schnorrq_signer_free(signer);
    REFUSED(BAD_SIGNATURE, fourfold_schnorrq_verify(publics, text, 5, one, FOURFOLD_RULES_STRICT));
    one[63] = 1;
    REFUSED(SCALAR_RANGE, fourfold_schnorrq_verify(publics, text, 4, one, FOURFOLD_RULES_COMPATIBLE));
}

int main(void) {
    const char *forced = getenv("FOURFOLD_BACKEND");
    CHECK(*fourfold_backend() && strstr(fourfold_backends(), fourfold_backend()));
    CHECK(!forced || strcmp(forced, fourfold_backend()) == 0);
    fourq_group(), curve41417_group(), fourq_keys(), signing(), one_forgery();
    const size_t lengths[] = {52, 53, 104, 105};
    for (size_t i = 0; i < COUNT(lengths); i++) {
        curve41417_keys(lengths[i]);
        for (size_t j = 0; j < COUNT(lengths); j++) curve41417_formats(lengths[i], lengths[j]);
    }
}
