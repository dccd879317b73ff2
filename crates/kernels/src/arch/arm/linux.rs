//! What Linux and Android tell a process about its core. The identity register itself is privileged.
use super::Variant;
use super::cores::Cores;
use core::ffi::c_ulong;
use core::sync::atomic::{AtomicU8, Ordering};

const HWCAP_NEON: c_ulong = 1 << 12;
const HWCAP_VFPV4: c_ulong = 1 << 16;

fn has(capability: c_ulong) -> bool {
    // SAFETY: the call only reads the process's auxiliary vector.
    unsafe { libc::getauxval(libc::AT_HWCAP) & capability != 0 }
}

/// The answer is worked out once, or once by each of the threads that ask first.
#[inline]
fn cached(cache: &AtomicU8, answer: fn() -> u8) -> u8 {
    if cache.load(Ordering::Relaxed) == u8::MAX {
        cache.store(answer(), Ordering::Relaxed);
    }
    cache.load(Ordering::Relaxed)
}

#[inline]
pub fn has_neon() -> bool {
    static CACHE: AtomicU8 = AtomicU8::new(u8::MAX);
    cached(&CACHE, || has(HWCAP_NEON).into()) != 0
}

/// The variant for the cores of this machine.
#[inline]
pub fn variant() -> Variant {
    static CACHE: AtomicU8 = AtomicU8::new(u8::MAX);
    let bits = cached(&CACHE, || {
        let Variant { interleave, mix } = read_cores().variant(has(HWCAP_VFPV4));
        u8::from(interleave) | u8::from(mix) << 1
    });
    Variant { interleave: bits & 1 != 0, mix: bits & 2 != 0 }
}

/// A file that cannot be read lists no core.
fn read_cores() -> Cores {
    let mut cores = Cores::default();
    // SAFETY: the path ends in a zero byte.
    let file = unsafe { libc::open(c"/proc/cpuinfo".as_ptr(), libc::O_RDONLY | libc::O_CLOEXEC) };
    if file >= 0 {
        let mut buffer = [0; 256];
        // SAFETY: the file is open, and `read` writes no more than the length of the buffer.
        while let count @ 1.. = unsafe { libc::read(file, buffer.as_mut_ptr().cast(), buffer.len()) } {
            cores.read(&buffer[..count as usize]);
        }
        // SAFETY: this function opened the file, and is done with it.
        unsafe { libc::close(file) };
    }
    cores
}
