//! `fourfold psi`: two parties find their common rows by exchanging files. This joins the table reader to the exchange,
//! and reports.

mod args;
mod keys;
mod progress;
mod spool;

use std::io::{self, BufWriter, Write};

use fourfold_files::destination::{Destination, Replaces, stdout_begins_a_file};
use fourfold_files::failure::{Failure, Result, counted};
use fourfold_files::input::Inputs;
use fourfold_psi::{INTERSECT_CHUNK, Intersection, Masking, Party};

use crate::output;
use crate::table::Table;
use crate::terminal::note;
use args::{Intersect, Mask, Remask};
pub use args::{STEPS, Step};
use keys::Keys;
use spool::Spool;

pub fn run(step: Step) -> Result<()> {
    match step {
        Step::Mask(args) => mask(&args),
        Step::Remask(args) => remask(&args),
        Step::Intersect(args) => intersect(&args),
    }
}

fn mask(args: &Mask) -> Result<()> {
    let rules = args.comparing.rules(&args.reading)?;
    let masking = Masking::begin(&args.common.key, Some(&args.reading.input), &args.out, args.common.threads.into())?;
    let keys = Keys { table: Table::open(&args.reading)?, rules, spool: None };
    let (masked, keys) = keys.feed("masking", masking.chunk_size(), |chunks| masking.run(rules, chunks))?;

    keys.table.remarks().into_iter().for_each(note);
    if masked.repeated > 0 {
        note(format_args!("{}: left out {} of an earlier value", keys.table, counted(masked.repeated, "repeat")));
    }
    note(format_args!("masked {}; send {} to the other party", counted(masked.distinct, "value"), args.out.display()));
    Ok(())
}

fn remask(args: &Remask) -> Result<()> {
    let (key, threads) = (&args.common.key, args.common.threads.into());
    let origin = fourfold_psi::remask(key, &args.masked, &args.out, threads, progress::watch("remasking"))?;
    let (count, out) = (counted(origin.count, "value"), args.out.display());
    note(format_args!("remasked {count} of key {}, masked with {}", origin.owner, origin.rules));
    note(format_args!("send {out} back, and keep a copy for --theirs"));
    Ok(())
}

fn intersect(args: &Intersect) -> Result<()> {
    let rules = args.comparing.rules(&args.reading)?;
    let inputs = Inputs::new(&[&args.common.key, &args.reading.input, &args.mine, &args.theirs])?;
    let party = Party::load(&args.common.key)?;
    let destination = match &args.out {
        Some(path) => Some(Destination::create(path, inputs, Replaces::Any)?),
        None => inputs.check_stdout().map(|()| None)?,
    };
    let intersection = Intersection::open(party, &args.mine, &args.theirs, rules)?;
    let keys = Keys { table: Table::open(&args.reading)?, rules: intersection.rules(), spool: Some(Spool::default()) };
    let comparison = intersection.compare(args.common.threads.into(), progress::watch("comparing"))?;
    let name = keys.table.to_string();
    let (common, keys) =
        keys.feed("reading rows", INTERSECT_CHUNK, |chunks| comparison.pick(name, chunks, args.order()))?;

    // Every check has passed, so the rows may now be shown.
    let (table, mut spool) = (keys.table, keys.spool.unwrap_or_default());
    let header = if args.omit_header { &[] } else { table.header() };
    let mark = if destination.is_some() || stdout_begins_a_file() { table.mark() } else { &[] };
    let start = [mark, header].concat();
    match destination {
        Some(mut destination) => {
            destination.with_file(|file| write(file, &start, &mut spool, &common.rows))??;
            destination.commit(|| Ok(()))?;
        }
        None => write(io::stdout().lock(), &start, &mut spool, &common.rows).map_err(output::failure)??,
    }

    table.remarks().into_iter().for_each(note);
    let (picked, rows, values) = (common.rows.len(), counted(common.of, "row"), counted(common.peer.count, "value"));
    note(format_args!("{picked} of {rows} matched, against {values} of key {}", common.peer.owner));
    Ok(())
}

/// Writes `start` and then the rows. The outer error is that of `out`, and the inner one that of the spool.
fn write(out: impl Write, start: &[u8], spool: &mut Spool, rows: &[u64]) -> io::Result<Result<(), Failure>> {
    let mut out = BufWriter::with_capacity(128 << 10, out);
    out.write_all(start)?;
    for &row in rows {
        match spool.row(row) {
            Ok(text) => out.write_all(text)?,
            Err(failure) => return Ok(Err(failure)),
        }
    }
    out.flush().map(Ok)
}
