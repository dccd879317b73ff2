//! Reads the log of `qemu -d in_asm,exec,nochain`.
//!
//! qemu lists each block of straight-line code once, as it translates it, and then writes a line for each time that it
//! runs it. Weighting those lines by the blocks' lengths gives the same count as single-stepping, from a far shorter log.

use std::collections::{BTreeMap, HashMap};
use std::io::BufRead;

use crate::Result;

/// The function whose calls start and end the sections, in the probe and in `peer.c`.
const MARKS: [&str; 2] = ["fourfold_probe::section::mark", "fourfold_mark"];

struct Block {
    function: String,
    instructions: Vec<String>,
}

/// The blocks that ran within each section.
#[derive(Default)]
pub struct Trace {
    blocks: Vec<Block>,
    sections: Vec<Vec<usize>>,
}

impl Trace {
    pub fn read(log: impl BufRead) -> Result<Self> {
        let (mut trace, mut known, mut listed) = (Self::default(), HashMap::new(), Vec::new());
        let (mut inside, mut marking) = (false, false);
        for line in log.lines() {
            let line = line?;
            if line.starts_with("0x") {
                // The address, the encoding and the instruction are two blanks apart.
                listed.push(line.splitn(3, "  ").nth(2).unwrap_or_default().trim().to_owned());
            }
            let Some((key, symbol)) = line.strip_prefix("Trace").and_then(|line| line.split_once(']')) else {
                continue;
            };
            if !listed.is_empty() {
                known.insert(key.to_owned(), trace.blocks.len());
                let function = format!("{:#}", rustc_demangle::demangle(symbol.trim()));
                trace.blocks.push(Block { function, instructions: std::mem::take(&mut listed) });
            }
            let block = *known.get(key).ok_or("qemu lists no instructions; it must be built with Capstone")?;
            let was_marking = std::mem::replace(&mut marking, MARKS.contains(&&*trace.blocks[block].function));
            if marking && !was_marking {
                inside = !inside;
                trace.sections.extend(inside.then(Vec::new));
            } else if let Some(section) = trace.sections.last_mut().filter(|_| inside && !marking) {
                section.push(block);
            }
        }
        Ok(trace)
    }

    /// How many instructions each section ran.
    pub fn totals(&self) -> Vec<usize> {
        let length = |&block: &usize| self.blocks[block].instructions.len();
        self.sections.iter().map(|section| section.iter().map(length).sum()).collect()
    }

    /// How many instructions each function ran in each section, without those of the functions that it called.
    pub fn profile(&self) -> BTreeMap<&str, Vec<usize>> {
        let mut profile = BTreeMap::new();
        for (number, section) in self.sections.iter().enumerate() {
            for block in section.iter().map(|&block| &self.blocks[block]) {
                let counts = profile.entry(&*block.function).or_insert_with(|| vec![0; self.sections.len()]);
                counts[number] += block.instructions.len();
            }
        }
        profile
    }

    /// The instructions of a section, in the order in which they ran.
    pub fn section(&self, number: usize) -> Vec<&str> {
        self.sections[number].iter().flat_map(|&block| &self.blocks[block].instructions).map(String::as_str).collect()
    }

    /// The instructions of the first call of a function that calls no other.
    pub fn first_call(&self, function: &str) -> Vec<&str> {
        let blocks = self.sections.iter().flatten().map(|&block| &self.blocks[block]);
        let call = blocks.skip_while(|block| block.function != function).take_while(|block| block.function == function);
        call.flat_map(|block| &block.instructions).map(String::as_str).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOG: &str = "\
IN: _ZN14fourfold_probe7section4mark17h0123456789abcdefE
0x1000:  e12fff1e  bx       lr

Trace 0: 0xa0 [0/1000/0/0] _ZN14fourfold_probe7section4mark17h0123456789abcdefE
IN: caller
0x2000:  2c00       cmp      r4, #0
0x2002:  f000 809c  bl       #0x3000

Trace 0: 0xb0 [0/2000/0/0] caller
IN: kernel
0x3000:  e3a01007  mov      r1, #7
0x3004:  e08f0000  add      r0, pc, r0
0x3008:  e12fff1e  bx       lr

Trace 0: 0xc0 [0/3000/0/0] kernel
Trace 0: 0xb0 [0/2000/0/0] caller
Trace 0: 0xa0 [0/1000/0/0] _ZN14fourfold_probe7section4mark17h0123456789abcdefE
Trace 0: 0xb0 [0/2000/0/0] caller
Trace 0: 0xa0 [0/1000/0/0] _ZN14fourfold_probe7section4mark17h0123456789abcdefE
Trace 0: 0xc0 [0/3000/0/0] kernel
Trace 0: 0xa0 [0/1000/0/0] _ZN14fourfold_probe7section4mark17h0123456789abcdefE
";

    #[test]
    fn only_blocks_between_marks_count() {
        let trace = Trace::read(LOG.as_bytes()).unwrap();
        assert_eq!(trace.totals(), [7, 3]);
        assert_eq!(trace.profile(), [("caller", vec![4, 0]), ("kernel", vec![3, 3])].into());
        assert_eq!(trace.section(1), trace.first_call("kernel"));
        assert_eq!(trace.first_call("caller"), ["cmp      r4, #0", "bl       #0x3000"]);
    }

    #[test]
    fn a_block_without_a_listing_is_an_error() {
        assert!(Trace::read(&b"OBJD-T: 1eff2fe1\nTrace 0: 0xa0 [0/1000/0/0] main\n"[..]).is_err());
    }
}
