// Integer products and reductions modulo p = 2^127 - c, c = 5997, for the ARM core and for NEON, on 32-bit words.
// Assembles as ARM or as Thumb-2.
//
// Each macro is a *stream*: a list of `emit`s for one of the two units. It may run alone, or be interleaved with a
// stream of the other unit.
.syntax unified
.fpu neon

.set .Lseen, 0; .set .Lfrom, 0; .set .Lto, 1 << 30
.macro emit instruction:vararg
    .if .Lseen >= .Lfrom && .Lseen < .Lto; \instruction; .endif
    .set .Lseen, .Lseen + 1
.endm

// The instructions of a stream from one position up to another. Leaves its length in .Lseen.
.macro p5997_part stream, from, to
    .set .Lfrom, \from; .set .Lto, \to; .set .Lseen, 0
    \stream
    .set .Lfrom, 0; .set .Lto, 1 << 30
.endm

// Spreads the instructions of `arm` evenly between those of `neon`.
.macro p5997_interleave neon, arm
    p5997_part "\neon", 0, 0; .set .Lneon, .Lseen
    p5997_part "\arm", 0, 0; .set .Larm, .Lseen
    .set .Lturn, 0
    .rept .Lneon
        p5997_part "\neon", .Lturn, (.Lturn+1)
        p5997_part "\arm", (.Lturn*.Larm/.Lneon), ((.Lturn+1)*.Larm/.Lneon)
        .set .Lturn, .Lturn + 1
    .endr
.endm

// The ARM core. Its factors are X in r0 to r3 and Y in r9 to r12, and its wide number is W in r4 to r11.

.macro p5997_arm_row y, w0, w1, w2, w3, carry
    emit mov \carry, #0
    emit umlal \w0, \carry, r0, \y
    emit umaal \w1, \carry, r1, \y
    emit umaal \w2, \carry, r2, \y
    emit umaal \w3, \carry, r3, \y
.endm

// W = XY. Each row's carry takes the register of the word of Y that the row before has used.
.macro p5997_arm_product
    emit umull r4, r5, r0, r9
    emit mov r6, #0; emit umlal r5, r6, r1, r9
    emit mov r7, #0; emit umlal r6, r7, r2, r9
    emit mov r8, #0; emit umlal r7, r8, r3, r9
    p5997_arm_row r10, r5, r6, r7, r8, r9
    p5997_arm_row r11, r6, r7, r8, r9, r10
    p5997_arm_row r12, r7, r8, r9, r10, r11
.endm

// Subtracts one word from four.
.macro p5997_arm_less word, w0, w1, w2, w3
    emit subs \w0, \w0, \word; emit sbcs \w1, \w1, #0; emit sbcs \w2, \w2, #0; emit sbc \w3, \w3, #0
.endm

