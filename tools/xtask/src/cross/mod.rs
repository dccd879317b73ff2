//! Runs Cargo for another processor, with the right standard library, linker and emulator.

pub mod sysroot;
mod target;

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

pub use target::{LINUX, Linux, Target, WINDOWS};

use crate::{Result, tool, workspace};

const EXAMPLES: &str = "Examples:
  cargo xtask cross armv7
  cargo xtask cross aarch64 test -p fourfold-kernels -- limits
  cargo xtask cross armv7 --cpu cortex-a9,neon=off run -- info
  cargo xtask cross thumbv7em-none-eabi build -p fourfold --no-default-features";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// armv7, aarch64, i686, windows, or any target triple
    #[arg(value_parser = Target::parse)]
    target: Target,
    /// The core that qemu emulates for `run` and `test` [default: cortex-a15, cortex-a57 or max]
    #[arg(long)]
    cpu: Option<String>,
    /// A Cargo command and its arguments [default: make a release build, and print its folder]
    #[arg(trailing_var_arg = true)]
    cargo: Vec<String>,
}

pub fn run(Options { target, cpu, cargo: arguments }: &Options) -> Result {
    if let Some((subcommand, arguments)) = arguments.split_first() {
        return tool::run(cargo(target, subcommand, cpu.as_deref())?.args(arguments));
    }
    if target.linux.is_none() && target.triple != WINDOWS {
        return Err(format!("{} needs a Cargo command, such as `build -p fourfold`", target.triple).into());
    }
    tool::run(cargo(target, "build", None)?.arg("--release").current_dir(workspace()))?;
    println!("{}", output_folder(target, "release")?.display());
    Ok(())
}

/// `cargo SUBCOMMAND --target TARGET`. A linker or a runner that the environment names is left alone.
pub fn cargo(target: &Target, subcommand: &str, cpu: Option<&str>) -> Result<Command> {
    let mut cargo = tool::cargo();
    cargo.args([subcommand, "--target", &target.triple]);
    if let Some(linux) = target.linux {
        let unset = |key| env::var_os(target.setting(key)).is_none();
        if unset("LINKER") {
            if !["check", "clippy", "doc", "tree"].contains(&subcommand) {
                tool::require(&linux.tool("gcc"), &linux.packages())?;
            }
            cargo.env(target.setting("LINKER"), linux.tool("gcc"));
        }
        if unset("RUNNER") && ["run", "test", "bench"].contains(&subcommand) {
            tool::require(linux.qemu, "qemu-user")?;
            // The tests of the choice of backend read which core is emulated.
            let cpu = cpu.unwrap_or(linux.cpu);
            cargo.env(target.setting("RUNNER"), linux.runner(cpu)).env("FOURFOLD_EMULATED_CORE", cpu);
        }
    }
    if let Some(sysroot) = sysroot::provide(target)? {
        for flags in ["RUSTFLAGS", "RUSTDOCFLAGS"] {
            add_sysroot(&mut cargo, target, flags, &sysroot)?;
        }
    }
    Ok(cargo)
}

/// Cargo reads flags from the first of three variables that is set, so the option has to join that one.
fn add_sysroot(cargo: &mut Command, target: &Target, flags: &str, sysroot: &Path) -> Result {
    let option = format!("--sysroot={}", sysroot.display());
    let sources = [(format!("CARGO_ENCODED_{flags}"), "\x1f"), (flags.to_owned(), " "), (target.setting(flags), " ")];
    let (name, separator) = sources.iter().find(|(name, _)| env::var_os(name).is_some()).unwrap_or(&sources[2]);
    if option.contains(separator) {
        return Err(format!("Cargo cannot take the blank in {}; set XDG_CACHE_HOME", sysroot.display()).into());
    }
    let given = env::var(name).ok().filter(|given| !given.is_empty());
    cargo.env(name, given.into_iter().chain([option]).collect::<Vec<_>>().join(separator));
    Ok(())
}

/// Where Cargo puts what it builds for the target.
pub fn output_folder(target: &Target, profile: &str) -> Result<PathBuf> {
    Ok(target_folder()?.join(&target.triple).join(profile))
}

/// Where Cargo puts all that it builds.
pub fn target_folder() -> Result<PathBuf> {
    let metadata =
        tool::output(tool::cargo().args(["metadata", "--no-deps", "--format-version=1"]).current_dir(workspace()))?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    Ok(metadata["target_directory"].as_str().ok_or("cargo metadata names no target directory")?.into())
}
