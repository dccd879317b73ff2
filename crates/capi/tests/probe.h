// Calls a function again and again, each time with its buffers laid out in another way.
//
// PROBE(f(in(key, 32), out(64))) checks what the header promises of null, misaligned and overlapping buffers. A batch
// takes count() as its n. Each buffer lies against a page that cannot be touched, since AddressSanitizer does not see
// what Rust reads and writes.
#include "support.h"

#ifdef _WIN32
#include <windows.h>
static void *forbidden(size_t size) { return VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS); }
static int allow(void *start, size_t size) { return VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != NULL; }
#else
#include <sys/mman.h>
static void *forbidden(size_t size) { return mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); }
static int allow(void *start, size_t size) { return mprotect(start, size, PROT_READ | PROT_WRITE) == 0; }
#endif

enum { N = 3, SLOTS = 6, LARGEST = 1 << 19, BLANK = 0xaa };

typedef struct {
    const void *input; // null for an output
    size_t size;
    int may_be_shared;
    uint8_t *at, expected[LARGEST];
} Slot;

// Where the buffers go in one call. `moved` starts `shift` bytes after `onto`. Slots are numbered from 1.
typedef struct {
    int at_start, null, all_null, moved, onto, shift, has_count;
    size_t count;
} Layout;

static Slot slots[SLOTS + 1];
static Layout layout;
static int used, is_batch, is_random;

// Each slot has its room between two forbidden ones.
static uint8_t *place(int slot, size_t size) {
    static uint8_t *pages;
    const size_t page = LARGEST;
    if (!pages) {
        pages = forbidden((2 * SLOTS + 1) * page);
        for (int i = 0; i < SLOTS; i++) CHECK(allow(pages + (2 * i + 1) * page, page));
    }
    if (slot == layout.moved) return place(layout.onto, size) + layout.shift;
    return pages + (2 * slot - 1) * page + (layout.moved ? 1 : layout.at_start ? 0 : page - size);
}

static void *take(const void *input, size_t size, int may_be_shared) {
    CHECK(++used <= SLOTS && size <= LARGEST);
    Slot *slot = &slots[used];
    slot->input = input, slot->size = size, slot->may_be_shared = may_be_shared;
    slot->at = layout.all_null || used == layout.null ? NULL : place(used, size);
    if (slot->at && input) memcpy(slot->at, input, size);
    if (slot->at && !input && used != layout.moved) memset(slot->at, BLANK, size);
    return slot->at;
}

static const void *in(const void *input, size_t size) { return take(input, size, 1); }
static const void *list(const void *input, size_t size) { return take(input, size, 0); }
static void *out(size_t size) { return take(NULL, size, 0); }
static void *random_out(size_t size) { return is_random = 1, out(size); }
static size_t count(void) { return is_batch = 1, layout.has_count ? layout.count : N; }

// Every output that is there holds this value.
static int outputs_are(uint8_t value) {
    for (int i = 1; i <= used; i++)
        if (!slots[i].input && slots[i].at && !all(slots[i].at, slots[i].size, value)) return 0;
    return 1;
}

// The outputs are those of the first call. Random ones differ from those, even in their last bytes.
static int outputs_are_right(void) {
    for (Slot *slot = slots + 1; slot <= slots + used; slot++) {
        size_t skip = is_random ? slot->size - 16 : 0;
        if (!slot->input && (memcmp(slot->at + skip, slot->expected + skip, slot->size - skip) != 0) != is_random)
            return 0;
    }
    return 1;
}

static int call_with(int (*call)(void), Layout next) {
    layout = next, used = 0;
    return call();
}

static void probe(int (*call)(void)) {
    is_batch = is_random = 0;
    OK(call_with(call, (Layout){0}));
    for (Slot *slot = slots + 1; slot <= slots + used; slot++) {
        memcpy(slot->expected, slot->at, slot->size);
        CHECK(slot->input ? memcmp(slot->at, slot->input, slot->size) == 0
                          : slot->at[slot->size - 1] != BLANK || is_random);
    }
    OK(call_with(call, (Layout){.at_start = 1}));
    CHECK(outputs_are_right());

    for (int i = 1; i <= used; i++) {
        REFUSED(NULL, call_with(call, (Layout){.null = i}));
        CHECK(outputs_are(is_batch ? BLANK : 0));
        for (int j = 1; j <= used && !slots[i].input; j++) {
            for (int shift = 0; shift <= 1 && j != i; shift++) {
                int in_place = slots[j].may_be_shared && (!is_batch || (shift == 0 && slots[i].size == slots[j].size));
                int code = call_with(call, (Layout){.moved = i, .onto = j, .shift = shift});
                CHECK(in_place ? code == FOURFOLD_OK && outputs_are_right() : code == FOURFOLD_ERROR_OVERLAP);
                if (is_batch && !in_place && slots[j].input) SAME(slots[j].at, slots[j].input, slots[j].size);
            }
        }
    }
    if (!is_batch) return;
    OK(call_with(call, (Layout){.has_count = 1, .count = 0, .all_null = 1}));
    // Times 32 or 64, the last two wrap round to a small size.
    const size_t counts[] = {0, SIZE_MAX, SIZE_MAX / 2 + 1, SIZE_MAX / 4 + 2};
    for (size_t i = 0; i < COUNT(counts); i++) {
        CHECK(call_with(call, (Layout){.has_count = 1, .count = counts[i]}) ==
              (i ? FOURFOLD_ERROR_LENGTH : FOURFOLD_OK));
        CHECK(outputs_are(BLANK));
    }
}

// Defines a function for the call, and has it registered before main runs.
static struct {
    int (*call)(void);
    const char *text;
} probes[160];
static size_t probe_count;

#define PROBE(call) PROBE_NUMBERED(call, __COUNTER__)
#define PROBE_NUMBERED(call, number) PROBE_NAMED(call, number)
#define PROBE_NAMED(expression, number)                                                                                \
    static int call_##number(void) { return expression; }                                                              \
    __attribute__((constructor)) static void add_##number(void) {                                                      \
        probes[probe_count].call = call_##number, probes[probe_count++].text = #expression;                            \
    }
