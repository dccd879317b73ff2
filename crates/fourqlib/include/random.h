/* The operating system's random source.
 * Part of libFourQ, fourfold's drop-in replacement for FourQlib. MIT OR Apache-2.0. */
#ifndef FOURFOLD_RANDOM_H
#define FOURFOLD_RANDOM_H

#include "FourQ.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Returns 1, or 0 if it fails. */
FOURFOLD_MUST_USE
int random_bytes(unsigned char *out, unsigned int length);

#ifdef __cplusplus
}
#endif

#endif
