// Zeroes rdi bytes below the return address, and every scratch register. sil says that the CPU has AVX, and dl that it
// has AVX-512.
    frame_anchor
    xor eax, eax
    // These cover the bytes that aligning the stack pointer skips.
    .rept 4
        push rax
    .endr
    add rsp, 24
    and rsp, -32
    test sil, sil
    jz 4f

    vzeroall
    test dl, dl
    jz 2f
    .irp n, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
        vpxord zmm\n, zmm\n, zmm\n
    .endr
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        kxorw k\n, k\n, k\n
    .endr
2:  add rsp, -128
    .irp offset, 96, 64, 32, 0
        vmovaps [rsp + \offset], ymm0
    .endr
    sub rdi, 128
    ja 2b
    vzeroupper
    jmp 6f

4:  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        xorps xmm\n, xmm\n
    .endr
5:  add rsp, -128
    .irp offset, 112, 96, 80, 64, 48, 32, 16, 0
        movaps [rsp + \offset], xmm0
    .endr
    sub rdi, 128
    ja 5b

6:  .irp name, ecx, edx, esi, edi, r8d, r9d, r10d, r11d
        xor \name, \name
    .endr
    frame_unanchor
