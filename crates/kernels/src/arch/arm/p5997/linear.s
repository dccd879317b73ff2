// Sums and differences of parts in [0, p], with the arguments of field.s, and lookups.

.macro p5997_linear first, next, last, is_sum
    mov r12, #0x1700; orr r12, r12, #0x6d
    .rept 2
        ldm r1!, {r4-r7}
        ldm r2!, {r8-r11}
        \first r4, r4, r8; \next r5, r5, r9; \next r6, r6, r10; \last r7, r7, r11
        .if \is_sum
            adds r4, r4, r12; adcs r5, r5, #0; adcs r6, r6, #0; adc r7, r7, #0
            bic r3, r12, r7, asr #31
        .else
            and r3, r12, r7, asr #31
        .endif
        p5997_arm_less r3, r4, r5, r6, r7
        bic r7, r7, #0x80000000
        stm r0!, {r4-r7}
    .endr
.endm

// Copies entry r3 of the r2 at r1 to r0, each of three or four elements. Reads every entry; r2 is not zero.
.macro p5997_lookup elements
    // The index borrows in one round alone.
1:  subs r3, r3, #1; sbc r12, r12, r12
    vdup.32 q2, r12
    vld1.32 {d0-d3}, [r1]!; vbit q8, q0, q2; vbit q9, q1, q2
    vld1.32 {d0-d3}, [r1]!; vbit q10, q0, q2; vbit q11, q1, q2
    vld1.32 {d0-d3}, [r1]!; vbit q12, q0, q2; vbit q13, q1, q2
    .if \elements == 4; vld1.32 {d0-d3}, [r1]!; vbit q14, q0, q2; vbit q15, q1, q2; .endif
    subs r2, r2, #1
    bne 1b
    .if \elements == 4; vstmia r0, {d16-d31}; .else; vstmia r0, {d16-d27}; .endif
.endm
