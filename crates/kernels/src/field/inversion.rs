//! Montgomery's trick for many inverses.
use crate::ct;
use core::ops::Mul;

/// Inverts from 1 to `SHARE` values that are not zero, with one inversion and three products for each further value.
/// The partial products are overwritten with `blank`.
#[inline(always)]
pub fn invert_all<F: Copy + Mul<Output = F>, const SHARE: usize>(values: &mut [F], blank: F, invert: fn(F) -> F) {
    let mut products = [blank; SHARE];
    products[0] = values[0];
    for i in 1..values.len() {
        products[i] = products[i - 1] * values[i];
    }
    let mut inverse = invert(products[values.len() - 1]);
    for i in (1..values.len()).rev() {
        (values[i], inverse) = (inverse * products[i - 1], inverse * values[i]);
    }
    values[0] = inverse;
    ct::wipe_all(&mut products[..values.len()], blank);
}
