//! Longa and Gebotys's multiplication, for a public scalar and a public point (sections 6.1 and 6.2 of their paper).
//!
//! Their additions have exceptions, and no step looks for them. An exception makes Z zero, and every later step keeps
//! it so. One test at the end therefore tells whether the result is right; if not, the caller uses a complete law.
mod edwards;
mod jacobian;

pub use edwards::Dedicated;
pub use jacobian::{Cached, Mixed};

use crate::field::Select;
use crate::fractional::fractional_vartime;

/// The point operations of one coordinate system. Each gives the right point, or one with Z = 0.
pub trait Method {
    type Field: Select<Lanes = u64>;
    type Point: Copy;
    type Entry: Copy;

    /// P, 3P, 5P and so on, for P = (X : Y : Z). `None` after an exception that the entries cannot show.
    fn odd_multiples<const N: usize>(point: [Self::Field; 3]) -> Option<[Self::Entry; N]>;
    /// The image under the GLS map, which conjugates x and y and multiplies them by constants.
    fn image(entry: &Self::Entry, psi: impl Fn([Self::Field; 3]) -> [Self::Field; 3]) -> Self::Entry;
    fn negative(entry: &Self::Entry) -> Self::Entry;
    fn start(entry: &Self::Entry) -> Self::Point;
    fn double_repeatedly(point: &mut Self::Point, count: usize);
    fn add(point: &mut Self::Point, entry: &Self::Entry);
    fn double_add(point: &mut Self::Point, entry: &Self::Entry);
    /// (X : Y : Z), with x = X/Z and y = Y/Z.
    fn finish(point: &Self::Point) -> [Self::Field; 3];
}

/// Room for the digits of a scalar of 256 bits.
const DIGITS: usize = 257;

/// The absolute value of a scalar, and whether it is negative.
pub type Signed = ([u64; 4], bool);

/// \[k₀\]P or, for `M` = 2, \[k₀\]P + \[k₁\]ψ(P), with `N` odd multiples of each point. For `N` = 8 that is the width-5
/// non-adjacent form.
///
/// `None` if the scalars are zero or a step met an exception. On a Weierstrass curve the identity always gives `None`.
pub fn mul_vartime<S: Method, const M: usize, const N: usize>(
    point: [S::Field; 3],
    scalars: &[Signed; M],
    psi: impl Fn([S::Field; 3]) -> [S::Field; 3],
) -> Option<[S::Field; 3]> {
    const { assert!(M == 1 || M == 2) };
    let mut tables = [S::odd_multiples::<N>(point)?; M];
    tables[1..].as_flattened_mut().iter_mut().for_each(|entry| *entry = S::image(entry, &psi));
    let digits = scalars.each_ref().map(|(magnitude, _)| fractional_vartime::<DIGITS>(magnitude, N));
    let term = |j: usize, position: usize| {
        let digit = digits[j][position];
        let entry = &tables[j][usize::from(digit.unsigned_abs() / 2)];
        if (digit < 0) == scalars[j].1 { *entry } else { S::negative(entry) }
    };

    let mut places = nonzero_places(&digits);
    let (mut level, j) = places.next()?;
    let mut sum = S::start(&term(j, level));
    for (position, j) in places {
        if position == level {
            S::add(&mut sum, &term(j, position));
        } else {
            S::double_repeatedly(&mut sum, level - position - 1);
            S::double_add(&mut sum, &term(j, position));
        }
        level = position;
    }
    S::double_repeatedly(&mut sum, level);
    Some(S::finish(&sum)).filter(|[_, _, z]| z.is_zero() == 0)
}

/// The position and the row of each nonzero digit, from the top. The list is made without branches on the digits, which
/// the CPU could not predict.
fn nonzero_places<const M: usize>(digits: &[[i8; DIGITS]; M]) -> impl Iterator<Item = (usize, usize)> {
    let (mut places, mut count) = ([0u16; 2 * DIGITS], 0);
    for place in 0..M * DIGITS {
        places[count] = place as u16;
        count += usize::from(digits[place % M][place / M] != 0);
    }
    (0..count).rev().map(move |i| (usize::from(places[i]) / M, usize::from(places[i]) % M))
}
