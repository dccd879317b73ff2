// Ends a routine. All routines of a crate can meet in one assembler run, so each takes its names back.
.macro p5997_forget names:vararg
    .irp name, \names
        .purgem p5997_\name
    .endr
.endm
p5997_forget part, interleave, arm_row, arm_product, arm_less, arm_reduce, neon_row, neon_products, neon_product
p5997_forget neon_constants, neon_fold, neon_reduce, enter, leave, double_mul, triple_mul, double_red, load_lanes
p5997_forget sums, sum_and_difference, subtract, real_part, imaginary_part, store, neon_twice, mul, square
p5997_forget square_base, part_product, mul_on_arm, square_on_arm, reduce_lanes, mul_on_neon, square_on_neon
p5997_forget linear, lookup
.purgem p5997_forget
.purgem emit
