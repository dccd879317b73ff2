//! The first two steps: `mask` and `remask`.

use std::path::{Path, PathBuf};

use fourfold::Batch;
use fourfold_files::failure::{Failure, Result};
use fourfold_files::input::Inputs;

use crate::exchange::{Reader, Writer};
use crate::header::{Origin, Stage};
use crate::pairing;
use crate::party::{Party, Sum};
use crate::pipeline::{self, ReadAhead};
use crate::rules::Rules;
use crate::sorter::{self, Sorter};
use crate::values::Values;

/// The first step, with its key loaded and its output open.
pub struct Masking {
    party: Party,
    key: PathBuf,
    writer: Writer,
    batch: Batch,
}

/// What the first step did.
pub struct Masked {
    /// How many values the file has.
    pub distinct: u64,
    /// How many rows had the value of an earlier one.
    pub repeated: u64,
}

impl Masking {
    /// `input` is the file that the values come from, if there is one. With `threads` 0 it uses every core.
    pub fn begin(key: &Path, input: Option<&Path>, out: &Path, threads: usize) -> Result<Self> {
        let inputs = Inputs::new(&Vec::from_iter([key].into_iter().chain(input)))?;
        let party = Party::load(key)?;
        let writer = Writer::create(out, inputs)?;
        party.check_claimable(key)?;
        Ok(Self { party, key: key.into(), writer, batch: Batch::with_threads(threads)? })
    }

    /// How many values a chunk should have.
    pub fn chunk_size(&self) -> usize {
        pipeline::chunk_size(self.batch.threads())
    }

    /// Masks the values, which were read under `rules`. The file appears only after the key file has recorded them.
    pub fn run<E: From<Failure>>(
        self,
        rules: Rules,
        chunks: impl Iterator<Item = Result<Values, E>>,
    ) -> Result<Masked, E> {
        let Self { party, key, mut writer, batch } = self;
        let (mut sorter, mut rows) = (Sorter::new(sorter::IN_MEMORY), 0);
        let mut mask = |values: Values| {
            let values = values.each();
            rows += values.len() as u64;
            batch.in_chunks(values.len(), [0; 48], |range, records| {
                let values = &values[range];
                for (index, point) in party.key.mask_items(&Batch::new(), values).iter().enumerate() {
                    records[index] = sorter::record(party.tag(values[index]), point);
                }
            })
        };
        pipeline::write_behind(chunks.map(|chunk| chunk.map(&mut mask)), |records| sorter.extend(&records))?;

        let mut tags = Sum::default();
        sorter.finish(|tag, point| {
            tags.add(tag);
            writer.write(point)
        })?;
        writer.finish(Stage::Masked, Origin::new(&party, rules, tags), &party, || party.claim(&key, tags))?;
        Ok(Masked { distinct: tags.count, repeated: rows - tags.count })
    }
}

/// The second step. The result keeps the order and the version of `masked`, whose origin it returns.
/// `watch` is told how many values are done, and how many there are.
pub fn remask<E: From<Failure>>(
    key: &Path,
    masked: &Path,
    out: &Path,
    threads: usize,
    mut watch: impl FnMut(u64, u64) -> Result<(), E>,
) -> Result<Origin, E> {
    const POINT: usize = Stage::Masked.width();
    let inputs = Inputs::new(&[key, masked])?;
    let party = Party::load(key)?;
    let mut writer = Writer::create(out, inputs)?;
    let masked = Reader::open(masked, Stage::Masked)?;
    let (origin, name) = (masked.header.origin, masked.to_string());
    pairing::check_masked(&party, (&masked.header, &name))?;
    let batch = Batch::with_threads(threads).map_err(Failure::from)?;

    let (mut done, mut refusal) = (0, None);
    let halves = ReadAhead::new(masked, pipeline::chunk_size(batch.threads()))?.map(|chunk| {
        let chunk = chunk?;
        // After a bad point the rest is only read, because damage is the likelier cause and the checksum tells.
        let points = if refusal.is_none() { chunk.as_chunks().0 } else { &[] };
        let mut halves = Vec::with_capacity(chunk.len() / 2);
        for result in party.key.mask_points(&batch, points) {
            done += 1;
            match result {
                Ok(point) => halves.extend_from_slice(&point[POINT - Stage::Remasked.width()..]),
                Err(error) => refusal = refusal.or(Some((done, error))),
            }
        }
        watch(done, origin.count).map(|()| halves)
    });
    pipeline::write_behind(halves, |halves| writer.write(&halves))?;
    if let Some((number, error)) = refusal {
        return Err(Failure::refused(name, format_args!("value {number} cannot have come from `mask`: {error}")).into());
    }
    writer.finish(Stage::Remasked, origin, &party, || Ok(()))?;
    Ok(origin)
}
