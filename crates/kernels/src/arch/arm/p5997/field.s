// F_p^2 for p = 2^127 - 5997 on the streams of streams.s, after Faz-Hernandez, Longa and Sanchez.
//
// A routine gets the address of its result in r0, and those of its operands in r1 and r2. Their parts are below 2^127,
// and those of the result below p.

// The frame has room for three wide numbers. The three addresses lie above it.
.set .Lt0, 0; .set .Lt1, 32; .set .Lt2, 64; .set .Lout, 96; .set .La, 100; .set .Lb, 104
.macro p5997_enter
    push {r0-r2, r4-r11, lr}
    sub sp, sp, #.Lout
.endm
.macro p5997_leave
    add sp, sp, #.Lb + 4
    pop {r4-r11, pc}
.endm

// Algorithms 8, 9 and 10. The arguments are streams that make the operands.

// NEON multiplies q0 by q2, and the ARM core X by Y.
.macro p5997_double_mul neon, arm
    p5997_interleave "\neon; p5997_neon_product", "\arm; p5997_arm_product"
.endm

// NEON multiplies the parts at r1 by those at r2 into T0 and T1, and the ARM core X by Y.
.macro p5997_triple_mul arm
    p5997_load_lanes
    p5997_interleave p5997_neon_products, "\arm; p5997_arm_product"
    vstmia sp, {d16-d23}
.endm

// The ARM core reduces W to the real part of the result, and NEON q0 and q1 to the imaginary part.
.macro p5997_double_red arm
    ldr lr, [sp, #.Lout]
    p5997_interleave "p5997_neon_reduce 16", "\arm; p5997_arm_reduce 0"
.endm

// The sums and differences around them.

.macro p5997_load_lanes
    vld4.32 {d0-d3}, [r1]
    vld4.32 {d4-d7}, [r2]
.endm

// X = a0 + a1 and Y = b0 + b1, for a at r1 and b at r2.
.macro p5997_sums
    emit mov lr, r2
    emit ldm r1, {r0-r7}
    emit adds r0, r0, r4; emit adcs r1, r1, r5; emit adcs r2, r2, r6; emit adc r3, r3, r7
    emit ldm lr, {r5-r12}
    emit adds r9, r9, r5; emit adcs r10, r10, r6; emit adcs r11, r11, r7; emit adc r12, r12, r8
.endm

// X = a0 + a1 and Y = a0 - a1, for a at r1. A negative Y gains 2p, which is -2c modulo 2^128.
.macro p5997_sum_and_difference
    emit ldm r1, {r5-r12}
    emit adds r0, r5, r9; emit adcs r1, r6, r10; emit adcs r2, r7, r11; emit adc r3, r8, r12
    emit subs r9, r5, r9; emit sbcs r10, r6, r10; emit sbcs r11, r7, r11; emit sbc r12, r8, r12
    emit mov r4, #0x2e00; emit orr r4, r4, #0xda; emit and r4, r4, r12, asr #31
    p5997_arm_less r4, r9, r10, r11, r12
.endm

// Subtracts a number in the frame from W.
.macro p5997_subtract t
    emit ldrd r0, r1, [sp, #\t]; emit ldrd r2, r3, [sp, #\t + 8]
    emit subs r4, r4, r0; emit sbcs r5, r5, r1; emit ldrd r0, r1, [sp, #\t + 16]
    emit sbcs r6, r6, r2; emit sbcs r7, r7, r3; emit ldrd r2, r3, [sp, #\t + 24]
    emit sbcs r8, r8, r0; emit sbcs r9, r9, r1; emit sbcs r10, r10, r2; emit sbc r11, r11, r3
.endm

// W = T0 - T1, plus 2^128 p if that is negative.
.macro p5997_real_part
    emit ldm sp, {r4-r11}
    p5997_subtract .Lt1
    emit mov r0, #0x1700; emit orr r0, r0, #0x6d; emit and r0, r0, r11, asr #31
    p5997_arm_less r0, r8, r9, r10, r11
    emit bic r11, r11, #0x80000000
.endm

// W = W - T0 - T1.
.macro p5997_imaginary_part
    p5997_subtract .Lt0
    p5997_subtract .Lt1
.endm

// Copies W to the frame, and leaves its address in lr.
.macro p5997_store t
    add lr, sp, #\t
    stm lr, {r4-r11}
.endm

// q0 = 2 q0.
.macro p5997_neon_twice
    emit vshr.u64 d2, d0, #63; emit vadd.i64 q0, q0, q0; emit vorr d1, d1, d2
.endm

// Algorithm 13.
.macro p5997_mul
    p5997_triple_mul p5997_sums
    p5997_imaginary_part
    p5997_store .Lt2
    vld2.32 {d0-d3}, [lr]
    p5997_double_red p5997_real_part
.endm

// Algorithm 14. NEON takes 2 a0 a1, whose factors it can make itself, so nothing passes between the units.
.macro p5997_square
    vld1.32 {d0-d3}, [r1]
    vmov q2, q1
    p5997_double_mul p5997_neon_twice, p5997_sum_and_difference
    p5997_double_red
.endm

// A lone square in F_p has nothing to interleave.
.macro p5997_square_base
    mov lr, r0
    ldm r1, {r9-r12}
    ldm r1, {r0-r3}
    p5997_arm_product
    p5997_arm_reduce 0
.endm
