// Products modulo p = 2^256 - 189, from any four words to four words in R = r8 r9 r10 r11. Needs BMI2.
//
// Operands come in registers too: A = rax rcx rsi rdi, and B = r12 r13 r14 r15. Only rbx and rbp are preserved.

// Adds rdx (x0, x1, x2, x3) to (r0, r1, r2, r3), with the top word in r4. Each of two carry chains takes two products.
.macro p256_row r0, r1, r2, r3, r4, x0, x1, x2, x3, lo, hi
    mulx \hi, \lo, \x1; add \r1, \lo; adc \r2, \hi
    mulx \r4, \lo, \x3; adc \r3, \lo; adc \r4, 0
    mulx \hi, \lo, \x0; add \r0, \lo; adc \r1, \hi
    mulx \hi, \lo, \x2; adc \r2, \lo; adc \r3, \hi; adc \r4, 0
.endm
// R = R + 2^256 B. A carry out of the second fold leaves R so small that the third stays in one word.
.macro p256_reduce
    mov edx, 189
    p256_row r8, r9, r10, r11, rsi, r12, r13, r14, r15, rax, rcx
    imul esi, esi, 189
    add r8, rsi; adc r9, 0; adc r10, 0; adc r11, 0
    lea rax, [r8 + 189]; cmovc r8, rax
.endm

// R = A B. Each word of B gives way to a high word of the product.
.macro p256_mul
    frame_enter 0, rbx, rbp
    mov rdx, r12
    mulx r9, r8, rax
    mulx r10, rbx, rcx; add r9, rbx
    mulx r11, rbx, rsi; adc r10, rbx
    mulx r12, rbx, rdi; adc r11, rbx; adc r12, 0
    mov rdx, r13; p256_row r9, r10, r11, r12, r13, rax, rcx, rsi, rdi, rbx, rbp
    mov rdx, r14; p256_row r10, r11, r12, r13, r14, rax, rcx, rsi, rdi, rbx, rbp
    mov rdx, r15; p256_row r11, r12, r13, r14, r15, rax, rcx, rsi, rdi, rbx, rbp
    p256_reduce
    frame_leave 0, rbp, rbx
.endm

// R = A^2: twice the six cross products, plus the four squares.
.macro p256_square
    mov rdx, rax
    mulx r10, r9, rcx
    mulx r11, r8, rsi; add r10, r8
    mulx r12, r8, rdi; adc r11, r8
    mov rdx, rdi
    mulx r13, r8, rcx; adc r12, r8
    mulx r14, r8, rsi; adc r13, r8; adc r14, 0
    mov rdx, rcx
    mulx r15, r8, rsi; add r11, r8; adc r12, r15; adc r13, 0; adc r14, 0
    xor r15d, r15d
    add r9, r9; adc r10, r10; adc r11, r11; adc r12, r12; adc r13, r13; adc r14, r14; adc r15, r15
    mov rdx, rax; mulx rax, r8, rax; add r9, rax
    mov rdx, rcx; mulx rcx, rax, rcx; adc r10, rax; adc r11, rcx
    mov rdx, rsi; mulx rcx, rax, rsi; adc r12, rax; adc r13, rcx
    mov rdx, rdi; mulx rcx, rax, rdi; adc r14, rax; adc r15, rcx
    p256_reduce
    ret
.endm

// Each function includes this file and ends with this, since several may share one assembler run.
.macro p256_forget
.irp name, row, reduce, mul, square
    .purgem p256_\name
.endr
.endm
