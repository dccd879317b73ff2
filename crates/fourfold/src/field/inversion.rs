//! Montgomery's trick for many inverses.
use core::ops::Mul;

/// Inverts from 1 to `SHARE` values that are not zero, with one inversion and three products for each further value.
#[inline(always)]
pub fn invert_all<F: Copy + Mul<Output = F>, const SHARE: usize>(values: &mut [F], invert: fn(F) -> F) {
    let mut products = [values[0]; SHARE];
    for i in 1..values.len() {
        products[i] = products[i - 1] * values[i];
    }
    let mut inverse = invert(products[values.len() - 1]);
    for i in (1..values.len()).rev() {
        (values[i], inverse) = (inverse * products[i - 1], inverse * values[i]);
    }
    values[0] = inverse;
}
