//! Builds the probe, and traces it under qemu.

use std::fs;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::trace::Trace;
use crate::cross::{self, Linux, Target};
use crate::{Result, tool, workspace};

const PROBE: &str = "fourfold-probe";

pub struct Probe {
    pub target: Target,
    linux: &'static Linux,
    program: PathBuf,
}

/// The traces of one subject, which have a section for each operation of each round.
pub struct Measured {
    pub subject: String,
    /// The operations of a round, and whether each runs in constant time.
    operations: Vec<(String, bool)>,
    /// By variant.
    pub traces: Vec<(String, Trace)>,
}

impl Probe {
    /// Links statically, so that qemu knows the names of the C library's functions too.
    pub fn build(target: &str, features: &[String]) -> Result<Self> {
        let target = Target::parse(target)?;
        let probe = Self::of(cross::output_folder(&target, "release")?.join(PROBE), target)?;
        let mut cargo = cross::cargo(&probe.target, "rustc", None)?;
        cargo.args(["--release", "--package", PROBE]).current_dir(workspace());
        cargo.args(features.iter().map(|feature| format!("--features={feature}")));
        tool::run(cargo.args(["--", "-Ctarget-feature=+crt-static"]))?;
        Ok(probe)
    }

    /// A program that behaves as the probe does.
    pub fn of(program: PathBuf, target: Target) -> Result<Self> {
        let linux = target.linux.ok_or("only Linux programs can be traced")?;
        tool::require(linux.qemu, "qemu-user")?;
        Ok(Self { program, target, linux })
    }

    /// Traces the given variants, or else all. Fails if their results differ.
    pub fn measure(&self, subject: &str, variants: &[impl AsRef<str>], rounds: u32) -> Result<Measured> {
        self.choose("subject", None, &[subject])?;
        self.measure_each(subject, self.choose("backend or variant", Some(subject), variants)?, rounds)
    }

    /// The same without asking whether the program knows those names.
    pub fn measure_each(&self, subject: &str, variants: Vec<String>, rounds: u32) -> Result<Measured> {
        let (mut traces, mut expected) = (Vec::new(), None);
        for variant in variants {
            let (trace, printed) = self.trace(subject, &variant, rounds)?;
            if *expected.get_or_insert_with(|| printed.clone()) != printed {
                return Err(format!("{subject}: {variant} gives other results than the variant before it").into());
            }
            traces.push((variant, trace));
        }
        let printed = expected.ok_or_else(|| format!("{subject} does not run on {}", self.linux.name))?;
        let round = printed.lines().take(printed.lines().count() / rounds as usize);
        let operations = round.filter_map(|line| line.split_once('\t'));
        let operations = operations.map(|(name, rest)| (name.to_owned(), rest.starts_with("constant"))).collect();
        Ok(Measured { subject: subject.to_owned(), operations, traces })
    }

    /// The wanted ones of the names that the probe lists, or all of them if none is wanted.
    fn choose(&self, kind: &str, subject: Option<&str>, wanted: &[impl AsRef<str>]) -> Result<Vec<String>> {
        let listed = tool::output(self.qemu(&[]).args(subject))?;
        let (listed, wanted): (Vec<_>, Vec<_>) = (listed.lines().collect(), wanted.iter().map(AsRef::as_ref).collect());
        match wanted.iter().find(|name| !listed.contains(name)) {
            Some(name) => Err(format!("{} has no {kind} {name}, only {}", self.linux.name, listed.join(", ")).into()),
            None => Ok(if wanted.is_empty() { listed } else { wanted }.into_iter().map(str::to_owned).collect()),
        }
    }

    fn qemu(&self, options: &[&str]) -> Command {
        let mut qemu = Command::new(self.linux.qemu);
        qemu.args(["-cpu", self.linux.cpu]).args(options).arg(&self.program);
        qemu
    }

    /// What the probe runs, and what it prints.
    fn trace(&self, subject: &str, variant: &str, rounds: u32) -> Result<(Trace, String)> {
        // The results go to a file, since a second pipe could fill up while the first is being read.
        let printed = tempfile::NamedTempFile::new()?;
        let mut qemu = self.qemu(&["-d", "in_asm,exec,nochain"]);
        qemu.args([subject, variant, &rounds.to_string()]);
        let mut child = qemu.stdout(printed.reopen()?).stderr(Stdio::piped()).spawn()?;
        let trace = Trace::read(BufReader::new(child.stderr.take().ok_or("qemu has no log")?));
        let (status, trace, printed) = (child.wait()?, trace?, fs::read_to_string(printed)?);
        if !status.success() || printed.is_empty() || trace.totals().len() != printed.lines().count() {
            return Err(format!("the probe did not finish its rounds of {subject} on {variant} ({status})").into());
        }
        Ok((trace, printed))
    }
}

impl Measured {
    /// The operations of a round.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.operations.iter().map(|(name, _)| name.as_str())
    }

    /// The mean for one item of each operation, given a count for each section of `items` items.
    pub fn means(&self, counts: &[usize], items: usize) -> Vec<usize> {
        let width = self.operations.len();
        let items = items * counts.len() / width;
        (0..width).map(|i| (counts[i..].iter().step_by(width).sum::<usize>() + items / 2) / items).collect()
    }

    /// A secret must not change a count.
    pub fn check_constant(&self) -> Result {
        self.traces.iter().try_for_each(|(variant, trace)| match self.varying(&trace.totals()) {
            Some(name) => Err(format!("{}, {name} on {variant}: the count depends on a secret", self.subject).into()),
            None => Ok(()),
        })
    }

    /// The first operation that should take the same count in every round, and does not.
    fn varying(&self, counts: &[usize]) -> Option<&str> {
        let varies = |i: usize| counts[i..].iter().step_by(self.operations.len()).any(|&count| count != counts[i]);
        self.names().enumerate().find(|&(i, _)| self.operations[i].1 && varies(i)).map(|(_, name)| name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measured() -> Measured {
        let operations = [("a", true), ("b", true), ("c", false)].map(|(name, constant)| (name.to_owned(), constant));
        Measured { subject: String::new(), operations: operations.into(), traces: Vec::new() }
    }

    #[test]
    fn only_a_variable_time_count_may_vary() {
        assert_eq!(measured().varying(&[9, 5, 11, 9, 5, 12]), None);
        assert_eq!(measured().varying(&[9, 5, 11, 9, 6, 11]), Some("b"));
    }

    #[test]
    fn means_are_by_operation() {
        assert_eq!(measured().means(&[14, 2_000, 4_000_000, 14, 2_020, 4_000_007], 2), [7, 1_005, 2_000_002]);
    }
}
