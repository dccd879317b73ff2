//! The research curves' operations on one run of items: into the lanes, through the generic code, and out again.
//!
//! A run has at least one item and at most one for each lane. Spare lanes repeat the last item. No operation is
//! inlined, so each is compiled once for an engine, however many backends share that.
use crate::curves::decomposition::magnitude_vartime;
use crate::curves::law::Law;
use crate::curves::{Affine, COMB_SHAPE, ODD_MULTIPLES, RawPoint, Research, STORED_WIDTH, Split, points};
use crate::field::{Element, Field};
use core::array::from_fn;
use fourfold_kernels::arch::{Lanes, MAX_LANES};
use fourfold_kernels::ct;
use fourfold_kernels::field::inversion::invert_all;
use fourfold_kernels::integers::U256;
use fourfold_kernels::mul::comb::Comb;
use fourfold_kernels::mul::{interleaved, sign_aligned, variable};
use fourfold_kernels::recode::mlsb::Mlsb;
use fourfold_kernels::recode::sac::Sac;
use fourfold_kernels::recode::wnaf::{nonzero_digits_vartime, wnaf_vartime};
use fourfold_kernels::runs::{for_lanes, padded};

/// Enough signed digits for any r, which is below 2^255.
const DIGITS: usize = 256;

#[inline(always)]
fn gather<F: Element>(points: &[RawPoint]) -> [F; 3] {
    let mut point = [F::small(0); 3];
    for (i, coordinate) in point.iter_mut().enumerate() {
        *coordinate = F::from_lanes(|lane| &padded(points, lane)[i]);
    }
    point
}

#[inline(always)]
fn load<E: Law>(points: &[RawPoint]) -> E::Point {
    E::from_projective(gather(points))
}

#[inline(always)]
fn store<E: Law>(point: &E::Point, out: &mut [RawPoint]) {
    for (i, coordinate) in E::to_projective(point).iter().enumerate() {
        let words = coordinate.to_lanes();
        out.iter_mut().enumerate().for_each(|(lane, out)| out[i] = words(lane));
    }
}

#[inline(always)]
fn store_one<E: Law>(point: &E::Point) -> RawPoint {
    let mut out = [RawPoint::default()];
    store::<E>(point, &mut out);
    out[0]
}

#[inline(always)]
fn load_images<C: Split<M>, E: Law, const M: usize>(points: &[RawPoint]) -> [E::Point; M] {
    let mut loaded = [E::identity(); M];
    for (loaded, image) in loaded.iter_mut().zip(C::images(gather(points))) {
        *loaded = E::from_projective(image);
    }
    loaded
}

/// GLV-SAC, in the windows that a table of `N` entries serves. For one sub-scalar, those are signed odd windows.
#[inline(never)]
pub fn mul<C: Split<M>, E: Law, const M: usize, const N: usize>(scalars: &[U256], points: &mut [RawPoint]) {
    let columns = const { C::COLUMNS.next_multiple_of(sign_aligned::width(M, N)) };
    let mut parts = for_lanes::<E::Lanes, _, _>(scalars, [[0; 4]; M], |scalar| C::POSITIVE.split(scalar));
    enter!(E::Features, {
        let mut rows = [[E::Lanes::splat(0); 4]; M];
        for (j, row) in rows.iter_mut().enumerate() {
            *row = unroll!(i in [0, 1, 2, 3] => E::Lanes::from_fn(|lane| parts[lane][j][i]));
        }
        let (images, mut digits) = (load_images::<C, E, M>(points), Sac::new(rows, columns));
        store::<E>(&sign_aligned::sum::<E, M, N, 4, false>(&images, &digits, columns, |_, _| ()), points);
        ct::wipe(&mut digits, Sac::blank());
        ct::wipe_all(&mut rows, [E::Lanes::splat(0); 4]);
    });
    ct::wipe_all(&mut parts[..E::Lanes::COUNT], [[0; 4]; M]);
}

#[inline(never)]
pub fn mul_base<C: Research, E: Law<Stored = C::Stored>>(scalars: &[U256], out: &mut [RawPoint]) {
    let recode = |k: &U256| Mlsb::<_, { COMB_SHAPE.words() }>::of(k, &C::PARAMETERS.order, COMB_SHAPE);
    let mut recoded = for_lanes::<E::Lanes, _, _>(scalars, Mlsb::BLANK, recode);
    enter!(E::Features, store::<E>(&Comb::<E> { shape: COMB_SHAPE, entries: C::COMB }.mul_and_wipe(&mut recoded), out))
}

