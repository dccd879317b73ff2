//! The rows of a table as the values that an exchange takes.

use fourfold_files::failure::Result;
use fourfold_psi::pipeline::{ReadAhead, Source};
use fourfold_psi::{Cell, Rules, Values};

use super::progress;
use super::spool::Spool;
use crate::table::Table;

pub struct Keys {
    pub table: Table,
    pub rules: Rules,
    /// Keeps the text of each row that has a value, if that is wanted. A row's number is then its offset there.
    pub spool: Option<Spool>,
}

/// The chunks of values, as a step takes them.
type Chunks<'a> = &'a mut dyn Iterator<Item = Result<Values>>;

impl Keys {
    /// Feeds all the values to `step` under a progress bar, in chunks of up to `most`.
    pub fn feed<T>(
        self,
        activity: &'static str,
        most: usize,
        step: impl FnOnce(Chunks) -> Result<T>,
    ) -> Result<(T, Self)> {
        let bar = progress::bar(activity, self.table.size());
        let mut chunks = ReadAhead::new(self, most)?;
        let show = |(values, position)| {
            bar.set_position(position);
            values
        };
        let result = step(&mut chunks.by_ref().map(|chunk| chunk.map(show)))?;
        Ok((result, chunks.into_source()))
    }
}

impl Source for Keys {
    /// The values, and how far the input had been read after the last.
    type Chunk = (Values, u64);

    fn chunk(&mut self, most: usize) -> Result<Option<Self::Chunk>> {
        let mut values = Values::new(self.rules, most);
        while !values.is_full() && self.table.advance()? {
            let row = self.spool.as_ref().map_or(0, Spool::end);
            if !values.push(row, self.table.cells().map(Cell::Text)).map_err(|rounded| self.table.refused(rounded))? {
                self.table.count_as_missing();
            } else if let Some(spool) = &mut self.spool {
                spool.push(self.table.row())?;
            }
        }
        Ok((!values.is_empty()).then(|| (values, self.table.position())))
    }
}
