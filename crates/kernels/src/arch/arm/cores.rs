//! The variant that the FourQNEON paper found best on each core.
use super::Variant;

const ARM_LIMITED: u32 = 0x41;
const CORTEX_A7: u32 = 0xc07;
const CORTEX_A8: u32 = 0xc08;
const CORTEX_A9: u32 = 0xc09;

/// Any core that the paper does not name counts as a Cortex-A15.
fn best(implementer: u32, part: u32) -> Variant {
    match (implementer, part) {
        (ARM_LIMITED, CORTEX_A7) => Variant::INTERLEAVE,
        (ARM_LIMITED, CORTEX_A8 | CORTEX_A9) => Variant::INTERLEAVE_MIX,
        _ => Variant::PLAIN,
    }
}

/// The cores that the text of `/proc/cpuinfo` lists.
#[derive(Default)]
pub struct Cores {
    /// The start of the current line, without its blanks.
    line: [u8; 32],
    length: usize,
    implementer: u32,
    variant: Option<Variant>,
}

impl Cores {
    /// Takes the text in pieces of any size.
    pub fn read(&mut self, text: &[u8]) {
        for &byte in text {
            if byte == b'\n' {
                self.end_line();
            } else if !byte.is_ascii_whitespace() && self.length < self.line.len() {
                self.line[self.length] = byte;
                self.length += 1;
            }
        }
    }

    fn end_line(&mut self) {
        let line = &self.line[..core::mem::take(&mut self.length)];
        let number = |key: &[u8]| u32::from_str_radix(str::from_utf8(line.strip_prefix(key)?).ok()?, 16).ok();
        if let Some(implementer) = number(b"CPUimplementer:0x") {
            self.implementer = implementer;
        } else if let Some(part) = number(b"CPUpart:0x") {
            // Where cores differ, long work ends up on the big ones.
            let own = best(self.implementer, part);
            self.variant = Some(if self.variant.is_none_or(|others| others == own) { own } else { Variant::PLAIN });
        }
    }

    /// If no core is listed, VFPv4 tells the Cortex-A8 and A9, which lack it, from later cores.
    pub fn variant(&self, has_vfpv4: bool) -> Variant {
        self.variant.unwrap_or(if has_vfpv4 { Variant::PLAIN } else { Variant::INTERLEAVE_MIX })
    }
}
