//! Names the shared library, so that programs record that name and not the path where they found it. libFourQ's build
//! script is this file too.
use std::env;

fn main() {
    println!("cargo::rerun-if-changed=../capi/build.rs");
    let name = if env!("CARGO_PKG_NAME") == "fourfold-capi" { "libfourfold" } else { "libFourQ" };
    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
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
    // Android may have pages of 16 KiB. Other systems on AArch64 may have 64, which their linkers allow for.
    if target("OS") == "android" || target("OS") == "linux" && target("ARCH") != "aarch64" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-z,max-page-size=16384");
    }
}
