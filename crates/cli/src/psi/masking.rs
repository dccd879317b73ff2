//! `mask` and `remask`.

use fourfold::Batch;

use super::args::{Mask, Remask};
use super::destination::Destination;
use super::exchange::{Reader, Writer};
use super::header::{Origin, Stage};
use super::party::Party;
use super::table::{Table, Values};
use super::{counted, note, pipeline, progress};
use crate::failure::Result;
use crate::input::Inputs;

pub fn mask(args: &Mask) -> Result<()> {
    let inputs = Inputs::new(&[&args.common.key, &args.reading.input])?;
    let party = Party::load(&args.common.key)?;
    let mut writer = Writer::new(Destination::create(&args.out, inputs)?)?;
    let table = Table::open(&args.reading, &party)?;
    let batch = Batch::with_threads(args.common.threads.into())?;

    let bar = progress::bar("masking", table.size());
    let work = |values: Values| {
        let points = party.key.mask_items(&batch, &values.each());
        bar.set_position(values.position);
        points
    };
    let mut table = pipeline::run(table, batch.threads(), work, |points| writer.write(points.as_flattened()))?;
    let origin = Origin { owner: party.name, rules: args.reading.rules, count: table.count(), tags: table.tags() };
    writer.finish(Stage::Masked, origin, &party)?;
    drop(bar);

    table.remarks().into_iter().for_each(note);
    note(format_args!("masked {}; send {} to the other party", counted(origin.count, "value"), args.out.display()));
    Ok(())
}

pub fn remask(args: &Remask) -> Result<()> {
    const POINT: usize = Stage::Masked.width();
    let inputs = Inputs::new(&[&args.common.key, &args.masked])?;
    let party = Party::load(&args.common.key)?;
    let mut writer = Writer::new(Destination::create(&args.out, inputs)?)?;
    let masked = Reader::open(&args.masked, Stage::Masked)?;
    let origin = masked.header.origin;
    if origin.owner == party.name {
        return Err(masked.refused("it was masked with this same key; `remask` takes the other party's file"));
    }
    let batch = Batch::with_threads(args.common.threads.into())?;

    let bar = progress::bar("remasking", Some(origin.count.saturating_mul(POINT as u64)));
    let (mut done, mut refusal) = (0u64, None);
    let work = |chunk: Vec<u8>| {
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
        bar.inc(chunk.len() as u64);
        halves
    };
    let masked = pipeline::run(masked, batch.threads(), work, |halves| writer.write(&halves))?;
    if let Some((number, error)) = refusal {
        return Err(masked.refused(format_args!("value {number} cannot have come from `mask`: {error}")));
    }
    writer.finish(Stage::Remasked, origin, &party)?;
    drop(bar);

    let (count, out) = (counted(origin.count, "value"), args.out.display());
    note(format_args!("remasked {count} of key {}, masked with {}", origin.owner, origin.rules));
    note(format_args!("send {out} back, and keep a copy for --theirs"));
    Ok(())
}
