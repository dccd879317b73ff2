// Runs the very object that is built for UEFI: linux BACKEND, or under Valgrind, linux BACKEND secrets.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/memcheck.h>

#include "checks.h"

UEFI void say(const char *text) { puts(text); }
UEFI void fail(const char *text) { puts(text), exit(1); }

static void *one_thread(void *number) {
    for (int i = 0; i < 3; i++) check_a_tick((int)(intptr_t)number);
    return NULL;
}

static __attribute__((noinline)) void planted(const uint8_t *secrets) {
    if (secrets[0] % 2) puts("");
}

int main(int count, char **arguments) {
    if (count < 2 || !use_backend(arguments[1])) fail("this backend cannot run");
    if (count > 2) {
        static uint8_t secrets[SECRETS];
        char seed[55];
        for (size_t i = 0; i < SECRETS; i++) secrets[i] = (uint8_t)rand(), seed[i % 55] = (char)('a' + rand() % 26);
        (void)VALGRIND_MAKE_MEM_UNDEFINED(secrets, SECRETS), (void)VALGRIND_MAKE_MEM_UNDEFINED(seed, 55);
        return use_secrets(seed, secrets), planted(secrets), 0;
    }
    check_answers();
    // The header promises that 128 KiB are enough. The rest is for the C library and for checks.c.
    pthread_t threads[THREADS];
    pthread_attr_t small;
    if (pthread_attr_init(&small) || pthread_attr_setstacksize(&small, 136 << 10)) fail("no small stack");
    for (intptr_t i = 0; i < THREADS; i++)
        if (pthread_create(threads + i, &small, one_thread, (void *)i)) fail("no thread");
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    say_backend();
}
