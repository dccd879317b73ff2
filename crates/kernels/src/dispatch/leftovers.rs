//! No secret outlives a call: each public function that takes one ends by clearing the stack that it has used, and the
//! scratch registers.
//!
//! Rust cannot tell how deep a call goes, so the depths here are measured, and most have a margin of a quarter for other
//! compilers. `fourfold`'s test `leftovers` fails if a call goes deeper than it clears, and says how deep it went.
use super::Backend;
use crate::arch::clear_stack_and_registers;

/// A kind of call, as far as its use of the stack goes.
#[derive(Clone, Copy)]
pub enum Depth {
    /// A copy of a key, or a sum or a product of scalars.
    Scalars,
    /// A hash, an inversion, or the frames of a caller around the library's functions.
    Shallow,
    /// A multiple of FourQ's generator: a public key or a signature.
    FourQBase,
    /// A multiple of any point of FourQ.
    FourQMul,
    /// One thread's share of a batch on FourQ or a research curve.
    FourQBatch,
    /// A multiplication on another curve.
    OtherMul,
    /// One thread's share of a batch on Curve41417.
    OtherBatch,
}

/// The bytes to clear for `FourQBase`, `FourQMul`, `FourQBatch`, `OtherMul` and `OtherBatch`, on one backend.
#[derive(Clone, Copy)]
pub struct Depths([usize; 5]);

const KIB: usize = 1024;
const IS_FIRMWARE: bool = cfg!(target_os = "none");
const IS_DEBUG: bool = cfg!(any(debug_assertions, barely_optimised));

/// A microcontroller has no stack to spare, so its margins are thin. Its figures are those of `examples/cortex-m4`.
pub const SCALAR: Depths = match (IS_FIRMWARE && cfg!(feature = "small-tables"), cfg!(optimised_for_size)) {
    (true, true) => Depths([3 * KIB, 5760, 10 * KIB, 8 * KIB, 16 * KIB]),
    (true, false) => Depths([3 * KIB, 6400, 10 * KIB, 8 * KIB, 16 * KIB]),
    (false, _) => kib([6, 9, 16, 12, 16]),
};
#[cfg(aarch64_backends)]
pub const TWO_LANES: Depths = kib([6, 9, 24, 12, 16]);
#[cfg(x86_backends)]
pub const FOUR_LANES: Depths = kib([10, 11, 36, 12, 30]);
/// Curve41417's batches take 39 KiB, or 45 in a debug build, and must stay below 48. So both builds clear 46.
#[cfg(x86_backends)]
pub const EIGHT_LANES: Depths = kib([15, 12, 78, 12, 46 - DEBUG_EXTRA / KIB]);

const fn kib([a, b, c, d, e]: [usize; 5]) -> Depths {
    Depths([a * KIB, b * KIB, c * KIB, d * KIB, e * KIB])
}

/// What a debug build needs on top. Its hashes and generic functions may be unoptimised, even if this crate is not.
const DEBUG_EXTRA: usize = match (IS_DEBUG, IS_FIRMWARE && !cfg!(unoptimised)) {
    (false, _) => 0,
    (true, true) => KIB,
    (true, false) => 10 * KIB,
};
/// What unoptimised kernels need on top of that.
const KERNEL_EXTRA: usize = if cfg!(unoptimised) { 44 * KIB } else { 0 };

impl Depth {
    #[inline(always)]
    fn bytes(self) -> usize {
        let of_backend = |column: usize| Backend::active().0.depths.0[column] + KERNEL_EXTRA;
        let optimised = match self {
            Self::Scalars => KIB,
            Self::Shallow => 4 * KIB,
            Self::FourQBase => of_backend(0),
            Self::FourQMul => of_backend(1),
            Self::FourQBatch => of_backend(2),
            Self::OtherMul => of_backend(3),
            Self::OtherBatch => of_backend(4),
        };
        optimised + DEBUG_EXTRA
    }

    /// Runs `work`, and then clears the stack to this depth, and the scratch registers. So does a panic.
    ///
    /// `work` should borrow its secrets, since what it captures lies in the frame of the caller.
    #[inline(always)]
    pub fn wipe_after<T>(self, work: impl FnOnce() -> T) -> T {
        // The result goes straight to the caller's place for it, before the guard is dropped.
        let _guard = Guard(self.bytes());
        in_own_frame(work)
    }
}

struct Guard(usize);

impl Drop for Guard {
    #[inline(always)]
    fn drop(&mut self) {
        clear_stack_and_registers(self.0)
    }
}

#[inline(never)]
fn in_own_frame<T>(work: impl FnOnce() -> T) -> T {
    // In a debug build the guard is dropped by a function with a frame of its own, which it cannot clear. This keeps
    // the frames of `work` below that one.
    let gap = [0u8; if IS_DEBUG { 128 } else { 0 }];
    if IS_DEBUG {
        core::hint::black_box(&gap);
    }
    work()
}
