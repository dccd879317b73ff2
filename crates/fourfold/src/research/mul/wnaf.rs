//! Sums of public multiples by interleaved non-adjacent forms.
use super::adapter::Adapter;
use super::{Entry, Group, Integer, require};
use crate::Error;
use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;
use fourfold_kernels::mul::interleaved;
use fourfold_kernels::recode::wnaf::nonzero_digits_vartime;

/// P, 3P, 5P and so on in the form `E`: the table for non-adjacent forms of one width.
#[derive(Clone, Debug)]
pub struct OddMultiples<G, E = G> {
    entries: Vec<E>,
    group: PhantomData<G>,
}

impl<G: Group, E: Entry<G>> OddMultiples<G, E> {
    /// The 2^(`width` - 2) multiples of `point`.
    ///
    /// # Errors
    /// [`Error::Parameter`] unless `width` is from 2 to 16.
    pub fn new(point: &G, width: usize) -> Result<Self, Error> {
        require((2..=16).contains(&width), "the width must be from 2 to 16")?;
        let mut entries = vec![E::from_point(point); 1 << (width - 2)];
        interleaved::fill_odd_multiples::<Adapter<G, E>>(&mut entries, &mut { *point });
        Ok(Self { entries, group: PhantomData })
    }
}

/// The sum over all terms of the scalar times the point. **The time reveals the scalars.**
///
/// Each term has its own width. The two lists differ only in their forms of entry, so that points that are known in
/// advance can have affine tables. For kP + lQ on a GLV curve, each list has one term for each sub-scalar.
pub fn interleaved_vartime<G: Group, F: Entry<G>, V: Entry<G>>(
    fixed: &[(&OddMultiples<G, F>, &Integer)],
    variable: &[(&OddMultiples<G, V>, &Integer)],
) -> G {
    let scalars = fixed.iter().map(|term| term.1).chain(variable.iter().map(|term| term.1));
    let length = scalars.map(|k| k.negate_if(k.negative_mask() != 0).bits_vartime() + 1).max().unwrap_or(0);
    interleaved::sum_of_rows_vartime::<Adapter<G, V, F>, i16>(length, &rows(fixed, length), &rows(variable, length))
}

/// The digits of each term, with its table. In two's complement, the digits of a negative number end like any others.
fn rows<'a, G, E>(terms: &[(&'a OddMultiples<G, E>, &Integer)], length: usize) -> Vec<(Vec<i16>, &'a [E])> {
    let row = |&(table, scalar): &(&'a OddMultiples<G, E>, &Integer)| {
        let (mut digits, width) = (vec![0; length], table.entries.len().ilog2() as usize + 2);
        nonzero_digits_vartime(&scalar.0, width, length, |position, digit| digits[position] = digit as i16);
        (digits, &table.entries[..])
    };
    terms.iter().map(row).collect()
}