// Writes W mod p at lr + `offset`. The high half folds in with 2c, and the bits from 127 on with c. One more c then
// sets bit 127 exactly if p has to go, and is taken back if not.
.macro p5997_arm_reduce offset
    emit mov r0, #0x2e00; emit orr r0, r0, #0xda
    emit mov r1, #0
    emit umlal r4, r1, r8, r0; emit umaal r5, r1, r9, r0; emit umaal r6, r1, r10, r0; emit umaal r7, r1, r11, r0
    emit lsr r0, r0, #1
    emit adds r7, r7, r7; emit adc r1, r1, r1; emit lsr r7, r7, #1
    emit mla r1, r1, r0, r0
    emit adds r4, r4, r1; emit adcs r5, r5, #0; emit adcs r6, r6, #0; emit adc r7, r7, #0
    emit bic r1, r0, r7, asr #31
    p5997_arm_less r1, r4, r5, r6, r7
    emit bic r7, r7, #0x80000000
    emit strd r4, r5, [lr, #\offset]; emit strd r6, r7, [lr, #\offset + 8]
.endm

// NEON. A word in the making has a 64-bit lane, which holds a product and two more words. d8 to d15 stay untouched.

// Adds y times (x0, x1, x2, x3) to four words, and carries into a fifth. q15 masks a word. w0 keeps its carry too, and
// so do all words of a last row, which has no fifth.
.macro p5997_neon_row multiply, y, x0, x1, x2, x3, w0, w1, w2, w3, w4
    emit \multiply \w0, \y, \x0; emit \multiply \w1, \y, \x1; emit \multiply \w2, \y, \x2; emit \multiply \w3, \y, \x3
    emit vsra.u64 \w1, \w0, #32; emit vsra.u64 \w2, \w1, #32
    .ifnb \w4; emit vand \w1, \w1, q15; .endif
    emit vsra.u64 \w3, \w2, #32
    .ifnb \w4; emit vand \w2, \w2, q15; emit vshr.u64 \w4, \w3, #32; emit vand \w3, \w3, q15; .endif
.endm

// Two products, one in each lane, of the words in d0 to d3 and in d4 to d7. Leaves them in d16 to d19 and d20 to d23.
.macro p5997_neon_products
    emit vmov.i64 q15, #0xffffffff
    p5997_neon_row vmull.u32, d4, d0, d1, d2, d3, q8, q12, q10, q13, q9
    p5997_neon_row vmlal.u32, d5, d0, d1, d2, d3, q12, q10, q13, q9, q14
    emit vsli.64 q8, q12, #32
    p5997_neon_row vmlal.u32, d6, d0, d1, d2, d3, q10, q13, q9, q14, q11
    p5997_neon_row vmlal.u32, d7, d0, d1, d2, d3, q13, q9, q14, q11
    emit vsli.64 q10, q13, #32; emit vsli.64 q9, q14, #32
    emit vswp d17, d20; emit vswp d19, d22
.endm

// One product, of q0 and q2, with a half of q0 in each lane. Leaves its even words in q0 and its odd words in q1.
.macro p5997_neon_product
    emit vtrn.32 d0, d1
    emit vmov.i64 q15, #0xffffffff
    p5997_neon_row vmull.u32, d0, d4[0], d4[1], d5[0], d5[1], q8, q9, q10, q11, q12
    p5997_neon_row vmlal.u32, d1, d4[0], d4[1], d5[0], d5[1], q9, q10, q11, q12, q13
    // The upper lanes lie two words higher.
    emit vand d17, d17, d30; emit vand d19, d19, d30
    emit vadd.i64 d17, d17, d20; emit vadd.i64 d19, d19, d22; emit vadd.i64 d24, d24, d21; emit vadd.i64 d26, d26, d23
    emit vsra.u64 d19, d17, #32; emit vmovn.i64 d0, q8
    emit vsra.u64 d24, d19, #32; emit vmovn.i64 d2, q9
    emit vsra.u64 d26, d24, #32; emit vsra.u64 d25, d26, #32; emit vsra.u64 d27, d25, #32
    emit vmovn.i64 d1, q12; emit vmovn.i64 d3, q13
.endm

// Puts 2c in the words of `twice`, c in the lanes of q2, and zero in q3.
.macro p5997_neon_constants twice
    emit vmov.i32 q2, #0x1700; emit vmov.i32 q3, #0; emit vorr.i32 q2, #0x6d
    emit vadd.i32 \twice, d4, d4; emit vshr.u64 q2, q2, #32
.endm

// From four words below 2^47 to their residue, with its low half in `low` and its high half in w2. The method is that
// of the ARM core.
.macro p5997_neon_fold low, w0, w1, w2, w3, c, zero
    emit vshr.u64 \low, \w3, #31; emit vadd.i64 \w0, \w0, \c
    emit vmul.i32 \low, \low, \c; emit vsli.64 \w3, \zero, #31
    emit vadd.i64 \w0, \w0, \low
    emit vsra.u64 \w1, \w0, #32; emit vsra.u64 \w2, \w1, #32; emit vsra.u64 \w3, \w2, #32
    emit vsli.64 \w0, \w1, #32; emit vsli.64 \w2, \w3, #32
    emit vshr.s64 \low, \w2, #63; emit vbic \low, \c, \low; emit vsub.i64 \low, \w0, \low
    // The subtraction has borrowed if it has set the top bit.
    emit vbic \w0, \low, \w0; emit vsra.s64 \w2, \w0, #63
    emit vsli.64 \w2, \zero, #63
.endm

// Writes the residue of the number with even words q0 and odd words q1 at lr + `offset`.
.macro p5997_neon_reduce offset
    p5997_neon_constants d30
    emit vmovl.u32 q9, d2; emit vmovl.u32 q8, d0
    emit vmlal.u32 q9, d3, d30; emit vmlal.u32 q8, d1, d30
    p5997_neon_fold d0, d16, d18, d17, d19, d4, d6
    emit vstr d0, [lr, #\offset]; emit vstr d17, [lr, #\offset + 8]
.endm
