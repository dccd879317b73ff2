// F_p^2 for p = 2^127 - 1 on ARMv7 NEON, after Longa's FourQNEON. Assembles as ARM or as Thumb-2.
//
// An element is five signed limbs in radix 2^26, each a d register that holds its real and its imaginary coefficient.
// A *carried* element has limbs 0 to 3 in [0, 2^26), and limb 4 within 2^10 of [0, 2^23). Sums are never carried.
//
// The routine sets the paper's two switches, .Linterleave and .Lmix.
.syntax unified
.fpu neon

// A place is a base register and an offset, as one number. An operand may also be in its registers already: just
// loaded, or kept from the last product together with the values derived from it.
.set .Lr0, 0x0000; .set .Lr1, 0x1000; .set .Lr2, 0x2000; .set .Lsp, 0x3000
.set .Lloaded, -1; .set .Lkept, -2
.set .Lelement, 40

// Groups of registers: X_k is limb k, and X_01 and X_23 are two limbs each.
.macro p26_group x, q01, q23, l0, l1, l2, l3, l4
    \x\()_01 .req \q01; \x\()_23 .req \q23
    \x\()_0 .req \l0; \x\()_1 .req \l1; \x\()_2 .req \l2; \x\()_3 .req \l3; \x\()_4 .req \l4
.endm
p26_group A, q0, q1, d0, d1, d2, d3, d4         // the first factor
p26_group E, q2, q3, d4, d5, d6, d7, d8         // eight times that; limb 0 is not used
p26_group B, q5, q6, d10, d11, d12, d13, d14    // the second factor
p26_group I, q8, q9, d16, d17, d18, d19, d15    // i times that
p26_group R, q11, q12, d22, d23, d24, d25, d26  // the result, over columns 0, 1 and 4
p26_group N, q12, q14, d24, d25, d28, d29, d22  // scratch, over columns 0, 1 and 2
C_0 .req q11; C_1 .req q12; C_2 .req q14; C_3 .req q15; C_4 .req q13
LOW_23 .req d9; LOW_26 .req q10; LAST_CARRY .req d27

.macro p26_masks
    vmov.i8 LOW_26, #0xff
    vmov.i32 LOW_23, #0x7fffff
    vshr.u64 LOW_26, LOW_26, #38
.endm

// Places

