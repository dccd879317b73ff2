// Products in F_p^2, p = 2^127 - 1, on three doubles in each lane. Needs AVX2 and FMA.
//
// These are the operations of `field/p127/doubles.rs` in the same order, with registers chosen so that nothing spills.
// rsi and rdx point to the operands, and rcx to the constants. The result is in ymm0 to ymm5. No other general
// register changes, and nothing is written to memory.
//
// A column is a pair of registers: high, then low. x is the current limb of the first factor, in ymm14.

// Each routine starts a cache line, so that its speed does not depend on where the linker puts it.
.p2align 6

// A column starts with x * \y. \bias and \rest are the offsets of the constants that its two parts start with.
.macro doubles_first high, low, y, bias, rest
    vmovapd \high, [rcx + \bias]; vfmadd231pd \high, ymm14, \y
    vmovapd \low, [rcx + \rest]; vsubpd \low, \low, \high; vfmadd231pd \low, ymm14, \y
.endm
// A column takes x * \y, with the sign of \fma.
.macro doubles_next fma, high, low, y
    vmovapd ymm15, \high; \fma \high, ymm14, \y
    vsubpd ymm15, ymm15, \high; \fma ymm15, ymm14, \y; vaddpd \low, \low, ymm15
.endm
// The same into another column.
.macro doubles_fork fma, high, low, y, from_high, from_low
    vmovapd \high, \from_high; \fma \high, ymm14, \y
    vsubpd \low, \from_high, \high; \fma \low, ymm14, \y; vaddpd \low, \from_low, \low
.endm
// x becomes limb \i of the sum or difference of two elements of F_p, or of the first alone.
.macro doubles_limb i, op, a, b
    vmovapd ymm14, [\a + 32 * \i]
    .ifnc \op, none
    \op ymm14, ymm14, [\b + 32 * \i]
    .endif
.endm
.macro doubles_load y0, y1, y2, from
    vmovapd \y0, [\from]; vmovapd \y1, [\from + 32]; vmovapd \y2, [\from + 64]
.endm
// Rows 1 and 2 of a product. The first constant is 2^-127.
.macro doubles_rows fma, op, a, b, h0, l0, h1, l1, h2, l2, y0, y1, y2
    doubles_limb 1, \op, \a, \b
    doubles_next \fma, \h1, \l1, \y0
    doubles_next \fma, \h2, \l2, \y1
    vmulpd ymm14, ymm14, [rcx]
    doubles_next \fma, \h0, \l0, \y2
    doubles_limb 2, \op, \a, \b
    doubles_next \fma, \h2, \l2, \y0
    vmulpd ymm14, ymm14, [rcx]
    doubles_next \fma, \h0, \l0, \y1
    doubles_next \fma, \h1, \l1, \y2
.endm
// A whole product with ymm11 to ymm13.
.macro doubles_columns bias, rest, op, a, b, h0, l0, h1, l1, h2, l2
    doubles_limb 0, \op, \a, \b
    doubles_first \h0, \l0, ymm11, \bias, \rest
    doubles_first \h1, \l1, ymm12, \bias+32, \rest+32
    doubles_first \h2, \l2, ymm13, \bias+64, \rest+64
    doubles_rows vfmadd231pd, \op, \a, \b, \h0, \l0, \h1, \l1, \h2, \l2, ymm11, ymm12, ymm13
.endm
// The limbs end in the low parts.
.macro doubles_finish h0, l0, h1, l1, h2, l2
    vfmadd231pd \l0, \h2, [rcx]; vaddpd \l1, \l1, \h0; vaddpd \l2, \l2, \h1
.endm
.macro doubles_wide op, a, b, l0, l1, l2
    doubles_columns 224, 224, \op, \a, \b, ymm6, \l0, ymm7, \l1, ymm8, \l2
    vsubpd ymm6, ymm6, [rcx + 224]; vsubpd ymm7, ymm7, [rcx + 256]; vsubpd ymm8, ymm8, [rcx + 288]
    doubles_finish ymm6, \l0, ymm7, \l1, ymm8, \l2
.endm

// (a + bi)(c + di). Both parts continue (c + d)a.
.macro doubles_mul
    doubles_load ymm11, ymm12, ymm13, rsi
    doubles_columns 32, 128, vaddpd, rdx, rdx+96, ymm6, ymm3, ymm7, ymm4, ymm8, ymm5

    vmovapd ymm12, [rdx + 96]; vmovapd ymm13, [rdx + 128]
    doubles_limb 0, vaddpd, rsi, rsi+96
    doubles_fork vfnmadd231pd, ymm9, ymm0, ymm12, ymm6, ymm3
    doubles_fork vfnmadd231pd, ymm10, ymm1, ymm13, ymm7, ymm4
    doubles_fork vfnmadd231pd, ymm11, ymm2, [rdx+160], ymm8, ymm5
    doubles_rows vfnmadd231pd, vaddpd, rsi, rsi+96, ymm9, ymm0, ymm10, ymm1, ymm11, ymm2, ymm12, ymm13, [rdx+160]
    doubles_finish ymm9, ymm0, ymm10, ymm1, ymm11, ymm2

    doubles_load ymm11, ymm12, ymm13, rdx
    doubles_limb 0, vsubpd, rsi+96, rsi
    doubles_next vfmadd231pd, ymm6, ymm3, ymm11
    doubles_next vfmadd231pd, ymm7, ymm4, ymm12
    doubles_next vfmadd231pd, ymm8, ymm5, ymm13
    doubles_rows vfmadd231pd, vsubpd, rsi+96, rsi, ymm6, ymm3, ymm7, ymm4, ymm8, ymm5, ymm11, ymm12, ymm13
    doubles_finish ymm6, ymm3, ymm7, ymm4, ymm8, ymm5
    ret
.endm

// (a + b)(a - b) + 2abi.
.macro doubles_square
    doubles_load ymm11, ymm12, ymm13, rsi
    vsubpd ymm11, ymm11, [rsi + 96]; vsubpd ymm12, ymm12, [rsi + 128]; vsubpd ymm13, ymm13, [rsi + 160]
    doubles_wide vaddpd, rsi, rsi+96, ymm0, ymm1, ymm2
    doubles_load ymm11, ymm12, ymm13, rsi+96
    doubles_wide none, rsi, rsi, ymm3, ymm4, ymm5
    vaddpd ymm3, ymm3, ymm3; vaddpd ymm4, ymm4, ymm4; vaddpd ymm5, ymm5, ymm5
    ret
.endm

.macro doubles_forget
    .irp name, first, next, fork, limb, load, rows, columns, finish, wide, mul, square
    .purgem doubles_\name
    .endr
.endm
