//! Tells the crate how far it is being optimised, and which architecture's backends it has beside `portable`.
use std::env;

/// How many of `avx2`, `avx512` and `ifma` the unit tests can run, if they run on the machine that builds them.
fn vector_tiers() -> usize {
    #[cfg(target_arch = "x86_64")]
    if env::var("HOST") == env::var("TARGET") {
        let tiers = [
            is_x86_feature_detected!("avx2"),
            is_x86_feature_detected!("avx512f"),
            is_x86_feature_detected!("avx512ifma"),
        ];
        return tiers.into_iter().take_while(|&found| found).count();
    }
    3
}

fn main() {
    let has = |key: &str, value: &str| {
        env::var(format!("CARGO_CFG_{key}")).is_ok_and(|values| values.split(',').any(|found| found == value))
    };
    let (arch, feature) = (|name| has("TARGET_ARCH", name), |name| has("TARGET_FEATURE", name));
    let can_find_neon = has("TARGET_OS", "linux") || has("TARGET_OS", "android") || has("FEATURE", "neon");
    // The assembly needs UMAAL, which came with ARMv6.
    let before_v6 = env::var("TARGET").is_ok_and(|target| ["v4t", "v5te"].iter().any(|old| target.contains(old)));
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=FOURFOLD_TESTED_TIERS={}", vector_tiers());
    let backends = [
        // Kernels and firmware may be built without vector registers.
        ("x86_backends", arch("x86_64") && feature("sse2")),
        ("aarch64_backends", arch("aarch64") && feature("neon") && has("TARGET_POINTER_WIDTH", "64")),
        ("arm_backends", arch("arm") && can_find_neon && !before_v6),
    ];
    let portable_only = ("portable_only", backends.iter().all(|&(_, holds)| !holds));
    let level = env::var("OPT_LEVEL").unwrap_or_default();
    let levels = [
        ("unoptimised", level == "0"),
        ("barely_optimised", level == "0" || level == "1"),
        ("optimised_for_size", level == "s"),
    ];
    for (name, holds) in backends.into_iter().chain([portable_only]).chain(levels) {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if holds {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
