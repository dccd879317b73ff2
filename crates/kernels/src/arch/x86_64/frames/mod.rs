//! Gives the assembly routines their unwind data.

#[cfg(any(windows, target_os = "uefi", target_os = "cygwin"))]
macro_rules! frame_macros {
    () => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/arch/x86_64/frames/windows.s"))
    };
}
#[cfg(not(any(windows, target_os = "uefi", target_os = "cygwin")))]
macro_rules! frame_macros {
    () => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/arch/x86_64/frames/dwarf.s"))
    };
}

/// `naked_asm!` for a routine that moves the stack pointer only between the `frame_` macros. Operands follow a semicolon.
macro_rules! framed_asm {
    ($($line:expr),* $(; $($operand:tt)*)?) => {
        core::arch::naked_asm!(
            frame_macros!(), "frame_begin", $($line,)* "frame_end",
            // Several routines may share one assembler run.
            ".irp name, begin, end, enter, leave, anchor, unanchor", ".purgem frame_\\name", ".endr",
            $($($operand)*)?
        )
    };
}
