//! Builds the library for Qubic's nodes, which run on UEFI. docs/node.md describes it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cross::{self, Target, sysroot};
use crate::{Result, tool, workspace};

pub const TARGET: &str = "x86_64-unknown-uefi";
const LIBRARY: &str = "fourfold_freestanding.lib";
const MEMORY_ROUTINES: [&str; 4] = ["memcmp", "memcpy", "memmove", "memset"];

pub fn run() -> Result {
    println!("{}", build(tool::cargo())?.display());
    Ok(())
}

/// Gives the folder of the library and its header.
pub fn build(mut cargo: Command) -> Result<PathBuf> {
    ["llvm-ar", "llvm-nm", "llvm-objcopy"].into_iter().try_for_each(|program| tool::require(program, "llvm"))?;
    let target = Target::parse(TARGET)?;
    // Rust's target leaves the vector registers alone, but UEFI's own convention has them. No float passes to `core`.
    let mut flags = sysroot::remappings()?;
    flags.extend(
        ["-Ctarget-feature=-soft-float,+sse,+sse2", "-Csymbol-mangling-version=v0", "-Awarnings"].map(String::from),
    );
    flags.extend(sysroot::provide(&target)?.map(|root| format!("--sysroot={}", root.display())));
    let work = cross::target_folder()?.join("freestanding-work");
    cargo.args([
        "rustc",
        "--quiet",
        "--locked",
        "--package=fourfold-capi",
        "--no-default-features",
        "--target",
        TARGET,
    ]);
    cargo.args(["--profile=freestanding", "--crate-type=staticlib", "--target-dir"]).arg(&work);
    tool::run(cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")).current_dir(workspace()))?;

    let folder = cross::target_folder()?.join("freestanding");
    fs::create_dir_all(&folder)?;
    keep_own_object(&work.join(TARGET).join("freestanding/libfourfold.a"), &folder.join(LIBRARY))?;
    fs::copy(workspace().join("include/fourfold_freestanding.h"), folder.join("fourfold_freestanding.h"))?;
    Ok(folder)
}

/// Rust adds the compiler's runtime, with memory routines that would clash with the node's own.
fn keep_own_object(built: &Path, library: &Path) -> Result {
    let work = tempfile::tempdir()?;
    let listing = tool::output(Command::new("llvm-ar").arg("t").arg(built))?;
    let own = listing.lines().find(|name| name.starts_with("fourfold")).ok_or("the library has no object of ours")?;
    tool::run(Command::new("llvm-ar").arg("x").arg(built).arg(own).current_dir(&work))?;
    let object = work.path().join("fourfold.obj");
    fs::rename(work.path().join(own), &object)?;
    // LLVM names this in any object with floats, for Microsoft's C runtime. No code uses it.
    tool::run(Command::new("llvm-objcopy").arg("--strip-symbol=_fltused").arg(&object))?;

    let undefined =
        tool::output(Command::new("llvm-nm").args(["--undefined-only", "--just-symbol-name"]).arg(&object))?;
    let others: BTreeSet<_> = undefined.lines().filter(|name| !MEMORY_ROUTINES.contains(name)).collect();
    if !others.is_empty() {
        return Err(format!("the library needs more than the memory routines: {others:?}").into());
    }
    tool::run(Command::new("llvm-ar").args(["rcD", LIBRARY, "fourfold.obj"]).current_dir(&work))?;
    Ok(fs::copy(work.path().join(LIBRARY), library).map(drop)?)
}
