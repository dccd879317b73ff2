//! The decomposition of a scalar by rounding in a lattice basis, in constant time.
use fourfold_kernels::arch::{Lanes, mul_add64};
use fourfold_kernels::integers::U256;
use fourfold_kernels::recode::{add, bits_at};

/// The bits by which [`Lattice::ell`] is more precise than 2^-256.
const EXTRA_BITS: usize = 32;

/// A basis of the vectors of sub-scalars that sum to the identity. Signed numbers are in two's complement.
#[derive(Clone, Copy)]
pub struct Lattice<const M: usize> {
    /// The rows b_j, negated.
    pub minus_basis: [[U256; M]; M],
    /// ℓ_j = round(α_j 2^288), where (1, 0, ...) = Σ α_j b_j.
    pub ell: [U256; M],
    /// Where to round, in units of 2^-32.
    pub bias: [u32; M],
    /// A lattice vector that is always added.
    pub offset: [U256; M],
    /// One that is added if the first sub-scalar is even.
    pub parity: [U256; M],
}

/// Adds the product of `a` and `b` to `sum`, modulo 2^(64 N). For `N` above 4, the upper words of `sum` must be zero.
#[inline(always)]
fn add_product<const N: usize>(sum: &mut [u64; N], a: &U256, b: &U256) {
    for (i, &a) in a.iter().enumerate() {
        let mut carry = 0;
        for (word, &b) in sum[i..].iter_mut().zip(b) {
            (*word, carry) = mul_add64(a, b, *word, carry);
        }
        if let Some(next) = sum.get_mut(i + 4) {
            *next = carry;
        }
    }
}

impl<const M: usize> Lattice<M> {
    /// The sub-scalars of any `k`, in two's complement: (k, 0, ...) - Σ t_j b_j, then the offset and the parity step.
    #[inline(always)]
    pub fn split(&self, k: &U256) -> [U256; M] {
        let mut parts = self.offset;
        parts[0] = add(&parts[0], k, 0);
        for j in 0..M {
            let mut product = [0; 8];
            add_product(&mut product, &self.ell[j], k);
            let biased = add(&product.as_chunks().0[1], &[self.bias[j].into(), 0, 0, 0], 0);
            let t = core::array::from_fn(|i| bits_at(&biased, 64 * i + EXTRA_BITS));
            for (part, step) in parts.iter_mut().zip(&self.minus_basis[j]) {
                add_product(part, &t, step);
            }
        }
        let even = (!parts[0][0]).bit_mask(0);
        core::array::from_fn(|j| add(&parts[j], &self.parity[j].map(|word| word & even), 0))
    }
}

/// The absolute value of a public sub-scalar, and whether it is negative.
pub fn magnitude_vartime(part: &U256) -> (U256, bool) {
    if part[3] >> 63 == 0 { (*part, false) } else { (add(&part.map(|word| !word), &[0; 4], 1), true) }
}