/// The non-adjacent form of each of the shortest sub-scalars.
fn rows_vartime<C: Split<M>, const M: usize>(scalar: &U256, width: usize) -> [[i8; DIGITS]; M] {
    C::SIGNED.split(scalar).map(|part| {
        let ((magnitude, negative), mut row) = (magnitude_vartime(&part), [0; DIGITS]);
        nonzero_digits_vartime(&magnitude, width, C::SIGNED_BITS + 1, |position, digit| {
            row[position] = if negative { -digit } else { digit } as i8
        });
        row
    })
}

/// Interleaves the non-adjacent forms of all 2 `M` sub-scalars.
#[inline(never)]
pub fn double_mul_vartime<C, E, const M: usize>(k: &U256, l: &U256, point: &RawPoint) -> RawPoint
where
    C: Split<M>,
    E: Law<Lanes = u64, Stored = C::Stored>,
{
    // Sub-scalars of 63 bits do not repay a table of eight entries.
    let width = if M == 4 { 4 } else { 5 };
    let (k, l) = (rows_vartime::<C, M>(k, STORED_WIDTH), rows_vartime::<C, M>(l, width));
    let stored: [_; M] = from_fn(|j| (&k[j], &C::ODD_MULTIPLES[j * ODD_MULTIPLES..]));
    enter!(E::Features, {
        let images = load_images::<C, E, M>(core::slice::from_ref(point));
        let computed: [_; M] = from_fn(|j| {
            let mut table = [E::entry(&E::addend(&images[j])); 8];
            interleaved::fill_odd_multiples::<E>(&mut table[..1 << (width - 2)], &mut { images[j] });
            (&l[j], table)
        });
        store_one::<E>(&interleaved::sum_of_rows_vartime::<E, i8>(C::SIGNED_BITS + 1, &stored, &computed))
    })
}

/// On the Edwards curves this only doubles, which has no exception for an affine point.
#[inline(never)]
pub fn clear_cofactor<C: Research, E: Law>(point: &mut RawPoint) {
    enter!(E::Features, *point = store_one::<E>(&variable::small::<E>(load::<E>(&[*point]), C::PARAMETERS.cofactor)))
}

/// Tests \[r\]P = O with no endomorphism, since those are right only in the subgroup. Only r decides branches.
///
/// An Edwards addition fails if its operands differ by a point at infinity. Here they differ by a multiple of P, so
/// that P would be outside the subgroup, and the result (0 : 0 : 0) is not the identity.
#[inline(never)]
pub fn in_subgroup<C: Research, E: Law>(points: &[RawPoint], out: &mut [u64]) {
    let digits = wnaf_vartime::<DIGITS>(&C::PARAMETERS.order, 4);
    let multiples = &mut [points::identity::<C>(); MAX_LANES][..points.len()];
    enter!(E::Features, {
        let (table, mut sum) = (interleaved::odd_multiples::<E, 4>(&load::<E>(points)), E::identity());
        for &digit in digits.iter().rev().skip_while(|&&digit| digit == 0) {
            E::double(&mut sum);
            if digit != 0 {
                let negate = E::Lanes::splat((digit as u64).bit_mask(63));
                E::add(&mut sum, &table[usize::from(digit.unsigned_abs() / 2)], negate);
            }
        }
        store::<E>(&sum, multiples)
    });
    out.iter_mut().zip(multiples).for_each(|(out, multiple)| *out = points::identity_mask::<C>(multiple));
}

/// Any number of points, with an inversion for each `SHARE`. A Z of zero stays out of it, and gives (0, 0).
#[inline(never)]
pub fn to_affine<F: Field, const SHARE: usize>(points: &[RawPoint], out: &mut [Affine]) {
    for (points, out) in points.chunks(SHARE).zip(out.chunks_mut(SHARE)) {
        let (mut inverses, mut infinite) = ([F::small(1); SHARE], [0; SHARE]);
        for (i, [_, _, z]) in points.iter().enumerate() {
            let z = F::from_stored(z);
            infinite[i] = z.zero_mask();
            inverses[i] = F::choose(infinite[i], inverses[i], z);
        }
        invert_all::<F, SHARE>(&mut inverses[..points.len()], F::small(1), |product| product.invert());
        for (i, (point, out)) in points.iter().zip(out).enumerate() {
            let inverse = F::choose(infinite[i], F::small(0), inverses[i]);
            *out = parts!(c => (F::from_stored(&point[c]) * inverse).canonical());
        }
        ct::wipe_all(&mut inverses, F::small(1));
    }
}

#[cfg(feature = "alloc")]
#[inline(never)]
pub fn multi_mul_vartime<E: Law<Lanes = u64>>(count: usize, term: &dyn Fn(usize) -> (U256, RawPoint)) -> RawPoint {
    let terms = (0..count).map(term).map(|(scalar, point)| (scalar, load::<E>(&[point])));
    enter!(E::Features, store_one::<E>(&fourfold_kernels::mul::multi::sum_vartime::<E, 4, DIGITS>(terms)))
}
