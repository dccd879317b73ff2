// What the interleaved product and square of field.s are measured against.

// Every product and reduction on the ARM core.

// W = the product of the parts at `offset` in both operands.
.macro p5997_part_product offset
    ldrd r0, r1, [sp, #.La]
    .if \offset; add r0, r0, #\offset; add r1, r1, #\offset; .endif
    ldm r1, {r9-r12}
    ldm r0, {r0-r3}
    p5997_arm_product
.endm

.macro p5997_mul_on_arm
    p5997_part_product 0
    stm sp, {r4-r11}
    p5997_part_product 16
    p5997_store .Lt1
    ldr r1, [sp, #.La]; ldr r2, [sp, #.Lb]
    p5997_sums
    p5997_arm_product
    p5997_imaginary_part
    ldr lr, [sp, #.Lout]
    p5997_arm_reduce 16
    p5997_real_part
    p5997_arm_reduce 0
.endm

.macro p5997_square_on_arm
    mov lr, r0
    p5997_sum_and_difference
    p5997_arm_product
    p5997_arm_reduce 0
    ldr r1, [sp, #.La]
    ldm r1, {r0-r3, r9-r12}
    adds r0, r0, r0; adcs r1, r1, r1; adcs r2, r2, r2; adc r3, r3, r3
    p5997_arm_product
    p5997_arm_reduce 16
.endm

// Every product and reduction on NEON. The sums and differences stay on the ARM core.

// Reduces d16 to d19 to the real part of the result, and d20 to d23 to the imaginary part, one in each lane.
.macro p5997_reduce_lanes
    ldr lr, [sp, #.Lout]
    p5997_neon_constants d2
    vzip.32 q8, q10; vzip.32 q9, q11
    vmovl.u32 q15, d21; vmovl.u32 q12, d16; vmovl.u32 q13, d17; vmovl.u32 q14, d20
    vmlal.u32 q15, d23, d2; vmlal.u32 q12, d18, d2; vmlal.u32 q13, d19, d2; vmlal.u32 q14, d22, d2
    p5997_neon_fold q0, q12, q13, q14, q15, q2, q3
    vstr d0, [lr]; vstr d28, [lr, #8]; vstr d1, [lr, #16]; vstr d29, [lr, #24]
.endm

.macro p5997_mul_on_neon
    p5997_load_lanes
    p5997_sums
    add lr, sp, #.Lt2
    stm lr, {r0-r3, r9-r12}
    p5997_neon_products
    vstmia sp, {d16-d23}
    vld1.32 {d0-d3}, [lr]
    vmov q2, q1
    p5997_neon_product
    vst2.32 {d0-d3}, [lr]
    ldm lr, {r4-r11}
    p5997_imaginary_part
    stm lr, {r4-r11}
    p5997_real_part
    p5997_store .Lt1
    vldmia lr, {d16-d23}
    p5997_reduce_lanes
.endm

.macro p5997_square_on_neon
    vld1.32 {d0-d3}, [r1]
    p5997_sum_and_difference
    stm sp, {r0-r3, r9-r12}
    vmov q3, q1
    p5997_neon_twice
    vmov q1, q0
    vldmia sp, {d0-d1}
    vldr d4, [sp, #16]; vldr d5, [sp, #24]
    vzip.32 q0, q1; vzip.32 q2, q3
    p5997_neon_products
    p5997_reduce_lanes
.endm
