#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| fourfold_fuzz::calc_lines::check(data));
