//! What is done to a value before it is compared. Both parties must do the same, in every front end.

use std::fmt::{self, Display};

use fourfold_files::failure::{Failure, Result};
use unicase::UniCase;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// What databases, spreadsheets and data frames write where a value is missing.
const MISSING: [&str; 5] = ["NULL", "N/A", "#N/A", "NaN", "\\N"];

/// The options that decide which values are equal.
#[derive(Clone, Copy)]
pub struct Rules {
    exact: bool,
    trim: bool,
    fold_case: bool,
    /// How many columns the key has after its first.
    more_columns: u8,
}

/// One column's part of a key. A missing one is empty text.
#[derive(Clone, Copy)]
pub enum Cell<'a> {
    Text(&'a str),
    /// These bytes are compared as they are.
    Binary(&'a [u8]),
}

impl<'a> Cell<'a> {
    /// Bytes count as text only if they look like it. To trim a hash or a packed number would make two of them equal.
    pub fn of_bytes(bytes: &'a [u8]) -> Self {
        let is_text = |text: &&str| !text.contains(|character: char| character.is_control() && !is_unseen(character));
        str::from_utf8(bytes).ok().filter(is_text).map_or(Self::Binary(bytes), Self::Text)
    }
}

/// A number that has lost its last digits, with which different people would match.
#[derive(Debug)]
pub struct Rounded(String);

impl Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{:.40} looks like a number that a spreadsheet has rounded, so different values would match; \
             export the column again as text, or give --exact if it is meant so",
            self.0
        )
    }
}

impl Rules {
    /// `columns` is the number of cells in a key.
    pub fn new(exact: bool, trim: bool, fold_case: bool, columns: usize) -> Result<Self> {
        let more_columns = u8::try_from(columns.wrapping_sub(1))
            .map_err(|_| Failure::Usage(format!("a key has 1 to 256 columns, not {columns}")))?;
        Ok(Self { exact, trim, fold_case, more_columns })
    }

    pub fn columns(self) -> usize {
        usize::from(self.more_columns) + 1
    }

    /// The same options as version 1 understood them. It compared every value exactly.
    pub(crate) fn of_version_1(self) -> Self {
        Self { exact: true, ..self }
    }

    /// Appends the bytes that are compared for a key. If a cell is missing, it appends nothing and returns false.
    pub fn append<'a>(self, cells: impl IntoIterator<Item = Cell<'a>>, bytes: &mut Vec<u8>) -> Result<bool, Rounded> {
        // In a key of several cells each follows its length, so that 12|34 is not 123|4.
        let prefix = if self.more_columns > 0 { size_of::<u64>() } else { 0 };
        let (start, mut is_whole) = (bytes.len(), true);
        for cell in cells {
            let at = bytes.len();
            bytes.resize(at + prefix, 0);
            match cell {
                Cell::Text(text) => self.append_text(text, bytes).inspect_err(|_| bytes.truncate(start))?,
                Cell::Binary(binary) => bytes.extend_from_slice(binary),
            }
            let length = (bytes.len() - at - prefix) as u64;
            bytes[at..][..prefix].copy_from_slice(&length.to_le_bytes()[..prefix]);
            is_whole &= length > 0;
        }
        if !is_whole {
            bytes.truncate(start);
        }
        Ok(is_whole)
    }

    fn append_text(self, text: &str, bytes: &mut Vec<u8>) -> Result<(), Rounded> {
        let text = match (self.exact, self.trim) {
            (false, _) => text.trim_matches(is_unseen),
            (true, true) => text.trim(),
            (true, false) => text,
        };
        if !self.exact && MISSING.iter().any(|marker| marker.eq_ignore_ascii_case(text)) {
            return Ok(());
        }
        if !self.exact && is_rounded(text) {
            return Err(Rounded(text.into()));
        }
        let folded = |text: &str| UniCase::unicode(text).to_folded_case();
        match (self.fold_case, self.exact) {
            (true, _) if text.is_ascii() => bytes.extend(text.bytes().map(|byte| byte.to_ascii_lowercase())),
            (true, true) => bytes.extend(folded(text).bytes()),
            // This is Unicode's canonical caseless match: folding needs the decomposed form, and can undo it.
            (true, false) => bytes.extend(String::from_iter(folded(&String::from_iter(text.nfd())).nfc()).bytes()),
            (false, false) if !text.is_ascii() && !is_nfc(text) => bytes.extend(String::from_iter(text.nfc()).bytes()),
            (false, _) => bytes.extend_from_slice(text.as_bytes()),
        }
        Ok(())
    }

    /// The field of an exchange file. Without `exact`, values are trimmed anyway, so `trim` is left out.
    pub(crate) fn to_bytes(self) -> [u8; 2] {
        let flags = u8::from(self.trim && self.exact) | u8::from(self.fold_case) << 1 | u8::from(self.exact) << 2;
        [flags, self.more_columns]
    }

    pub(crate) fn from_bytes([flags, more_columns]: [u8; 2]) -> Option<Self> {
        let [trim, fold_case, exact] = [1, 2, 4].map(|bit| flags & bit != 0);
        (flags < 8).then_some(Self { exact, trim, fold_case, more_columns })
    }
}

