// Products modulo p = 2^414 - 17, from seven words below 2^418 to seven below 2^415. Needs BMI2, and ADX if adx = 1.
//
// A product is summed row by row in r8 to r15, which rotate as each row hands its lowest word to the frame.
// Addresses are written without brackets. Results are in R = r15 rax r9 rbx r11 rbp r14; rdi is left alone.

// Each routine starts a cache line, so that its speed does not depend on where the linker puts it.
.p2align 6

// The frame: the six low words of the product, twice the operand of a square, and a count.
.set .LLOW, 0; .set .LTWICE, 48; .set .LCOUNT, 104; .set .LFRAME, 120

.macro p414_enter
    frame_enter .LFRAME, rbx, rbp, r12, r13, r14, r15
.endm
.macro p414_leave
    frame_leave .LFRAME, r15, r14, r13, r12, rbp, rbx
.endm
.macro p414_load x
    mov r15, [\x]; mov rax, [\x+8]; mov r9, [\x+16]; mov rbx, [\x+24]; mov r11, [\x+32]; mov rbp, [\x+40]; mov r14, [\x+48]
.endm
.macro p414_store x
    mov [\x], r15; mov [\x+8], rax; mov [\x+16], r9; mov [\x+24], rbx; mov [\x+32], r11; mov [\x+40], rbp; mov [\x+48], r14
.endm

// (rax, hi) = rdx times word j of x. In a square, a row starts at word `from`, which is rdx itself; otherwise from = -1.
.macro p414_product hi, x, j, from
.if \j == \from
    mulx \hi, rax, rdx
.else
    mov rax, [\x+8*\j]; mulx \hi, rax, rax // faster on Zen 3 than an operand in memory
.endif
.endm
// Adds that product to (lo, hi), if the row has it. With ADX, low halves go through CF and high halves through OF.
// Without, the even words of x make one chain of carries and the odd words another, since their products do not overlap.
.macro p414_term adx, x, j, from, lo, hi
.if \j >= \from
  .if \j == 6
    p414_product \hi, \x, \j, \from
  .else
    p414_product rbx, \x, \j, \from
  .endif
  .if \adx
    adcx \lo, rax
  .elseif \j < 2 || \j < \from + 2
    add \lo, rax
  .else
    adc \lo, rax
  .endif
  .if \j == 6 && \adx
    adox \hi, rbp; adcx \hi, rbp
  .elseif \j == 6
    adc \hi, 0
  .elseif \adx
    adox \hi, rbx
  .else
    adc \hi, rbx
  .endif
.endif
.endm
// Row i: (a, .., h) = (a, .., g) + rdx x, where rdx is word i of y.
.macro p414_row adx, square, x, y, i, a, b, c, d, e, f, g, h
    mov [rsp+.LLOW+8*\i-8], \h
    mov rdx, [\y+8*\i]
.if \square
    .set .LFROM, \i
  .if \i < 6
    and qword ptr [\x+8*\i+8], -2
  .endif
.else
    .set .LFROM, -1
.endif
.if \adx
    xor ebp, ebp
    p414_term 1, \x, 0, .LFROM, \a, \b; p414_term 1, \x, 1, .LFROM, \b, \c; p414_term 1, \x, 2, .LFROM, \c, \d
    p414_term 1, \x, 3, .LFROM, \d, \e; p414_term 1, \x, 4, .LFROM, \e, \f; p414_term 1, \x, 5, .LFROM, \f, \g
    p414_term 1, \x, 6, .LFROM, \g, \h
.else
    p414_term 0, \x, 0, .LFROM, \a, \b; p414_term 0, \x, 2, .LFROM, \c, \d
    p414_term 0, \x, 4, .LFROM, \e, \f; p414_term 0, \x, 6, .LFROM, \g, \h
    p414_term 0, \x, 1, .LFROM, \b, \c; p414_term 0, \x, 3, .LFROM, \d, \e; p414_term 0, \x, 5, .LFROM, \f, \g
  .if .LFROM < 6
    adc \h, 0
  .endif
