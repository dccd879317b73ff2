#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| fourfold_fuzz::psi_files::check(data));
