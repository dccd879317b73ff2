//! The other party's remasked values, in 17 bytes each.

use rayon::slice::ParallelSliceMut;

/// Honest values are evenly spread, so their leading bits lead to a few neighbours. Others cost a binary search.
pub struct Set {
    sorted: Vec<u128>,
    /// Where each bucket begins, and then the end of the last.
    starts: Vec<usize>,
}

impl Set {
    /// Sorts on the threads of the current pool.
    pub fn new(mut values: Vec<u128>) -> Self {
        values.par_sort_unstable();
        let buckets = values.len() / 8 + 1;
        let mut starts = Vec::with_capacity(buckets + 1);
        for (index, &value) in values.iter().enumerate() {
            starts.resize(bucket(value, buckets) + 1, index);
        }
        starts.resize(buckets + 1, values.len());
        Self { sorted: values, starts }
    }

    /// Where the value stands in rising order, if it is there.
    pub fn position(&self, value: u128) -> Option<usize> {
        let bucket = bucket(value, self.starts.len() - 1);
        let start = self.starts[bucket];
        self.sorted[start..self.starts[bucket + 1]].binary_search(&value).ok().map(|index| start + index)
    }
}

/// It never falls as `value` rises.
fn bucket(value: u128, buckets: usize) -> usize {
    (((value >> 64) * buckets as u128) >> 64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_its_values_and_no_others_however_they_are_spread() {
        for step in [0, 2, 1 << 64, u128::MAX / 1000, u128::MAX - 1, 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c834] {
            for count in [0, 1, 7, 8, 9, 1000] {
                let values: Vec<_> = (0..count).map(|index: u128| index.wrapping_mul(step)).collect();
                let set = Set::new(values.clone());
                for probe in values.iter().flat_map(|&value| [value, value ^ 1, !value]).chain([0, u128::MAX]) {
                    let found = set.position(probe).map(|index| set.sorted[index]);
                    assert_eq!(found, values.contains(&probe).then_some(probe));
                }
            }
        }
    }
}
