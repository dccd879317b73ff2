//! The programs that a release needs beyond Rust's. Their versions are fixed, since the files depend on them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::cross::sysroot;
use crate::{Result, tool};

const FROM_PYPI: [&str; 4] = ["ziglang==0.17.1", "cargo-zigbuild==0.24.1", "maturin==1.17.3", "wheel==0.45.1"];

pub struct Toolbox {
    /// The search path, with those programs first.
    pub path: OsString,
    /// Where Zig is installed, with the sources of its runtimes.
    pub zig: PathBuf,
    /// The files of glibc 2.17 for x86-64.
    pub old_glibc: PathBuf,
}

impl Toolbox {
    /// Fetches what is missing into the user's cache.
    pub fn provide() -> Result<Self> {
        let needed = [
            ("cc", "gcc"),
            ("llvm-objcopy", "llvm"),
            ("npm", "npm"),
            ("patchelf", "patchelf"),
            ("python3", "python3-venv"),
            ("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32"),
            ("zip", "zip"),
        ];
        needed.into_iter().try_for_each(|(program, package)| tool::require(program, package))?;
        let cache = sysroot::cache()?;
        let (environment, glibc) = (cache.join("release-tools"), cache.join("glibc-2.17"));
        fs::create_dir_all(&cache)?;
        let python = environment.join("bin/python");
        if !environment.join("bin/pip").exists() {
            tool::run(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
        }
        let install = ["-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check"];
        tool::run(Command::new(&python).args(install).args(FROM_PYPI))?;
        if !glibc.is_dir() {
            tool::conda("sysroot_linux-64=2.17", &glibc)?;
        }
        let others = env::var_os("PATH").unwrap_or_default();
        Ok(Self {
            path: env::join_paths([environment.join("bin")].into_iter().chain(env::split_paths(&others)))?,
            zig: tool::output(Command::new(python).args(["-c", "import ziglang; print(*ziglang.__path__)"]))?.into(),
            old_glibc: glibc.join("x86_64-conda-linux-gnu/sysroot"),
        })
    }
}
