//! The arguments of batches: checked as a whole, then read and written a chunk at a time.
use alloc::vec::Vec;
use core::ffi::{c_int, c_uint};
use core::marker::PhantomData;
use core::ops::Range;
use core::slice;
use core::sync::atomic::{AtomicBool, Ordering};

use fourfold::group::Bytes;

use super::span::Span;
use super::{Out, bytes, call, system, wipe};
use crate::codes::{FOURFOLD_ERROR_ITEMS, FOURFOLD_ERROR_LENGTH, FOURFOLD_ERROR_OVERLAP};
use crate::failure::{Result, require};

/// A batch whose arguments are being gathered.
pub struct Many {
    count: usize,
    threads: c_uint,
    inputs: Vec<Span>,
    common: Option<Span>,
    messages: Option<Messages>,
    outputs: Vec<Output>,
}

/// A packed input. `T` is an item, or a slice if the caller chooses the width.
pub struct Rows<T: ?Sized> {
    start: *const u8,
    width: usize,
    item: PhantomData<fn(&T)>,
}

/// Inputs that each have an address and a length.
#[derive(Clone, Copy)]
pub enum Messages {
    Apart {
        starts: *const *const u8,
        lengths: *const usize,
    },
    /// Each ends at the offset of the next, so there is one offset more.
    Packed {
        bytes: *const u8,
        offsets: *const usize,
    },
}

/// A packed output.
#[derive(Clone, Copy)]
pub struct Output {
    start: *mut u8,
    width: usize,
    span: Span,
}

// SAFETY: a thread touches only the items of its chunk, and no output overlaps the input of another item.
unsafe impl<T: ?Sized> Sync for Rows<T> {}
// SAFETY: as above.
unsafe impl Sync for Messages {}
// SAFETY: as above.
unsafe impl Sync for Output {}

impl Many {
    /// The code of a batch. `work` gathers the arguments and then calls [`Self::run`].
    pub fn call(count: usize, threads: c_uint, work: impl FnOnce(Self) -> Result) -> c_int {
        call(|| work(Self::new(count, threads)))
    }

    pub fn new(count: usize, threads: c_uint) -> Self {
        Self { count, threads, inputs: Vec::new(), common: None, messages: None, outputs: Vec::new() }
    }

    pub unsafe fn rows<T: Bytes>(&mut self, start: *const u8) -> Result<Rows<T>> {
        self.input(start, size_of::<T>())
    }

    pub unsafe fn slices(&mut self, start: *const u8, width: usize) -> Result<Rows<[u8]>> {
        self.input(start, width)
    }

    fn input<T: ?Sized>(&mut self, start: *const u8, width: usize) -> Result<Rows<T>> {
        self.inputs.push(Span::new(start, self.count, width)?);
        Ok(Rows { start, width, item: PhantomData })
    }

    /// An input that every item uses, and that no output may therefore overlap.
    pub unsafe fn common<'a>(&mut self, start: *const u8, length: usize) -> Result<&'a [u8]> {
        self.common = Some(Span::new(start, length, 1)?);
        // SAFETY: the module's contract, and `check` keeps the outputs away.
        unsafe { bytes(start, length) }
    }

    /// A batch has one list of messages at most.
    pub unsafe fn messages(&mut self, messages: Messages) -> Result<Messages> {
        messages.lists(self.count)?;
        assert!(self.messages.replace(messages).is_none());
        Ok(messages)
    }

    pub unsafe fn output(&mut self, start: *mut u8, width: usize) -> Result<Output> {
        let output = Output { start, width, span: Span::new(start, self.count, width)? };
        self.outputs.push(output);
        Ok(output)
    }

    /// Runs `work` on every chunk, unless an output overlaps what it may not. If `work` fails, the outputs get zeros.
    /// If it only refuses items, they stay as it wrote them.
    pub fn run(self, work: impl Fn(&mut Chunk) -> Result + Sync) -> Result {
        self.check()?;
        let any_refused = AtomicBool::new(false);
        let work = |range| work(&mut Chunk { range, any_refused: &any_refused });
        system::share(self.count, self.threads as usize, &work).inspect_err(|_| {
            // SAFETY: the contract of `output`, and all chunks have ended.
            self.outputs.iter().for_each(|out| unsafe { Out::new(out.start, self.count * out.width) }.write(&[]))
        })?;
        require(!any_refused.into_inner(), FOURFOLD_ERROR_ITEMS)
    }

    /// An output may be the very array of a packed input, since each chunk is read before it is written.
    fn check(&self) -> Result {
        let apart = |span: Span, outputs: &[Output]| {
            require(!outputs.iter().any(|output| output.span.overlaps(span)), FOURFOLD_ERROR_OVERLAP)
        };
        for (i, &Output { span, .. }) in self.outputs.iter().enumerate() {
            apart(span, &self.outputs[..i])?;
            require(self.inputs.iter().all(|&input| input == span || !input.overlaps(span)), FOURFOLD_ERROR_OVERLAP)?;
        }
        self.common.map_or(Ok(()), |common| apart(common, &self.outputs))?;
        let Some(messages) = self.messages else { return Ok(()) };
        messages.lists(self.count)?.into_iter().try_for_each(|list| apart(list, &self.outputs))?;
        (0..self.count).try_for_each(|i| {
            // SAFETY: the lists have `count` items.
            let (start, length) = unsafe { messages.get(i) }?;
            apart(Span::new(start, length, 1)?, &self.outputs)
        })
    }
}

