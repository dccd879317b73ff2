// The point formulas for a = -1, in place, on the macros of `field.s`. No sum is carried.
//
// A point is E, F, G and H, at r4. An entry is Y + X, Y - X, 2dT and 2Z, at r5. There is room for four elements at sp.

.macro p414_enter
    push {r4-r6, lr}; vpush {d8-d15}; sub sp, sp, #256
    mov r4, r0; mov r5, r1; mov r6, r2
.endm

// The routine's own copy of the product follows it, as label 7.
.macro p414_leave
    add sp, sp, #256; vpop {d8-d15}; pop {r4-r6, pc}
7:  p414_product 0
.endm

// Element `out` at sp becomes the product of element i at x and element j at y.
.macro p414_times out, x, i, y, j
    add r0, sp, #64 * \out; add r1, \x, #64 * \i; add r2, \y, #64 * \j; bl 7f
.endm

// M1 and H0 become the sum and the difference of M0 and L0, which are the second and the first element at `place`.
.macro p414_butterfly place
    vldm \place, {d0-d15}
    p414_each vsub.i32, H0, M0, L0
    p414_each vadd.i32, M1, M0, L0
.endm

.macro p414_double
    p414_enter
    p414_times 3, r4, 2, r4, 1; p414_times 0, r4, 0, r4, 1; p414_times 1, r4, 2, r4, 3
    // A product also stays in M1.
    vldm sp, {d0-d7}
    p414_each vadd.i32, L0, L0, M1
    add r0, sp, #128; vstm r0, {d0-d7}
    .irp i, 3, 2, 1, 0; add r0, sp, #64 * \i; mov r1, r0; bl 8f; .endr

    // G = Y² - X² and H = Y² + X². Then E = (X + Y)² - H, and F = 2Z² - G - p, where p centres the limbs.
    p414_butterfly sp
    add r0, r4, #128; vstm r0, {d16-d31}
    add r1, sp, #128; vldm r1, {d0-d15}
    p414_each vsub.i32, L0, L0, M1
    vmvn.i32 q12, #0xfc000000; vmvn.i32 d26, #0xfc000000; vmvn.i32 d27, #0xfe000000; vmov.i32 d28, #16
    p414_each vsub.i32, H0, M0, H0
    vshr.u64 d28, d28, #32
    vsub.i32 q4, q4, q12; vsub.i32 q5, q5, q12; vsub.i32 q6, q6, q12; vsub.i32 q7, q7, q13
    vadd.i32 d8, d8, d28
    p414_each vadd.i32, M0, M0, H0
    vstm r4, {d0-d15}
    p414_leave
    bx lr
8:  p414_product 1
.endm

// Negates a group where the mask in r6 is set.
.macro p414_negate_if x
    vdup.32 q4, r6
    .irp k, 0, 1, 2, 3; veor \x\()_\k, \x\()_\k, q4; .endr
    .irp k, 0, 1, 2, 3; vsub.i32 \x\()_\k, \x\()_\k, q4; .endr
.endm

// If the mask in r2 is set, the point is negated before and after, which subtracts the entry. In an affine one, 2Z is 1.
.macro p414_add_entry affine
    p414_enter
    vldm r4, {d0-d7}; p414_negate_if L0; vstm r4, {d0-d7}
    p414_times 0, r4, 0, r4, 1; p414_times 1, r4, 2, r4, 3
    p414_butterfly sp; vstm sp, {d16-d31}
    p414_times 2, r4, 0, r4, 3; p414_times 3, r4, 2, r4, 1
    p414_times 0, sp, 0, r5, 1; p414_times 1, sp, 1, r5, 0; p414_times 2, sp, 2, r5, 2
    .if !\affine; p414_times 3, sp, 3, r5, 3; .endif

    add r1, sp, #128; p414_butterfly r1
    add r0, r4, #64; vstm r0!, {d16-d31}
    p414_butterfly sp
    vstm r0, {d24-d31}
    p414_negate_if H0; vstm r4, {d16-d23}
    p414_leave
.endm

// Starts a loop over r2 entries, in which q15 is set for entry r3 alone.
.macro p414_each_entry
2:  subs r3, r3, #1; sbc r12, r12, r12; vdup.32 q15, r12
.endm
// Reads the next 64 bytes, or those of `registers`, and takes them under the mask.
.macro p414_take_next a, b, c, d, registers=d22-d29
    vldm r1!, {\registers}
    vbit \a, q11, q15; vbit \b, q12, q15
    .ifb \d; vbit \c, d26, d30; .else; vbit \c, q13, q15; vbit \d, q14, q15; .endif
.endm

// One half of each entry at a time.
.macro p414_lookup
    push {r1-r4}; vpush {d8-d15}
    .irp half, 0, 1
        .if \half; add r1, sp, #64; ldm r1, {r1-r3}; add r1, r1, #128; .endif
        p414_each_entry
        p414_take_next q0, q1, q2, q3; p414_take_next q4, q5, q6, q7
        add r1, r1, #128; subs r2, r2, #1; bne 2b
        vstm r0!, {d0-d15}
    .endr
    vpop {d8-d15}; add sp, sp, #16
.endm

// A stored entry has 21 words.
.macro p414_lookup_stored
    vpush {d8-d15}
    p414_each_entry
    p414_take_next q0, q1, q2, q3; p414_take_next q4, q5, q6, q7; p414_take_next q8, q9, d20, , d22-d26
    subs r2, r2, #1; bne 2b
    vstm r0!, {d0-d15}; vstm r0, {d16-d20}
    vpop {d8-d15}
.endm

.macro p414_forget_points
    .irp name, enter, leave, times, butterfly, double, negate_if, add_entry, each_entry, take_next, lookup, lookup_stored
        .purgem p414_\name
    .endr
.endm
