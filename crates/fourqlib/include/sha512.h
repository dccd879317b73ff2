/* SHA-512.
 * Part of libFourQ, fourfold's drop-in replacement for FourQlib. MIT OR Apache-2.0. */
#ifndef FOURFOLD_SHA512_H
#define FOURFOLD_SHA512_H

#include "FourQ.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Writes 64 bytes and returns 0, or -1 for a null pointer. */
FOURFOLD_MUST_USE
int crypto_sha512(const unsigned char *message, unsigned long long length, unsigned char *out);

#ifdef __cplusplus
}
#endif

#endif
