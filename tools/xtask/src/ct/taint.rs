//! Memcheck takes the secrets for undefined, and reports each branch and address that depends on them.

use std::fs;
use std::process::Command;

use fourfold_testkit::Rng;

use super::program::{Program, SECRET_BYTES};
use super::{Check, verdict};
use crate::{Result, tool};

/// The one branch that may depend on a secret.
const ALLOWED: &str = "{\n declassification\n Memcheck:Cond\n fun:*fourfold*2ct10declassify*\n}\n";

fn check(program: &Program, backend: &str, filter: &str) -> Result<String> {
    let [allowed, log] = ["supp", "log"].map(|extension| program.path.with_extension(format!("{backend}.{extension}")));
    fs::write(&allowed, ALLOWED)?;
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--error-limit=no", "--leak-check=no"]);
    valgrind.args([format!("--suppressions={}", allowed.display()), format!("--log-file={}", log.display())]);
    let lines = program.watch(valgrind, backend, filter, &Rng::new(1).bytes(SECRET_BYTES))?;
    let operations = lines.iter().filter_map(|line| line.split_once(' ')).map(|(errors, name)| (name, errors != "0"));
    verdict(operations).map_err(|faults| format!("see {}{faults}", log.display()).into())
}

pub fn checks<'a>(program: &'a Program, filter: &'a str) -> Result<Vec<(String, Check<'a>)>> {
    tool::require("valgrind", "valgrind")?;
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--tool=none"]);
    let of = |backend: String| -> (_, Check) {
        (format!("taint on {backend}"), Box::new(move || check(program, &backend, filter)))
    };
    Ok(program.backends(valgrind)?.into_iter().map(of).collect())
}
