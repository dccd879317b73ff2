//! Variable-base multiplication by sign-aligned columns.
use super::adapter::Adapter;
use super::integer::WORDS;
use super::{Entry, Group, Integer, require};
use crate::Error;
use fourfold_kernels::arch::Lanes;
use fourfold_kernels::ct;
use fourfold_kernels::dispatch::Depth;
use fourfold_kernels::engine::Engine as _;
use fourfold_kernels::mul::sign_aligned;
use fourfold_kernels::recode::sac::Sac;

/// Enough for any [`Integer`].
const MAX_COLUMNS: usize = 530;

/// The table for sums k₀P₀ + k₁P₁ + ... of `M` terms, in constant time (Algorithms 1 to 3 and section 3.2).
///
/// `ENTRIES` is 2^(wM - 1), and so sets the number w of columns that each addition takes. Any other size fails to
/// compile.
///
/// | Form | Type | Additions for l columns |
/// |---|---|---|
/// | Basic, for a 4-dimensional GLV | `GlvSac<G, 4, 8>` | l |
/// | Windowed with w = 2, for a 2-dimensional one | `GlvSac<G, 2, 8>` | l/2 |
/// | [Partitioned](Self::partitioned), for an 8-dimensional one | two of `GlvSac<G, 4, 8>` | 2l + 1 |
///
/// ```compile_fail,E0080
/// # use fourfold::research::mul::*;
/// # #[derive(Clone, Copy)]
/// # struct Point;
/// # impl Element for Point {
/// #     fn negate(&self) -> Self { Point }
/// #     fn select(_: u64, _: &Self, _: &Self) -> Self { Point }
/// # }
/// # impl Group for Point {
/// #     fn identity() -> Self { Point }
/// #     fn add(&self, _: &Self) -> Self { Point }
/// # }
/// GlvSac::<Point, 2, 4>::new(&[Point; 2]); // Two points take 2, 8, 32, ... entries.
/// ```
#[derive(Clone, Debug)]
pub struct GlvSac<G, const M: usize, const ENTRIES: usize, E = G> {
    table: [E; ENTRIES],
    first: G,
}

impl<G: Group, const M: usize, const ENTRIES: usize, E: Entry<G>> GlvSac<G, M, ENTRIES, E> {
    const WIDTH: usize = sign_aligned::width(M, ENTRIES);

    /// The table of P₀, P₁, ...: usually a point and its images under endomorphisms.
    pub fn new(points: &[G; M]) -> Self {
        let mut table = [E::from_point(&points[0]); ENTRIES];
        sign_aligned::fill::<Adapter<G, E>, M, ENTRIES>(&mut table, points);
        Self { table, first: points[0] }
    }

    /// The paper's P\[u\]. For w = 1, entry u is P₀ + u₀P₁ + u₁P₂ + ..., for the bits of u.
    pub fn entries(&self) -> &[E; ENTRIES] {
        &self.table
    }

    /// The table of the points' images, at the cost of `ENTRIES` + 1 calls and no addition.
    #[must_use]
    pub fn map(&self, endomorphism: impl Fn(&G) -> G) -> Self {
        let table = self.table.map(|entry| E::from_point(&endomorphism(&entry.to_point())));
        Self { table, first: endomorphism(&self.first) }
    }

    /// The sum of the points times `scalars`, written in l = `columns` columns, rounded up to a multiple of w.
    ///
    /// With a = k₀ | 1, they fit exactly if |2kⱼ - a| < 2^l for all j above 0, and |a| < 2^l. So sub-scalars of b bits
    /// take b + 1 columns, or b + 2 if some may be negative.
    ///
    /// # Errors
    /// [`Error::TooFewColumns`] if they do not fit, which is all that the time reveals of them. [`Error::Parameter`]
    /// unless `columns` is from 1 to 530.
    pub fn mul(&self, scalars: &[Integer; M], columns: usize) -> Result<G, Error> {
        Self::partitioned([(self, scalars)], columns)
    }

    /// The total of [`Self::mul`] over all parts, which share their doublings.
    ///
    /// # Errors
    /// As for [`Self::mul`].
    pub fn partitioned<const PARTS: usize>(parts: [(&Self, &[Integer; M]); PARTS], columns: usize) -> Result<G, Error> {
        const { assert!(PARTS > 0, "there must be a part") };
        Depth::OtherMul.wipe_after(|| Self::total(parts, columns))
    }

    fn total<const PARTS: usize>(parts: [(&Self, &[Integer; M]); PARTS], columns: usize) -> Result<G, Error> {
        require((1..=MAX_COLUMNS).contains(&columns), "there must be from 1 to 530 columns")?;
        let columns = columns.next_multiple_of(Self::WIDTH);
        let fit = parts.iter().fold(u64::MAX, |all, (_, scalars)| all & fit(*scalars, columns));
        if !ct::declassify(fit, "the caller is told") {
            return Err(Error::TooFewColumns);
        }
        let mut digits = parts.map(|(_, scalars)| recode(scalars, columns));
        let others = |sum: &mut G, column| {
            for ((part, _), digits) in parts.iter().zip(&digits).skip(1) {
                Adapter::<G, E>::add_from(sum, &part.table, digits.digit(column, Self::WIDTH));
            }
        };
        let mut sum = sign_aligned::evaluate::<Adapter<G, E>, M, ENTRIES, WORDS, false>(
            &parts[0].0.table,
            &digits[0],
            columns,
            others,
        );
        ct::wipe_all(&mut digits, Sac::blank());
        // An even k₀ was recoded as k₀ + 1.
        for (part, scalars) in parts {
            sum = G::select(scalars[0].0[0].bit_mask(0), &sum, &sum.add(&part.first.negate()));
        }
        Ok(sum)
    }
}

fn aligner(scalars: &[Integer]) -> Integer {
    let mut odd = scalars[0].clone();
    odd.0[0] |= 1;
    odd
}

/// The mask of sub-scalars that have a recoding.
fn fit(scalars: &[Integer], columns: usize) -> u64 {
    let aligner = aligner(scalars);
    scalars[1..].iter().fold(aligner.fits(columns), |all, k| all & k.minus(&aligner.minus(k)).fits(columns))
}

fn recode<const M: usize>(scalars: &[Integer; M], columns: usize) -> Sac<u64, M, WORDS> {
    // The recoding does not read the low bit of k₀.
    Sac::new(scalars.each_ref().map(|scalar| scalar.0), columns)
}
