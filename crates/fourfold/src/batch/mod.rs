//! Many operations in one call: several in each vector, shared inversions, and threads.
mod chunk;
mod group;
#[cfg(feature = "rayon")]
mod threads;

pub(crate) use chunk::{Chunk, accepted, invert_all, merge};

use crate::Error;
use crate::backend::{kernels, kernels_for_threads};
use crate::group::Curve;
use alloc::vec::Vec;
use core::ops::Range;
use fourfold_kernels::curve::Kernels;
use fourfold_kernels::dispatch::Depth;
use fourfold_kernels::fourq::FourQ;
use fourfold_kernels::hash::keccak::Leaf;

/// Runs operations on many items, on the calling thread alone or with threads of its own.
///
/// Each item gets exactly the result of the single call, and a refused item does not affect the others. Any count
/// works. Beyond its input and output, a call holds less than 1 MiB for each thread, however long the batch is; the
/// one exception is [`Self::multi_mul_vartime`].
///
/// The group operations are methods here. The protocols take a `Batch` in their `_many` functions.
///
/// ```
/// use fourfold::Batch;
/// use fourfold::fourq::{Point, Scalar};
///
/// let batch = Batch::new();
/// let scalars: Vec<Scalar> = (1..=1000).map(Scalar::from).collect();
/// let encoded = batch.to_bytes(&batch.mul_base(&scalars));
/// assert_eq!(encoded[0], Point::GENERATOR.to_bytes());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Batch {
    #[cfg(feature = "rayon")]
    pool: Option<alloc::sync::Arc<threads::Pool>>,
}

// These hold without the `rayon` feature, which must not take them away. A panic leaves the threads fit for use.
impl core::panic::UnwindSafe for Batch {}
impl core::panic::RefUnwindSafe for Batch {}

impl Batch {
    /// Works on the calling thread.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works on `threads` threads, or on one for each core if that is 0. The calling thread is one of them. The others
    /// last until this and its clones are dropped. A forked child, which lacks them, starts its own for each call.
    #[cfg(feature = "rayon")]
    pub fn with_threads(threads: usize) -> Result<Self, Error> {
        Ok(Self { pool: threads::Pool::start(threads)?.map(Into::into) })
    }

    /// How many threads do the work.
    pub fn threads(&self) -> usize {
        #[cfg(feature = "rayon")]
        if let Some(pool) = &self.pool {
            return pool.threads();
        }
        1
    }

    /// How many items the active backend likes to get at a time. Code that cuts a long batch itself, to bound its
    /// memory or to share it between threads of its own, keeps the full speed with pieces of this size.
    pub fn chunk_size() -> usize {
        kernels::<FourQ>().chunk_size()
    }

    /// The size of pieces, up to [`Self::chunk_size`], that shares `count` items about evenly between `threads` threads.
    pub fn chunk_size_for(count: usize, threads: usize) -> usize {
        even_share(count, threads.clamp(1, count.max(1)), Self::chunk_size())
    }

    /// Runs your own work on `count` items, in chunks of a good size for a batch, shared between the threads.
    ///
    /// `work` gets the range of a chunk, and overwrites that many copies of `blank` with its results. Steps that are
    /// chained inside it, on a [`Batch::new`], keep their data in the cache.
    ///
    /// ```
    /// use fourfold::Batch;
    /// use fourfold::fourq::{Point, Scalar};
    ///
    /// let encoded = Batch::new().in_chunks(1000, [0; 32], |range, out| {
    ///     let scalars: Vec<Scalar> = range.map(|i| Scalar::from(i as u64)).collect();
    ///     let here = Batch::new();
    ///     out.copy_from_slice(&here.to_bytes(&here.mul_base(&scalars)));
    /// });
    /// assert_eq!(encoded[999], Point::mul_base(&Scalar::from(999)).to_bytes());
    /// ```
    pub fn in_chunks<T: Clone + Send>(
        &self,
        count: usize,
        blank: T,
        work: impl Fn(Range<usize>, &mut [T]) + Sync,
    ) -> Vec<T> {
        self.run(count, blank, |_: Chunk, range, out| work(range, out))
    }

    /// SHA-512 of each message, several at a time where the backend has vectors.
    pub fn sha512(&self, messages: &[impl AsRef<[u8]> + Sync]) -> Vec<[u8; 64]> {
        self.run(messages.len(), [0; 64], |chunk: Chunk, range, out| {
            let messages: Vec<_> = messages[range].iter().map(|message| [message.as_ref(), &[], &[]]).collect();
            chunk.0.sha512(&messages, out)
        })
    }

