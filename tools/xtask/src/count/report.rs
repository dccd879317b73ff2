//! What `cargo xtask count` prints for one subject.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::baseline::Baseline;
use super::model::Model;
use super::probe::Measured;
use super::table::{grouped, heading, row};
use super::trace::Trace;
use super::{FOURQ, Options};
use crate::Result;

pub struct Report<'a> {
    pub baseline: &'a Baseline,
    pub options: &'a Options,
    pub triple: &'a str,
    pub measured: &'a Measured,
}

impl Report<'_> {
    pub fn print(&self) -> Result {
        self.instructions();
        self.kernels()?;
        if self.options.whole {
            self.whole()?;
        }
        if self.options.profile {
            self.measured.traces.iter().for_each(|(variant, trace)| self.profile(variant, trace));
        }
        Ok(())
    }

    fn is_fourq(&self) -> bool {
        self.measured.subject == FOURQ
    }

    /// The mean for one item of each operation, given a count for each section.
    fn means(&self, counts: &[usize]) -> Vec<usize> {
        self.measured.means(counts, if self.options.batch { 4 } else { 1 })
    }

    fn cores(&self) -> Vec<&str> {
        let chosen = &self.options.core;
        if chosen.is_empty() { self.baseline.cores.to_vec() } else { chosen.iter().map(String::as_str).collect() }
    }

    fn model<'a>(&'a self, core: &'a str) -> Model<'a> {
        Model { mca: &self.options.mca, triple: self.triple, core }
    }

    fn instructions(&self) {
        let builds = if self.is_fourq() { self.baseline.builds } else { &[] };
        let brackets = if self.is_fourq() { " In brackets: FourQlib's best over ours." } else { "" };
        println!("Instructions executed under qemu, not hardware timings.{brackets}\n");
        heading(&format!("{} on {}", self.measured.subject, self.baseline.target), self.measured.names());
        builds.iter().for_each(|(build, counts)| row(build, counts.map(grouped)));
        for (variant, trace) in &self.measured.traces {
            let cell = |(i, count): (usize, usize)| match builds.last() {
                Some((_, best)) => format!("{} ({:.2})", grouped(count), best[i] as f64 / count as f64),
                None => grouped(count),
            };
            row(&format!("`{variant}`"), self.means(&trace.totals()).into_iter().enumerate().map(cell));
        }
        println!();
    }

    fn kernels(&self) -> Result {
        let wanted: Vec<_> =
            self.baseline.kernels.into_iter().chain(self.options.kernel.iter().map(|x| &**x)).collect();
        let mut kernels = BTreeMap::new();
        for (_, trace) in &self.measured.traces {
            let found = trace.profile().into_keys().filter(|name| wanted.iter().any(|part| name.contains(part)));
            kernels.extend(found.map(|function| (function, trace.first_call(function))));
        }
        if kernels.is_empty() {
            return Ok(());
        }

        println!("Cycles modelled by llvm-mca, not hardware timings.\n");
        heading("Kernel", ["Instructions"].into_iter().chain(self.cores()));
        let line = |name: &str, length: usize, cycles: &[f64]| {
            let cycles = cycles.iter().map(|cycles| format!("{cycles:.1}"));
            row(name, [length.to_string()].into_iter().chain(cycles));
        };
        for &(name, length, cycles) in
            self.baseline.modelled.iter().filter(|_| self.is_fourq() && self.options.core.is_empty())
        {
            line(name, length, cycles);
        }
        for (function, instructions) in kernels {
            let cycles = self.cores().into_iter().map(|core| self.model(core).cycles(&instructions, 100));
            let path: Vec<_> = function.split("::").collect();
            let name = format!("`{}`", path[path.len().saturating_sub(2)..].join("::"));
            line(&name, instructions.len(), &cycles.collect::<Result<Vec<_>>>()?);
        }
        println!();
        Ok(())
    }

    fn whole(&self) -> Result {
        println!("Cycles of the first round's instructions, modelled by llvm-mca, not hardware timings.\n");
        heading("Model and variant", self.measured.names());
        for core in self.cores() {
            for (variant, trace) in &self.measured.traces {
                let cycles = (0..self.measured.names().count()).map(|i| self.model(core).whole(&trace.section(i)));
                let cycles = self.means(&cycles.collect::<Result<Vec<_>>>()?);
                row(&format!("{core}, `{variant}`"), cycles.into_iter().map(grouped));
            }
        }
        println!();
        Ok(())
    }

    fn profile(&self, variant: &str, trace: &Trace) {
        let profile = trace.profile().into_iter().map(|(function, counts)| (function, self.means(&counts)));
        let mut rows: Vec<_> = profile.collect();
        rows.sort_by_key(|(_, counts)| Reverse(counts.iter().sum::<usize>()));
        heading(&format!("Instructions of `{variant}`, by function"), self.measured.names());
        for (function, counts) in rows {
            let name = if function.is_empty() { "(no symbol)" } else { function };
            row(
                &format!("`{}`", name.replace("fourfold::", "").replace("fourfold_kernels::", "")),
                counts.into_iter().map(grouped),
            );
        }
        println!();
    }
}
