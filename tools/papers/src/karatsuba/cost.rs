//! The field operations of one variable-base multiplication, from network format to network format: by the paper's
//! section 3.2 and Appendix A, and by the library. Nothing here runs in constant time.
use fourfold_kernels::integers::U448;
use std::array::from_fn;

use crate::counting::Counts;
use fourfold_kernels::curve41417::{D, RawPoint, encoding};
use fourfold_kernels::field::Arith;
use fourfold_kernels::field::p414::{self, Full, Repr, Stored};

/// Seven words, whose products are counted.
#[derive(Clone, Copy)]
struct Counted;

type Fp = p414::Fp<Counted>;

macro_rules! as_full {
    ($($name:ident($($argument:ident: $type:ty),*) $(counts $counter:ident)?;)*) => {$(
        #[inline(never)]
        fn $name($($argument: $type),*) -> Stored {
            $(Counts::record(|counts| &mut counts.$counter);)?
            Full::$name($($argument),*)
        }
    )*};
}

impl Repr for Counted {
    type Lanes = u64;
    type Limbs = Stored;

    as_full! {
        mul(a: &Stored, b: &Stored) counts products;
        square(a: &Stored) counts squares;
        mul_small(a: &Stored, factor: u32) counts small;
        from_words(words: Stored);
        to_words(a: &Stored);
        add(a: &Stored, b: &Stored);
        sub(a: &Stored, b: &Stored);
        loosen(a: Stored);
        carry(a: Stored);
        choose(mask: u64, yes: &Stored, no: &Stored);
        pick(candidates: [&Stored; 8], index: &[u64; 8]);
    }
}

/// x, then y.
pub type Bytes = [[u8; 52]; 2];

/// The steps of [`Cost`].
pub const STEPS: [&str; 4] = ["Checking the point", "Multiplying", "Inverting, by a power", "To affine"];
pub type Cost = [Counts; 4];

fn read(point: &Bytes) -> [Fp; 2] {
    point.map(|bytes| Fp::from_limbs(*encoding::element(&bytes).expect("the coordinates are below p").limbs()))
}

/// The last two steps, which both methods share.
fn finish(check: Counts, (projective, multiply): ([Fp; 3], Counts)) -> (Bytes, Cost) {
    let [x, y, z] = projective;
    let (inverse, invert) = Counts::of(|| z.invert_by_power());
    let (affine, divide) = Counts::of(|| [x * inverse, y * inverse]);
    (affine.map(|value| encoding::element_bytes(&value.scatter()(0))), [check, multiply, invert, divide])
}

/// The library's kernel, for a point of the subgroup and a reduced scalar.
pub fn library(k: &U448, point: &Bytes) -> (Bytes, Cost) {
    let [x, y] = read(point);
    let (t, check) = Counts::of(|| {
        assert_ne!(encoding::equation(&x, &y, &(x * y)).scatter()(0).zero_mask(), 0, "the point is on the curve");
        // A public key keeps x and y alone.
        x * y
    });
    let [x, y, z, t] = [x, y, Fp::small(1), t].map(|coordinate| coordinate.scatter()(0));
    let multiply = || {
        let RawPoint { x, y, z, .. } = mul_on::<Counted>(k, RawPoint { x, y, z, t });
        [x, y, z].map(|coordinate| Fp::from_limbs(*coordinate.limbs()))
    };
    finish(check, Counts::of(multiply))
}

/// X, Y, Z and T, or in a table dT.
type Extended = [Fp; 4];

/// E, F, G and H, in which every formula of Appendix A ends.
#[derive(Clone, Copy)]
struct Ending([Fp; 4]);

impl Ending {
    fn projective(self) -> [Fp; 3] {
        let [e, f, g, h] = self.0;
        [e * f, g * h, f * g]
    }

    fn extended(self) -> Extended {
        let [x, y, z] = self.projective();
        [x, y, z, self.0[0] * self.0[3]]
    }
}

/// Appendix A.1.
fn double([x, y, z]: [Fp; 3]) -> Ending {
    let [a, b, zz] = [x, y, z].map(|coordinate| coordinate.square());
    Ending([(x + y).square() - a - b, a + b - zz - zz, a + b, a - b])
}

/// The same for Z = 1.
fn double_affine([x, y, _, t]: Extended) -> Extended {
    let (a, b) = (x.square(), y.square());
    let (e, g, h) = (t + t, a + b, a - b);
    [e * (g - Fp::small(2)), g * h, g.square() - g - g, e * h]
}

