//! The kernels take the products and squares that `tools/papers/glv-sac.md` accounts for, whatever the scalar.
use fourfold_papers::costs::{Costs, fourq, ted127_glv4};
use fourfold_papers::counting::Counts;

const SCALARS: [[u64; 4]; 3] = [[0; 4], [2, 0, 0, 0], [u64::MAX, 12345, u64::MAX, 1 << 50]];

/// Products and squares.
type Cost = [usize; 2];

const DOUBLING: Cost = [3, 4];
const ADDITION: Cost = [8, 0];
const MIXED_ADDITION: Cost = [7, 0];
/// Seven additions, and four products to open each of the four points. An entry takes one more, for 2dT.
const TABLE: Cost = [7 * 8 + 4 * 4 + 8, 0];
/// From (E, F, G, H) to (X : Y : Z : T), and on to (x, y).
const RESULT: Cost = [4 + 2, 0];

fn total(terms: &[(usize, Cost)]) -> Counts {
    let [products, squares] = [0, 1].map(|i| terms.iter().map(|(times, cost)| times * cost[i]).sum());
    Counts { products, squares, ..Counts::default() }
}

fn expected(endomorphisms: Cost, columns: usize, (e, v): (usize, usize)) -> Costs {
    let steps = columns - 1;
    Costs {
        endomorphisms: total(&[(1, endomorphisms)]),
        variable_base: total(&[(1, endomorphisms), (1, TABLE), (steps, DOUBLING), (steps, ADDITION), (1, RESULT)]),
        fixed_base: total(&[(e - 1, DOUBLING), (e * v - 1, MIXED_ADDITION), (1, RESULT)]),
    }
}

#[test]
fn fourq_operation_counts() {
    for k in &SCALARS {
        assert_eq!(fourq(k), expected([39, 28], 64, (10, 5)));
    }
}

#[test]
fn ted127_glv4_operation_counts() {
    for k in &SCALARS {
        assert_eq!(ted127_glv4(k), expected([17, 4], 65, (13, 4)));
    }
}
