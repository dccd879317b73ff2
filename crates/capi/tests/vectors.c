// Usage: vectors FOLDER. Runs the files of .ci/calc-vectors through the single calls, and through the batches.
#include "support.h"

// Enough items for two threads, and for a short last chunk.
enum { ITEMS = 131, FIELD = 320, ANY = 0 };

typedef struct {
    uint8_t field[3][FIELD], answer[104];
    size_t length[3];
    int accepted;
} Case;

// The cases of a batch: each field packed, and the second one as messages too.
static uint8_t column[3][ITEMS * 105];
static const uint8_t *messages[ITEMS];
static size_t lengths[ITEMS];

// Runs the cases of a file whose fields have these lengths. The answers have `width` bytes. A call is an expression in
// the variables below, and a batch that refuses nothing leaves `ok` as it is.
#define RUN(name, length_0, length_1, length_2, width, single, many)                                                   \
    do {                                                                                                               \
        size_t count = load(argv[1], name, (size_t[]){length_0, length_1, length_2});                                  \
        for (size_t i = 0; i < count; i++) {                                                                           \
            const uint8_t *a = cases[i].field[0], *b = cases[i].field[1], *c = cases[i].field[2];                      \
            size_t length = cases[i].length[1];                                                                        \
            (void)a, (void)b, (void)c, (void)length;                                                                   \
            memset(out, 0xaa, 104);                                                                                    \
            int code = single;                                                                                         \
            CHECK(code == FOURFOLD_OK || code >= FOURFOLD_ERROR_RESERVED_BIT);                                         \
            compare(&cases[i], code == FOURFOLD_OK, out, width);                                                       \
        }                                                                                                              \
        const uint8_t *a = column[0], *b = column[1], *c = column[2];                                                  \
        (void)a, (void)b, (void)c;                                                                                     \
        memset(out, 0xaa, sizeof out);                                                                                 \
        memset(ok, strstr(#many, "ok") ? 0xaa : 1, sizeof ok);                                                         \
        int code = many;                                                                                               \
        CHECK(code == NO_BATCH || code == (all(ok, ITEMS, 1) ? FOURFOLD_OK : FOURFOLD_ERROR_ITEMS));                   \
        for (size_t i = 0; code != NO_BATCH && i < ITEMS; i++)                                                         \
            compare(&cases[i % count], ok[i], out + i * width, width);                                                 \
    } while (0)

#define NO_BATCH (-1)

static Case cases[ITEMS];
static size_t total;

static size_t load(const char *folder, const char *name, const size_t wanted[3]) {
    context = name;
    FILE *inputs = open_file(folder, name, "in"), *answers = open_file(folder, name, "out");
    char line[2048], answer[256];
    size_t count = 0;
    while (fgets(line, sizeof line, inputs)) {
        CHECK(fgets(answer, sizeof answer, answers) && count < ITEMS);
        Case *this = memset(&cases[count], 0, sizeof *this);
        int fits = 1;
        for (int f = 0; f < 3; f++) {
            const char *hex = strtok(f ? NULL : line, " \n");
            this->length[f] = hex ? from_hex(hex, this->field[f], FIELD) : 0;
            fits &= wanted[f] == ANY || wanted[f] == this->length[f];
        }
        this->accepted = strcmp(answer, "refused\n") != 0 && strcmp(answer, "false\n") != 0;
        if (this->accepted) from_hex(answer, this->answer, sizeof this->answer);
        count += fits;
    }
    fclose(inputs), fclose(answers);
    CHECK(count > 0);
    for (size_t i = 0; i < ITEMS; i++) {
        const Case *this = &cases[i % count];
        for (int f = 0; f < 3; f++) memcpy(column[f] + i * wanted[f], this->field[f], wanted[f]);
        lengths[i] = this->length[1];
        messages[i] = lengths[i] ? this->field[1] : NULL;
    }
    total += count;
    return count;
}

// A refused case has zeros for its answer.
static void compare(const Case *expected, int accepted, const uint8_t *out, size_t width) {
    CHECK(accepted == expected->accepted);
    SAME(out, expected->answer, width);
}

#define GROUP(curve, S, P)                                                                                             \
    RUN(#curve ".mul-base", S, ANY, ANY, P, fourfold_##curve##_mul_base(a, out),                                       \
        fourfold_##curve##_mul_base_many(ITEMS, a, out, 0));                                                           \
    RUN(#curve ".mul", S, P, ANY, P, fourfold_##curve##_mul(a, b, out),                                                \
        fourfold_##curve##_mul_many(ITEMS, a, b, out, ok, 1));                                                         \
    RUN(#curve ".double-mul", S, S, P, P, fourfold_##curve##_double_mul_vartime(a, b, c, out),                         \
        fourfold_##curve##_double_mul_many_vartime(ITEMS, a, b, c, out, ok, 2));                                       \
    RUN(#curve ".compress", P, ANY, ANY, S, fourfold_##curve##_compress(a, out),                                       \
        fourfold_##curve##_compress_many(ITEMS, a, out, ok, 0));                                                       \
    RUN(#curve ".decompress", S, ANY, ANY, P, fourfold_##curve##_decompress(a, out),                                   \
        fourfold_##curve##_decompress_many(ITEMS, a, out, ok, 0))

int main(int argc, char **argv) {
    static uint8_t out[ITEMS * 104], ok[ITEMS];
    CHECK(argc == 2);
    GROUP(fourq, 32, 64);
    GROUP(curve41417, 52, 104);
    RUN("fourq.map", 32, ANY, ANY, 64, fourfold_fourq_map(a, out), fourfold_fourq_map_many(ITEMS, a, out, 0));
    RUN("fourq.agree", 32, 32, ANY, 32, fourfold_fourq_agree(a, b, 32, out),
        fourfold_fourq_agree_many(ITEMS, a, b, out, ok, 0));
    RUN("fourq.agree", 32, 64, ANY, 32, fourfold_fourq_agree(a, b, 64, out), NO_BATCH);
    RUN("fourq.sign", 32, ANY, ANY, 64, fourfold_schnorrq_sign(a, b, length, out),
        fourfold_schnorrq_sign_many(ITEMS, a, messages, lengths, out, 0));
    for (int rules = FOURFOLD_RULES_STRICT; rules <= FOURFOLD_RULES_COMPATIBLE; rules++) {
        RUN(rules ? "fourq.verify-compatible" : "fourq.verify", 32, ANY, 64, 0,
            fourfold_schnorrq_verify(a, b, length, c, rules),
            fourfold_schnorrq_verify_many(ITEMS, a, messages, lengths, c, rules, ok, 0));
    }
    const size_t peers[] = {52, 53, 104, 105};
    for (const size_t *peer = peers; peer < peers + COUNT(peers); peer++) {
        RUN("curve41417.agree", 52, *peer, ANY, 52, fourfold_curve41417_exchange(a, *peer, b, *peer, out),
            fourfold_curve41417_exchange_many(ITEMS, a, *peer, b, *peer, out, ok, 0));
    }
    printf("%s answers %zu vectors, singly and in batches\n", fourfold_backend(), total);
}
