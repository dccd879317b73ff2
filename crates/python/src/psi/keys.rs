//! Python objects as the keys of rows: one item, or a tuple with an item for each column.
use fourfold_psi::{Cell, Rounded, Rules, Values};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyTuple};

use super::{Options, Result, respelled};
use crate::argument::{Any, Data};
use crate::errors::Flaw;

/// None is a missing item.
fn item(object: &Any<'_>) -> std::result::Result<Option<Data>, Flaw> {
    // NaN and NaT differ from themselves. The NA of pandas does not say.
    let is_missing = || {
        object.is_none()
            || object.get_type().name().is_ok_and(|name| name == "NAType")
            || object.ne(object).unwrap_or(false)
    };
    match Data::item(object) {
        Ok(data) => Ok(Some(data)),
        Err(_) if is_missing() => Ok(None),
        Err(Flaw::Type(reason)) => Err(Flaw::Type(format!("{reason}; convert it to the text that both parties use"))),
        Err(flaw) => Err(flaw),
    }
}

fn cell(item: &Option<Data>) -> Cell<'_> {
    match item {
        None => Cell::Text(""),
        Some(Data::Text(text)) => Cell::Text(text),
        Some(bytes) => Cell::of_bytes(bytes),
    }
}

/// Gives `take` the cells of the row with this index.
fn with_cells<T>(
    row: &Any<'_>,
    index: usize,
    rules: Rules,
    take: impl FnOnce(&mut dyn Iterator<Item = Cell>) -> std::result::Result<T, Rounded>,
) -> PyResult<T> {
    let taken = match (row.cast::<PyTuple>(), rules.columns()) {
        (Ok(tuple), columns) if tuple.len() == columns => {
            let items = tuple.iter().map(|object| item(&object)).collect::<std::result::Result<Vec<_>, _>>();
            items.map(|items| take(&mut items.iter().map(cell)))
        }
        (Err(_), 1) => item(row).map(|item| take(&mut std::iter::once(cell(&item)))),
        (_, columns) => Err(Flaw::Value(format!("every key must have as many items as the first, {columns}"))),
    };
    let rounded = |rounded: Rounded| Flaw::Value(respelled(rounded.to_string()));
    taken.and_then(|result| result.map_err(rounded)).map_err(|flaw| flaw.of_item("values", index))
}

/// The chunks of an iterator's rows. It takes the GIL for each, and answers Ctrl-C.
pub struct Chunks {
    rows: Py<PyIterator>,
    rules: Rules,
    most: usize,
    /// How many rows have been read, and how many of them had no value.
    pub count: usize,
    pub missing: usize,
}

impl Chunks {
    pub fn new(rows: Py<PyIterator>, rules: Rules, most: usize) -> Self {
        Self { rows, rules, most, count: 0, missing: 0 }
    }

    fn read(&mut self, py: Python<'_>) -> Result<Option<Values>> {
        let mut values = Values::new(self.rules, self.most);
        for row in self.rows.bind(py) {
            if self.count.is_multiple_of(1024) {
                py.check_signals()?;
            }
            let is_present = with_cells(&row?, self.count, self.rules, |cells| values.push(self.count as u64, cells))?;
            self.count += 1;
            self.missing += usize::from(!is_present);
            if values.is_full() {
                break;
            }
        }
        Ok((!values.is_empty()).then_some(values))
    }
}

impl Iterator for Chunks {
    type Item = Result<Values>;

    fn next(&mut self) -> Option<Self::Item> {
        Python::attach(|py| self.read(py)).transpose()
    }
}

/// For each row, the bytes that are compared, or None if its value is missing.
#[pyfunction]
pub fn compared<'py>(rows: Bound<'py, PyIterator>, options: Options) -> Result<Vec<Option<Bound<'py, PyBytes>>>> {
    let (py, rules, mut bytes) = (rows.py(), super::rules(options)?, Vec::new());
    let compared = |(index, row): (usize, PyResult<Any<'py>>)| {
        bytes.clear();
        let is_present = with_cells(&row?, index, rules, |cells| rules.append(cells, &mut bytes))?;
        Ok(is_present.then(|| PyBytes::new(py, &bytes)))
    };
    rows.enumerate().map(compared).collect()
}
