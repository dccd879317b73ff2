// Zeroes x0 bytes below the stack pointer, and every scratch register.
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
        movi d\n, #0
    .endr
    // The low halves of v8 to v15 belong to the caller. Writing one clears its high half.
    .irp n, 8, 9, 10, 11, 12, 13, 14, 15
        fmov d\n, d\n
    .endr
    mov x1, sp
2:  stp q0, q0, [sp, #-128]!
    stp q0, q0, [sp, #32]
    stp q0, q0, [sp, #64]
    stp q0, q0, [sp, #96]
    subs x0, x0, #128
    b.hi 2b
    mov sp, x1
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17
        mov x\n, xzr
    .endr
    ret
