// F_p for p = 2^414 - 17 on ARMv7 NEON, after sections 4 and 5 of "Curve41417: Karatsuba revisited". Assembles as ARM
// or as Thumb-2.
//
// An element is eight d registers, of which number k holds the limbs k and k + 8. The bounds are those of the portable
// field. Routines read at r1 and r2, and then write at r0.
.syntax unified
.fpu neon

.macro p414_group x, r0, r1, r2, r3
    \x\()_0 .req \r0; \x\()_1 .req \r1; \x\()_2 .req \r2; \x\()_3 .req \r3
.endm
.macro p414_ungroup x
    .unreq \x\()_0; .unreq \x\()_1; .unreq \x\()_2; .unreq \x\()_3
.endm
// Quarters of the factors f and g, and the sums of their halves.
p414_group F0, d0, d1, d2, d3;   p414_group F1, d4, d5, d6, d7;     p414_group FS, d16, d17, d18, d19
p414_group G0, d8, d9, d10, d11; p414_group G1, d12, d13, d14, d15; p414_group GS, d20, d21, d22, d23
// The lower and upper eight columns of F0 G0 (L), F1 G1 (H) and (F0 + F1)(G0 + G1) (M), as columns k and k + 4.
p414_group L0, q0, q1, q2, q3;   p414_group L1, q13, q14, q15, d8
p414_group H0, q8, q9, q10, q11; p414_group H1, q12, q6, q7, d9
p414_group M0, q4, q5, q6, q7;   p414_group M1, q12, q13, q14, q15
p414_group R0, d24, d25, d26, d27; p414_group R1, d28, d29, d30, d31

// Adds (op = vmlal) or subtracts (vmlsl) x_i y_j, or starts a sum with it.
.macro p414_term op, start, sum, x, y
    .if !(\start); \op\().s32 \sum, \x, \y
    .else
        .ifc \op, vmlal; vmull.s32 \sum, \x, \y
        .else; vmov.i8 \sum, #0; vmlsl.s32 \sum, \x, \y
        .endif
    .endif
.endm

// Section 4.3, on two pairs of quarters at once: the columns from `first` on go to the listed registers. Those from
// `fresh` on start at zero. In a square, y is 2x.
.macro p414_quarters op, x, y, first, fresh, sums:vararg
    .irp i, 0, 1, 2, 3
        .set .Lk, \first
        .irp sum, \sums
            .set .Lstart, (.Lk >= \fresh) & ((\i == 0) | (.Lk == \i + 3))
            .irp j, 0, 1, 2, 3
                .if \i + \j != .Lk
                .elseif !.Lsquare || \i < \j; p414_term \op, .Lstart, \sum, \x\()_\i, \y\()_\j
                .elseif \i == \j; p414_term \op, .Lstart, \sum, \x\()_\i, \x\()_\j
                .endif
            .endr
            .set .Lk, .Lk + 1
        .endr
    .endr
.endm

// Pushes M0 and M1, in 24 multiplications. Here the lanes are the two quarters of F0 + F1.
.macro p414_middle
    vldm r1, {d0-d7}
    .if !.Lsquare; vldm r2, {d8-d15}; .endif
    .irp k, 0, 3, 1, 2; vpadd.i32 FS_\k, F0_\k, F1_\k; .endr
    .if .Lsquare
        vshl.i32 q10, q8, #1; vshl.i32 q11, q9, #1
    .else
        .irp k, 0, 3, 1, 2; vpadd.i32 GS_\k, G0_\k, G1_\k; .endr
        vpadd.i32 d26, GS_0, GS_3; vpadd.i32 d27, GS_1, GS_2
    .endif
    vpadd.i32 d24, FS_0, FS_3; vpadd.i32 d25, FS_1, FS_2
    p414_quarters vmlal, FS, GS, 0, 0, q0, q1, q2, q3, q4, q5, q6

    // The ninth product has no partner. Its limbs pair as (0, 3) and (1, 2), and its columns as (0, 6), (1, 5), (2, 4)
    // and the two halves of 3.
    .if .Lsquare
        vshl.i32 q13, q12, #1; vrev64.32 q14, q12
        vmull.s32 q8, d24, d24; vmull.s32 q10, d25, d25; vmull.s32 q11, d24, d28
        vmull.s32 q9, d24, d27; vmlal.s32 q10, d29, d26; vmlal.s32 q11, d25, d29
    .else
        vrev64.32 q14, q13; vrev64.32 d30, d25
        vmull.s32 q10, d25, d27; vmull.s32 q9, d24, d27; vmull.s32 q11, d24, d28; vmlal.s32 q10, d24, d29
        vmull.s32 q8, d24, d26; vmlal.s32 q9, d25, d26; vmlal.s32 q11, d25, d29; vmlal.s32 q10, d30, d26
    .endif

    // Section 4.4, in place.
    vsub.i64 d8, d8, d1; vsub.i64 d10, d10, d3; vsub.i64 d12, d12, d5
    vshl.i64 d14, d7, #1; vmov.i8 d15, #0
    vsub.i64 d1, d16, d0; vsub.i64 d3, d18, d2; vsub.i64 q11, q11, q3; vsub.i64 d5, d20, d4
    vsub.i64 d21, d21, d9; vsub.i64 d19, d19, d11; vsub.i64 d17, d17, d13
    vadd.i64 d1, d1, d8; vadd.i64 d3, d3, d10; vadd.i64 d5, d5, d12; vadd.i64 d7, d22, d23
    vsub.i64 d8, d21, d8; vsub.i64 d10, d19, d10; vsub.i64 d12, d17, d12
    .irp q, q4, q5, q6; vshl.i64 \q, \q, #1; .endr
    vpush {d0-d15}
