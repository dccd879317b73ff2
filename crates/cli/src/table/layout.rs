//! Finding the delimiter and the header from the first rows. Where two readings are plausible, it chooses neither.
//!
//! The header is the first line, if that has the column. Otherwise it is the first line that has the column, if every
//! line above is plainly a title. The rows' widths are checked later, as each is read.

use super::names;
use super::options::{NO_DELIMITER, Reading};
use super::rows::Dialect;
use super::survey::{Head, Shape, Survey, is_table};
use super::tape::{BOM, TOO_LONG};

/// The bar comes last: under a header of one column, it more often joins the parts of a value.
const DELIMITERS: &[u8] = b",;\t|";
const WITHOUT_BAR: usize = 3;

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
    if reading.is_list() {
        if !reading.lines {
            check_list(head, declared.is_some(), reading)?;
        }
        return Ok(Layout { dialect: Dialect { delimiter: NO_DELIMITER, has_quotes: false }, start, titles: 0 });
    }
    let name = reading.column.first().map(String::as_str);
    match reading.header_line {
        Some(0) if name.is_some() => return Err("with no header, choose by --column-number alone".into()),
        Some(line @ 1..) => head = at_line(head, line)?,
        _ if declared.is_some() => head = rest,
        _ => {}
    }

    let given = reading.delimiter.or(declared);
    let delimiters = if given.is_some() { given.as_slice() } else { DELIMITERS };
    let survey = |&delimiter| Survey::new(head, Dialect { delimiter, has_quotes: !reading.no_quotes }, name);
    let surveys: Vec<_> = delimiters.iter().map(survey).collect();
    let may_be_header = |place: &Place| match reading.header_line {
        None => place.shape().has_name,
        Some(0) => place.index == 0,
        Some(_) => place.shape().start == head.start && (place.shape().has_name || name.is_none()),
    };
    let first = places(&surveys).filter(may_be_header).map(|place| place.shape().start).min();
    let header = best(head, places(&surveys).filter(|place| Some(place.shape().start) == first).filter(may_be_header))?;
    let header = header.ok_or_else(|| no_column(head, &surveys, name))?;
    if !is_under_titles(header, &surveys) {
        let (missing, line) = (no_column(head, &surveys, name), header.line(head));
        return Err(format!("{missing}; if line {line} is the header, give --header-line {line}"));
    }

    let mut dialect = header.survey.dialect;
    if header.shape().width == 1 && given.is_none() {
        check_single_column(head, header, &surveys[..WITHOUT_BAR])?;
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

/// Refuses a file that is to be read as a list, and does not have one value a line.
fn check_list(head: Head, declares_delimiter: bool, reading: &Reading) -> Result<()> {
    let is_csv = |&delimiter: &u8| {
        let rows = Survey::new(head, Dialect { delimiter, has_quotes: true }, None).rows;
        let quoted = rows.iter().filter(|row| row.is_in_quotes).count();
        let is_split = rows.first().is_some_and(|row| row.width > 1);
        is_table(&rows) || 2 * quoted > rows.len().max(2) || reading.is_named_csv() && (quoted > 0 || is_split)
    };
    // A value in braces or brackets, such as a GUID, goes on with a letter or a digit.
    let mut start = head.text[head.start..].iter().filter(|byte| !byte.is_ascii_whitespace());
    let advice = if matches!((start.next(), start.next()), (Some(b'[' | b'{'), Some(b'"' | b'\'' | b'[' | b'{'))) {
        "it looks like JSON, and not like one value a line; save it as a list or as CSV"
    } else if declares_delimiter || DELIMITERS.iter().any(is_csv) {
        "it looks like CSV, and not like one value a line; name the column with --column"
    } else {
        return Ok(());
    };
    Err(format!("{advice}, or give --lines if each line is a value"))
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

    /// Whether all the rows below have this one's width.
    fn is_regular(self) -> bool {
        self.below().iter().all(|row| row.width == self.shape().width)
    }
}

fn places(surveys: &[Survey]) -> impl Iterator<Item = Place<'_>> {
    surveys.iter().flat_map(|survey| (0..survey.rows.len()).map(move |index| Place { survey, index }))
}

/// Of several ways to split one row, the one that the rows below bear out.
fn best<'a>(head: Head, places: impl Iterator<Item = Place<'a>>) -> Result<Option<Place<'a>>> {
    let (split, whole): (Vec<_>, Vec<_>) = places.partition(|place| place.shape().width > 1);
    let regular: Vec<_> = split.iter().copied().filter(|place| place.is_regular()).collect();
    match (&split[..], &regular[..]) {
        ([], _) => Ok(whole.first().copied()),
        ([place], _) | (_, [place]) => Ok(Some(*place)),
        (_, [first, second, ..]) | ([first, second, ..], _) => {
            let (line, first, second) = (first.line(head), spelled(first.survey), spelled(second.survey));
            Err(format!("line {line}: the delimiter is ambiguous; give --delimiter {first} or --delimiter {second}"))
        }
    }
}

/// Whether no line above the header could be a row of the table, by any delimiter that splits the header's line.
/// Otherwise the header may be a row of data that happens to hold the column's name.
fn is_under_titles(header: Place, surveys: &[Survey]) -> bool {
    let readings = places(surveys).filter(|place| place.shape().start == header.shape().start);
    readings.filter(|place| place.shape().width > 1 || std::ptr::eq(place.survey, header.survey)).all(|place| {
        let (shape, above) = (place.shape(), &place.survey.rows[..place.index]);
        // Where every row follows an empty one, that sets nothing apart.
        let is_apart = shape.follows_empty_row && place.below().first().is_none_or(|row| !row.follows_empty_row);
        above.iter().all(|row| match row.reach == shape.reach {
            true => is_apart && row.reach == 1,
            false => is_apart || row.filled == 1,
        })
    })
}

/// Refuses a header of one column above rows that look like a table of several.
fn check_single_column(head: Head, header: Place, surveys: &[Survey]) -> Result<()> {
    let is_split = |survey: &&Survey| {
        is_table(&survey.rows[survey.rows.partition_point(|row| row.start <= header.shape().start)..])
    };
    let Some(survey) = surveys.iter().find(is_split) else { return Ok(()) };
    let (line, delimiter) = (header.line(head), spelled(survey));
    Err(format!(
        "the delimiter is ambiguous: line {line} has one column, but the rows below it have several; \
         give --delimiter none if each row is one value, --delimiter {delimiter} --ragged for its first part, \
         or --header-line if line {line} is a title"
    ))
}

/// Lists the names of the likeliest header: the first line that has several, and rows of its width below it.
fn no_column(head: Head, surveys: &[Survey], name: Option<&str>) -> String {
    let rank = |place: &Place| {
        let is_header = place.shape().filled > 1 && (place.index == 0 || !place.below().is_empty());
        (!(is_header && place.is_regular()), place.shape().start, !is_header)
    };
    let missing = name.map_or("no header".into(), |name| format!("no column {}", names::shown(name)));
    match places(surveys).min_by_key(rank) {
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
