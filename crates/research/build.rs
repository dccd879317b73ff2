//! Takes over from the kernels which architecture's backends there are.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    for name in ["x86_backends", "aarch64_backends", "arm_backends", "portable_only"] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if std::env::var_os(format!("DEP_FOURFOLD_KERNELS_0_1_{}", name.to_uppercase())).is_some() {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
