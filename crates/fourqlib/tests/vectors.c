// Usage: vectors FOLDER. Runs the files of .ci/calc-vectors on misaligned buffers, apart and then in place.
#include <FourQ_internal.h>

#include "support.h"

#define DIGITS(bytes) ((digit_t *)(bytes))
#define POINT(bytes) ((point_affine *)(bytes))

// Each buffer ends where its allocation does, so that AddressSanitizer sees a byte too many.
static uint8_t *a, *b, *c, *out;
static size_t lengths[3];

static uint8_t *misaligned(size_t length) { return (uint8_t *)malloc(length + 1) + 1; }

static int mul_base(void) { return ecc_mul_fixed(DIGITS(a), POINT(out)); }
static int mul(void) { return ecc_point_in_subgroup(POINT(b)) && ecc_mul(POINT(b), DIGITS(a), POINT(out), false); }
static int double_mul(void) { return ecc_mul_double(DIGITS(a), POINT(c), DIGITS(b), POINT(out)); }
static int compress(void) { return encode(POINT(a), out), 1; }
static int decompress(void) { return decode(a, POINT(out)) == ECCRYPTO_SUCCESS; }
static int map(void) { return HashToCurve((felm_t *)a, POINT(out)) == ECCRYPTO_SUCCESS; }

static int agree(void) {
    return (lengths[1] == 32 ? CompressedSecretAgreement : SecretAgreement)(a, b, out) == ECCRYPTO_SUCCESS;
}

static int sign(void) {
    uint8_t public_key[32];
    return SchnorrQ_KeyGeneration(a, public_key) == ECCRYPTO_SUCCESS &&
           SchnorrQ_Sign(a, public_key, lengths[1] ? b : NULL, lengths[1], out) == ECCRYPTO_SUCCESS;
}

static int verify(void) {
    unsigned valid = 2;
    ECCRYPTO_STATUS status = SchnorrQ_Verify(a, b, lengths[1], c, &valid);
    CHECK(valid == 0 || (valid == 1 && status == ECCRYPTO_SUCCESS));
    return valid;
}

// The files refuse encodings that are not canonical. FourQlib takes some, and so `refusals.c` has those cases.
enum { ONLY_ACCEPTED, ALL };

static size_t run(const char *folder, const char *name, int (*call)(void), int which) {
    FILE *inputs = open_file(folder, name, "in"), *answers = open_file(folder, name, "out");
    char line[2048], answer[256];
    size_t count = 0;
    for (context = name; fgets(line, sizeof line, inputs);) {
        uint8_t fields[3][320], expected[64], **buffers[] = {&a, &b, &c};
        for (int f = 0; f < 3; f++) {
            const char *hex = strtok(f ? NULL : line, " \n");
            lengths[f] = hex ? from_hex(hex, fields[f], sizeof fields[f]) : 0;
        }
        CHECK(fgets(answer, sizeof answer, answers));
        int accepted = strcmp(answer, "refused\n") != 0 && strcmp(answer, "false\n") != 0;
        if (!accepted && which == ONLY_ACCEPTED) continue;
        size_t width = accepted ? from_hex(answer, expected, sizeof expected) : 0;
        // The output is each input in turn, and then a buffer of its own.
        for (int shared = 0; shared <= 3; shared++) {
            size_t room = accepted ? width : 64;
            for (int f = 0; f < 3; f++) {
                *buffers[f] = misaligned(f == shared && room > lengths[f] ? room : lengths[f]);
                memcpy(*buffers[f], fields[f], lengths[f]);
            }
            out = shared < 3 ? *buffers[shared] : misaligned(room);
            CHECK(call() == accepted);
            SAME(out, expected, width);
            if (shared == 3) free(out - 1);
            free(a - 1), free(b - 1), free(c - 1);
        }
        count++;
    }
    fclose(inputs), fclose(answers);
    CHECK(count > 0);
    return count;
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    size_t total = run(argv[1], "fourq.mul-base", mul_base, ALL);
    total += run(argv[1], "fourq.mul", mul, ALL);
    total += run(argv[1], "fourq.double-mul", double_mul, ALL);
    total += run(argv[1], "fourq.compress", compress, ONLY_ACCEPTED);
    total += run(argv[1], "fourq.decompress", decompress, ONLY_ACCEPTED);
    total += run(argv[1], "fourq.map", map, ALL);
    total += run(argv[1], "fourq.agree", agree, ONLY_ACCEPTED);
    total += run(argv[1], "fourq.sign", sign, ALL);
    total += run(argv[1], "fourq.verify-compatible", verify, ALL);
    printf("libFourQ answers %zu vectors on %s\n", total, fourfold_backend());
}
