//! Sums of many public multiples, by Straus's method or Pippenger's, whichever takes fewer additions.
use super::{buckets, interleaved};
use crate::engine::Engine;
use crate::recode::wnaf::wnaf_vartime;
use alloc::vec::Vec;

const WIDTH: usize = 5;
const MULTIPLES: usize = 1 << (WIDTH - 2);

/// The sum of the terms, whose scalars have fewer than `DIGITS` bits.
#[inline(always)]
pub fn sum_vartime<G: Engine<Lanes = u64>, const N: usize, const DIGITS: usize>(
    terms: impl ExactSizeIterator<Item = ([u64; N], G::Point)>,
) -> G::Point {
    let (count, bits) = (terms.len(), DIGITS - 1);
    let (width, additions) = buckets::plan(count, bits);
    if additions < count.saturating_mul(bits / (WIDTH + 1) + 2 * MULTIPLES) {
        return buckets::sum_vartime::<G, N>(terms, bits, width);
    }
    let mut computed = Vec::with_capacity(count);
    for (scalar, point) in terms {
        computed.push((wnaf_vartime(&scalar, WIDTH), interleaved::odd_multiples::<G, MULTIPLES>(&point)));
    }
    interleaved::sum_vartime::<G, DIGITS, MULTIPLES>(&[], &computed)
}
