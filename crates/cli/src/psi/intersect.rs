//! `intersect`: checks that the files belong together, marks the common values, and picks their rows.
//!
//! Every file is read once, so any can be a pipe, and none can change between its check and its use. The rows wait in
//! a file without a name until the last check has passed.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use rayon::prelude::*;

use super::args::Intersect;
use super::destination::Destination;
use super::exchange::Reader;
use super::header::{Stage, Tags};
use super::party::Party;
use super::rules::Rules;
use super::set::Set;
use super::table::Table;
use super::{counted, note, pipeline, progress};
use crate::failure::{Failure, Result};
use crate::input::Inputs;
use crate::output;

const WIDTH: usize = Stage::Remasked.width();
/// A result of up to this many bytes waits in memory.
const SMALL_RESULT: usize = 1 << 20;
const PIECE: usize = 128 << 10;

pub fn run(args: &Intersect) -> Result<()> {
    let inputs = Inputs::new(&[&args.common.key, &args.reading.input, &args.mine, &args.theirs])?;
    let party = Party::load(&args.common.key)?;
    let destination = match &args.out {
        Some(path) => Some(Destination::create(path, inputs)?),
        None => inputs.check_stdout().map(|()| None)?,
    };
    let mine = Reader::open(&args.mine, Stage::Remasked)?;
    let theirs = Reader::open(&args.theirs, Stage::Remasked)?;
    check_pair(&party, &mine, &theirs, args.reading.rules)?;
    let mut table = Table::open(&args.reading, &party)?;

    let (origin, their_origin) = (mine.header.origin, theirs.header.origin);
    let marks = mark(mine, theirs, args.common.threads.into())?;
    let mut picker = Picker { table: &mut table, marks, tags: origin.tags, args, picked: 0 };
    match destination {
        Some(mut destination) => {
            destination.with_file(|file| picker.write(file))??;
            destination.commit()?;
        }
        None => print(&mut picker)?,
    }

    let (picked, rows) = (picker.picked, counted(origin.count, "row"));
    table.remarks().into_iter().for_each(note);
    let (values, peer) = (counted(their_origin.count, "value"), their_origin.owner);
    note(format_args!("{picked} of {rows} matched, against {values} of key {peer}"));
    Ok(())
}

/// `mine` must be ours remasked by a peer, and `theirs` that same peer's remasked by us, all under one set of rules.
fn check_pair(party: &Party, mine: &Reader, theirs: &Reader, rules: Rules) -> Result<()> {
    let (me, my, their) = (party.name, &mine.header, &theirs.header);
    let reason = if my.writer == me && their.origin.owner == me {
        format!("--mine and --theirs are swapped: {theirs} holds your values, and {mine} the other party's")
    } else if my.writer == me {
        format!("--mine {mine}: you remasked this file, so it is for --theirs; --mine is the one you got back")
    } else if my.origin.owner != me {
        format!("--mine {mine}: wrong key: it was masked with key {}, and yours is {me}", my.origin.owner)
    } else if their.origin.owner == me {
        format!("--theirs {theirs}: it holds your own values; --theirs is the file that your `remask` wrote")
    } else if their.writer != me {
        format!("--theirs {theirs}: wrong key: it was remasked with key {}, and yours is {me}", their.writer)
    } else if !their.is_sealed_by(party) {
        format!("--theirs {theirs}: it has changed since your `remask` wrote it")
    } else if my.writer != their.origin.owner {
        let (first, second) = (my.writer, their.origin.owner);
        format!("the files are from different exchanges: {mine} is with key {first}, and {theirs} with key {second}")
    } else if my.origin.rules != their.origin.rules {
        let (my, their) = (my.origin.rules, their.origin.rules);
        format!("you masked with {my}, and the other party with {their}; one of you must mask again")
    } else if my.origin.rules != rules {
        format!("`mask` had {}, and this command has {rules}; give both the same", my.origin.rules)
    } else {
        return Ok(());
    };
    Err(Failure::Refused(reason))
}

