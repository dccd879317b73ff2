// Follows p127.s, and changes its prime to p = 2^127 - 5997 by replacing the reductions. Parts stay in [0, p].

.purgem p127_fold; .purgem p127_lift; .purgem p127_reduce; .purgem p127_reduce_signed

// From a sum (op = adc) or a difference (op = sbb) of two parts to [0, p].
.macro p127_fold op, lo, hi
.ifc \op, adc
    mov rbp, \lo; mov rdx, \hi; add rbp, 5997; adc rdx, 0
    btr rdx, 63; cmovc \lo, rbp; cmovc \hi, rdx
.else
    sbb rbp, rbp; and ebp, 5997; sub \lo, rbp; sbb \hi, 0; btr \hi, 63
.endif
.endm
// Adds 2p if the difference has borrowed.
.macro p127_lift lo, hi
    sbb rbp, rbp; and ebp, 2 * 5997; sub \lo, rbp; sbb \hi, 0
.endm
// From any 256 bits to [0, p) in (r0, r1). Destroys rax and rcx.
.macro p127_reduce r0, r1, r2, r3
    mov edx, 2 * 5997
    mulx rax, \r2, \r2; mulx rcx, \r3, \r3
    add \r3, rax; adc rcx, 0
    add \r0, \r2; adc \r1, \r3; adc rcx, 0
    btr \r1, 63; adc ecx, ecx; imul ecx, ecx, 5997
    // With the last fold the value is below 2p. It is formed both as it is and less p.
    lea \r2, [rcx + 5997]; mov \r3, \r1
    add \r2, \r0; adc \r3, 0
    add \r0, rcx; adc \r1, 0
    btr \r3, 63; cmovc \r0, \r2; cmovc \r1, \r3
.endm
// Adds 2^128 p first, whatever the sign.
.macro p127_reduce_signed r0, r1, r2, r3
    sub \r2, 5997; sbb \r3, 0; btc \r3, 63
    p127_reduce \r0, \r1, \r2, \r3
.endm
