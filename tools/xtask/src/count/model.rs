//! Cycles of straight-line code, as llvm-mca models them.

use std::fs;
use std::process::Command;

use super::cortex_a9;
use crate::{Result, tool};

/// One core's model.
pub struct Model<'a> {
    pub mca: &'a str,
    pub triple: &'a str,
    pub core: &'a str,
}

impl Model<'_> {
    /// Cycles for an operation of any length. A short one is repeated, so that filling the pipeline does not count.
    pub fn whole(&self, instructions: &[&str]) -> Result<usize> {
        Ok(self.cycles(instructions, (20_000 / instructions.len()).clamp(1, 100))?.round() as usize)
    }

    /// Cycles for each of several runs of the instructions, one after another.
    pub fn cycles(&self, instructions: &[&str], runs: usize) -> Result<f64> {
        let Self { mca, triple, core } = self;
        let source = tempfile::NamedTempFile::new()?;
        let mut lines = Vec::new();
        for &instruction in instructions.iter().filter(|instruction| !needs_address(instruction)) {
            let stand_ins = cortex_a9::stand_ins(instruction).filter(|_| *core == "cortex-a9");
            lines.extend(stand_ins.unwrap_or_else(|| vec![instruction.to_owned()]));
        }
        fs::write(&source, lines.join("\n") + "\n")?;
        let mut command = Command::new(mca);
        command.args([format!("-mtriple={triple}"), format!("-mcpu={core}"), format!("-iterations={runs}")]);
        // The Cortex-A9 may lack NEON, so its model has none by default.
        command.arg("-mattr=+neon");
        let report = tool::output(command.args(["-all-views=false", "-summary-view"]).arg(source.path()))?;

        // llvm-mca skips what it cannot parse, and still succeeds.
        if figure(&report, "Instructions:") != Some(lines.len() * runs) {
            return Err(format!("{mca} did not model every instruction for {core}").into());
        }
        let total = figure(&report, "Total Cycles:").ok_or_else(|| format!("{mca} reports no cycles"))?;
        Ok(total as f64 / runs as f64)
    }
}

fn figure(report: &str, label: &str) -> Option<usize> {
    report.lines().find_map(|line| line.strip_prefix(label))?.trim().parse().ok()
}

/// Branches and the like, which mean nothing in a flat list of instructions and are left out.
fn needs_address(instruction: &str) -> bool {
    const STEMS: [&str; 13] = ["b", "bl", "bx", "blx", "br", "blr", "ret", "cbz", "cbnz", "tbz", "tbnz", "tbb", "adr"];
    const CONDITIONS: [&str; 15] =
        ["", "eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"];
    let mnemonic = instruction.split([' ', '.']).next().unwrap_or_default();
    // The C library has Thumb code, whose conditional instructions need no `it` before them as ARM code.
    let is_it = mnemonic.strip_prefix("it").is_some_and(|rest| rest.trim_matches(['t', 'e']).is_empty());
    is_it || STEMS.iter().filter_map(|stem| mnemonic.strip_prefix(stem)).any(|rest| CONDITIONS.contains(&rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_found_by_their_labels() {
        let report = "Iterations:        100\nInstructions:      9500\nTotal Cycles:      5850\n";
        let figures = ["Instructions:", "Total Cycles:", "IPC:"].map(|label| figure(report, label));
        assert_eq!(figures, [Some(9500), Some(5850), None]);
    }

    #[test]
    fn branches_are_told_from_bit_operations() {
        assert!(["bx lr", "b.ne #0x40", "blo #0x40", "ret", "itte ne"].into_iter().all(needs_address));
        assert!(!["bic r0, r0, #1", "bsl v0.16b, v1.16b, v2.16b", "adrp x0, #0x1000"].into_iter().any(needs_address));
    }
}
