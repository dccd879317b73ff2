// The macros of `dwarf.s`, for Windows and UEFI. Their unwinder is told about the way in, and recognises the way out by
// its instructions. A routine that leaves the stack alone needs no description.

.macro frame_begin
.endm
.macro frame_end
.endm
.macro frame_enter bytes, registers:vararg
.Lframe\@:
    .seh_proc .Lframe\@
    .irp register, \registers
        push \register
        .seh_pushreg \register
    .endr
    .if \bytes
        sub rsp, \bytes
        .seh_stackalloc \bytes
    .endif
    .seh_endprologue
.endm
.macro frame_leave bytes, registers:vararg
    .if \bytes
        add rsp, \bytes
    .endif
    .irp register, \registers
        pop \register
    .endr
    ret
    .seh_endproc
.endm
.macro frame_anchor
.Lframe\@:
    .seh_proc .Lframe\@
    push rbp
    .seh_pushreg rbp
    mov rbp, rsp
    .seh_setframe rbp, 0
    .seh_endprologue
.endm
.macro frame_unanchor
    mov rsp, rbp
    frame_leave 0, rbp
.endm
