/* The part of FourQlib's internals that APSI, yacl and mpc4j use, and the rest of its field arithmetic.
 *
 * The rules of FourQ_api.h hold. Field elements may have any 128 bits, and computed ones are fully reduced.
 *
 * Part of libFourQ, fourfold's drop-in replacement for FourQlib. MIT OR Apache-2.0. */
#ifndef FOURFOLD_FOURQ_INTERNAL_H
#define FOURFOLD_FOURQ_INTERNAL_H

#include "FourQ_api.h"

#ifdef __cplusplus
extern "C" {
#endif

/* R1: x = X/Z, y = Y/Z and T = ta tb = XY/Z. */
typedef struct {
    f2elm_t x, y, z, ta, tb;
} point_extproj;
typedef point_extproj point_extproj_t[1];

/* R2 is (X + Y, Y - X, 2Z, 2dT), and R3 is (X + Y, Y - X, Z, T). */
typedef struct {
    f2elm_t xy, yx, z2, t2;
} point_extproj_precomp;
typedef point_extproj_precomp point_extproj_precomp_t[1];

#define ecccopy(from, to) ((void)(*(to) = *(from)))
#define ecccopy_precomp(from, to) ecccopy(from, to)

const char *FourQ_get_error_message(ECCRYPTO_STATUS status);
/* Counts digits. */
bool is_zero_ct(const digit_t *a, unsigned int count);
/* Wipes `count` times the size of an unsigned int. */
void clear_words(void *memory, unsigned int count);

/* The compressed form, of 32 bytes. decode takes its input to be public, and does not check the subgroup. */
void encode(const point_t P, unsigned char *bytes);
FOURFOLD_MUST_USE
ECCRYPTO_STATUS decode(const unsigned char *bytes, point_t P);

/* From affine to R1, and back. */
void point_setup(const point_t P, point_extproj_t Q);
void eccnorm(const point_extproj_t P, point_t Q);
/* Whether (P->x, P->y) is on the curve. Z is taken to be 1. */
bool ecc_point_validate(const point_extproj_t P);

void R1_to_R2(const point_extproj_t P, point_extproj_precomp_t Q);
void R1_to_R3(const point_extproj_t P, point_extproj_precomp_t Q);
/* R = P + Q, for P in R2 and Q in R3. */
void eccadd_core(const point_extproj_precomp_t P, const point_extproj_precomp_t Q, point_extproj_t R);
/* P = P + Q, for Q in R2. */
void eccadd(const point_extproj_precomp_t Q, point_extproj_t P);
/* P = [2]P. */
void eccdouble(point_extproj_t P);
/* P = [392]P. */
void cofactor_clearing(point_extproj_t P);

/* F_p. The last parameter takes the result. The inverse of zero is zero. */
void fpcopy1271(const felm_t a, felm_t c);
void mod1271(felm_t a);
void fpneg1271(felm_t a);
void fpadd1271(const felm_t a, const felm_t b, felm_t c);
void fpsub1271(const felm_t a, const felm_t b, felm_t c);
void fpmul1271(const felm_t a, const felm_t b, felm_t c);
void fpsqr1271(const felm_t a, felm_t c);
void fpinv1271(felm_t a);
/* a = a/2. */
void fpdiv1271(felm_t a);
/* c = a^(2^125 - 1). */
void fpexp1251(const felm_t a, felm_t c);

/* F_p(i), likewise. C before C23 would warn if these arrays of arrays were const. */
void fp2zero1271(f2elm_t a);
void fp2copy1271(f2elm_t a, f2elm_t c);
void fp2neg1271(f2elm_t a);
void fp2add1271(f2elm_t a, f2elm_t b, f2elm_t c);
void fp2sub1271(f2elm_t a, f2elm_t b, f2elm_t c);
void fp2mul1271(f2elm_t a, f2elm_t b, f2elm_t c);
void fp2sqr1271(f2elm_t a, f2elm_t c);
void fp2inv1271(f2elm_t a);

#ifdef __cplusplus
}
#endif

#endif
