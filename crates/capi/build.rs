//! Gives the linker what each system needs. libFourQ's build script is this file too.
use std::process::Command;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=../capi/build.rs");
    let name = if env!("CARGO_PKG_NAME") == "fourfold-capi" { "libfourfold" } else { "libFourQ" };
    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    // With a name of its own, programs record that and not the path where they found it.
    if target("VENDOR") == "apple" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/{name}.dylib");
    } else if target("FAMILY") == "unix" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,{name}.so");
    }
    // The command's debug information has the same name by default, and one would overwrite the other.
    if target("ENV") == "msvc" {
        let folder = env::var("OUT_DIR").unwrap_or_default();
        println!("cargo::rustc-cdylib-link-arg=/PDB:{folder}/{name}.pdb");
    }
    // One library without this mark turns the shadow stack off for the whole program. Every call here returns to its
    // caller, which is all that it takes. Only glibc reads it.
    if target("ENV") == "gnu" && target("OS") == "linux" && target("ARCH") == "x86_64" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,shstk");
    }
    if target("OS") == "uefi" {
        println!(
            "cargo::rustc-env=FOURFOLD_STACK_PROBE={}",
            stack_probe().expect("the compiler names its stack probe")
        );
    }
    // Android may have pages of 16 KiB. Other systems on AArch64 may have 64, which their linkers allow for.
    if target("OS") == "android" || target("OS") == "linux" && target("ARCH") != "aarch64" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,max-page-size=16384");
    }
}

/// The routine that the compiler calls before it makes a large frame. Its name differs between compilers.
fn stack_probe() -> Option<String> {
    let source = env::var("OUT_DIR").ok()? + "/probe.rs";
    fs::write(&source, "#![no_std] #[inline(never)] pub fn large(f: fn(&mut [u8])) { f(&mut [0; 1 << 16]) }").ok()?;
    let mut rustc = Command::new(env::var_os("RUSTC")?);
    rustc.args(env::var("CARGO_ENCODED_RUSTFLAGS").ok()?.split('\x1f').filter(|flag| !flag.is_empty()));
    rustc.args(["--crate-type=lib", "--emit=asm=-", "--target", &env::var("TARGET").ok()?, &source]);
    let assembly = String::from_utf8(rustc.output().ok()?.stdout).ok()?;
    assembly.lines().find_map(|line| Some(line.trim().strip_prefix("callq")?.trim().into()))
}