impl Messages {
    fn lists(self, count: usize) -> Result<[Span; 2]> {
        const WORD: usize = size_of::<usize>();
        Ok(match self {
            Self::Apart { starts, lengths } => [Span::new(starts, count, WORD)?, Span::new(lengths, count, WORD)?],
            Self::Packed { offsets, .. } => [Span::new(offsets, count.saturating_add(count.min(1)), WORD)?; 2],
        })
    }

    /// The caller keeps `i` below the count.
    unsafe fn get(self, i: usize) -> Result<(*const u8, usize)> {
        match self {
            Self::Apart { starts, lengths } => {
                // SAFETY: the lists have an item for each message.
                Ok(unsafe { (starts.add(i).read_unaligned(), lengths.add(i).read_unaligned()) })
            }
            Self::Packed { bytes, offsets } => {
                // SAFETY: this list has one more.
                let [start, end] = unsafe { offsets.add(i).cast::<[usize; 2]>().read_unaligned() };
                require(start <= end, FOURFOLD_ERROR_LENGTH)?;
                Span::new(bytes, end, 1)?;
                Ok((bytes.wrapping_add(start), end - start))
            }
        }
    }
}

/// Some items of a batch, for one thread. Reading borrows it and writing needs it alone, so no slice sees a write.
pub struct Chunk<'batch> {
    range: Range<usize>,
    any_refused: &'batch AtomicBool,
}

impl Chunk<'_> {
    /// The number of its first item.
    pub fn first(&self) -> usize {
        self.range.start
    }

    pub fn read<T: Bytes>(&self, rows: &Rows<T>) -> &[T] {
        // SAFETY: the contract of `Many::rows`, and the range is within the count. `T` needs no alignment.
        unsafe { slice::from_raw_parts(rows.start.cast::<T>().add(self.range.start), self.range.len()) }
    }

    pub fn slices(&self, rows: &Rows<[u8]>) -> Vec<&[u8]> {
        // SAFETY: the contract of `Many::slices`, and the range is within the count.
        self.range
            .clone()
            .map(|i| unsafe { slice::from_raw_parts(rows.start.add(i * rows.width), rows.width) })
            .collect()
    }

    pub fn messages(&self, messages: &Messages) -> Result<Vec<&[u8]>> {
        // SAFETY: the contract of `Many::messages`, and the range is within the count.
        let message = |i| unsafe {
            let (start, length) = messages.get(i)?;
            bytes(start, length)
        };
        self.range.clone().map(message).collect()
    }

    /// Writes one result for each item. An empty one stands for zeros.
    pub fn write(&mut self, out: &Output, results: impl IntoIterator<Item: AsRef<[u8]>>) {
        let mut results = results.into_iter();
        for i in self.range.clone() {
            // SAFETY: the contract of `Many::output`, the range is within the count, and no input is borrowed.
            let row = unsafe { Out::new(out.start.add(i * out.width), out.width) };
            row.write(results.next().expect("a result for each item").as_ref());
        }
    }

    /// Writes 1 for each accepted item, and 0 for each refused one.
    pub fn flag<T, E>(&mut self, out: &Output, results: &[core::result::Result<T, E>]) {
        self.write_flags(out, results.iter().map(|result| result.is_ok()));
    }

    fn write_flags(&mut self, out: &Output, accepted: impl Iterator<Item = bool> + Clone) {
        if !accepted.clone().all(|is_accepted| is_accepted) {
            self.any_refused.store(true, Ordering::Relaxed);
        }
        self.write(out, accepted.map(|is_accepted| [u8::from(is_accepted)]));
    }

    /// Writes each result and a 1, or zeros and a 0 for a refused item.
    pub fn write_accepted<'a>(
        &mut self,
        out: &Output,
        ok: &Output,
        results: impl Iterator<Item = Option<&'a [u8]>> + Clone,
    ) {
        self.write(out, results.clone().map(Option::unwrap_or_default));
        self.write_flags(ok, results.map(|result| result.is_some()));
    }

    /// The same for results that may be secret, which it then wipes.
    pub fn write_results<E>(&mut self, out: &Output, ok: &Output, mut results: Vec<core::result::Result<[u8; 32], E>>) {
        self.write_accepted(out, ok, results.iter().map(|result| result.as_ref().ok().map(|bytes| &bytes[..])));
        results.iter_mut().flatten().for_each(|bytes| wipe(slice::from_mut(bytes)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codes::FOURFOLD_ERROR_INTERNAL;

    #[test]
    fn a_panic_in_any_thread_is_a_code_and_leaves_zeros() {
        for (threads, planted) in [(1, 999), (2, 0), (2, 200), (2, 999)] {
            let mut flags = [7; 1000];
            let code = Many::call(flags.len(), threads, |mut many| {
                // SAFETY: there is one byte for each item.
                let out = unsafe { many.output(flags.as_mut_ptr(), 1) }?;
                many.run(|chunk| {
                    assert!(!chunk.range.contains(&planted), "planted");
                    chunk.write(&out, std::iter::repeat([1]));
                    Ok(())
                })
            });
            assert_eq!((code, flags), (FOURFOLD_ERROR_INTERNAL, [0; 1000]));
        }
    }
}
