//! Messages on standard error. They quote file names, which may hold codes that a terminal would act on.

use std::fmt::Display;
use std::io::{self, Write};

use clap::error::{ContextKind, ContextValue};
use fourfold_files::key::seed::may_hold_seed;

/// Writes a line. If nobody listens, the work is not lost, and the exit status still tells the outcome.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", escaped(&text.to_string()));
}

/// Escapes the arguments that a usage error quotes, and hides a seed.
pub fn escape_arguments(error: &mut clap::Error) {
    let quoted = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) if may_hold_seed(text.as_bytes()) => {
            Some((kind, "(not shown: it may be a seed)".into()))
        }
        ContextValue::String(text) => Some((kind, escaped(text))).filter(|(_, safe)| safe != text),
        _ => None,
    });
    for (kind, safe) in quoted.collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(safe));
        // The tips repeat the argument, in text that is already styled.
        error.remove(ContextKind::Suggested);
    }
}

/// Spells out each character that is not printable, as in `\u{1b}`. Backslashes and quotation marks stay as they are.
fn escaped(text: &str) -> String {
    const KEPT: [char; 3] = ['\\', '"', '\''];
    let parts = text.split_inclusive(KEPT).map(|part| part.split_at(part.trim_end_matches(KEPT).len()));
    parts.map(|(plain, kept)| format!("{}{kept}", plain.escape_debug())).collect()
}
