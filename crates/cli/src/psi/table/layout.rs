//! Finding the delimiter and the header from the first rows. Where two readings are plausible, it chooses neither.

use super::names;
use super::rows::Dialect;
use super::survey::{Head, MOST_ROWS, Shape, Survey, is_table};
use super::tape::{BOM, TOO_LONG};
use crate::psi::args::{NO_DELIMITER, Reading};

/// Without a header to go by, only the first three count: lists often join the parts of a value with a bar.
const DELIMITERS: &[u8] = b",;\t|";
const COMMON: usize = 3;

pub struct Layout {
    pub dialect: Dialect,
    /// Where the header begins, or the first row if there is no header.
    pub start: usize,
    /// How many rows above that are not empty.
    pub titles: usize,
}

type Result<T> = std::result::Result<T, String>;

pub fn find(text: &[u8], is_whole: bool, reading: &Reading) -> Result<Layout> {
    let start = BOM.len() * text.chunks(BOM.len()).take_while(|&mark| mark == BOM.as_bytes()).count();
    let mut head = Head { text, is_whole, start };
    let (first_line, rest) = head.split_line();
    let declared = declared_delimiter(first_line);
    if reading.column.is_none() && reading.column_number.is_none() {
        if !reading.lines && (declared.is_some() || is_csv(head, reading)) {
            return Err(
                "it looks like CSV; name the column with --column, or give --lines if each line is a value".into()
            );
        }
        return Ok(Layout { dialect: Dialect { delimiter: NO_DELIMITER, has_quotes: false }, start, titles: 0 });
    }
    match reading.header_line {
        Some(0) if reading.column.is_some() => return Err("with no header, choose by --column-number alone".into()),
        Some(line @ 1..) => head = at_line(head, line)?,
        _ if declared.is_some() => head = rest,
        _ => {}
    }

    let given = reading.delimiter.or(declared);
    let delimiters = if given.is_some() { given.as_slice() } else { DELIMITERS };
    let survey = |&delimiter| {
        Survey::new(head, Dialect { delimiter, has_quotes: !reading.no_quotes }, reading.column.as_deref())
    };
    let surveys: Vec<_> = delimiters.iter().map(survey).collect();
    let header = match reading.header_line {
        None => search(head, &surveys, reading)?,
        Some(line) => {
            let firsts =
                surveys.iter().filter(|survey| !survey.rows.is_empty()).map(|survey| Place { survey, index: 0 });
            let fits = |place: &Place| {
                let is_named = place.shape().has_name || reading.column.is_none();
                is_named && (line == 0 || place.shape().start == head.start)
            };
            best(head, firsts.filter(fits))?.ok_or_else(|| no_column(head, &surveys, reading))?
        }
    };

    let mut dialect = header.survey.dialect;
    if header.shape().width == 1 && given.is_none() {
        let is_split = |survey: &Survey| {
            is_table(&survey.rows[survey.rows.partition_point(|row| row.start <= header.shape().start)..])
        };
        if let Some(survey) = surveys[..COMMON].iter().find(|survey| is_split(survey)) {
            let (line, delimiter) = (header.line(head), spelled(survey));
            return Err(format!(
                "the delimiter is ambiguous: line {line} has one column, but the rows below it have several; \
                 give --delimiter none if each row is one value, or --delimiter {delimiter} --ragged for its first part"
            ));
        }
        dialect.delimiter = NO_DELIMITER;
    }
    Ok(Layout { dialect, start: header.shape().start, titles: header.index })
}

/// Excel's `sep=;`, which it may have saved again in quotes or with more delimiters after it.
fn declared_delimiter(line: &[u8]) -> Option<u8> {
    let (label, rest) = line.strip_prefix(b"\"").unwrap_or(line).split_at_checked(4)?;
    let (&delimiter, padding) = rest.split_first()?;
    let is_padding = padding.iter().all(|byte| b"\" ,;\t".contains(byte));
    (label.eq_ignore_ascii_case(b"sep=") && delimiter != b'"' && is_padding).then_some(delimiter)
}

/// Whether a file that is to be read as a list would be misread that way.
fn is_csv(head: Head, reading: &Reading) -> bool {
    let is_named_csv = is_named_csv(reading);
    DELIMITERS[..COMMON].iter().any(|&delimiter| {
        let rows = Survey::new(head, Dialect { delimiter, has_quotes: true }, None).rows;
        let quoted = rows.iter().filter(|row| row.is_in_quotes).count();
        let is_split = rows.first().is_some_and(|row| row.width > 1);
        is_table(&rows) || 2 * quoted > rows.len().max(2) || is_named_csv && (quoted > 0 || is_split)
    })
}

pub fn is_named_csv(reading: &Reading) -> bool {
    reading.input.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv") || end.eq_ignore_ascii_case("tsv"))
}

fn at_line(mut head: Head, line: u64) -> Result<Head> {
    for _ in 1..line {
        head = head.split_line().1;
        if head.start == head.text.len() {
            return Err(format!("there is no line {line}{}", if head.is_whole { "" } else { " in its first MiB" }));
        }
    }
    Ok(head)
}

