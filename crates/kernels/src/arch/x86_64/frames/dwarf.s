// Stack frames that debuggers, profilers and exceptions can walk through, described in DWARF. `windows.s` has the same macros.

.macro frame_begin
    .cfi_startproc
.endm
.macro frame_end
    .cfi_endproc
.endm
// Saves the registers, and takes that many bytes of stack.
.macro frame_enter bytes, registers:vararg
    .irp register, \registers
        push \register
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset \register, 0
    .endr
    .if \bytes
        sub rsp, \bytes
        .cfi_adjust_cfa_offset \bytes
    .endif
.endm
// Undoes that, given the registers in the opposite order, and returns.
.macro frame_leave bytes, registers:vararg
    .if \bytes
        add rsp, \bytes
        .cfi_adjust_cfa_offset -(\bytes)
    .endif
    .irp register, \registers
        pop \register
        .cfi_adjust_cfa_offset -8
        .cfi_restore \register
    .endr
    ret
.endm
// For a routine that moves the stack pointer as it likes, and leaves rbp alone.
.macro frame_anchor
    frame_enter 0, rbp
    mov rbp, rsp
    .cfi_def_cfa_register rbp
.endm
.macro frame_unanchor
    mov rsp, rbp
    .cfi_def_cfa_register rsp
    frame_leave 0, rbp
.endm
