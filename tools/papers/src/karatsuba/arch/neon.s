// The other products on ARMv7 NEON. This file follows the library's `field.s`, and shares its layout, its groups of
// registers and its carries.

// Adds limb `half` of each pair of f, times `plain`, to the columns from j on. Those that wrap around take `wrapped`.
.macro other_row j, half, plain, wrapped
    .set .Lk, \j
    .irp f, d8, d9, d10, d11, d12, d13, d14, d15
        .set .Lc, 0
        .irp sum, q0, q1, q2, q3, q8, q9, q10, q11
            .if .Lk == .Lc; p414_term vmlal, (\j+\half==0), \sum, \plain, \f[\half]
            .elseif .Lk == .Lc + 8; vmlal.s32 \sum, \wrapped, \f[\half]
            .endif
            .set .Lc, .Lc + 1
        .endr
        .set .Lk, .Lk + 1
    .endr
.endm

// Rows j and j + 1. In each, one more pair of f starts to wrap around, and so is doubled.
.macro other_rows j, first, second
    vldm r2!, {d24-d25}
    vmul.i32 q13, q12, q15
    .if \j; vshl.i32 \first, \first, #1; .endif
    vext.32 d28, d26, d24, #1; vext.32 d29, d27, d25, #1
    other_row \j, 0, d24, d28; other_row \j, 1, d28, d26
    vshl.i32 \second, \second, #1
    other_row (\j+1), 0, d25, d29; other_row (\j+1), 1, d29, d27
.endm

// 128 multiplications, and no addition of columns, since the factors take the 17 and the 2.
.macro other_schoolbook
    vldm r1, {d8-d15}; vmov.i32 q15, #17
    other_rows 0, none, d15; other_rows 2, d14, d13; other_rows 4, d12, d11; other_rows 6, d10, d9
.endm

// As `p414_middle`, in 32 multiplications. Sum number c holds parts of the columns c and c + 4.
.macro other_middle
    vldm r1, {d16-d23}; vldm r2, {d24-d31}
    vpadd.i32 d0, d16, d20; vpadd.i32 d1, d17, d21; vpadd.i32 d2, d18, d22; vpadd.i32 d3, d19, d23
    vpadd.i32 d4, d24, d28; vpadd.i32 d5, d25, d29; vpadd.i32 d6, d26, d30; vpadd.i32 d7, d27, d31
    .irp i, 0, 1, 2, 3
        .set .Lj, 0
        .irp g, d4[0], d5[0], d6[0], d7[0], d4[1], d5[1], d6[1], d7[1]
            .set .Lc, 0
            .irp sum, q8, q9, q10, q11, q4, q5, q6, q7, q12, q13, q14
                .if \i + .Lj == .Lc; p414_term vmlal, (\i==0||.Lj==7), \sum, F0_\i, \g; .endif
                .set .Lc, .Lc + 1
            .endr
            .set .Lj, .Lj + 1
        .endr
    .endr
    vadd.i64 d17, d17, d8; vadd.i64 d19, d19, d10; vadd.i64 d21, d21, d12; vadd.i64 d23, d23, d14
    vadd.i64 d24, d24, d9; vadd.i64 d26, d26, d11; vadd.i64 d28, d28, d13
    vshl.i64 d30, d15, #1; vmov.i8 d31, #0
    .irp q, q12, q13, q14; vshl.i64 \q, \q, #1; .endr
    vpush {d16-d31}
.endm

// The columns from `first` on of the pairs of halves in d0 to d7 and d8 to d15.
.macro other_halves first, sums:vararg
    .set .Li, 0
    .irp f, d0, d1, d2, d3, d4, d5, d6, d7
        .set .Lk, \first
        .irp sum, \sums
            .set .Lj, 0
            .irp g, d8, d9, d10, d11, d12, d13, d14, d15
                .if .Li + .Lj == .Lk; p414_term vmlal, (.Li==0||.Lj==7), \sum, \f, \g; .endif
                .set .Lj, .Lj + 1
            .endr
            .set .Lk, .Lk + 1
        .endr
        .set .Li, .Li + 1
    .endr
.endm

// As `p414_outer`, in 64 multiplications.
.macro other_outer
    vldm r1, {d0-d7}; vldm r2, {d8-d15}
    other_halves 0, q12, q13, q14, q15, q8, q9, q10, q11
    vpush {d24-d31}
    .irp q, q0, q1, q2, q3; vneg.s32 \q, \q; .endr
    other_halves 8, q13, q14, q15
    // These columns take the registers of limbs that are used up.
    other_halves 11, q4, q12
    other_halves 13, q6, q7
    vpop {d0-d7}
    p414_transpose
    vswp d27, d24; vswp d29, d12; vswp d31, d14
.endm

// As `p414_reduce_and_refine`, but reduces last. Before that the product has four parts, and a sum that the third needs
// also serves in reducing the fourth.
.macro other_refine_and_reduce
    p414_shift H1, 1
    .rept 2; p414_upper vadd.i64, H0, d22, L1; .endr
    vadd.i64 q13, q8, q12; vadd.i64 q14, q9, q6; vadd.i64 q15, q10, q7; vadd.i64 d10, d22, d9
    p414_shift H1, 4
    vadd.i64 q8, q13, q12; vadd.i64 q9, q14, q6; vadd.i64 q10, q15, q7; vadd.i64 d22, d10, d9
    vmov d24, d10; vmov d25, d23
    vpop {d8-d15}
    p414_each vsub.i64, M0, M0, L0
    p414_each vsub.i64, H0, M0, H0
    vpop {d8-d15}
    vadd.i64 q4, q4, q13; vadd.i64 q5, q5, q14; vadd.i64 q6, q6, q15; vadd.i64 q7, q7, q12
    p414_each vadd.i64, L0, L0, M0
    p414_shift M0, 4
    p414_each vadd.i64, L0, L0, M0
    p414_transpose
.endm

// A product from the given steps.
.macro other_mul steps:vararg
    .set .Lsquare, 0
    vpush {d8-d15}
    .irp step, \steps; \step; .endr
    p414_carry_columns
    vpop {d8-d15}
.endm

.macro other_forget
    .irp name, row, rows, schoolbook, middle, halves, outer, refine_and_reduce, mul; .purgem other_\name; .endr
.endm
