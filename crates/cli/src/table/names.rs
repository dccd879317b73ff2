//! Names of columns, as people type them.

use csv::StringRecord;
use unicase::UniCase;
use unicode_normalization::UnicodeNormalization;

/// Also what saving and joining files leave unseen: byte-order marks, zero-width spaces and the end mark of DOS.
pub fn is_unseen(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\x1a')
}

pub fn is_blank(field: &str) -> bool {
    field.chars().all(is_unseen)
}

/// Without the quotes that a blank or a byte-order mark before them hid from the CSV reader.
pub fn bare(name: &str) -> &str {
    name.trim_matches(|character| is_unseen(character) || character == '"')
}

/// Whether two names differ only in case, in blanks, and in how Unicode composes them.
pub fn are_alike(a: &str, b: &str) -> bool {
    fn words(name: &str) -> impl Iterator<Item = UniCase<String>> {
        bare(name).split(is_unseen).filter(|word| !word.is_empty()).map(|word| UniCase::new(word.nfc().collect()))
    }
    words(a).eq(words(b))
}

/// Short, and with nothing that a terminal would act on.
pub fn shown(name: &str) -> String {
    let start: String = name.chars().take(40).collect();
    format!("{start:?}{}", if start.len() < name.len() { "..." } else { "" })
}

pub fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names = names.take(21).enumerate().map(|(index, name)| if index < 20 { shown(name) } else { "...".into() });
    names.collect::<Vec<_>>().join(", ")
}

/// The index of the column that the options choose. A name that is spelled exactly wins over those that are alike.
pub fn choose(header: &StringRecord, name: Option<&str>, number: Option<usize>) -> Result<usize, String> {
    let is_alike = |&index: &usize| name.is_none_or(|name| are_alike(&header[index], name));
    if let Some(number) = number {
        return match header.get(number - 1) {
            // The rows may have more fields than the header has names. Their widths are checked as they are read.
            None if name.is_none() => Ok(number - 1),
            None => Err(format!("there is no column {number}; the last is {}", header.len())),
            Some(_) if is_alike(&(number - 1)) => Ok(number - 1),
            Some(found) => Err(format!("column {number} is {}, which --column does not name", shown(found))),
        };
    }
    let alike: Vec<_> = (0..header.len()).filter(is_alike).collect();
    if alike.is_empty() {
        return Err(format!("no column {}; the header has {}", shown(name.unwrap_or_default()), listed(header.iter())));
    }
    let exact: Vec<_> = alike.iter().copied().filter(|&index| Some(&header[index]) == name).collect();
    if let ([index], _) | (_, [index]) = (&exact[..], &alike[..]) {
        return Ok(*index);
    }
    let places: Vec<_> = alike.iter().take(20).map(|&at| format!("{} ({})", at + 1, shown(&header[at]))).collect();
    Err(format!("the column is ambiguous: it could be {}; choose with --column-number", places.join(" or ")))
}
