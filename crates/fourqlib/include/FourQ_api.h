/* FourQlib's public functions.
 *
 * Buffers need no alignment, and an output may overlap any input. Scalars have 32 bytes and need no reduction.
 * A function that returns a status refuses null pointers, and fills its outputs with zeros when it fails.
 * Any thread may call any function. One that takes a key or a scalar leaves no secret in the stack or the registers.
 *
 * Part of libFourQ, fourfold's drop-in replacement for FourQlib. MIT OR Apache-2.0. */
#ifndef FOURFOLD_FOURQ_API_H
#define FOURFOLD_FOURQ_API_H

#include "FourQ.h"

#ifdef __cplusplus
extern "C" {
#endif

/* G = the generator, of prime order N. */
void eccset(point_t G);

/* Q = [k]P, or [392 k]P with clear_cofactor. If P is not on the curve, it returns false and Q is all zeros.
 * A part of small order in P is left out, so any point of the curve is safe to multiply by a secret. */
bool ecc_mul(const point_t P, const digit_t *k, point_t Q, bool clear_cofactor);

/* Q = [k]G. It returns true. */
bool ecc_mul_fixed(const digit_t *k, point_t Q);

/* R = [k]G + [l]Q, in variable time: for public values only. If Q is not on the curve, it returns false and R is all
 * zeros. Outside the subgroup of order N, R is FourQlib's result, which is not that sum. */
bool ecc_mul_double(const digit_t *k, const point_t Q, const digit_t *l, point_t R);

/* Whether P is on the curve and has order N or is the identity. FourQlib lacks this function. */
bool ecc_point_in_subgroup(const point_t P);

/* Arithmetic modulo N. The last parameter takes the result. Montgomery's form of a is a 2^256. */
void modulo_order(const digit_t *a, digit_t *c);
void add_mod_order(const digit_t *a, const digit_t *b, digit_t *c);
void subtract_mod_order(const digit_t *a, const digit_t *b, digit_t *c);
void to_Montgomery(const digit_t *a, digit_t *mc);
void from_Montgomery(const digit_t *ma, digit_t *c);
void Montgomery_multiply_mod_order(const digit_t *ma, const digit_t *mb, digit_t *mc);
/* Zero gives zero, and sooner than other values. */
void Montgomery_inversion_mod_order(const digit_t *ma, digit_t *mc);

/* SchnorrQ. Both keys have 32 bytes, and a signature has 64. */

/* The public key of a secret. */
FOURFOLD_MUST_USE
ECCRYPTO_STATUS SchnorrQ_KeyGeneration(const unsigned char *secret, unsigned char *public_key);
/* A random secret and its public key. */
FOURFOLD_MUST_USE
ECCRYPTO_STATUS SchnorrQ_FullKeyGeneration(unsigned char *secret, unsigned char *public_key);
/* ECCRYPTO_ERROR_INVALID_PARAMETER if the public key is not that of the secret.
 * A message that changes during the call gives the signature of one reading, or ECCRYPTO_ERROR. */
FOURFOLD_MUST_USE
ECCRYPTO_STATUS SchnorrQ_Sign(const unsigned char *secret, const unsigned char *public_key,
                              const unsigned char *message, unsigned int length, unsigned char *signature);
/* Read *valid: a signature that does not match gives ECCRYPTO_SUCCESS too. */
FOURFOLD_MUST_USE
ECCRYPTO_STATUS SchnorrQ_Verify(const unsigned char *public_key, const unsigned char *message, unsigned int length,
                                const unsigned char *signature, unsigned int *valid);

/* Key exchange, with public keys of 32 bytes. Secrets and shared secrets have 32 bytes too.
 * A shared secret is a raw coordinate: pass it through a key derivation function. */
FOURFOLD_MUST_USE
ECCRYPTO_STATUS CompressedPublicKeyGeneration(const unsigned char *secret, unsigned char *public_key);
FOURFOLD_MUST_USE
ECCRYPTO_STATUS CompressedKeyGeneration(unsigned char *secret, unsigned char *public_key);
FOURFOLD_MUST_USE
ECCRYPTO_STATUS CompressedSecretAgreement(const unsigned char *secret, const unsigned char *peer, unsigned char *shared);

/* The same with public keys of 64 bytes. */
FOURFOLD_MUST_USE
ECCRYPTO_STATUS PublicKeyGeneration(const unsigned char *secret, unsigned char *public_key);
FOURFOLD_MUST_USE
ECCRYPTO_STATUS KeyGeneration(unsigned char *secret, unsigned char *public_key);
FOURFOLD_MUST_USE
ECCRYPTO_STATUS SecretAgreement(const unsigned char *secret, const unsigned char *peer, unsigned char *shared);

/* Maps r, which is already a hash, to a point of the subgroup. */
FOURFOLD_MUST_USE
ECCRYPTO_STATUS HashToCurve(f2elm_t r, point_t P);

#ifdef __cplusplus
}
#endif

#endif
