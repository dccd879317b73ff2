//! What tests cannot do in safe code: look at the stack and the registers that a call has left, fork, and change
//! the rounding mode.
#![allow(unsafe_code)]
use std::arch::asm;
use std::hint::black_box;

/// How much stack is watched.
pub const PAINTED: usize = 512 << 10;
/// What the stack is filled with before the call.
pub const PAINT: u8 = 0xa5;

/// The call runs this far down, so that `observe`'s own calls overwrite none of its frames.
pub const GAP: usize = 512;

/// Room for all registers, aligned as `xsave` needs it.
#[repr(align(64))]
struct Registers([u8; 4096]);

/// Paints the stack below the caller, and gives the lowest painted address.
#[inline(never)]
fn paint() -> usize {
    black_box(&mut [PAINT; PAINTED]).as_ptr().expose_provenance()
}

#[inline(never)]
fn below_gap<T>(call: &dyn Fn() -> T) -> T {
    let gap = [0u8; GAP];
    black_box(&gap);
    black_box(call)()
}

/// The stack, lowest address first, and the scratch registers, just after `call`. Its result is not among them.
#[inline(never)]
pub fn observe<T>(call: &dyn Fn() -> T) -> [Vec<u8>; 2] {
    let (mut stack, mut registers) = (vec![0; PAINTED], Box::new(Registers([0; _])));
    let (copy, room, has_xsave) = (stack.as_mut_ptr(), registers.0.as_mut_ptr(), has_xsave());
    let bottom = std::ptr::with_exposed_provenance::<u8>(paint());
    let result = below_gap(call);
    // SAFETY: `room` has 4,096 aligned bytes, and `copy` has as many as were painted. This thread's stack is mapped down
    // to `bottom`.
    unsafe {
        save_registers(room, has_xsave);
        copy_stack(bottom, copy);
    }
    black_box(&result);
    [stack, registers.0.into()]
}

/// The reads are volatile, since Rust holds nothing there.
#[inline(never)]
unsafe fn copy_stack(bottom: *const u8, copy: *mut u8) {
    for i in 0..PAINTED {
        // SAFETY: the caller vouches for `PAINTED` bytes at both addresses.
        unsafe { *copy.add(i) = bottom.add(i).read_volatile() }
    }
}

fn has_xsave() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// The address is in a register that calls preserve, so that loading it spoils no other.
#[inline(always)]
#[allow(unused_variables, reason = "only x86-64 needs them all")]
unsafe fn save_registers(room: *mut u8, has_xsave: bool) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the block writes within the room, and uses `xsave` only if the CPU has it.
    unsafe {
        asm!(
            ".irp name, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11", "mov [r12], \\name", "add r12, 64", ".endr",
            "fxsave [r12]", "test r13, r13", "jz 2f", "mov eax, 0xe7", "xor edx, edx", "xsave [r12]", "2:",
            inout("r12") room => _, in("r13") usize::from(has_xsave), clobber_abi("C"),
        )
    };
    #[cfg(target_arch = "x86")]
    // SAFETY: the block writes within the room.
    unsafe {
        asm!("mov [edi], eax", "mov [edi + 4], ecx", "mov [edi + 8], edx", "fxsave [edi + 64]", in("edi") room)
    };
    #[cfg(target_arch = "aarch64")]
    // SAFETY: the block writes within the room.
    unsafe {
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18", "str x\\n, [x20], #8", ".endr",
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
            "str q\\n, [x20], #16", ".endr",
            inout("x20") room => _,
        )
    };
    #[cfg(all(target_arch = "arm", target_abi = "eabihf"))]
    // SAFETY: the block writes within the room. The cores that run these tests have NEON.
    unsafe {
        asm!(
            "stm r4!, {{r0-r3, r12}}", "vstm r4!, {{d0-d7}}",
            // `vstm r4, {d16-d31}`, which the assembler refuses for this target.
            ".inst 0xecc40b20",
            inout("r4") room => _,
        )
    };
}

/// Leaves the bytes in a vector register, for a scan to find.
#[inline(never)]
#[allow(unused_variables, reason = "other processors are not scanned")]
pub fn plant_in_register(bytes: &[u8; 8]) {
    // SAFETY: each block reads the eight bytes, into a register that it declares as changed.
    unsafe {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        asm!("movq xmm5, qword ptr [{}]", in(reg) bytes, out("xmm5") _);
        #[cfg(target_arch = "aarch64")]
        asm!("ldr d5, [{}]", in(reg) bytes, out("v5") _);
        #[cfg(all(target_arch = "arm", target_abi = "eabihf"))]
        asm!("ldr r1, [r0]", "ldr r2, [r0, #4]", "vmov d5, r1, r2", in("r0") bytes, clobber_abi("C"));
    }
}

/// Whether `test` returns true in a forked child, within a minute.
#[cfg(target_os = "linux")]
pub fn holds_after_fork(test: impl FnOnce() -> bool) -> bool {
    unsafe extern "C" {
        fn fork() -> i32;
        fn waitpid(child: i32, status: &mut i32, options: i32) -> i32;
        safe fn alarm(seconds: u32) -> u32;
        safe fn _exit(status: i32) -> !;
    }
    let mut status = -1;
    // SAFETY: the child never returns from here, and the C library keeps its allocator usable after a fork.
    unsafe {
        let child = fork();
        if child == 0 {
            alarm(60);
            _exit((!std::panic::catch_unwind(std::panic::AssertUnwindSafe(test)).unwrap_or(false)).into());
        }
        child > 0 && waitpid(child, &mut status, 0) == child && status == 0
    }
}

/// Runs `body` as a C caller would that has set the floating-point control register to `control`.
#[cfg(target_arch = "x86_64")]
pub fn with_float_control(control: u32, mut body: &mut dyn FnMut()) {
    extern "sysv64" fn call(body: &mut &mut dyn FnMut()) {
        body()
    }
    // SAFETY: the block restores MXCSR and the stack pointer, and calls `call` by its convention.
    unsafe {
        asm!(
            "sub rsp, 16", "stmxcsr [rsp]", "mov [rsp + 4], esi", "ldmxcsr [rsp + 4]",
            "call {call}",
            "ldmxcsr [rsp]", "add rsp, 16",
            call = sym call, in("rdi") &raw mut body, in("esi") control, clobber_abi("sysv64"),
        );
    }
}

/// Runs `body` as a C caller would that has set the floating-point control register to `control`.
#[cfg(target_arch = "aarch64")]
pub fn with_float_control(control: u32, mut body: &mut dyn FnMut()) {
    extern "C" fn call(body: &mut &mut dyn FnMut()) {
        body()
    }
    // SAFETY: the block restores the register from x20, which `call` preserves, and calls it by its convention.
    unsafe {
        asm!(
            "mrs x20, fpcr", "msr fpcr, x1", "bl {call}", "msr fpcr, x20",
            call = sym call, in("x0") &raw mut body, in("x1") u64::from(control), out("x20") _, clobber_abi("C"),
        );
    }
}