/// For each value of `mine`, whether `theirs` has it.
fn mark(mine: Reader, theirs: Reader, threads: usize) -> Result<Vec<bool>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(pipeline::no_thread)?;
    let threads = pool.current_num_threads();
    let (mut values, mut marks) = (room_for(&theirs)?, room_for(&mine)?);
    let bar = progress::bar("comparing", Some((mine.count() + theirs.count()).saturating_mul(WIDTH as u64)));
    let number = |bytes: &[u8; WIDTH]| u128::from_le_bytes(*bytes);

    let keep = |chunk: Vec<u8>| {
        values.extend(chunk.as_chunks().0.iter().map(number));
        bar.inc(chunk.len() as u64);
    };
    pipeline::run(theirs, threads, keep, Ok)?;
    let set = pool.install(|| Set::new(values));
    let look_up = |chunk: Vec<u8>| {
        pool.install(|| marks.par_extend(chunk.as_chunks().0.par_iter().map(|bytes| set.contains(number(bytes)))));
        bar.inc(chunk.len() as u64);
    };
    pipeline::run(mine, threads, look_up, Ok)?;
    Ok(marks)
}

/// One allocation of the right size: a growing one would need up to three times the memory.
fn room_for<T>(file: &Reader) -> Result<Vec<T>> {
    let mut room = Vec::new();
    match usize::try_from(file.count()).map(|count| room.try_reserve_exact(count)) {
        Ok(Ok(())) => Ok(room),
        _ => Err(Failure::io(file, format_args!("not enough memory for its {} values", file.count()))),
    }
}

struct Picker<'a> {
    table: &'a mut Table,
    marks: Vec<bool>,
    /// Those of the input that was masked.
    tags: Tags,
    args: &'a Intersect,
    picked: u64,
}

impl Picker<'_> {
    /// The outer error is that of `out`. After either, what was written must not be shown.
    fn write(&mut self, out: impl Write) -> io::Result<Result<()>> {
        let mut out = BufWriter::with_capacity(PIECE, out);
        let bar = progress::bar("picking rows", self.table.size());
        if !self.args.omit_header {
            out.write_all(self.table.header())?;
        }
        for index in 0.. {
            match self.table.advance() {
                Ok(true) => {}
                Ok(false) => break,
                Err(failure) => return Ok(Err(failure)),
            }
            if self.marks.get(index) == Some(&true) {
                self.table.row().into_iter().try_for_each(|part| out.write_all(part))?;
                self.picked += 1;
            }
            if index % 4096 == 0 {
                bar.set_position(self.table.position());
            }
        }
        out.flush().map(|()| self.check_input())
    }

    fn check_input(&mut self) -> Result<()> {
        let (tags, mine) = (self.table.tags(), self.args.mine.display());
        let reason = if tags.input != self.tags.input {
            format!("it has changed since `mask`, or is not the input that {mine} was made from")
        } else if tags.values != self.tags.values {
            "`mask` read other values from it; give both commands the same column and options".into()
        } else if self.table.count() != self.marks.len() as u64 {
            format!("it has {}, but {mine} has {}", counted(self.table.count(), "value"), self.marks.len())
        } else {
            return Ok(());
        };
        Err(self.table.refused(reason))
    }
}

fn print(picker: &mut Picker) -> Result<()> {
    let no_room =
        |error| Failure::io(format_args!("cannot keep the rows in {}", std::env::temp_dir().display()), error);
    let mut rows = tempfile::spooled_tempfile(SMALL_RESULT);
    picker.write(&mut rows).map_err(no_room)??;
    rows.rewind().map_err(no_room)?;
    let mut rows = BufReader::with_capacity(PIECE, rows);
    loop {
        match rows.fill_buf().map_err(no_room)? {
            [] => return Ok(()),
            piece => output::write(piece)?,
        }
        rows.consume(PIECE);
    }
}