.endm

// L0 and H0, and L1 and H1 times -1/2, in 48 multiplications. Here the lanes are F0 G0 and F1 G1. The signs let the
// multiplications do most of section 4.4.
.macro p414_outer
    vldm r1, {d0-d7}
    .if .Lsquare
        vshl.i32 q4, q0, #1; vshl.i32 q5, q1, #1; vshl.i32 q6, q2, #1; vshl.i32 q7, q3, #1
    .else
        vldm r2, {d8-d15}
    .endif
    p414_quarters vmlal, F0, G0, 0, 0, q8, q9, q10, q11, q13, q14, q15
    vadd.i32 q0, q0, q2; vadd.i32 q4, q4, q6; vadd.i32 q1, q1, q3; vadd.i32 q5, q5, q7
    p414_quarters vmlsl, F1, G1, 0, 3, q13, q14, q15, q12
    vpush {d16-d25}
    vsub.i64 q8, q13, q8; vsub.i64 q9, q14, q9; vsub.i64 q10, q15, q10; vsub.i64 q11, q12, q11
    // These columns take the registers of limbs that are used up.
    p414_quarters vmlsl, F1, G1, 4, 4, q12
    p414_quarters vmlsl, F1, G1, 5, 5, q6
    .if .Lsquare; vneg.s32 G1_3, F1_3; .else; vneg.s32 G1_3, G1_3; .endif
    vmull.s32 q7, F1_3, G1_3
    p414_quarters vmlal, F0, G0, 0, 7, q8, q9, q10, q11
    vsub.i64 q13, q13, q12; vsub.i64 q14, q14, q6; vsub.i64 q15, q15, q7
    p414_quarters vmlsl, F0, G0, 4, 7, q13, q14, q15
    vpop {d0-d9}
    p414_transpose
    vswp d27, d24; vswp d29, d12; vswp d31, d14
.endm

// In L0 and H0, between the pairs (k, k + 4) of two values and the pairs of both values at k and at k + 4.
.macro p414_transpose
    vswp d1, d16; vswp d3, d18; vswp d5, d20; vswp d7, d22
.endm

// One instruction on whole groups.
.macro p414_each op, out, x, y
    .irp k, 0, 1, 2, 3; \op \out\()_\k, \x\()_\k, \y\()_\k; .endr
.endm
.macro p414_shift x, bits
    .irp k, 0, 1, 2, 3; vshl.i64 \x\()_\k, \x\()_\k, #\bits; .endr
.endm
// The same for L1 or H1, whose last column is missing.
.macro p414_upper op, out, last, x
    .irp k, 0, 1, 2; \op \out\()_\k, \out\()_\k, \x\()_\k; .endr
    \op \last, \last, \x\()_3
.endm

// Section 4.5. Leaves the columns k and k + 8 in L0 for k below 4, and in H0 for the others.
.macro p414_reduce_and_refine
    // Step 2.1, with the upper half negated.
    p414_shift H1, 1
    p414_upper vadd.i64, H0, d22, L1
    p414_upper vadd.i64, L0, d6, H1
    p414_shift H1, 4
    p414_upper vadd.i64, H0, d22, L1
    p414_upper vadd.i64, L0, d6, H1
    // Steps 2.2 and 2.3.
    vpop {d8-d15}; vpop {d24-d31}
    p414_each vsub.i64, M0, M0, L0
    p414_each vadd.i64, M1, M1, H0
    p414_each vsub.i64, H0, M0, H0
    p414_each vadd.i64, L0, L0, M1
    p414_shift M1, 4
    p414_each vadd.i64, L0, L0, M1
    p414_transpose
.endm

