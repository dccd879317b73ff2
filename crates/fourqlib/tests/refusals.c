// Status values, what is left in the outputs after a refusal, and what FourQlib accepts beyond the canonical.
#include <FourQ_internal.h>
#include <random.h>
#include <sha512.h>

#include "support.h"

#define STATUS(name, call) CHECK((call) == ECCRYPTO_##name)
// The output is spoiled first, and must be zeros afterwards.
#define FAILS(name, call, out) \
    CHECK(memset(out, 0xaa, sizeof out) && (call) == ECCRYPTO_##name && all(out, sizeof out, 0))

static const char ORDER[] = "e78c76c70e54b22f99790ffe4d00bddfe514bc9c829753f0720a5e4ec1cb2900";
static const uint8_t IDENTITY[32] = {1}, NO_POINT[32] = {2};

static void signatures(void) {
    uint8_t secret[32], key[32], other_secret[32], other[32], signature[64], bad[64], order[32];
    const uint8_t message[] = "message";
    unsigned valid[1];
    STATUS(SUCCESS, SchnorrQ_FullKeyGeneration(secret, key));
    STATUS(SUCCESS, SchnorrQ_FullKeyGeneration(other_secret, other));
    FAILS(ERROR_INVALID_PARAMETER, SchnorrQ_Sign(secret, other, message, 7, signature), signature);
    // The negative of the right key, which has the same y.
    key[31] ^= 0x80;
    FAILS(ERROR_INVALID_PARAMETER, SchnorrQ_Sign(secret, key, message, 7, signature), signature);
    key[31] ^= 0x80;
    FAILS(ERROR_INVALID_PARAMETER, SchnorrQ_Sign(secret, key, NULL, 7, signature), signature);
    FAILS(ERROR_INVALID_PARAMETER, SchnorrQ_Sign(NULL, key, message, 7, signature), signature);
    STATUS(ERROR_INVALID_PARAMETER, SchnorrQ_Sign(secret, key, message, 7, NULL));
    FAILS(ERROR_INVALID_PARAMETER, SchnorrQ_FullKeyGeneration(NULL, other), other);
    FAILS(ERROR_INVALID_PARAMETER, SchnorrQ_FullKeyGeneration(other_secret, NULL), other_secret);

    STATUS(SUCCESS, SchnorrQ_Sign(secret, key, message, 7, signature));
    CHECK(SchnorrQ_Verify(key, message, 7, signature, valid) == ECCRYPTO_SUCCESS && *valid == 1);
    FAILS(SUCCESS, SchnorrQ_Verify(key, message, 6, signature, valid), valid);
    FAILS(ERROR, SchnorrQ_Verify(NO_POINT, message, 7, signature, valid), valid);
    FAILS(ERROR_INVALID_PARAMETER, SchnorrQ_Verify(IDENTITY, message, 7, signature, valid), valid);
    STATUS(ERROR_INVALID_PARAMETER, SchnorrQ_Verify(key, message, 7, signature, NULL));
    const int reserved[] = {127, 256 + 246, 511};
    for (size_t i = 0; i < COUNT(reserved); i++) {
        memcpy(bad, signature, 64);
        bad[reserved[i] / 8] |= 1 << reserved[i] % 8;
        FAILS(ERROR_INVALID_PARAMETER, SchnorrQ_Verify(key, message, 7, bad, valid), valid);
        FAILS(ERROR_INVALID_PARAMETER, SchnorrQ_Verify(NO_POINT, message, 7, bad, valid), valid);
    }
    // S + N.
    from_hex(ORDER, order, 32);
    memcpy(bad, signature, 64);
    for (int i = 0, sum = 0; i < 32; i++) bad[32 + i] = sum = (sum >> 8) + bad[32 + i] + order[i];
    FAILS(ERROR_INVALID_PARAMETER, SchnorrQ_Verify(key, message, 7, bad, valid), valid);
    key[15] |= 0x80;
    FAILS(ERROR_INVALID_PARAMETER, SchnorrQ_Verify(key, message, 7, signature, valid), valid);
}

static void key_exchange(void) {
    uint8_t secret[32], key[32], peer_secret[32], whole[64], shared[32], again[32], order[32];
    STATUS(SUCCESS, CompressedKeyGeneration(secret, key));
    STATUS(SUCCESS, KeyGeneration(peer_secret, whole));
    CHECK(memcmp(secret, peer_secret, 32) != 0);
    STATUS(SUCCESS, SecretAgreement(secret, whole, shared));
    STATUS(SUCCESS, CompressedSecretAgreement(peer_secret, key, again));
    SAME(shared, again, 32);

    from_hex(ORDER, order, 32);
    FAILS(ERROR_SHARED_KEY, CompressedSecretAgreement(order, key, shared), shared);
    FAILS(ERROR_SHARED_KEY, CompressedSecretAgreement(secret, IDENTITY, shared), shared);
    FAILS(ERROR, CompressedSecretAgreement(secret, NO_POINT, shared), shared);
    FAILS(ERROR_INVALID_PARAMETER, CompressedSecretAgreement(secret, NULL, shared), shared);
    key[15] |= 0x80;
    FAILS(ERROR_INVALID_PARAMETER, CompressedSecretAgreement(secret, key, shared), shared);
    for (int top = 15; top < 64; top += 16) {
        whole[top] ^= 0x80;
        FAILS(ERROR_INVALID_PARAMETER, SecretAgreement(secret, whole, shared), shared);
        whole[top] ^= 0x80;
    }
    whole[0] ^= 1;
    FAILS(ERROR, SecretAgreement(secret, whole, shared), shared);
}

static void points(void) {
    point_t point, kept, identity = {{{{0}}, {{1}}}};
    digit_t k[NWORDS_ORDER] = {5};
    uint8_t bytes[32] = {1};
    // The identity with a sign, and with p for the imaginary part of y.
    bytes[31] = 0x80;
    CHECK(decode(bytes, point) == ECCRYPTO_SUCCESS && !memcmp(point, identity, 64));
    memset(bytes + 16, 0xff, 16);
    CHECK(decode(bytes, point) == ECCRYPTO_SUCCESS && !memcmp(point, identity, 64));
    bytes[15] = 0x80;
    FAILS(ERROR, decode(bytes, point), point);
    FAILS(ERROR, decode(NO_POINT, point), point);
    CHECK(ecc_point_in_subgroup(identity) && ecc_mul(identity, k, point, false) && !memcmp(point, identity, 64));

    eccset(point);
    point->x[0][0] ^= 1;
    CHECK(!ecc_point_in_subgroup(point));
    for (int call = 0; call < 3; call++) {
        eccset(kept);
        CHECK(!(call == 2 ? ecc_mul_double(k, point, k, kept) : ecc_mul(point, k, kept, call)) && all(kept, 64, 0));
    }
    CHECK(!ecc_mul(point, k, point, false) && all(point, 64, 0));

    // (-x, -y) is the generator plus the point of order 2. Only the curve equation is checked.
    eccset(point);
    fp2neg1271(point->x), fp2neg1271(point->y);
    CHECK(!ecc_point_in_subgroup(point) && ecc_mul_double(k, point, k, identity));
}

static void add(const point_t a, const point_t b, point_t sum) {
    point_extproj_t p, q;
    point_extproj_precomp_t prepared;
    point_setup(a, p), point_setup(b, q);
    R1_to_R2(q, prepared), eccadd(prepared, p), eccnorm(p, sum);
}

// [N]P by doubling and adding, which is of small order for every point.
static void times_order(const point_t point, point_t multiple) {
    uint8_t order[32];
    from_hex(ORDER, order, 32);
    memset(multiple, 0, 64), multiple->y[0][0] = 1;
    for (int bit = 245; bit >= 0; bit--) {
        add(multiple, multiple, multiple);
        if (order[bit / 8] >> bit % 8 & 1) add(multiple, point, multiple);
    }
}

// A part of small order changes nothing in a multiple, and so tells nothing of the scalar.
static void parts_of_small_order(void) {
    point_t honest, any, small, mixed, expected, found, identity = {{{{0}}, {{1}}}};
    digit_t k[NWORDS_ORDER];
    int tried = 0;
    for (uint32_t seed = 0; tried < 12; seed++) {
        uint8_t bytes[32];
        fill(bytes, 32, seed), fill(k, 32, ~seed), bytes[15] &= 0x7f;
        if (decode(bytes, any) != ECCRYPTO_SUCCESS || ecc_point_in_subgroup(any)) continue;
        if (tried++ == 0) memset(k, 0xff, 32);
        times_order(any, small), eccset(honest), add(honest, small, mixed);
        CHECK(!ecc_point_in_subgroup(mixed) && ecc_mul_fixed(k, expected));
        CHECK(ecc_mul(mixed, k, found, false) && !memcmp(found, expected, 64));
        CHECK(ecc_mul(small, k, found, false) && !memcmp(found, identity, 64));
        CHECK(ecc_mul(expected, (digit_t[NWORDS_ORDER]){392}, expected, false));
        CHECK(ecc_mul(mixed, k, found, true) && !memcmp(found, expected, 64));
    }
}

static void utilities(void) {
    uint8_t bytes[64] = {0}, digest[64];
    CHECK(random_bytes(bytes, 32) == 1 && !all(bytes, 32, 0) && all(bytes + 32, 32, 0));
    CHECK(random_bytes(NULL, 0) == 1 && random_bytes(NULL, 1) == 0);
    memset(bytes, 1, 64);
    clear_words(bytes + 1, 2);
    CHECK(bytes[0] && all(bytes + 1, 2 * sizeof(unsigned), 0) && bytes[1 + 2 * sizeof(unsigned)]);
    from_hex("ddaf35a193617abacc417349ae204131", bytes, 16);
    CHECK(crypto_sha512((const uint8_t *)"abc", 3, digest) == 0 && !memcmp(digest, bytes, 16));
    CHECK(crypto_sha512(NULL, 3, digest) == -1);

    digit_t digits[3] = {0, 0, (digit_t)1 << (RADIX - 1)};
    CHECK(is_zero_ct(digits, 2) && !is_zero_ct(digits, 3));
    CHECK(!strcmp(FourQ_get_error_message(ECCRYPTO_ERROR_SHARED_KEY), ECCRYPTO_MSG_ERROR_SHARED_KEY));
    CHECK(!strcmp(FourQ_get_error_message(ECCRYPTO_ERROR_HASH_TO_CURVE), ECCRYPTO_MSG_ERROR_HASH_TO_CURVE));
    CHECK(!strcmp(FourQ_get_error_message(ECCRYPTO_ERROR_END_OF_LIST), "Unrecognized ECCRYPTO_STATUS"));
}

int main(void) { signatures(), key_exchange(), points(), parts_of_small_order(), utilities(); }
