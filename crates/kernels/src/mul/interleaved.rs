//! Sums of public multiples by interleaving their non-adjacent forms (Straus's method).
use crate::arch::Lanes;
use crate::engine::Engine;

/// The entries of P, 3P, 5P and so on.
#[inline(always)]
pub fn odd_multiples<G: Engine, const COUNT: usize>(point: &G::Point) -> [G::Entry; COUNT] {
    let mut table = [G::entry(&G::addend(point)); COUNT];
    fill_odd_multiples::<G>(&mut table, &mut { *point });
    table
}

/// The same in place, in a table that starts with the entry of P. It overwrites P.
#[inline(always)]
pub fn fill_odd_multiples<G: Engine>(table: &mut [G::Entry], point: &mut G::Point) {
    G::double(point);
    let twice = G::addend(point);
    for j in 1..table.len() {
        G::set_sum(point, &twice, &table[j - 1]);
        table[j] = G::entry(&G::addend(point));
    }
}

/// The position of a nonzero digit among the odd multiples, and the mask of its sign.
#[inline(always)]
fn locate(digit: i32) -> (usize, u64) {
    (digit.unsigned_abs() as usize / 2, (digit as u64).bit_mask(63))
}

/// The sum over all terms of their digits times their point, whose odd multiples are stored or computed.
#[inline(always)]
pub fn sum_vartime<G: Engine<Lanes = u64>, const DIGITS: usize, const COUNT: usize>(
    stored: &[([i8; DIGITS], &[G::Stored])],
    computed: &[([i8; DIGITS], [G::Entry; COUNT])],
) -> G::Point {
    sum_of_rows_vartime::<G, i8>(DIGITS, stored, computed)
}

/// The same for rows of `length` digits of any type, and tables of any size.
#[inline(always)]
pub fn sum_of_rows_vartime<G: Engine<Lanes = u64>, D: Copy + Into<i32>>(
    length: usize,
    stored: &[(impl AsRef<[D]>, &[G::Stored])],
    computed: &[(impl AsRef<[D]>, impl AsRef<[G::Entry]>)],
) -> G::Point {
    let mut sum = G::identity();
    let mut started = false;
    for position in (0..length).rev() {
        let digit = |row: &[D]| -> i32 { row[position].into() };
        if started {
            G::double(&mut sum);
        }
        for (row, table) in computed.iter().filter(|(row, _)| digit(row.as_ref()) != 0) {
            let (index, negate) = locate(digit(row.as_ref()));
            G::add(&mut sum, &table.as_ref()[index], negate);
            started = true;
        }
        for (row, table) in stored.iter().filter(|(row, _)| digit(row.as_ref()) != 0) {
            let (index, negate) = locate(digit(row.as_ref()));
            G::add_stored(&mut sum, |_| &table[index], negate);
            started = true;
        }
    }
    sum
}
