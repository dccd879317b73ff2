//! Reads a secret from the file `input`, and writes the results to `output`. A 33rd byte of 1 asks for a leak.
//!
//! In WebAssembly the host calls `run` instead, which turns the secret in `BUFFER` into the results.
#![cfg_attr(not(target_os = "linux"), no_std, no_main)]

#[cfg(not(target_family = "wasm"))]
#[cfg_attr(target_os = "none", cortex_m_rt::entry)]
fn main() -> ! {
    #[cfg(target_os = "none")]
    use semihosting::{fs, io::Read, process};
    #[cfg(target_os = "none")]
    let (input, output) = (c"input", c"output");
    #[cfg(target_os = "linux")]
    use std::{fs, io::Read, process};
    #[cfg(target_os = "linux")]
    let (input, output) = ("input", "output");

    let mut bytes = [0; 33];
    fs::File::open(input).unwrap().read_exact(&mut bytes).unwrap();
    let [secret @ .., leak] = &bytes;
    if *leak == 1 {
        probe::leak(secret);
    }
    probe::known_answers();
    fs::write(output, probe::operate_on_every_backend(secret)).unwrap();
    process::exit(0)
}

#[cfg(target_family = "wasm")]
mod wasm {
    static mut BUFFER: [u8; 32] = [0; 32];

    #[unsafe(no_mangle)]
    extern "C" fn buffer() -> *mut [u8; 32] {
        &raw mut BUFFER
    }

    #[unsafe(no_mangle)]
    extern "C" fn run() {
        probe::known_answers();
        // SAFETY: there is one thread, and nothing holds a reference to the buffer.
        unsafe { buffer().write(probe::operate_on_every_backend(&buffer().read())) }
    }

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo) -> ! {
        core::arch::wasm32::unreachable()
    }
}
