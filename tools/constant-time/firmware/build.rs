fn main() {
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "none") {
        println!("cargo::rustc-link-arg=-Tlink.x");
        println!("cargo::rustc-link-search={}/../../../examples/cortex-m4", env!("CARGO_MANIFEST_DIR"));
    }
}
