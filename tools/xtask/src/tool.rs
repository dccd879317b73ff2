//! Runs other programs, with errors that name them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use crate::Result;

/// The Cargo that runs this task.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Where Cargo keeps the sources of dependencies.
pub fn cargo_home() -> Result<PathBuf> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    Ok(home.ok_or("there is no home folder; set CARGO_HOME")?)
}

/// Unpacks one of conda-forge's packages into a new folder, whole or not at all.
pub fn conda(package: &str, folder: &Path) -> Result {
    let micromamba =
        find("micromamba").ok_or_else(|| format!("micromamba is not installed, and must fetch {package}"))?;
    let (mut fetch, partial) = (Command::new(micromamba), folder.with_extension("partial"));
    fetch.args(["create", "--yes", "--quiet", "--no-deps", "--channel", "conda-forge", "--prefix"]).arg(&partial);
    output(fetch.arg(package))?;
    Ok(fs::rename(partial, folder)?)
}

/// The program's place on the `PATH`.
pub fn find(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}

/// Fails unless the program is installed, and names the Debian packages that bring it.
pub fn require(program: &str, packages: &str) -> Result {
    let advice = || format!("{program} is not installed; on Debian or Ubuntu run `apt-get install {packages}`").into();
    find(program).map(drop).ok_or_else(advice)
}

/// Runs the command to its end, and fails if it does.
pub fn run(command: &mut Command) -> Result {
    let status = command.status();
    let status = status.map_err(|error| not_started(command, &error))?;
    if status.success() { Ok(()) } else { Err(format!("{} failed ({status})", name(command)).into()) }
}

/// What the command prints.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| not_started(command, &error))?;
    if !output.status.success() {
        return Err(format!("{} failed ({})", name(command), output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?.trim_end().to_owned())
}

fn name(command: &Command) -> String {
    command.get_program().to_string_lossy().into_owned()
}

fn not_started(command: &Command, error: &io::Error) -> String {
    format!("cannot run {}: {error}", name(command))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_program_is_named_with_its_package() {
        let error = require("fourfold-no-such-program", "its-package").unwrap_err().to_string();
        assert!(error.starts_with("fourfold-no-such-program") && error.contains("install its-package"), "{error}");
    }

    #[test]
    fn a_failing_program_is_an_error() {
        assert!(output(cargo().arg("--version")).unwrap().starts_with("cargo "));
        assert!(run(cargo().arg("--no-such-option").stderr(Stdio::null())).is_err());
    }
}