/// Rules are equal if they have the same effect.
impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes() == other.to_bytes()
    }
}

impl Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let options = [("--exact", self.exact), ("--trim", self.trim && self.exact), ("--fold-case", self.fold_case)];
        let given: Vec<_> = options.into_iter().filter_map(|(name, is_given)| is_given.then_some(name)).collect();
        f.write_str(&if given.is_empty() { "the default rules".into() } else { given.join(" ") })?;
        if self.more_columns > 0 { write!(f, " on {} columns", self.columns()) } else { Ok(()) }
    }
}

/// Blanks, and the marks without width that copying and saving leave: those of DOS's end of file, hyphenation,
/// joining, direction and byte order.
fn is_unseen(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\x1a' | '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{feff}')
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
}

/// Whether the text is like `1.10101E+17`, `8,94902E+18`, `1E+17` or `1.10101E17`. Codes such as `1E17` are not.
fn is_rounded(text: &str) -> bool {
    let [b'0'..=b'9', rest @ ..] = text.strip_prefix(['-', '+']).unwrap_or(text).as_bytes() else { return false };
    let digits = |bytes: &[u8]| bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (has_fraction, rest) = match rest {
        [b'.' | b',', rest @ ..] => (true, &rest[digits(rest)..]),
        _ => (false, rest),
    };
    match rest {
        [b'E' | b'e', b'+', power @ ..] => !power.is_empty() && digits(power) == power.len(),
        [b'E' | b'e', power @ ..] => has_fraction && power.len() == 2 && digits(power) == 2,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn compared(flags: &str, cells: &[&str]) -> Result<Option<Vec<u8>>, Rounded> {
        let [exact, trim, fold_case] = ["exact", "trim", "fold"].map(|flag| flags.contains(flag));
        let (rules, mut bytes) = (Rules::new(exact, trim, fold_case, cells.len()).unwrap(), Vec::new());
        let is_whole = rules.append(cells.iter().map(|cell| Cell::Text(cell)), &mut bytes)?;
        assert_eq!(is_whole, !bytes.is_empty());
        Ok(is_whole.then_some(bytes))
    }

    #[test]
    fn each_option_has_its_effect() {
        let text = " Zoe\u{308} ß\u{200e}\u{a0}";
        for (flags, expected) in [
            ("", "Zoë ß"),
            ("trim", "Zoë ß"),
            ("fold", "zoë ss"),
            ("exact", text),
            ("exact trim", "Zoe\u{308} ß\u{200e}"),
            ("exact fold", " zoe\u{308} ss\u{200e}\u{a0}"),
        ] {
            assert_eq!(compared(flags, &[text]).unwrap().unwrap(), expected.as_bytes(), "{flags}");
        }
        assert_eq!(compared("fold", &["\u{1f80}\u{301}"]).unwrap(), compared("fold", &["\u{1f84}"]).unwrap());
    }

    #[test]
    fn only_the_usual_markers_are_missing() {
        for marker in ["null", " N/a ", "#N/A", "nan", "\\n", "\u{200b}"] {
            assert_eq!(compared("", &[marker]).unwrap(), None);
            assert_eq!(compared("", &["ann", marker]).unwrap(), None);
            assert_eq!(compared("exact", &[marker]).unwrap().unwrap(), marker.as_bytes());
        }
        for value in ["NA", "None", "nullable", "0", "-"] {
            assert_eq!(compared("", &[value]).unwrap().unwrap(), value.as_bytes());
        }
    }

    #[test]
    fn rounded_numbers_are_refused_and_codes_are_not() {
        for number in ["1.10101E+17", "8,94902E+18", "1E+17", " -4.5e+15", "1.10101E17"] {
            assert!(compared("", &[number]).is_err() && compared("exact", &[number]).is_ok(), "{number}");
        }
        for code in ["1E17", "12e345", "1.5", "1.2E3", "1E+", "1e+5@example.org", "E+17", "110101199003077777"] {
            assert!(compared("", &[code]).is_ok(), "{code}");
        }
    }

    #[test]
    fn the_cells_of_a_key_keep_their_bounds() {
        assert_eq!(compared("", &["12", " 345"]).unwrap().unwrap(), b"\x02\0\0\0\0\0\0\x0012\x03\0\0\0\0\0\0\x00345");
    }

    #[test]
    fn binary_values_are_not_taken_for_text() {
        assert!(matches!(Cell::of_bytes(b" ann\n"), Cell::Text(_)));
        assert!([&b"\0\0\0 "[..], b" \xff"].iter().all(|bytes| matches!(Cell::of_bytes(bytes), Cell::Binary(_))));
    }
}
