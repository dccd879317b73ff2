//! Builds the standard library for a target that rustup has not installed.
//!
//! Unlike `-Zbuild-std`, which builds it again for each profile and checkout, this keeps one copy in the user's cache.
//! The project's own code is then compiled as stable Rust.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use super::{Target, WINDOWS};
use crate::{Result, tool, workspace};

const SOURCE: &str = "lib/rustlib/src/rust/library";

/// A system root with the target's standard library, or `None` if the compiler's own has it.
pub fn provide(target: &Target) -> Result<Option<PathBuf>> {
    if Path::new(&rustc(&["--print", "target-libdir", "--target", &target.triple])?).is_dir() {
        return Ok(None);
    }
    let version = rustc(&["--version"])?;
    let words: Vec<_> = version.split([' ', '(', ')']).filter(|word| !word.is_empty()).skip(1).take(2).collect();
    let home = cache()?.join(format!("std-{}", words.join("-")));
    let sysroot = home.join("sysroot");
    let libraries = sysroot.join("lib/rustlib").join(&target.triple).join("lib");
    if libraries.is_dir() {
        return Ok(Some(sysroot));
    }

    fs::create_dir_all(&home).map_err(|error| format!("cannot create {}: {error}", home.display()))?;
    let _lock = lock(&home.join(format!("{}.lock", target.triple)))?;
    if !libraries.is_dir() {
        let source = source(&home, words[0], target)?;
        eprintln!("Building the standard library for {} in {}, once", target.triple, home.display());
        let work = home.join(&target.triple);
        if work.is_dir() {
            // What an interrupted build has left could put two copies of a library in place.
            fs::remove_dir_all(&work)?;
        }
        build(&source, target, &work)?;
        install(&built_in(&work, target), &libraries)?;
        fs::remove_dir_all(work)?;
    }
    Ok(Some(sysroot))
}

fn compiler() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
}

/// What the compiler prints.
pub fn rustc(arguments: &[&str]) -> Result<String> {
    tool::output(compiler().args(arguments))
}

/// The compiler's option that writes `name` in place of a folder's path.
fn remap(folder: &Path, name: &str) -> String {
    format!("--remap-path-prefix={}={name}", folder.display())
}

/// The compiler's options that keep this machine's paths out of a program.
pub fn remappings() -> Result<Vec<String>> {
    // With its source installed, the standard library's paths would be local ones.
    let sources = Path::new(&rustc(&["--print", "sysroot"])?).join(SOURCE);
    Ok(vec![remap(workspace(), "/fourfold"), remap(&tool::cargo_home()?, "/cargo"), remap(&sources, "/rust/library")])
}

/// The compiler's option that keeps paths out of a program's imports on Windows.
pub fn steady_dlltool() -> String {
    format!("-Cdlltool={}", workspace().join("tools/xtask/dlltool").display())
}

/// Where this project keeps what it has fetched or built once.
pub fn cache() -> Result<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    let cache = chosen.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(cache.ok_or("there is no home folder; set XDG_CACHE_HOME")?.join("fourfold"))
}

/// Keeps other runs of this task out until the file is dropped.
fn lock(path: &Path) -> io::Result<File> {
    let file = File::create(path)?;
    file.lock()?;
    Ok(file)
}

/// The standard library's source: rustup's component, or else conda-forge's package of the same release.
fn source(home: &Path, release: &str, target: &Target) -> Result<PathBuf> {
    let installed = Path::new(&rustc(&["--print", "sysroot"])?).join(SOURCE);
    if installed.is_dir() {
        return Ok(installed);
    }
    let _lock = lock(&home.join("source.lock"))?;
    let prefix = home.join("source");
    if !prefix.is_dir() {
        let advice = format!("there is no standard library for {0}; run `rustup target add {0}`", target.triple);
        tool::conda(&format!("rust-src={release}"), &prefix).map_err(|error| format!("{error}, so {advice}"))?;
    }
    Ok(prefix.join(SOURCE))
}

/// Builds everything where tests can run, `std` for other operating systems, and `core` and `alloc` for the rest.
fn build(source: &Path, target: &Target, work: &Path) -> Result {
    let has_system = ["-linux-", "-windows-", "-darwin"].iter().any(|system| target.triple.contains(system));
    let (package, features, command): (_, _, &[_]) = match target.linux.is_some() || target.triple == WINDOWS {
        true => ("sysroot", "panic-unwind", &["build"]),
        // Without the shared library, this needs no linker.
        false if has_system => ("std", "panic-unwind", &["rustc", "--lib", "--crate-type=rlib"]),
        false => ("alloc", "compiler-builtins-mem", &["build"]),
    };
    // Programs then hold no path of this machine.
    let mut flags = vec![remap(source, "/rust/library"), remap(&tool::cargo_home()?, "/cargo"), remap(work, "/build")];
    flags.extend(["-Zforce-unstable-if-unmarked", "-Cembed-bitcode=yes"].map(String::from));
    if target.triple == WINDOWS {
        build_startup(source, &built_in(work, target))?;
        flags.extend([format!("-L{}", built_in(work, target).display()), steady_dlltool()]);
    }
    let mut cargo = tool::cargo();
    cargo.args(command).args(["--quiet", "--release", "--locked", "--features", features, "--target", &target.triple]);
    cargo.arg("--manifest-path").arg(source.join(package).join("Cargo.toml")).arg("--target-dir").arg(work);
    if let Some(linux) = target.linux {
        tool::require(&linux.tool("gcc"), &linux.packages())?;
        cargo.env(target.setting("LINKER"), linux.tool("gcc"));
    }
    // The result is shared, so it must not depend on one caller's profile.
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_PROFILE_")) {
        cargo.env_remove(name);
    }
    tool::run(cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")))
}

fn built_in(work: &Path, target: &Target) -> PathBuf {
    work.join(&target.triple).join("release/deps")
}

/// MinGW's programs begin and end with these two objects, which Cargo does not build.
fn build_startup(source: &Path, folder: &Path) -> Result {
    tool::require("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32")?;
    fs::create_dir_all(folder)?;
    ["rsbegin", "rsend"].iter().try_for_each(|name| {
        let mut rustc = compiler();
        rustc.args(["--emit=obj", "--cap-lints=allow", "--target", WINDOWS, &remap(source, "/rust/library")]);
        rustc.arg(source.join(format!("rtstartup/{name}.rs"))).arg("-o").arg(folder.join(format!("{name}.o")));
        tool::run(rustc.env("RUSTC_BOOTSTRAP", "1"))
    })
}

/// Moves the libraries into place, all at once.
fn install(built: &Path, libraries: &Path) -> io::Result<()> {
    for entry in fs::read_dir(built)? {
        let path = entry?.path();
        if path.extension().is_none_or(|extension| extension != "rlib" && extension != "o") {
            fs::remove_file(path)?;
        }
    }
    libraries.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::rename(built, libraries)
}
