//! The platforms of a release, and how each is linked.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;

use super::Release;
use crate::Result;
use crate::cross::sysroot::{self, remappings};
use crate::cross::{Target, WINDOWS};

enum Linker {
    /// The system's compiler, on the files of glibc 2.17. Zig could not mark a library for the shadow stack.
    OldGlibc,
    /// Zig, with these options. It has the stubs of each system's C library, and the source of musl.
    Zig(&'static str),
    MinGw,
}

pub struct Platform {
    pub triple: &'static str,
    linker: Linker,
    /// What maturin must find the wheel compatible with, if there is a wheel.
    pub wheel: Option<&'static str>,
    /// Whether `.ci/run slow` runs its programs.
    pub has_run: bool,
}

const fn platform(triple: &'static str, linker: Linker, wheel: Option<&'static str>) -> Platform {
    Platform { triple, linker, wheel, has_run: true }
}

/// The slowest to build come first.
pub static PLATFORMS: [Platform; 7] = [
    platform("x86_64-unknown-linux-gnu", Linker::OldGlibc, Some("manylinux2014")),
    platform("x86_64-unknown-linux-musl", Linker::Zig("-target x86_64-linux-musl"), Some("musllinux_1_2")),
    platform(WINDOWS, Linker::MinGw, Some("pypi")),
    Platform {
        has_run: false,
        ..platform("x86_64-apple-darwin", Linker::Zig("-target x86_64-macos.11.0"), Some("pypi"))
    },
    Platform {
        has_run: false,
        ..platform("aarch64-apple-darwin", Linker::Zig("-target aarch64-macos.11.0"), Some("pypi"))
    },
    platform("aarch64-unknown-linux-gnu", Linker::Zig("-target aarch64-linux-gnu.2.17"), Some("manylinux2014")),
    platform(
        "armv7-unknown-linux-gnueabihf",
        Linker::Zig("-target arm-linux-gnueabihf.2.17 -mcpu=generic+v7a+vfp3d16+thumb2-neon-d32"),
        None,
    ),
];

pub const NEVER_RUN: &str = "\
These files were linked on Linux, and have never been run. Run `bin/fourfold demo` before you rely on them.
";

impl Platform {
    pub fn is_windows(&self) -> bool {
        matches!(self.linker, Linker::MinGw)
    }

    pub fn has_shadow_stack(&self) -> bool {
        matches!(self.linker, Linker::OldGlibc)
    }

    pub fn is_musl(&self) -> bool {
        self.triple.ends_with("-musl")
    }

    /// Sets up Cargo, or a program that runs it.
    pub fn builder(&self, release: &Release, command: Command) -> Result<Command> {
        let target = Target::parse(self.triple)?;
        let mut flags = remappings()?;
        flags.extend(sysroot::provide(&target)?.map(|root| format!("--sysroot={}", root.display())));
        // Otherwise Cargo would make no shared library. The linker still makes the command static.
        flags.extend(self.is_musl().then(|| "-Ctarget-feature=-crt-static".into()));
        flags.extend(self.is_windows().then(sysroot::steady_dlltool));
        // These names say which closure a function runs, as in .cargo/config.toml.
        flags.push("-Csymbol-mangling-version=v0".into());
        let mut command = release.command(command, self.triple);
        command.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")).env("MACOSX_DEPLOYMENT_TARGET", "11.0");
        command.env(target.setting("LINKER"), self.write_linker(release)?);
        Ok(command)
    }

    /// Cargo takes a linker without arguments, so they go into a script.
    fn write_linker(&self, release: &Release) -> Result<PathBuf> {
        let line = match self.linker {
            Linker::OldGlibc => {
                // The system's libgcc_s needs a later glibc, but it only stands in for the user's.
                let options = "--sysroot=\"$r\" -B\"$r/usr/lib64\" -L\"$r/usr/lib64\" -Wl,--allow-shlib-undefined";
                format!("r='{}'; exec cc {options}", release.tools.old_glibc.display())
            }
            Linker::Zig(options) => format!("exec cargo-zigbuild zig cc -- {options}"),
            Linker::MinGw => {
                // The imports are sorted by the paths of their libraries. With `/.` in front, ours come before the system's
                // wherever the checkout is.
                let mark = r#"for a; do shift; case $a in /*lib) a=/.$a ;; esac; set -- "$@" "$a"; done"#;
                format!("{mark}; exec x86_64-w64-mingw32-gcc -Wl,--no-insert-timestamp")
            }
        };
        let script = release.work.join(format!("link-{}-gcc", self.triple));
        fs::write(&script, format!("#!/bin/sh\n{line} \"$@\"\n"))?;
        fs::set_permissions(&script, PermissionsExt::from_mode(0o755))?;
        Ok(script)
    }

    /// What the linker adds to the programs, with the files of its licences.
    pub fn runtimes(&self, release: &Release) -> Vec<(&'static str, PathBuf)> {
        let zig = |name, file: &str| (name, release.tools.zig.join(file));
        let mut runtimes = match self.linker {
            Linker::OldGlibc => Vec::new(),
            Linker::Zig(_) => vec![zig("Zig's runtime", "LICENSE"), zig("libunwind", "lib/libunwind/LICENSE.TXT")],
            Linker::MinGw => vec![("MinGW-w64's runtime", "/usr/share/doc/mingw-w64-x86-64-dev/copyright".into())],
        };
        runtimes.extend(self.is_musl().then(|| zig("musl", "lib/libc/musl/COPYRIGHT")));
        runtimes
    }
}
