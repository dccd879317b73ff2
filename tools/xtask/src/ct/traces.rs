//! With different secrets, each operation must run the same code and touch the same addresses, in the same order.

use std::fs;
use std::path::Path;
use std::process::Command;

use fourfold_testkit::Rng;

use super::program::{Program, SECRET_BYTES, build, native_cargo};
use super::{Check, verdict};
use crate::{Result, tool};

/// Random, sparse and dense. None is refused, and the first bytes set off the planted leaks.
fn secrets() -> [Vec<u8>; 3] {
    let sparse = (0..SECRET_BYTES).map(|i| u8::from(i % 13 == 1)).collect();
    [Rng::new(1).bytes(SECRET_BYTES), sparse, vec![0xff; SECRET_BYTES]]
}

fn qemu(program: &Program, plugin: Option<&Path>) -> Command {
    let runner = program.linux.map_or("qemu-x86_64 -cpu max".into(), |linux| linux.runner(linux.cpu));
    let mut words = runner.split(' ');
    let mut qemu = Command::new(words.next().expect("a runner names a program"));
    qemu.args(words).args(plugin.iter().flat_map(|plugin| ["-plugin".as_ref(), plugin.as_os_str()]));
    qemu
}

fn operations(program: &Program, plugin: &Path, backend: &str, filter: &str) -> Result<String> {
    let run = |secrets: &Vec<u8>| program.watch(qemu(program, Some(plugin)), backend, filter, secrets);
    let runs = secrets().iter().map(run).collect::<Result<Vec<_>>>()?;
    // A line is the digest, the count of Valgrind's errors, and the name.
    verdict(runs[0].iter().enumerate().map(|(i, line)| {
        (line.splitn(3, ' ').last().unwrap_or(line), runs.iter().any(|other| other.get(i) != Some(line)))
    }))
}

/// The command, from its start to the public key of a key file. The planted leak is a difference in the file's layout.
fn key_files(program: &Program, plugin: &Path, command: &Path) -> Result<String> {
    let folder = tempfile::tempdir()?;
    let (key, copy) = (folder.path().join("key"), folder.path().join("fourfold"));
    // Another run of Cargo may link the command anew, and all digests must come from one program.
    // A file that this process wrote could still be open in a child of another thread, and so refuse to run.
    tool::run(Command::new("cp").arg(command).arg(&copy))?;
    let command = &copy;
    let digest = || -> Result<String> {
        let output = tool::output(qemu(program, Some(plugin)).arg(command).arg("pubkey").arg(&key))?;
        Ok(output.split_once(' ').ok_or("the plugin printed no digest")?.0.into())
    };
    let mut found = Vec::new();
    for kind in
        ["--for sign", "--for agree", "--curve curve41417 --format montgomery", "--curve curve41417 --format zrtp"]
    {
        let new_key = |_| {
            fs::remove_file(&key).ok();
            tool::output(Command::new(command).arg("keygen").args(kind.split(' ')).arg("--out").arg(&key))?;
            digest()
        };
        let digests = (0..4).map(new_key).collect::<Result<Vec<_>>>()?;
        found.push((kind, digests.iter().any(|digest| *digest != digests[0])));
    }
    let before = digest()?;
    fs::write(&key, fs::read_to_string(&key)?.replace("secret: ", "secret :"))?;
    found.push(("planted: a moved blank", digest()? != before));
    verdict(found.into_iter())
}

pub fn checks<'a>(program: &'a Program, filter: &'a str) -> Result<Vec<(String, Check<'a>)>> {
    tool::require(program.linux.map_or("qemu-x86_64", |linux| linux.qemu), "qemu-user")?;
    let plugin = build(native_cargo(), "fourfold-tracer")?;
    let mut checks: Vec<(String, Check)> = Vec::new();
    for backend in program.backends(qemu(program, None))? {
        // On x86-64 Valgrind has seen all but the routines that need ADX, which it hides.
        let filter = match (program.linux, backend.as_str(), filter) {
            (None, "bmi2", "") => "curve41417",
            (None, _, "") => continue,
            _ => filter,
        };
        let plugin = plugin.clone();
        checks.push((format!("traces on {backend}"), Box::new(move || operations(program, &plugin, &backend, filter))));
    }
    if program.linux.is_none() && filter.is_empty() {
        let command = program.command()?;
        checks.push(("traces of key files".into(), Box::new(move || key_files(program, &plugin, &command))));
    }
    Ok(checks)
}
