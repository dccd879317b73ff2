//! Finds how many of `avx2`, `avx512` and `ifma` the tests can run on the real CPU.
use std::env;

/// All three, unless the tests run on the machine that builds them and it lacks some. Other processors have no twins,
/// which would be too slow to emulate.
fn real_tiers() -> usize {
    if env::var("HOST") != env::var("TARGET") {
        return 3;
    }
    #[cfg(target_arch = "x86_64")]
    let tiers =
        [is_x86_feature_detected!("avx2"), is_x86_feature_detected!("avx512f"), is_x86_feature_detected!("avx512ifma")];
    #[cfg(not(target_arch = "x86_64"))]
    let tiers = [!cfg!(target_arch = "aarch64"); 3];
    tiers.into_iter().take_while(|&found| found).count()
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=FOURFOLD_REAL_TIERS={}", real_tiers());
}
