// Edwards point formulas and table lookups on the elements of field.s.
//
// A point is (X, Y, Z, Ta, Tb) with T = Ta Tb. X, Y and Z are carried, and Ta and Tb are sums of up to three carried
// elements. An entry is (Y + X, 2dT, Y - X, 2Z), in an order that starts the two that change places on a q register.
// No factor below is a sum of more than four carried elements, and no square is taken of more than two.

.macro p26_places point, entry
    .set .Lx, \point; .set .Ly, .Lx + .Lelement; .set .Lz, .Ly + .Lelement
    .set .Lta, .Lz + .Lelement; .set .Ltb, .Lta + .Lelement
    .set .Lentry_sum, \entry; .set .Lentry_t, .Lentry_sum + .Lelement
    .set .Lentry_difference, .Lentry_t + .Lelement; .set .Lentry_z, .Lentry_difference + .Lelement
.endm
p26_places .Lr0, .Lr1
.set .Lt1, .Lsp; .set .Lt2, .Lt1 + .Lelement; .set .Lt3, .Lt2 + .Lelement

.macro p26_enter temporaries
    .if .Lmix; push {r4-r9}; .endif
    vpush {d8-d15}
    .if \temporaries; sub sp, sp, #\temporaries * .Lelement; .endif
    p26_masks
.endm
.macro p26_leave temporaries
    .if \temporaries; add sp, sp, #\temporaries * .Lelement; .endif
    vpop {d8-d15}
    .if .Lmix; pop {r4-r9}; .endif
.endm

// Stores x + y at `sum`, and leaves x - y in A. Destroys I.
.macro p26_butterfly sum, x, y
    p26_add I, \x, \y
    p26_sub A, \x, \y
    p26_store I, \sum
.endm

// Algorithm 2 of the paper, on the point at r0.
.macro p26_double
    p26_enter 2
    .if .Lmix
        p26_sqr_add .Lt1, .Lx, .Lta, .Lx, .Ly
        p26_square .Lt2, .Ly
        p26_sqr_add_sub .Lz, .Lz, .Ltb, .Lt1, .Lt2, .Lt1
        p26_square .Lta, .Lta
        p26_mul_dbl_sub .Ly, .Lt1, .Ltb, .Lt2, .Lz, .Lt1
        p26_mul_sub .Lz, .Lkept, .Lt2, .Lta, .Lta, .Ltb
        p26_mul .Lx, .Lta, .Lkept
    .else
        p26_square .Lt1, .Lx
        p26_square .Lloaded, .Ly
        p26_load B, .Lt1
        p26_butterfly .Ltb, R, B
        p26_store A, .Lt1
        p26_load A, .Lx
        p26_load B, .Ly
        p26_add A, A, B
        p26_square .Lloaded, .Lloaded
        p26_load B, .Ltb
        p26_sub R, R, B
        p26_store R, .Lta
        p26_square .Lloaded, .Lz
        p26_load A, .Lt1
        p26_add R, R, R
        p26_sub B, R, A
        p26_mul .Lx, .Lta, .Lloaded
        p26_mul .Lz, .Lt1, .Lkept
        p26_mul .Ly, .Lkept, .Ltb
    .endif
    p26_leave 2
.endm

// Algorithm 3: adds the entry at r1 to the point at r0. An affine entry has 2Z = 1, and leaves it out.
.macro p26_add_entry affine
    p26_enter 3
    .if .Lmix
        p26_mul_add_sub .Lt1, .Lta, .Ltb, .Lx, .Ly, .Ly, .Lx
        .if !\affine; p26_mul .Lz, .Lz, .Lentry_z; .endif
        p26_mul .Lt3, .Lt1, .Lentry_t
        p26_mul_add_sub .Lx, .Lx, .Lentry_sum, .Lt1, .Lt2, .Lz, .Lt3
        p26_mul .Ly, .Ly, .Lentry_difference
        p26_mul_add_sub .Lz, .Lt1, .Lt2, .Ltb, .Lta, .Lx, .Ly
        p26_mul .Lx, .Lta, .Lkept
        p26_mul .Ly, .Lt1, .Ltb
    .else
        p26_mul .Lt1, .Lta, .Ltb
        .if !\affine; p26_mul .Lz, .Lz, .Lentry_z; .endif
        p26_mul .Lloaded, .Lt1, .Lentry_t
        p26_load B, .Lz
        p26_butterfly .Lt1, B, R
        p26_store A, .Lt2
        p26_load A, .Ly
        p26_load B, .Lx
        p26_butterfly .Lx, A, B
        p26_mul .Lt3, .Lloaded, .Lentry_difference
        p26_mul .Lloaded, .Lx, .Lentry_sum
        p26_load B, .Lt3
        p26_butterfly .Ltb, R, B
        p26_store A, .Lta
        p26_mul .Lx, .Lloaded, .Lt2
        p26_mul .Lz, .Lt1, .Lkept
        p26_mul .Ly, .Lkept, .Ltb
    .endif
    p26_leave 3
