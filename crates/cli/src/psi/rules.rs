//! What is done to a value before it is compared. Both parties must do the same.

use std::fmt::{self, Display};

use clap::Args;
use unicase::UniCase;

#[derive(Args, Clone, Copy, PartialEq)]
pub struct Rules {
    /// Drop the blanks around each value; both parties must agree on it
    #[arg(long)]
    pub trim: bool,
    /// Compare values without regard to case; both parties must agree on it
    #[arg(long, alias = "ignore-case")]
    pub fold_case: bool,
}

impl Rules {
    /// Replaces `value` with what is compared for `text`.
    pub fn apply(self, text: &str, value: &mut String) {
        let text = if self.trim { text.trim() } else { text };
        if self.fold_case && !text.is_ascii() {
            *value = UniCase::unicode(text).to_folded_case();
            return;
        }
        text.clone_into(value);
        if self.fold_case {
            value.make_ascii_lowercase();
        }
    }

    pub fn to_bits(self) -> u16 {
        u16::from(self.trim) | u16::from(self.fold_case) << 1
    }

    pub fn from_bits(bits: u16) -> Option<Self> {
        (bits < 4).then_some(Self { trim: bits & 1 != 0, fold_case: bits & 2 != 0 })
    }
}

impl Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match (self.trim, self.fold_case) {
            (false, false) => "neither --trim nor --fold-case",
            (true, false) => "--trim alone",
            (false, true) => "--fold-case alone",
            (true, true) => "--trim and --fold-case",
        })
    }
}
