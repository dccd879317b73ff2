//! `watched.c`, which calls every function of the two C libraries that takes a secret. It is watched as `fourfold-ct` is.

use std::path::Path;
use std::process::Command;

use super::program::{self, Program};
use crate::{Result, tool, workspace};

/// A function whose name holds one of these takes nothing secret.
const PUBLIC: &[&str] = &[
    "_vartime",
    "ecc_mul_double",
    "verify",
    "Verify",
    "decompress",
    "decode",
    "error_message",
    "fourfold_version",
    "fourfold_backend",
    "qubic_arbitrator",
    "qubic_computor_list_digest",
    "qubic_tick_",
    "qubic_id_encode",
    "qubic_build_transaction",
    "qubic_parse_transaction",
    "qubic_identity_encode",
    "qubic_signature_encode",
];

fn symbols(file: &Path, kind: &str) -> Result<String> {
    tool::output(Command::new("nm").args(["--dynamic", "--format=just-symbols", kind]).arg(file))
}

/// Builds it beside `rust`, a release build.
pub fn build(rust: &Program) -> Result<Program> {
    let libraries = [("fourfold-capi", "libfourfold.so"), ("fourfold-fourqlib", "libFourQ.so")];
    if !rust.prebuilt {
        libraries.iter().try_for_each(|(package, _)| program::build(program::native_cargo(), package).map(drop))?;
    }
    let (libraries, path) =
        (libraries.map(|(_, file)| rust.path.with_file_name(file)), rust.path.with_file_name("watched"));
    let mut compiler = Command::new("cc");
    compiler.args(["-O1", "-Wall", "-Wextra", "-Werror", "-rdynamic", "-Iinclude", "-Icrates/fourqlib/include"]);
    compiler.arg("tools/constant-time/watched.c").args(&libraries).arg("-Wl,-rpath,$ORIGIN").arg("-o").arg(&path);
    tool::run(compiler.current_dir(workspace()))?;

    let called = symbols(&path, "--undefined-only")?;
    for library in &libraries {
        let exported = symbols(library, "--defined-only")?;
        let is_covered =
            |name: &&str| called.lines().any(|one| one == *name) || PUBLIC.iter().any(|part| name.contains(part));
        if let Some(name) = exported.lines().find(|name| !is_covered(name)) {
            return Err(format!("{name} is neither called by watched.c nor known to take nothing secret").into());
        }
    }
    // The stepper computes AVX-512's results itself, and this holds it to the right ones.
    let digest = tool::output(Command::new(&path).args(["watched", "portable"]))?.lines().last().map(Into::into);
    Ok(Program { name: "the C libraries".into(), path, linux: None, prebuilt: rust.prebuilt, digest })
}