.macro p26_access op, place, registers:vararg
    .if (\place) >= .Lsp; \op \registers, [sp, #(\place) - .Lsp]
    .elseif (\place) >= .Lr2; \op \registers, [r2, #(\place) - .Lr2]
    .elseif (\place) >= .Lr1; \op \registers, [r1, #(\place) - .Lr1]
    .else; \op \registers, [r0, #(\place) - .Lr0]
    .endif
.endm
.macro p26_block_at op, x, base, offset
    .if \offset
        add r12, \base, #\offset
        v\op\()1.32 {\x\()_0-\x\()_3}, [r12]
    .else
        v\op\()1.32 {\x\()_0-\x\()_3}, [\base]
    .endif
    v\op\()r \x\()_4, [\base, #\offset + 32]
.endm
.macro p26_block op, x, place
    .if (\place) >= .Lsp; p26_block_at \op, \x, sp, (\place-.Lsp)
    .elseif (\place) >= .Lr2; p26_block_at \op, \x, r2, (\place-.Lr2)
    .elseif (\place) >= .Lr1; p26_block_at \op, \x, r1, (\place-.Lr1)
    .elseif (\place) >= .Lr0; p26_block_at \op, \x, r0, (\place-.Lr0)
    .endif
.endm
.macro p26_load x, place
    p26_block ld, \x, \place
.endm
.macro p26_store x, place
    p26_block st, \x, \place
.endm

// A product moves its operands either whole, before and after its arithmetic, or limb by limb in the midst of it.
.macro p26_whole op, x, place
    .if !.Linterleave; p26_block \op, \x, \place; .endif
.endm
.macro p26_limbs op, x, place, limbs:vararg
    .if .Linterleave && (\place) >= 0
        .irp k, \limbs
            p26_access \op, (\place+8*\k), \x\()_\k
        .endr
    .endif
.endm

// Lazy additions, and other instructions on all ten coefficients.
.macro p26_each op, out, x, y
    .irp k, 01, 23, 4
        \op \out\()_\k, \x\()_\k, \y\()_\k
    .endr
.endm
.macro p26_add out, x, y
    p26_each vadd.i32, \out, \x, \y
.endm
.macro p26_sub out, x, y
    p26_each vsub.i32, \out, \x, \y
.endm

// Products
//
// Other work is spread between the multiplications by a schedule: a macro that is expanded after each of them, and in
// which `p26_after n, ...` is due after the nth.

.macro p26_after n, work:vararg
    .if .Ltick == \n; \work; .endif
.endm

// Columns of the product of x and y. Column k has the terms x_i y_j with i + j = k, and 8 x_i y_j with i + j = k + 5.
.macro p26_columns schedule, first, y, x, lane, columns:vararg
    .irp i, 0, 1, 2, 3, 4
        .irp k, \columns
            .irp j, 0, 1, 2, 3, 4
                .if \i == 0 && \j == \k; \first C_\k, \y\()_\j, \x\()_0\lane
                .elseif \i + \j == \k; vmlal.s32 C_\k, \y\()_\j, \x\()_\i\lane
                .elseif \i + \j == \k + 5; vmlal.s32 C_\k, \y\()_\j, E_\i\lane
                .endif
            .endr
            .set .Ltick, .Ltick + 1
            \schedule
            p26_arm_step
        .endr
    .endr
.endm

// The carries run 3 -> 4 -> 0 -> 1 -> 2 -> 3 -> 4. The columns are summed in that order, so half of the chain hides
// behind later multiplications. Columns 3 and 4 are ready by the tick `high`, and 0 and 1 by `low`.
.macro p26_early_carries high, low
    p26_after \high, vsra.s64 C_4, C_3, #26
    p26_after \high+1, vand C_3, C_3, LOW_26
    p26_after \low, vsra.s64 C_0, C_4, #23
    p26_after \low+1, vmovn.i64 R_4, C_4
    p26_after \low+2, vsra.s64 C_1, C_0, #26
    p26_after \low+3, vmovn.i64 R_0, C_0
    p26_after \low+3, vand R_4, R_4, LOW_23
.endm
.macro p26_late_carries out
    vmovn.i64 R_1, C_1
    vsra.s64 C_2, C_1, #26
    vbic.i32 R_01, #0xfc000000
    vsra.s64 C_3, C_2, #26
    p26_limbs vstr, R, \out, 0
    vmovn.i64 R_2, C_2
    p26_limbs vstr, R, \out, 1
    vshrn.i64 LAST_CARRY, C_3, #26
    vmovn.i64 R_3, C_3
    vadd.i32 R_4, R_4, LAST_CARRY
    vbic.i32 R_23, #0xfc000000
    p26_limbs vstr, R, \out, 4, 2, 3
    p26_whole st, R, \out
    .set .Larm_job, 0
.endm

.macro p26_mul_schedule
    p26_after 1, p26_limbs vldr, A, .La, 1
    p26_after 1, p26_limbs vldr, B, .Lb, 2
    p26_after 2, p26_limbs vldr, A, .La, 2
    p26_after 3, p26_limbs vldr, B, .Lb, 1
    p26_after 4, p26_limbs vldr, A, .La, 3, 4
    p26_after 5, p26_limbs vldr, B, .Lb, 0
    .if .La != .Lkept
        p26_after 6, vshl.i32 E_4, A_4, #3
        p26_after 16, vshl.i32 E_1, A_1, #3
        p26_after 17, vshl.i32 E_23, A_23, #3
    .endif
    .if .Lb != .Lkept
        p26_after 5, vneg.s32 N_23, B_23
        p26_after 6, vneg.s32 N_4, B_4
        p26_after 7, vneg.s32 N_01, B_01
        p26_after 8, vext.32 I_3, N_3, B_3, #1
        p26_after 9, vext.32 I_4, N_4, B_4, #1
        p26_after 10, vext.32 I_2, N_2, B_2, #1
        p26_after 12, vext.32 I_1, N_1, B_1, #1
        p26_after 14, vext.32 I_0, N_0, B_0, #1
    .endif
    p26_early_carries 24, 42
.endm

// R = re(A) B + im(A) iB, in 50 multiplications. Takes limbs in [-2^28, 2^28), gives a carried result, and leaves
// A and B as they are. `out` may be .Lloaded, to store nothing.
.macro p26_mul out, a, b
    .set .Ltick, 0; .set .La, \a; .set .Lb, \b
    p26_whole ld, A, \a
    p26_whole ld, B, \b
    p26_limbs vldr, A, \a, 0
    p26_limbs vldr, B, \b, 3, 4
    .irp columns, "3, 4", "0, 1", "2"
        p26_columns p26_mul_schedule, vmull.s32, B, A, [0], \columns
        p26_columns p26_mul_schedule, vmlal.s32, I, A, [1], \columns
    .endr
    p26_late_carries \out
.endm

.macro p26_square_schedule
    p26_after 1, vshl.i32 E_4, I_4, #3
    p26_after 5, vshl.i32 E_1, I_1, #3
    p26_after 6, vshl.i32 E_23, I_23, #3
    p26_early_carries 14, 22
.endm

// R = (a - b, b) (a + b, 2a) lane by lane, for A = (a, b), in 25 multiplications. Takes limbs in [-2^27, 2^27), and
// gives a carried result. Destroys A and B.
.macro p26_square out, a
    .set .Ltick, 0
    p26_whole ld, A, \a
    p26_limbs vldr, A, \a, 0, 1, 2
    vshr.u64 I_01, A_01, #32
    p26_limbs vldr, A, \a, 3
    vrev64.32 B_01, A_01
    p26_limbs vldr, A, \a, 4
    .irp k, 23, 4
        vshr.u64 I_\k, A_\k, #32
        vrev64.32 B_\k, A_\k
    .endr
    p26_sub I, A, I
    .irp k, 23, 01, 4
        vsli.64 A_\k, A_\k, #32
    .endr
    .irp k, 23, 01, 4
        vadd.i32 A_\k, A_\k, B_\k
    .endr
    .irp columns, "3, 4", "0, 1", "2"
        p26_columns p26_square_schedule, vmull.s32, A, I, , \columns
    .endr
    p26_late_carries \out
.endm

// Conversions. As words, an element is two numbers in [0, p], which vld4 and vst4 interleave 32 bits at a time.

// Reads at `base`, and advances it.
.macro p26_unpack x, base
    vld4.32 {\x\()_0-\x\()_3}, [\base]!
    vshr.u32 \x\()_4, \x\()_3, #8
    vshl.i32 \x\()_3, \x\()_3, #18
    vsri.32 \x\()_3, \x\()_2, #14
    vshl.i32 \x\()_2, \x\()_2, #12
    vsri.32 \x\()_2, \x\()_1, #20
    vshl.i32 \x\()_1, \x\()_1, #6
    vsri.32 \x\()_1, \x\()_0, #26
    vbic.i32 \x\()_23, #0xfc000000
    vbic.i32 \x\()_01, #0xfc000000
.endm

// Writes R, which is carried, at `base`. Limb 4 holds a multiple of 2^127 that is -1, 0 or 1; unless it is 0, the rest
// of that limb is far from the end that the carry moves it to.
.macro p26_pack base
    vmov.i32 A_0, #0x7fffff
    vsra.s32 R_0, R_4, #23
    vand R_4, R_4, A_0
    vsra.s32 R_1, R_0, #26
    vsra.s32 R_2, R_1, #26
    vsli.32 R_0, R_1, #26
    vsra.s32 R_3, R_2, #26
    vshr.u32 R_1, R_1, #6
    vsra.s32 R_4, R_3, #26
    vsli.32 R_1, R_2, #20
    vshr.u32 R_2, R_2, #12
    vsli.32 R_2, R_3, #14
    vshr.u32 R_3, R_3, #18
    vsli.32 R_3, R_4, #8
    vst4.32 {R_0-R_3}, [\base]
.endm

// Mixing
//
// The ARM core adds while NEON multiplies: one limb in four steps, a step after each multiplication, in r4 to r9.
// A job reads c and d, and writes any of c + d, c - d and 2c - d. These may replace c or d, but no factor.

.set .Larm_job, 0
.macro p26_arm_job c, d, sum, difference, twice
    .set .Larm_job, 1; .set .Lc, \c; .set .Ld, \d
    .set .Lsum, \sum; .set .Ldifference, \difference; .set .Ltwice, \twice
.endm
.macro p26_arm_step
    .if .Larm_job && .Ltick <= 20
        .set .Llimb, 8 * ((.Ltick - 1) / 4)
        .if .Ltick % 4 == 1
            p26_access ldrd, (.Lc+.Llimb), r4, r5
            p26_access ldrd, (.Ld+.Llimb), r6, r7
        .elseif .Ltick % 4 == 2 && .Lsum >= 0
            add r8, r4, r6; add r9, r5, r7
        .elseif .Ltick % 4 == 3 && .Ldifference >= 0
            rsb r4, r6, r4, lsl #.Ltwice; rsb r5, r7, r5, lsl #.Ltwice
        .elseif .Ltick % 4 == 0
            .if .Lsum >= 0; p26_access strd, (.Lsum+.Llimb), r8, r9; .endif
            .if .Ldifference >= 0; p26_access strd, (.Ldifference+.Llimb), r4, r5; .endif
        .endif
    .endif
.endm

.macro p26_mul_add out, a, b, sum, c, d
    p26_arm_job \c, \d, \sum, -1, 0
    p26_mul \out, \a, \b
.endm
.macro p26_mul_sub out, a, b, difference, c, d
    p26_arm_job \c, \d, -1, \difference, 0
    p26_mul \out, \a, \b
.endm
.macro p26_mul_dbl_sub out, a, b, difference, c, d
    p26_arm_job \c, \d, -1, \difference, 1
    p26_mul \out, \a, \b
.endm
.macro p26_mul_add_sub out, a, b, sum, difference, c, d
    p26_arm_job \c, \d, \sum, \difference, 0
    p26_mul \out, \a, \b
.endm
.macro p26_sqr_add out, a, sum, c, d
    p26_arm_job \c, \d, \sum, -1, 0
    p26_square \out, \a
.endm
.macro p26_sqr_add_sub out, a, sum, difference, c, d
    p26_arm_job \c, \d, \sum, \difference, 0
    p26_square \out, \a
.endm
