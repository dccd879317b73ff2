/* Stands in for the probe around another library, which has the two functions below. Takes a number of rounds. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int crypto_scalarmult(unsigned char *product, const unsigned char *scalar, const unsigned char *point);
int crypto_scalarmult_base(unsigned char *product, const unsigned char *scalar);

enum { SIZE = 128 };
static _Alignas(32) unsigned char scalars[2][SIZE], keys[2][SIZE], shared[2][SIZE];

__attribute__((noipa)) void fourfold_mark(void) {}

int main(int count, char **arguments) {
    unsigned state = 1;
    for (int rounds = atoi(arguments[count - 1]); rounds > 0; rounds--) {
        int failed = 0;
        for (int side = 0; side < 2; side++) {
            for (int i = 0; i < SIZE; i++) scalars[side][i] = (state = state * 69069 + 1) >> 24;
            failed |= crypto_scalarmult_base(keys[side], scalars[side]);
        }
        failed |= crypto_scalarmult(shared[0], scalars[0], keys[1]);
        fourfold_mark();
        failed |= crypto_scalarmult(shared[1], scalars[1], keys[0]);
        fourfold_mark();
        if (failed || !memcmp(keys[0], keys[1], SIZE) || memcmp(shared[0], shared[1], SIZE)) return 1;
        puts("Variable-base\tvaries");
    }
}
