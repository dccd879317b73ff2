//! Lines that have been parsed and wait for their answers.

use std::fmt::{self, Display};
use std::ops::Range;

use fourfold::Batch;
use fourfold_files::buffer::Buffer;
use fourfold_files::failure::Result;
use fourfold_files::{hex, text};

use super::lines::MAX_LINE;
use crate::operation::{Answer, Case, Field, MAX_FIELDS, Operation};
use crate::output;

/// Why a line is not a case of the operation.
enum Malformed {
    TooLong,
    FieldCount { expected: &'static [Field], found: usize },
    Field(&'static Field, hex::Error),
}

impl Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLong => write!(f, "line too long: the limit is {} MiB", MAX_LINE >> 20),
            Self::FieldCount { expected, found } => {
                let names: Vec<_> = expected.iter().map(|field| field.name).collect();
                write!(f, "wrong number of fields: expected {} ({}), found {found}", names.len(), names.join(", "))
            }
            Self::Field(field, error) => write!(f, "{}: {error}", field.name),
        }
    }
}

enum Entry {
    /// Where the fields are among the queue's bytes.
    Case([Range<usize>; MAX_FIELDS]),
    Blank,
    Malformed(Malformed),
}

pub struct Queue<'a> {
    operation: &'a Operation,
    /// None for the single calls.
    batch: Option<Batch>,
    entries: Vec<Entry>,
    bytes: Buffer,
    printer: Printer,
}

impl<'a> Queue<'a> {
    pub fn new(operation: &'a Operation, batch: Option<Batch>, capacity: usize) -> Self {
        let bytes = Buffer::with_capacity(capacity);
        Self { operation, batch, entries: Vec::new(), bytes, printer: Printer::default() }
    }

    pub fn lines(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes.len()
    }

    /// How many lines have been refused, and the number of the first.
    pub fn refusals(&self) -> Option<(u64, u64)> {
        self.printer.refusals
    }

    pub fn push(&mut self, line: &[u8]) {
        let entry = self.parse(line).unwrap_or_else(Entry::Malformed);
        self.entries.push(entry);
    }

    pub fn push_too_long(&mut self) {
        self.entries.push(Entry::Malformed(Malformed::TooLong));
    }

    fn parse(&mut self, line: &[u8]) -> std::result::Result<Entry, Malformed> {
        let fields = self.operation.fields;
        let (mut words, mut found) = (Case::default(), 0);
        for word in text::words(line) {
            if let Some(slot) = words.get_mut(found).filter(|_| word != b"-") {
                *slot = word;
            }
            found += 1;
        }
        if found == 0 {
            return Ok(Entry::Blank);
        }
        if found != fields.len() {
            return Err(Malformed::FieldCount { expected: fields, found });
        }
        let mut ranges = [const { 0..0 }; MAX_FIELDS];
        for ((field, word), range) in fields.iter().zip(words).zip(&mut ranges) {
            let start = self.bytes.len();
            hex::decode(hex::digits(word), field.lengths, &mut self.bytes).map_err(|e| Malformed::Field(field, e))?;
            *range = start..self.bytes.len();
        }
        Ok(Entry::Case(ranges))
    }

    /// Prints a line for each entry, and empties the queue.
    pub fn answer(&mut self) -> Result<()> {
        let Self { operation, batch, entries, bytes, printer } = self;
        let cases: Vec<Case> = (entries.iter())
            .filter_map(|entry| match entry {
                Entry::Case(ranges) => Some(ranges.clone().map(|range| &bytes[range])),
                _ => None,
            })
            .collect();
        let mut unprinted = entries.iter();
        let sink = &mut |answer: Answer| {
            printer.up_to_next_case(&mut unprinted);
            printer.answer(answer);
        };
        match batch {
            Some(batch) => (operation.many)(batch, &cases, sink)?,
            None => cases.iter().for_each(|&case| (operation.single)(case, sink)),
        }
        printer.up_to_next_case(&mut unprinted);
        output::write(&printer.text)?;
        printer.text.clear();
        entries.clear();
        bytes.clear();
        Ok(())
    }
}

#[derive(Default)]
struct Printer {
    text: Buffer,
    lines: u64,
    refusals: Option<(u64, u64)>,
}

impl Printer {
    /// Prints the entries that need no computing, and takes the case that follows them.
    fn up_to_next_case<'a>(&mut self, entries: impl Iterator<Item = &'a Entry>) {
        for entry in entries {
            match entry {
                Entry::Case(_) => return,
                Entry::Blank => {}
                Entry::Malformed(reason) => self.refusal(reason),
            }
            self.end_line();
        }
    }

    fn answer(&mut self, answer: Answer) {
        match answer {
            Answer::Bytes(bytes) => hex::encode(bytes, &mut self.text),
            Answer::Verdict(verdict) => self.text.push(if verdict { b"true" } else { b"false" }),
            Answer::Refused(error) => self.refusal(error),
        }
        self.end_line();
    }

    fn refusal(&mut self, reason: impl Display) {
        self.refusals.get_or_insert((0, self.lines + 1)).0 += 1;
        self.text.push(format!("refused: {reason}").as_bytes());
    }

    fn end_line(&mut self) {
        self.text.push(b"\n");
        self.lines += 1;
    }
}