    /// For `fourfold-interop`, and not stable: hashes some of the first leaves of KangarooTwelve in lanes, and says how many.
    #[doc(hidden)]
    pub fn k12_leaves(leaves: &[Leaf], out: &mut [[u8; 32]]) -> usize {
        if leaves.len() < 2 { 0 } else { Depth::FourQBase.wipe_after(|| kernels::<FourQ>().k12_leaves(leaves, out)) }
    }

    /// The results of `work` for each number below [`Self::threads`]. A thread that is free early may get a second one.
    pub(crate) fn once_for_each_thread(
        &self,
        work: impl Fn(usize) -> Option<[u8; 64]> + Sync,
    ) -> Vec<Option<[u8; 64]>> {
        self.run_in_chunks(self.threads(), 1, Depth::FourQBatch, None, &|range, out| out[0] = work(range.start))
    }

    /// The results of `count` items. `work` gets a range of them, and overwrites that many copies of `blank`. Each
    /// thread then clears its stack.
    pub(crate) fn run<C: Curve, T: Clone + Send>(
        &self,
        count: usize,
        blank: T,
        work: impl Fn(Chunk<C>, Range<usize>, &mut [T]) + Sync,
    ) -> Vec<T> {
        self.run_to_depth(count, kernels::<C>().chunk_size(), C::BATCH_DEPTH, blank, work)
    }

    /// [`Self::run`] for work on public values alone, which leaves nothing worth clearing.
    pub(crate) fn run_public<C: Curve, T: Clone + Send>(
        &self,
        count: usize,
        blank: T,
        work: impl Fn(Chunk<C>, Range<usize>, &mut [T]) + Sync,
    ) -> Vec<T> {
        self.run_public_in_parts(count, kernels::<C>().chunk_size(), blank, work)
    }

    /// The same for `work` that takes up to `most` items, and cuts its chunks itself.
    pub(crate) fn run_public_in_parts<C: Curve, T: Clone + Send>(
        &self,
        count: usize,
        most: usize,
        blank: T,
        work: impl Fn(Chunk<C>, Range<usize>, &mut [T]) + Sync,
    ) -> Vec<T> {
        self.run_to_depth(count, most, Depth::Scalars, blank, work)
    }

    #[inline(always)]
    fn run_to_depth<C: Curve, T: Clone + Send>(
        &self,
        count: usize,
        most: usize,
        depth: Depth,
        blank: T,
        work: impl Fn(Chunk<C>, Range<usize>, &mut [T]) + Sync,
    ) -> Vec<T> {
        let (chunk, kernels) = (even_share(count, self.threads(), most), kernels_for_threads::<C>());
        self.run_in_chunks(count, chunk, depth, blank, &|range, out| work(Chunk(kernels()), range, out))
    }

    /// It is never inlined, so that the check of the disassembly can tell its divisions from others. `work` is called through a pointer, so that this is compiled once for each type of result.
    #[inline(never)]
    fn run_in_chunks<T: Clone + Send>(
        &self,
        count: usize,
        chunk: usize,
        depth: Depth,
        blank: T,
        work: &Work<T>,
    ) -> Vec<T> {
        let work = |(number, out): (usize, &mut [T])| work(number * chunk..number * chunk + out.len(), out);
        let mut out = alloc::vec![blank; count];
        let mut chunks = out.chunks_mut(chunk).enumerate();
        #[cfg(feature = "rayon")]
        if let Some(pool) = &self.pool {
            pool.share(chunks, depth, work);
            return out;
        }
        depth.wipe_after_steps(&mut || chunks.next().map(work).is_some());
        out
    }
}

/// The size of about equal pieces of at most `most` items, of which each thread gets as many. Short pieces are slow, so
/// there are as few as can be. The size is rounded up to the widest run of lanes, which shortens the last piece.
#[inline(never)]
pub(crate) fn even_share(count: usize, threads: usize, most: usize) -> usize {
    let pieces = count.div_ceil(most).max(1).next_multiple_of(threads);
    count.div_ceil(pieces).next_multiple_of(16).clamp(16, most)
}

/// Writes the results of a range of items.
type Work<'a, T> = dyn Fn(Range<usize>, &mut [T]) + Sync + 'a;

/// The common length of the slices of a batch.
pub fn common_length<const N: usize>(lengths: [usize; N]) -> Result<usize, Error> {
    if lengths.iter().all(|&length| length == lengths[0]) { Ok(lengths[0]) } else { Err(Error::UnequalLengths) }
}

/// Writes the results of a chunk.
pub fn fill<T>(out: &mut [T], results: impl IntoIterator<Item = T>) {
    out.iter_mut().zip(results).for_each(|(out, result)| *out = result);
}