.endif
.endm
// Row 0 from word 2 on, with a carry pending, and the other rows. Words 6 to 13 end in r14, r15 and r8 to r13.
.macro p414_rows adx, square, x, y
    mulx r11, rax, [\x+16]; adc r10, rax; mulx r12, rax, [\x+24]; adc r11, rax; mulx r13, rax, [\x+32]; adc r12, rax
    mulx r14, rax, [\x+40]; adc r13, rax; mulx r15, rax, [\x+48]; adc r14, rax; adc r15, 0
    p414_row \adx, \square, \x, \y, 1, r9, r10, r11, r12, r13, r14, r15, r8
    p414_row \adx, \square, \x, \y, 2, r10, r11, r12, r13, r14, r15, r8, r9
    p414_row \adx, \square, \x, \y, 3, r11, r12, r13, r14, r15, r8, r9, r10
    p414_row \adx, \square, \x, \y, 4, r12, r13, r14, r15, r8, r9, r10, r11
    p414_row \adx, \square, \x, \y, 5, r13, r14, r15, r8, r9, r10, r11, r12
    p414_row \adx, \square, \x, \y, 6, r14, r15, r8, r9, r10, r11, r12, r13
.endm
// R = the product, by 2^448 = 17 2^34. Word 6 is summed and cut to 30 bits first, so that the excess can join the
// second chain; the carries that follow add at most 2 to it.
.macro p414_reduce
    mov rdx, 17 << 34
    mulx rax, r15, r15; mulx rbx, r9, r9; mulx rbp, r11, r11
    mulx rcx, r12, r12; imul r13, rdx
    mov rsi, r14; shr rsi, 30; and r14d, (1 << 30) - 1
    add r14, r13; add r14, rcx
    mov rcx, r14; shr rcx, 30; and r14d, (1 << 30) - 1
    add rsi, rcx; imul rsi, rsi, 17
    add r15, [rsp+.LLOW]; adc rax, [rsp+.LLOW+8]; adc r9, [rsp+.LLOW+16]; adc rbx, [rsp+.LLOW+24]
    adc r11, [rsp+.LLOW+32]; adc rbp, [rsp+.LLOW+40]; adc r14, 0
    mulx rcx, r8, r8; mulx r13, r10, r10
    add r15, rsi; adc rax, r8; adc r9, rcx; adc rbx, r10; adc r11, r13; adc rbp, r12; adc r14, 0
.endm

// The element at rdi = those at rsi and rdx.
.macro p414_mul adx
    p414_enter
    mov rcx, rdx; mov rdx, [rcx]
    mulx r9, r8, [rsi]; mulx r10, rax, [rsi+8]; add r9, rax
    p414_rows \adx, 0, rsi, rcx
    p414_reduce
    p414_store rdi
    p414_leave
.endm
// The element at rdi = that at rsi, squared rdx times. Row i is word i times itself and twice the words above it: those
// of twice the whole, once the bit that came from word i has been cleared.
.macro p414_squares adx
    p414_enter
    mov [rsp+.LCOUNT], rdx
    p414_load rsi
2:
    mov rdx, r15
    add rax, rax; adc r9, r9; adc rbx, rbx; adc r11, r11; adc rbp, rbp; adc r14, r14
    mov [rsp+.LTWICE+16], r9; mov [rsp+.LTWICE+24], rbx; mov [rsp+.LTWICE+32], r11
    mov [rsp+.LTWICE+40], rbp; mov [rsp+.LTWICE+48], r14
    mulx r9, r8, rdx; mulx r10, rax, rax; add r9, rax
    p414_rows \adx, 1, rsp+.LTWICE, rsi
    p414_reduce
    p414_store rdi
    mov rsi, rdi
    dec qword ptr [rsp+.LCOUNT]; jnz 2b
    p414_leave
.endm

// Each function includes this file and ends with this, since several may share one assembler run.
.macro p414_forget
.irp name, enter, leave, load, store, product, term, row, rows, reduce, mul, squares
    .purgem p414_\name
.endr
.endm
