//! Doubling and addition as calls of the field's routines.
use super::routines::{difference, lookup_four, lookup_three, sum};
use crate::arch::{Pair, Products, Routines};
use core::mem::transmute_copy;

/// The routines on the products `M`, whose type is the proof that the core has NEON.
#[derive(Clone, Copy)]
pub struct Points<M>(M);

impl<M: Products> Products for Points<M> {
    forward! {
        square_base(x: [u64; 2]) -> [u64; 2] = M::square_base;
        mul(x: &Pair, y: &Pair) -> Pair = M::mul;
        square(x: &Pair) -> Pair = M::square;
    }
}

/// `two_z` is `None` if it is 1.
fn add<M: Products>(point: &mut [Pair; 4], [plus, minus, two_dt]: &[Pair; 3], two_z: Option<&Pair>) {
    let [e, f, g, h] = point;
    let (x, y, t, z) = (&M::mul(e, f), &M::mul(g, h), &M::mul(e, h), &M::mul(g, f));
    let (c, d) = (&M::mul(t, two_dt), if let Some(two_z) = two_z { &M::mul(z, two_z) } else { z });
    let (a, b) = (&M::mul(&difference(y, x), minus), &M::mul(&sum(y, x), plus));
    *e = difference(b, a);
    *f = difference(d, c);
    *g = sum(d, c);
    *h = sum(b, a);
}

impl<M: Products> Routines for Points<M> {
    fn double([e, f, g, h]: &mut [Pair; 4]) {
        let (x, y, z) = (&M::mul(e, f), &M::mul(g, h), &M::mul(g, f));
        let (xx, yy, zz) = (&M::square(x), &M::square(y), &M::square(z));
        *g = difference(yy, xx);
        *h = sum(yy, xx);
        *e = difference(&M::square(&sum(x, y)), h);
        *f = difference(zz, &difference(g, zz));
    }

    #[inline(always)]
    fn add(point: &mut [Pair; 4], [entry @ .., two_z]: &[Pair; 4]) {
        add::<M>(point, entry, Some(two_z))
    }

    #[inline(always)]
    fn add_affine(point: &mut [Pair; 4], entry: &[Pair; 3]) {
        add::<M>(point, entry, None)
    }

    #[inline(always)]
    fn lookup<const K: usize>(table: &[[Pair; K]], index: u64) -> [Pair; K] {
        const { assert!(K == 3 || K == 4) };
        assert!(!table.is_empty());
        let (start, count, index) = (table.as_ptr(), table.len(), index as u32);
        // SAFETY: this type is in use, so `select` has found NEON. The routine is the one for entries of this size, and
        // reads `count` of them.
        unsafe {
            if K == 3 {
                transmute_copy(&lookup_three(start.cast(), count, index).0)
            } else {
                transmute_copy(&lookup_four(start.cast(), count, index).0)
            }
        }
    }

    /// p - a is the complement of a in 127 bits, less 5996.
    #[inline(always)]
    fn negate_if(x: &mut Pair, mask: u64) {
        for [low, high] in x {
            let complement = u128::from(*high ^ mask >> 1) << 64 | u128::from(*low ^ mask);
            let value = complement.wrapping_sub((mask & 5996).into());
            (*low, *high) = (value as u64, (value >> 64) as u64);
        }
    }
}
