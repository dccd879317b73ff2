// Arithmetic in F_p^2, p = 2^127 - 1, and Edwards point formulas on it. Needs BMI2.
//
// An element is re, then im, each two words in [0, p]. Addresses are written without brackets.
// Registers: A = r8 r9 r10 r11, M = r12 r13 r14 r15, B = rax rbx rcx rsi; rbp and rdx are scratch; rdi is left alone.
// Products and squares leave their result in R = r8 r9 r12 r13.

// Each routine starts a cache line, so that its speed does not depend on where the linker puts it.
.p2align 6

.macro p127_enter frame
    frame_enter \frame, rbx, rbp, r12, r13, r14, r15
.endm
.macro p127_leave frame
    frame_leave \frame, r15, r14, r13, r12, rbp, rbx
.endm
.macro p127_load x, a=r8, b=r9, c=r12, d=r13
    mov \a, [\x]; mov \b, [\x+8]; mov \c, [\x+16]; mov \d, [\x+24]
.endm
.macro p127_store x, a=r8, b=r9, c=r12, d=r13
    mov [\x], \a; mov [\x+8], \b; mov [\x+16], \c; mov [\x+24], \d
.endm

// Bit 127 has weight 1 after a sum (op = adc), and weight -1 after a difference (op = sbb).
.macro p127_fold op, lo, hi
    btr \hi, 63; \op \lo, 0; \op \hi, 0
.endm
// From a difference to a factor that is not negative.
.macro p127_lift lo, hi
    p127_fold sbb, \lo, \hi
.endm
// Bits 0 to 126 of a product stay in its two low words; bits 127 to 254 move to (r2, r3).
.macro p127_split r1, r2, r3
    btr \r1, 63; adc \r2, \r2; adc \r3, \r3
.endm
// From at most 2p^2 to [0, p] in (r0, r1).
.macro p127_reduce r0, r1, r2, r3
    p127_split \r1, \r2, \r3
    btr \r3, 63; adc \r0, \r2; adc \r1, \r3
    p127_fold adc, \r0, \r1
.endm
// The same from [-p^2, p^2].
.macro p127_reduce_signed r0, r1, r2, r3
    p127_split \r1, \r2, \r3
    p127_fold sbb, \r2, \r3
    add \r0, \r2; adc \r1, \r3
    p127_fold adc, \r0, \r1
.endm
// The product of (rdx, x1) and (y0, y1). Destroys x1.
.macro p127_product r0, r1, r2, r3, x1, y0, y1
    mulx \r1, \r0, \y0; mulx \r2, rbp, \y1
    mov rdx, \x1; mulx \r3, \x1, \y1
    add \r1, rbp; adc \r2, \x1; adc \r3, 0
    mulx \x1, rbp, \y0
    add \r1, rbp; adc \r2, \x1; adc \r3, 0
.endm
// The product of two values below 2^127 in memory, whose cross products sum without a carry. r3 may be x's base.
.macro p127_product_short r0, r1, r2, r3, x, y
    mov rdx, [\x]; mulx \r2, \r1, [\y+8]; mulx rbp, \r0, [\y]
    mov rdx, [\x+8]; add \r1, rbp
    mulx \r3, rbp, [\y]; adc \r2, \r3
    mulx \r3, rdx, [\y+8]
    add \r1, rbp; adc \r2, rdx; adc \r3, 0
.endm

// Adds the element at x to an element in registers, or subtracts it.
.macro p127_linear op, opc, x, a=r8, b=r9, c=r12, d=r13
    \op \a, [\x]; \opc \b, [\x+8]
    p127_fold \opc, \a, \b
    \op \c, [\x+16]; \opc \d, [\x+24]
    p127_fold \opc, \c, \d
.endm
// Stores R + x and R - x.
.macro p127_butterfly x, sum, difference
    mov rax, r8; mov rbx, r9; mov rcx, r12; mov rsi, r13
    p127_linear add, adc, \x, rax, rbx, rcx, rsi
    p127_linear sub, sbb, \x
    p127_store \sum, rax, rbx, rcx, rsi
    p127_store \difference