.endm

// Writes the entry of the point at r1 to r0, given 2d at r2.
.macro p26_entry
    p26_places .Lr1, .Lr0
    p26_enter 0
    .if .Lmix
        p26_mul_add_sub .Lentry_t, .Lta, .Ltb, .Lentry_sum, .Lentry_difference, .Ly, .Lx
        p26_mul_add .Lentry_t, .Lentry_t, .Lr2, .Lentry_z, .Lz, .Lz
    .else
        p26_mul .Lentry_t, .Lta, .Ltb
        p26_load A, .Ly
        p26_load B, .Lx
        p26_butterfly .Lentry_sum, A, B
        p26_store A, .Lentry_difference
        p26_load A, .Lz
        p26_add A, A, A
        p26_store A, .Lentry_z
        p26_mul .Lentry_t, .Lentry_t, .Lr2
    .endif
    p26_leave 0
.endm

// Lookups. An entry fills q0 to q9, with Y + X in A and Y - X in B. q14 is a mask, and q15 an index or scratch.

// If `mask` is all ones, exchanges A and B and negates 2dT, which is in one d register and two q registers.
.macro p26_negate_if mask, t_d, t_q1, t_q2
    vdup.32 q14, \mask
    vmov q15, A_01; vbit A_01, B_01, q14; vbit B_01, q15, q14
    vmov q15, A_23; vbit A_23, B_23, q14; vbit B_23, q15, q14
    vmov d30, A_4; vbit A_4, B_4, d28; vbit B_4, d30, d28
    .irp op, veor, vsub.i32
        \op \t_d, \t_d, d28; \op \t_q1, \t_q1, q14; \op \t_q2, \t_q2, q14
    .endr
.endm

// Writes entry r2 of the `count` at r1 to r0, negated if r3 is all ones. Reads every entry.
.macro p26_select count
    vpush {d8-d15}
    vldmia r1!, {d0-d15}
    vldmia r1!, {d16-d19}
    .if \count > 1; vdup.32 q15, r2; .endif
    .set .Lposition, 1
    .rept \count - 1
        vmov.i32 q14, #.Lposition
        vldmia r1!, {d20-d27}
        vceq.i32 q14, q14, q15
        vbit q0, q10, q14; vbit q1, q11, q14; vbit q2, q12, q14; vbit q3, q13, q14
        vldmia r1!, {d20-d27}
        vbit q4, q10, q14; vbit q5, q11, q14; vbit q6, q12, q14; vbit q7, q13, q14
        vldmia r1!, {d20-d23}
        vbit q8, q10, q14; vbit q9, q11, q14
        .set .Lposition, .Lposition + 1
    .endr
    p26_negate_if r3, d5, q3, q4
    vstmia r0!, {d0-d15}
    vstmia r0, {d16-d19}
    vpop {d8-d15}
.endm

// Writes the affine entry for the stored words (y + x, y - x, t) at r1 to r0, negated if r2 is all ones.
.macro p26_unpack_entry
    vpush {d10-d15}
    p26_unpack A, r1
    p26_unpack B, r1
    p26_unpack R, r1
    p26_negate_if r2, R_4, R_01, R_23
    vstmia r0!, {A_0-A_4}
    vstmia r0!, {R_0-R_4}
    vstmia r0, {B_0-B_4}
    vpop {d10-d15}
.endm

// Copies stored entry r3 of the r2 at r1 to r0. Reads every entry; r2 is not zero.
.macro p26_select_stored
    vpush {d8-d13}
    vdup.32 q15, r3
    vmov.i32 q6, #1
    .irp q, q8, q9, q10, q11, q12, q13
        vmov.i32 \q, #0
    .endr
1:  vldmia r1!, {d0-d11}
    vceq.i32 q14, q15, #0
    vsub.i32 q15, q15, q6
    subs r2, r2, #1
    vbit q8, q0, q14; vbit q9, q1, q14; vbit q10, q2, q14
    vbit q11, q3, q14; vbit q12, q4, q14; vbit q13, q5, q14
    bne 1b
    vstmia r0, {d16-d27}
    vpop {d8-d13}
.endm