// Section 5.2: four chains, in two registers at a time. Stores the result, and leaves d8 to d15 alone.
.macro p414_carry_columns
    vmov.i8 q15, #0xff
    vsra.s64 q1, q0, #26; vsra.s64 q9, q8, #26
    vshr.u64 q15, q15, #38
    vsra.s64 q2, q1, #26; vsra.s64 q10, q9, #26
    vand q0, q0, q15; vand q8, q8, q15
    vsra.s64 q11, q10, #26; vsra.s64 q3, q2, #26
    vmovn.i64 d25, q1; vmovn.i64 d29, q9
    vshr.s64 d2, d23, #25; vsra.s64 q8, q3, #26; vsra.s64 d1, d22, #25
    vmovn.i64 d26, q2; vmovn.i64 d27, q3
    vadd.i64 d0, d0, d2; vshl.i64 d2, d2, #4
    vmovn.i64 d28, q8; vmovn.i64 d30, q10; vmovn.i64 d31, q11
    vadd.i64 d0, d0, d2
    vshrn.i64 d16, q8, #26
    vbic.i32 q13, #0xfc000000; vbic.i32 q14, #0xfc000000
    vmovn.i64 d24, q0; vshrn.i64 d0, q0, #26
    vbic.i32 d30, #0xfc000000; vbic.i32 d31, #0xfe000000; vbic.i32 q12, #0xfc000000
    vadd.i32 d29, d29, d16; vadd.i32 d25, d25, d0
    vstm r0, {d24-d31}
.endm

// A product in 72 multiplications or a square in 46, each of two pairs of limbs. Uses every NEON register.
.macro p414_product square
    .set .Lsquare, \square
    p414_middle
    p414_outer
    p414_reduce_and_refine
    p414_carry_columns
.endm

.macro p414_mul
    vpush {d8-d15}
    p414_product 0
    vpop {d8-d15}
.endm

// The count, from 1, is r2.
.macro p414_squares
    vpush {d8-d15}
2:  p414_product 1
    mov r1, r0; subs r2, r2, #1; bne 2b
    vpop {d8-d15}
.endm

// The factor is r2.
.macro p414_mul_small
    vldm r1, {d24-d31}; vdup.32 d22, r2
    .irp k, 0, 1, 2, 3; vmull.s32 L0_\k, R0_\k, d22; .endr
    .irp k, 0, 1, 2, 3; vmull.s32 H0_\k, R1_\k, d22; .endr
    p414_carry_columns
.endm

.macro p414_linear op
    vldm r1, {d0-d7}; vldm r2, {d16-d23}
    p414_each \op, L0, L0, H0
    vstm r0, {d0-d7}
.endm

// All limbs carry at once. The second copy is one register further up.
.macro p414_carry
    vldm r1, {d17-d24}; vldm r1, {d0-d7}
    vshr.s32 d24, d24, #25
    .irp r, q0, q1, q2, d6; vbic.i32 \r, #0xfc000000; .endr
    vrev64.32 d25, d24; vshr.u64 d24, d24, #32
    vbic.i32 d7, #0xfe000000
    vsra.s32 d1, d17, #26; vadd.i32 d0, d0, d25; vshl.i32 d24, d24, #4
    vsra.s32 q1, q9, #26; vsra.s32 q2, q10, #26; vsra.s32 q3, q11, #26
    vadd.i32 d0, d0, d24
    vstm r0, {d0-d7}
.endm

// L0 takes the element at `place` where q12 is set.
.macro p414_take place
    vldm \place, {d16-d23}
    .irp k, 0, 1, 2, 3; vbit L0_\k, H0_\k, q12; .endr
.endm

// The mask is r3.
.macro p414_choose
    vdup.32 q12, r3; vldm r2, {d0-d7}
    p414_take r1
    vstm r0, {d0-d7}
.endm

// r1 points to eight addresses, and r2 to a 64-bit mask for each.
.macro p414_pick
    ldr r3, [r1]; vldm r3, {d0-d7}
    .irp j, 1, 2, 3, 4, 5, 6, 7
        ldr r3, [r1, #4 * \j]; vldr d24, [r2, #8 * \j]; vldr d25, [r2, #8 * \j]
        p414_take r3
    .endr
    vstm r0, {d0-d7}
.endm

// Ends a routine. All routines of a crate can meet in one assembler run, so each takes its names back.
.macro p414_forget
    .irp x, F0, F1, FS, G0, G1, GS, L0, L1, H0, H1, M0, M1, R0, R1; p414_ungroup \x; .endr
    .irp name, group, ungroup, term, quarters, middle, outer, transpose, each, shift, upper, reduce_and_refine
        .purgem p414_\name
    .endr
    .irp name, carry_columns, product, mul, squares, mul_small, linear, carry, take, choose, pick
        .purgem p414_\name
    .endr
.endm
