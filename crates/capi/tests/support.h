// What the C tests share. A test is a program that ends with status 1 at the first failed check.
#ifndef SUPPORT_H
#define SUPPORT_H

#include <fourfold.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Says which case is running.
static const char *context = "";

#define CHECK(condition)                                                                                               \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            fprintf(stderr, "%s:%d: not true on %s: %s\n%s\n", __FILE__, __LINE__, fourfold_backend(), #condition,     \
                    context);                                                                                          \
            exit(1);                                                                                                   \
        }                                                                                                              \
    } while (0)

#define OK(call) CHECK((call) == FOURFOLD_OK)
#define REFUSED(reason, call) CHECK((call) == FOURFOLD_ERROR_##reason)
#define SAME(a, b, length) CHECK(memcmp(a, b, length) == 0)
#define COUNT(array) (sizeof(array) / sizeof *(array))

static inline int all(const void *bytes, size_t length, uint8_t value) {
    for (size_t i = 0; i < length; i++)
        if (((const uint8_t *)bytes)[i] != value) return 0;
    return 1;
}

// Bytes that look random, and are the same in every run.
static inline void fill(void *bytes, size_t length, uint32_t seed) {
    for (size_t i = 0; i < length; i++) ((uint8_t *)bytes)[i] = (uint8_t)((seed = seed * 1664525 + 1013904223) >> 24);
}

// Reads hex up to the first other character, and returns the number of bytes.
static inline size_t from_hex(const char *hex, uint8_t *out, size_t capacity) {
    size_t length = strspn(hex, "0123456789abcdef") / 2;
    CHECK(length <= capacity);
    for (size_t i = 0; i < length; i++) {
        char pair[] = {hex[2 * i], hex[2 * i + 1], 0};
        out[i] = (uint8_t)strtoul(pair, NULL, 16);
    }
    return length;
}

static inline FILE *open_file(const char *folder, const char *name, const char *ending) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.%s", folder, name, ending);
    FILE *file = fopen(path, "r");
    CHECK(file);
    return file;
}

#endif
