// The verdicts of qubic/core on lists, votes and tick data, for the hosted and the freestanding library alike. It needs no C
// library. The includer defines CHECK, `context`, and MANY(kind, ...), which calls a batch with its last arguments added.
enum { LIST, VOTE, DATA };

typedef struct {
    int kind;
    const char *note;
    size_t length;
    uint8_t fill;
    const char *digest; // null if core refuses it
    struct {
        size_t offset, length;
        const char *bytes;
    } parts[8];
} Case;

#include "tick_cases.h"

#define CASE_COUNT (sizeof CASES / sizeof *CASES)
static const size_t LENGTHS[] = {FOURFOLD_QUBIC_COMPUTOR_LIST_LENGTH, FOURFOLD_QUBIC_TICK_VOTE_LENGTH,
                                 FOURFOLD_QUBIC_TICK_DATA_LENGTH};
static uint8_t computors[FOURFOLD_QUBIC_COMPUTOR_LIST_LENGTH];

static void expand(const Case *item, uint8_t *to) {
    __builtin_memset(to, item->fill, item->length);
    for (int i = 0; i < 8 && item->parts[i].bytes; i++)
        __builtin_memcpy(to + item->parts[i].offset, item->parts[i].bytes, item->parts[i].length);
}

static void check_ticks(void) {
    static uint8_t items[12 * FOURFOLD_QUBIC_TICK_DATA_LENGTH];
    const uint32_t threshold = FOURFOLD_QUBIC_VOTE_THRESHOLD;
    int (*const digests[])(const uint8_t *, size_t, uint8_t *) = {
        fourfold_qubic_computor_list_digest, fourfold_qubic_tick_vote_digest, fourfold_qubic_tick_data_digest};
    expand(CASES, computors);
    for (int kind = LIST; kind <= DATA; kind++) {
        uint8_t expected[CASE_COUNT], valid[CASE_COUNT], digest[32];
        size_t n = 0;
        for (const Case *item = CASES; item < CASES + CASE_COUNT; item++) {
            if (item->kind != kind) continue;
            uint8_t *bytes = items + n * LENGTHS[kind];
            context = item->note, expand(item, bytes);
            int code = kind == LIST   ? fourfold_qubic_verify_computor_list(bytes, item->length, ARBITRATOR)
                       : kind == VOTE ? fourfold_qubic_verify_tick_vote(bytes, item->length, computors, threshold)
                                      : fourfold_qubic_verify_tick_data(bytes, item->length, computors);
            CHECK((code == FOURFOLD_OK) == !!item->digest && code != FOURFOLD_ERROR_INTERNAL);
            CHECK(code || (!digests[kind](bytes, item->length, digest) && !__builtin_memcmp(digest, item->digest, 32)));
            if (item->length == LENGTHS[kind]) expected[n++] = !code;
        }
        int code = kind == LIST   ? MANY(computor_list, n, items, ARBITRATOR, valid)
                   : kind == VOTE ? MANY(tick_vote, n, items, computors, threshold, valid)
                                  : MANY(tick_data, n, items, computors, valid);
        CHECK(n > 3 && code == FOURFOLD_ERROR_ITEMS && !__builtin_memcmp(valid, expected, n));
    }
}