/// Appendix A.2, given D = Z₁Z₂.
fn add([x1, y1, _, t1]: Extended, [x2, y2, _, dt2]: Extended, d: Fp) -> Ending {
    let (a, b, c) = (x1 * x2, y1 * y2, t1 * dt2);
    Ending([(x1 + y1) * (x2 + y2) - a - b, d - c, d + c, b - a])
}

/// The multiples from 0 to 16.
fn precompute([x, y]: [Fp; 2]) -> [Extended; 17] {
    let [zero, one] = [0, 1].map(Fp::small);
    let (mut table, mut last) = ([[zero, one, one, zero]; 17], [x, y, one, x * y]);
    for n in 1..=16 {
        let [x, y, z, _] = table[n / 2];
        last = match n {
            1 => last,
            2 => double_affine(last),
            _ if n % 2 == 0 => double([x, y, z]).extended(),
            _ => add(last, table[1], last[2]).extended(),
        };
        table[n] = [last[0], last[1], last[2], last[3].mul_small(D)];
    }
    table
}

/// Digits in radix 32 from -16 to 15, but for the last, which is from 0 to 16.
fn digits(k: &U448) -> [i32; 83] {
    let mut carry = 0;
    from_fn(|i| {
        let digit = carry + (0..5).map(|j| ((k[(5 * i + j) / 64] >> ((5 * i + j) % 64) & 1) as i32) << j).sum::<i32>();
        carry = i32::from(digit >= 16 && i < 82);
        digit - 32 * carry
    })
}

/// Section 3.2, for a scalar below 2^414. The paper counts no check of the point.
pub fn paper(k: &U448, point: &Bytes) -> (Bytes, Cost) {
    let multiply = || {
        let table = precompute(read(point));
        let mut entries = digits(k).into_iter().rev().map(|digit| {
            let [x, y, z, dt] = table[digit.unsigned_abs() as usize];
            if digit < 0 { [-x, y, z, -dt] } else { [x, y, z, dt] }
        });
        let [x, y, z, _] = entries.next().expect("there are digits");
        entries.fold([x, y, z], |sum, entry| {
            let sum = double((0..4).fold(sum, |sum, _| double(sum).projective())).extended();
            add(sum, entry, sum[2] * entry[2]).projective()
        })
    };
    finish(Counts::default(), Counts::of(multiply))
}

/// One multiplication by the library's kernel, on any field.
fn mul_on<R: Repr<Lanes = u64>>(scalar: &U448, point: RawPoint) -> RawPoint {
    let mut point = [point];
    fourfold_kernels::curve41417::parts::scalars::<R>().mul(&[*scalar], &mut point);
    point[0]
}

#[cfg(test)]
mod tests {
    use super::*;
    use fourfold::curve41417::{Point, Scalar};

    fn figures(cost: Cost) -> [[usize; 3]; 4] {
        cost.map(|counts| [counts.products, counts.squares, counts.small])
    }

    #[test]
    fn both_methods_multiply_at_their_stated_cost() {
        let point = Point::mul_base(&Scalar::from(41417));
        let bytes = |point: Point| -> Bytes { from_fn(|i| point.to_uncompressed().as_chunks().0[i]) };
        let words =
            |k: [u8; 52]| from_fn(|i| k[8 * i..].iter().take(8).rfold(0, |word, &byte| word << 8 | u64::from(byte)));
        // The last has the greatest top digit.
        for mut k in [[0; 52], [0x10; 52], [0xa7; 52], [0xff; 52]] {
            k[51] &= 0x3f;
            let scalar = Scalar::from_bytes_mod_order(&k);
            let expected = bytes(point * &scalar);

            let (found, cost) = paper(&words(k), &bytes(point));
            assert_eq!(found, expected);
            assert_eq!(figures(cost), [[0; 3], [2056, 1671, 16], [13, 413, 0], [2, 0, 0]]);

            let (found, cost) = library(&words(scalar.to_bytes()), &bytes(point));
            assert_eq!(found, expected);
            assert_eq!(figures(cost), [[2, 3, 1], [2028, 1656, 16], [13, 413, 0], [2, 0, 0]]);
        }
    }

    #[test]
    fn the_table_costs_what_the_paper_says() {
        let (_, counts) = Counts::of(|| precompute([0, 1].map(Fp::small)));
        assert_eq!([counts.products, counts.squares, counts.small], [88, 31, 16]);
    }
}
