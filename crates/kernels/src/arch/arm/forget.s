// Ends a routine. All routines of a crate can meet in one assembler run, so each takes its names back.
.macro p26_forget names:vararg
    .irp name, \names
        .purgem p26_\name
    .endr
.endm
p26_forget group, masks, access, block_at, block, load, store, whole, limbs, each, add, sub, after, columns
p26_forget early_carries, late_carries, mul_schedule, mul, square_schedule, square, unpack, pack, arm_job
p26_forget arm_step, mul_add, mul_sub, mul_dbl_sub, mul_add_sub, sqr_add, sqr_add_sub, enter, leave, butterfly
p26_forget double, add_entry, entry, negate_if, select, unpack_entry, select_stored
p26_forget places
.purgem p26_forget

.irp k, 01, 23, 0, 1, 2, 3, 4
    .unreq A_\k; .unreq E_\k; .unreq B_\k; .unreq I_\k; .unreq R_\k; .unreq N_\k; .unreq C_\k
.endr
.unreq LOW_23; .unreq LOW_26; .unreq LAST_CARRY