.endm
// R = x * y: Karatsuba on three unreduced products, with two reductions. x may be based on rsi.
.macro p127_mul x, y
    mov rdx, [\x]; mov rax, [\x+8]; add rdx, [\x+16]; adc rax, [\x+24]
    mov rbx, [\y]; mov rcx, [\y+8]; add rbx, [\y+16]; adc rcx, [\y+24]
    p127_product r12, r13, r14, r15, rax, rbx, rcx
    p127_product_short r8, r9, r10, r11, \x, \y
    p127_product_short rax, rbx, rcx, rsi, \x+16, \y+16
    sub r12, r8; sbb r13, r9; sbb r14, r10; sbb r15, r11
    sub r8, rax; sbb r9, rbx; sbb r10, rcx; sbb r11, rsi
    sub r12, rax; sbb r13, rbx; sbb r14, rcx; sbb r15, rsi
    p127_reduce_signed r8, r9, r10, r11
    p127_reduce r12, r13, r14, r15
.endm
// R = B^2, as (re + im)(re - im) and 2 re im.
.macro p127_square
    mov rdx, rax; mov r14, rbx; add rdx, rcx; adc r14, rsi
    mov r12, rax; mov r13, rbx; sub r12, rcx; sbb r13, rsi
    p127_lift r12, r13
    p127_product r8, r9, r10, r11, r14, r12, r13
    mov rdx, rax; add rdx, rax; adc rbx, rbx
    p127_product r12, r13, r14, r15, rbx, rcx, rsi
    p127_reduce r8, r9, r10, r11
    p127_reduce r12, r13, r14, r15
.endm
.macro p127_square_at x
    p127_load \x, rax, rbx, rcx, rsi
    p127_square
.endm

// The point at rdi is (E, F, G, H). The frame holds (X, Y, Z, T), a spare element U, and the address of an entry.
.set .LE, 0; .set .LF, 32; .set .LG, 64; .set .LH, 96
.set .LX, 0; .set .LY, 32; .set .LZ, 64; .set .LT, 96; .set .LU, 128; .set .LENTRY, 160; .set .LFRAME, 168

.macro p127_double
    p127_enter .LFRAME
    p127_mul rdi+.LF, rdi+.LG; p127_store rsp+.LZ
    p127_mul rdi+.LE, rdi+.LF; p127_store rsp+.LX
    p127_mul rdi+.LG, rdi+.LH; p127_store rsp+.LY
    p127_square_at rsp+.LZ
    add r8, r8; adc r9, r9; p127_fold adc, r8, r9
    add r12, r12; adc r13, r13; p127_fold adc, r12, r13
    p127_store rsp+.LZ
    p127_square_at rsp+.LX; p127_store rsp+.LU
    p127_square_at rsp+.LY; p127_butterfly rsp+.LU, rdi+.LH, rdi+.LG
    p127_load rsp+.LZ; p127_linear sub, sbb, rdi+.LG; p127_store rdi+.LF
    p127_load rsp+.LX, rax, rbx, rcx, rsi
    p127_linear add, adc, rsp+.LY, rax, rbx, rcx, rsi
    p127_square; p127_linear sub, sbb, rdi+.LH; p127_store rdi+.LE
    p127_leave .LFRAME
.endm

// The entry at rsi is (Y + X, Y - X, 2dT, 2Z). An affine one has 2Z = 1, and ends before it.
.macro p127_add affine
    p127_enter .LFRAME
    mov [rsp+.LENTRY], rsi
    p127_mul rdi+.LF, rdi+.LG; p127_store rsp+.LZ
    p127_mul rdi+.LE, rdi+.LH; p127_store rsp+.LT
    p127_mul rdi+.LE, rdi+.LF; p127_store rsp+.LU
    p127_mul rdi+.LG, rdi+.LH; p127_butterfly rsp+.LU, rsp+.LY, rsp+.LX
    mov rsi, [rsp+.LENTRY]; p127_mul rsi+64, rsp+.LT; p127_store rsp+.LU
.if \affine
    p127_load rsp+.LZ
.else
    mov rsi, [rsp+.LENTRY]; p127_mul rsi+96, rsp+.LZ
.endif
    p127_butterfly rsp+.LU, rdi+.LG, rdi+.LF
    mov rsi, [rsp+.LENTRY]; p127_mul rsi+32, rsp+.LX; p127_store rsp+.LU
    mov rsi, [rsp+.LENTRY]; p127_mul rsi, rsp+.LY; p127_butterfly rsp+.LU, rdi+.LH, rdi+.LE
    p127_leave .LFRAME
.endm

// Each function includes this file and ends with this, since several may share one assembler run.
.macro p127_forget
.irp name, enter, leave, load, store, fold, lift, split, reduce, reduce_signed, product, product_short, linear, butterfly, mul, square, square_at, double, add
    .purgem p127_\name
.endr
.endm
