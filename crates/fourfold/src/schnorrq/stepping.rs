//! The search for a signature that starts with a small number, by steps from one R to the next.
//!
//! A *run* hashes one nonce n, and tries n plus each of [`RUN`] fixed offsets. Two signatures from one run would give away the
//! key. So a run has at most one: its first hit. All that decides which that is goes into the hash of n, and neither the
//! backend, the threads nor the bound on attempts has a say. **Whoever changes the offsets or their order must change [`TAG`].**
use super::passes::with_copy;
use super::signing::{nonce_input, scalar_of};
use super::{Hash512, SigningKeyWith};
use crate::backend::kernels_for_threads;
use crate::batch::Batch;
use crate::fourq::{FourQ, Point, Scalar};
use crate::{Error, random};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use fourfold_kernels::ct;
use fourfold_kernels::curve::Definition;
use fourfold_kernels::fourq::encoding::Affine;
use fourfold_kernels::fourq::search::OFFSETS;
use fourfold_kernels::fourq::{FourQKernels, GENERATOR, RawPoint};
use fourfold_kernels::hash;
use fourfold_kernels::wiped::Wiped;
use rand_core::TryCryptoRng;

/// No other nonce is hashed from bytes that start like this.
const TAG: &[u8; 16] = b"fourfold nonce 3";

/// Centre k of a run is n + 129k. Its attempts add 1 to 64, and then subtract them.
const PER_CENTRE: usize = 2 * OFFSETS;
const STRIDE: usize = PER_CENTRE + 1;
/// The attempts that share an inversion. A search can stop after each block.
const BLOCK: usize = 8 * PER_CENTRE;
const RUN: usize = 4 * BLOCK;

/// The nonce of an attempt within a run.
fn nonce_of(start: &Scalar, attempt: usize) -> Scalar {
    let (centre, distance) = (attempt / PER_CENTRE * STRIDE, attempt % OFFSETS + 1);
    // Measured from the lowest nonce of the run, the offset is not negative.
    let above = if attempt % PER_CENTRE < OFFSETS { centre + OFFSETS + distance } else { centre + OFFSETS - distance };
    (start + &Scalar::from(above as u64)).minus(&Scalar::from(OFFSETS as u64))
}

/// What the threads of one search share.
struct Search<'a, H, K> {
    key: &'a SigningKeyWith<H>,
    digest: &'a [u8],
    fresh: &'a [u8; 32],
    threshold: u32,
    attempts: u64,
    is_over: &'a (dyn Fn() -> bool + Sync),
    /// Gives the kernels. If they were kept, WebAssembly would have to link every one of them.
    kernels: K,
}

impl<H: Hash512, K: Fn() -> &'static dyn FourQKernels> Search<'_, H, K> {
    /// Goes through every `step`th run from `first` on.
    fn walk(&self, first: usize, step: usize) -> Option<[u8; 64]> {
        let left_at = |run: u64| (self.attempts.saturating_sub(run * RUN as u64)).min(RUN as u64) as usize;
        let mut run = first as u64;
        let mut points = Wiped::filled(FourQ::BLANK, OFFSETS + RUN / PER_CENTRE);
        let (offsets, centres) = points.split_first_chunk_mut::<OFFSETS>()?;
        let last = self.progression(&GENERATOR, &GENERATOR, offsets);
        let stride = FourQ::add(&FourQ::add(&last, &last), &GENERATOR);
        while left_at(run) > 0 && !(self.is_over)() {
            let start = self.start_of(run);
            self.progression(&Point::generator_times(&start).0.0, &stride, centres);
            let hit = self.first_hit(centres, offsets, left_at(run));
            if let Some(signature) = hit.and_then(|hit| self.sign(&nonce_of(&start, hit))) {
                return Some(signature);
            }
            run += step as u64;
        }
        None
    }

    /// Writes `first`, `first + step` and so on, and gives the last.
    #[inline(never)]
    fn progression(&self, first: &RawPoint, step: &RawPoint, out: &mut [Affine]) -> RawPoint {
        let mut points = Wiped::filled(*first, out.len());
        for i in 1..out.len() {
            points[i] = FourQ::add(&points[i - 1], step);
        }
        (self.kernels)().to_affine(&points, out);
        points[out.len() - 1]
    }

    fn start_of(&self, run: u64) -> Scalar {
        let mut head = [0; 60];
        head[..16].copy_from_slice(TAG);
        head[16..48].copy_from_slice(self.fresh);
        head[48..56].copy_from_slice(&run.to_le_bytes());
        head[56..].copy_from_slice(&self.threshold.to_le_bytes());
        scalar_of(&hash::digest::<H>(nonce_input(&head, &self.key.prefix, self.digest)))
    }

    /// The first hit of a run, if it is among its first `attempts`. Blocks are never skipped, so no later one can pass for it.
    fn first_hit(&self, centres: &[Affine], offsets: &[Affine; OFFSETS], attempts: usize) -> Option<usize> {
        let blocks = (0..attempts.div_ceil(BLOCK)).map(|block| block * BLOCK).take_while(|_| !(self.is_over)());
        let mut hits = blocks.filter_map(|first| {
            let centres = &centres[first / PER_CENTRE..][..BLOCK / PER_CENTRE];
            Some(first + (self.kernels)().first_at_most(centres, offsets, self.threshold)?)
        });
        hits.next().filter(|&hit| hit < attempts)
    }

    /// R is worked out anew, so the signature is right whatever the search has done. If R misses, the run gives nothing.
    fn sign(&self, nonce: &Scalar) -> Option<[u8; 64]> {
        let commitment = Point::generator_times(nonce).compressed();
        let margin = u64::from(self.threshold).wrapping_sub(u32::from_be_bytes(*commitment.first_chunk()?).into());
        ct::declassify(!margin >> 63, "R is public in any signature")
            .then(|| self.key.finish(nonce, &commitment, self.digest))
    }
}

impl<H: Hash512> SigningKeyWith<H> {
    /// Searches for a signature of `digest` whose first four bytes, big-endian, are at most `threshold`. It gives `None` after
    /// `attempts` attempts, or once `is_cancelled` says so, which it is asked after every 1,024.
    ///
    /// An attempt is some hundred times as fast as one of [`Self::find_signature`], because its nonce is a step away from
    /// another's. Each run of 4,096 steps starts from a nonce that is hashed from a tag, 32 bytes of `rng`, the run's number, the
    /// threshold, the key's secret prefix and the digest. Only a run's first hit is ever signed. So whatever `rng` gives, two
    /// results are the same signature, or have unrelated nonces.
    ///
    /// The threads take different runs, and the first to hit wins.
    pub fn find_signature_at_most(
        &self,
        batch: &Batch,
        digest: &[u8; 32],
        threshold: u32,
        attempts: u64,
        rng: &mut (impl TryCryptoRng + ?Sized),
        is_cancelled: impl Fn() -> bool + Sync,
    ) -> Result<Option<[u8; 64]>, Error> {
        let (fresh, is_found) = (random::bytes(rng)?, AtomicBool::new(false));
        let is_over = || is_found.load(Relaxed) || is_cancelled();
        let found = with_copy(digest, |digest| {
            let kernels = kernels_for_threads::<FourQ>();
            let search = Search { key: self, digest, fresh: &fresh, threshold, attempts, is_over: &is_over, kernels };
            batch.once_for_each_thread(|thread| {
                search.walk(thread, batch.threads()).inspect(|_| is_found.store(true, Relaxed))
            })
        });
        Ok(found.into_iter().flatten().next())
    }
}