/// A row as one delimiter splits it.
#[derive(Clone, Copy)]
struct Place<'a> {
    survey: &'a Survey,
    index: usize,
}

impl<'a> Place<'a> {
    fn shape(self) -> Shape {
        self.survey.rows[self.index]
    }

    fn line(self, head: Head) -> u64 {
        head.line_at(self.shape().start)
    }

    fn below(self) -> &'a [Shape] {
        &self.survey.rows[self.index + 1..]
    }

    /// How many rows below have this one's width.
    fn support(self) -> usize {
        self.below().iter().filter(|row| row.width == self.shape().width).count()
    }
}

/// Of several ways to split one row, the one that the rows below bear out.
fn best<'a>(head: Head, places: impl Iterator<Item = Place<'a>>) -> Result<Option<Place<'a>>> {
    let (split, whole): (Vec<_>, Vec<_>) = places.partition(|place| place.shape().width > 1);
    let regular: Vec<_> = split.iter().copied().filter(|place| place.support() == place.below().len()).collect();
    match (&split[..], &regular[..]) {
        ([], _) => Ok(whole.first().copied()),
        ([place], _) | (_, [place]) => Ok(Some(*place)),
        (_, [first, second, ..]) | ([first, second, ..], _) => {
            let (line, first, second) = (first.line(head), spelled(first.survey), spelled(second.survey));
            Err(format!("line {line}: the delimiter is ambiguous; give --delimiter {first} or --delimiter {second}"))
        }
    }
}

/// The first row that has the column's name, unless that is in a title or among the values.
fn search<'a>(head: Head, surveys: &'a [Survey], reading: &Reading) -> Result<Place<'a>> {
    let places = surveys.iter().flat_map(|survey| (0..survey.rows.len()).map(move |index| Place { survey, index }));
    let mut named: Vec<_> = places.filter(|place| place.shape().has_name).collect();
    named.sort_by_key(|place| place.shape().start);
    let at = |start| best(head, named.iter().copied().filter(|place| place.shape().start == start));
    let first = named.first().map(|place| at(place.shape().start)).transpose()?.flatten();
    let mut header = first.ok_or_else(|| no_column(head, surveys, reading))?;

    for later in &named {
        let (old, new) = (header.shape(), later.shape());
        let is_set_apart = new.follows_empty_row && later.below().first().is_some_and(|row| !row.follows_empty_row);
        let fields = |place: &Place| head.fields(place.shape().start, place.survey.dialect);
        let is_repeat = || fields(&header).iter().map(names::bare).eq(fields(later).iter().map(names::bare));
        if new.start <= old.start || !(new.filled > old.filled || is_set_apart && new.filled > 1 && !is_repeat()) {
            continue;
        }
        let between = header.below().iter().take_while(|row| row.start < new.start).count();
        if new.width != old.width && 2 * later.support() > later.below().len() && later.support() >= between {
            header = at(new.start)?.unwrap_or(*later);
        } else {
            let (old, new) = (header.line(head), later.line(head));
            return Err(format!("the header is ambiguous: it could be line {old} or {new}; choose with --header-line"));
        }
    }

    // Rows that are just like the header and run straight into it are more likely values than a title.
    let (shape, rows) = (header.shape(), &header.survey.rows[..=header.index]);
    let is_alike = |pair: &&[Shape]| pair[0].width == shape.width && pair[0].filled >= shape.filled;
    if rows.windows(2).rev().take_while(|pair| is_alike(pair) && !pair[1].follows_empty_row).count() > 3 {
        let line = header.line(head);
        return Err(format!(
            "the header is ambiguous: line {line} has the column's name, but looks like the rows above it; \
             give --header-line {line} if it is the header"
        ));
    }
    Ok(header)
}

/// Lists the names of the likeliest header: the first of the fullest rows.
fn no_column(head: Head, surveys: &[Survey], reading: &Reading) -> String {
    let most = if reading.header_line.is_some() { 1 } else { MOST_ROWS };
    let places =
        surveys.iter().flat_map(|survey| (0..survey.rows.len().min(most)).map(move |index| Place { survey, index }));
    let likeliest = places.min_by_key(|place| {
        let is_regular = place.shape().width > 1 && (place.index == 0 || place.support() > 0);
        (std::cmp::Reverse(if is_regular { place.shape().filled } else { 1 }), place.shape().start)
    });
    let missing =
        reading.column.as_deref().map_or("no header".into(), |name| format!("no column {}", names::shown(name)));
    match likeliest {
        Some(place) => {
            let fields = head.fields(place.shape().start, place.survey.dialect);
            format!("{missing}; line {} has {}", place.line(head), names::listed(fields.iter()))
        }
        None if head.is_whole => format!("{missing}; it is empty"),
        None => format!("line {}: {TOO_LONG}", head.line_at(head.start)),
    }
}

/// As `--delimiter` takes it in a shell.
fn spelled(survey: &Survey) -> String {
    match survey.dialect.delimiter {
        b'\t' => "tab".into(),
        other => format!("'{}'", char::from(other)),
    }
}
