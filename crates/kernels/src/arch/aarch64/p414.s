// Products modulo p = 2^414 - 17, from seven words below 2^418 to seven below 2^415.
//
//   x3 to x9                  the first operand, and then the result
//   x10 to x16, x20 to x26    the unreduced product
//   x1, x17, x27              scratch
//
// Apple's assembler reads a semicolon as the start of a comment, so each instruction has a line of its own.

// One step of a chain of carries that starts at step `from`.
.macro p414_add j, from, sum, term
.if \j == \from
    adds \sum, \sum, \term
.elseif \j > \from
    adcs \sum, \sum, \term
.endif
.endm

// Multiplies word j of the operand, and adds what the step before it has multiplied.
.macro p414_step op, j, from, word, y, next, sum, ready
.if \j >= \from
    \op \next, \word, \y
.endif
    p414_add (\j-1), \from, \sum, \ready
.endm

// The low or the high halves of y times the words `from` to 5. The last is left in x27, and the chain open.
.macro p414_halves op, from, y, a, b, c, d, e
    p414_step \op, 0, \from, x3, \y, x17, xzr, xzr
    p414_step \op, 1, \from, x4, \y, x27, \a, x17
    p414_step \op, 2, \from, x5, \y, x17, \b, x27
    p414_step \op, 3, \from, x6, \y, x27, \c, x17
    p414_step \op, 4, \from, x7, \y, x17, \d, x27
    p414_step \op, 5, \from, x8, \y, x27, \e, x17
.endm

// (a, .., h) = (a, .., g) + y times the words of the operand from number `from` on.
.macro p414_row from, y, a, b, c, d, e, f, g, h
    p414_halves mul, \from, \y, \a, \b, \c, \d, \e
    p414_step mul, 6, \from, x9, \y, x17, \f, x27
    umulh \h, x9, \y
    p414_add 6, \from, \g, x17
    adc \h, \h, xzr
.if \from < 6
    p414_halves umulh, \from, \y, \b, \c, \d, \e, \f
    p414_add 5, \from, \g, x27
    adc \h, \h, xzr
.endif
.endm

// The first row, whose high halves start the words above them.
.macro p414_first_step j, from, word, y, next, high, sum, ready
.if \j >= \from
    mul \next, \word, \y
    umulh \high, \word, \y
.endif
    p414_add (\j-1), (\from+1), \sum, \ready
.endm
.macro p414_first_row from, y
.if \from
    p414_first_step 1, 1, x4, \y, x11, x12, xzr, xzr
.else
    p414_first_step 0, 0, x3, \y, x10, x11, xzr, xzr
    p414_first_step 1, 0, x4, \y, x27, x12, xzr, xzr
.endif
    p414_first_step 2, \from, x5, \y, x17, x13, x11, x27
    p414_first_step 3, \from, x6, \y, x27, x14, x12, x17
    p414_first_step 4, \from, x7, \y, x17, x15, x13, x27
    p414_first_step 5, \from, x8, \y, x27, x16, x14, x17
    p414_first_step 6, \from, x9, \y, x17, x20, x15, x27
    adcs x16, x16, x17
    adc x20, x20, xzr
.endm

// x3 to x9 take words 6 to 13 of the product, shifted down.
.macro p414_high bits
    extr x3, x20, x16, \bits
    extr x4, x21, x20, \bits
    extr x5, x22, x21, \bits
    extr x6, x23, x22, \bits
    extr x7, x24, x23, \bits
    extr x8, x25, x24, \bits
    extr x9, x26, x25, \bits
.endm
// (a, .., g) = the low words plus x3 to x9. Word 6 is in x17.
.macro p414_sum a, b, c, d, e, f, g
    adds \a, x10, x3
    adcs \b, x11, x4
    adcs \c, x12, x5
    adcs \d, x13, x6
    adcs \e, x14, x7
    adcs \f, x15, x8
    adc \g, x17, x9
.endm

// 17 times the high part is two shifts of it, which keeps the multiplier free.
.macro p414_reduce
    and x17, x16, (1 << 30) - 1
    p414_high 30
    p414_sum x10, x11, x12, x13, x14, x15, x17
    p414_high 26
    and x3, x3, -16
    p414_sum x3, x4, x5, x6, x7, x8, x9
    lsr x17, x9, 30
    and x9, x9, (1 << 30) - 1
    add x17, x17, x17, lsl 4
    adds x3, x3, x17
.irp word, x4, x5, x6, x7, x8
    adcs \word, \word, xzr
.endr
    adc x9, x9, xzr
.endm

// The second operand is at x2.
.macro p414_mul
    ldp x1, x26, [x2]
    p414_first_row 0, x1
    p414_row 0, x26, x11, x12, x13, x14, x15, x16, x20, x21
    ldp x1, x26, [x2, 16]
    p414_row 0, x1, x12, x13, x14, x15, x16, x20, x21, x22
    p414_row 0, x26, x13, x14, x15, x16, x20, x21, x22, x23
    ldp x1, x26, [x2, 32]
    p414_row 0, x1, x14, x15, x16, x20, x21, x22, x23, x24
    ldr x1, [x2, 48]
    p414_row 0, x26, x15, x16, x20, x21, x22, x23, x24, x25
    p414_row 0, x1, x16, x20, x21, x22, x23, x24, x25, x26
    p414_reduce
.endm

// Adds a word's square, within a chain of carries.
.macro p414_diagonal word, low, high
    mul x17, \word, \word
    umulh x27, \word, \word
    adcs \low, \low, x17
    adcs \high, \high, x27
.endm

// Twice the products of different words, which fit below word 13, plus the squares of the words.
.macro p414_square
    p414_first_row 1, x3
    p414_row 2, x4, x11, x12, x13, x14, x15, x16, x20, x21
    p414_row 3, x5, x12, x13, x14, x15, x16, x20, x21, x22
    p414_row 4, x6, x13, x14, x15, x16, x20, x21, x22, x23
    p414_row 5, x7, x14, x15, x16, x20, x21, x22, x23, x24
    p414_row 6, x8, x15, x16, x20, x21, x22, x23, x24, x25
    umulh x1, x3, x3
    mul x10, x3, x3
    adds x11, x11, x11
.irp word, x12, x13, x14, x15, x16, x20, x21, x22, x23, x24, x25
    adcs \word, \word, \word
.endr
    adds x11, x11, x1
    p414_diagonal x4, x12, x13
    p414_diagonal x5, x14, x15
    p414_diagonal x6, x16, x20
    p414_diagonal x7, x21, x22
    p414_diagonal x8, x23, x24
    mul x17, x9, x9
    umulh x26, x9, x9
    adcs x25, x25, x17
    adc x26, x26, xzr
    p414_reduce
.endm

// Each block includes this file and ends with this, since several may share one assembler run.
.macro p414_forget
.irp name, add, step, halves, row, first_step, first_row, high, sum, reduce, mul, diagonal, square
    .purgem p414_\name
.endr
.endm
