//! Sums of many public multiples by Pippenger's method.
use crate::arch::Lanes;
use crate::engine::Engine;
use crate::recode::bits_at;

/// Wider windows save few additions, and their buckets fall out of the cache.
const MAX_WIDTH: usize = 12;

/// The best window width for `count` scalars of `bits` bits, and its cost in additions.
pub fn plan(count: usize, bits: usize) -> (usize, usize) {
    // Summing up the buckets takes about three additions for each.
    let cost = |width: usize| (bits + 1).div_ceil(width).saturating_mul(count + (3 << (width - 1)));
    (2..=MAX_WIDTH).map(|width| (width, cost(width))).min_by_key(|&(_, cost)| cost).expect("the range is not empty")
}

/// The sum of the terms, whose scalars have `bits` bits, with signed windows of `width` bits.
///
/// Each term goes into the buckets of all windows at once, so nothing is kept for it.
#[inline(always)]
pub fn sum_vartime<G: Engine<Lanes = u64>, const N: usize>(
    terms: impl Iterator<Item = ([u64; N], G::Point)>,
    bits: usize,
    width: usize,
) -> G::Point {
    let identity = G::identity();
    let half = 1 << (width - 1);
    let mut buckets = alloc::vec![identity; (bits + 1).div_ceil(width) * half];
    for (scalar, point) in terms {
        let entry = G::entry(&G::addend(&point));
        let mut carry = 0;
        for (window, buckets) in buckets.chunks_exact_mut(half).enumerate() {
            let value = (bits_at(&scalar, window * width) as usize & (2 * half - 1)) + carry;
            carry = usize::from(value > half);
            if let Some(bucket) = value.abs_diff(carry << width).checked_sub(1) {
                G::add(&mut buckets[bucket], &entry, (carry as u64).bit_mask(0));
            }
        }
    }
    let mut sum = identity;
    for buckets in buckets.chunks_exact_mut(half).rev() {
        for _ in 0..width {
            G::double(&mut sum);
        }
        // Bucket j is in j + 1 of the running sums.
        let mut running = G::entry(&G::addend(&identity));
        for bucket in buckets.iter_mut().rev() {
            G::add(bucket, &running, 0);
            running = G::entry(&G::addend(bucket));
            G::add(&mut sum, &running, 0);
        }
    }
    sum
}
