//! Jacobian coordinates, with the precomputation of Longa and Miri (LM).
//!
//! Each addition also gives one operand over the Z of the sum, so that adding that operand again is cheap. This serves
//! the doubling-addition (P + Q) + P, and the chain P + 2P + 2P + ... of the table.
use super::Method;
use crate::field::{Invert, Select};
use crate::weierstrass::{CoZ, Jacobian, Weierstrass};
use core::marker::PhantomData;

/// The table stays in Jacobian coordinates, with Z² and Z³ beside each entry.
pub struct Cached<F, C>(PhantomData<(F, C)>);

/// One inversion makes the table affine.
pub struct Mixed<F, C>(PhantomData<(F, C)>);

/// The odd multiples, each with the square and the cube of its Z over that of the one before.
#[inline(always)]
fn chain<F: Select, C: Weierstrass<F>, const N: usize>(point: [F; 3]) -> [(Jacobian<F>, [F; 2]); N] {
    let mut pair = Jacobian::from_projective(point).double_co_z::<C>();
    let mut links = [(pair.swapped().first_point(), [F::small(1); 2]); N];
    for link in &mut links[1..] {
        let (sum, growth) = pair.chord();
        *link = (sum.first_point(), growth);
        pair = sum.swapped();
    }
    links
}

/// The steps that differ only in `Self::beside`, which brings the point and an entry over one Z.
macro_rules! shared_steps {
    () => {
        type Field = F;
        type Point = Jacobian<F>;

        #[inline(never)]
        fn double_repeatedly(point: &mut Jacobian<F>, count: usize) {
            point.double_repeatedly::<C>(count)
        }

        #[inline(never)]
        fn add(point: &mut Jacobian<F>, entry: &Self::Entry) {
            *point = Self::beside(point, entry).chord().0.first_point();
        }

        #[inline(never)]
        fn double_add(point: &mut Jacobian<F>, entry: &Self::Entry) {
            *point = Self::beside(point, entry).chord().0.chord().0.first_point();
        }

        fn finish(point: &Jacobian<F>) -> [F; 3] {
            point.to_projective()
        }
    };
}

impl<F: Select, C> Cached<F, C> {
    #[inline(always)]
    fn beside(point: &Jacobian<F>, (other, powers): &(Jacobian<F>, [F; 2])) -> CoZ<F> {
        point.beside(other, *powers)
    }
}

impl<F: Select<Lanes = u64>, C: Weierstrass<F>> Method for Cached<F, C> {
    type Entry = (Jacobian<F>, [F; 2]);
    shared_steps!();

    fn odd_multiples<const N: usize>(point: [F; 3]) -> Option<[Self::Entry; N]> {
        Some(chain::<F, C, N>(point).map(|(multiple, _)| (multiple, multiple.z_powers())))
    }

    fn image((point, _): &Self::Entry, psi: impl Fn([F; 3]) -> [F; 3]) -> Self::Entry {
        let [x, y, z] = psi([point.x, point.y, point.z]);
        let image = Jacobian { x, y, z };
        (image, image.z_powers())
    }

    #[inline(always)]
    fn negative((point, powers): &Self::Entry) -> Self::Entry {
        (point.negative(), *powers)
    }

    fn start(entry: &Self::Entry) -> Jacobian<F> {
        entry.0
    }
}

impl<F: Select, C> Mixed<F, C> {
    #[inline(always)]
    fn beside(point: &Jacobian<F>, [x, y]: &[F; 2]) -> CoZ<F> {
        point.beside_affine(*x, *y)
    }
}

impl<F: Invert, C: Weierstrass<F>> Method for Mixed<F, C> {
    type Entry = [F; 2];
    shared_steps!();

    fn odd_multiples<const N: usize>(point: [F; 3]) -> Option<[[F; 2]; N]> {
        let links = chain::<F, C, N>(point);
        let last = links[N - 1].0;
        if last.identity_mask() != 0 {
            return None;
        }
        let mut scale = Jacobian { z: last.z.inverse(), ..last }.z_powers();
        let mut table = [scale; N];
        for (j, (multiple, growth)) in links.iter().enumerate().rev() {
            table[j] = [multiple.x * scale[0], multiple.y * scale[1]];
            if j > 0 {
                scale = parts!(i => scale[i] * growth[i]);
            }
        }
        Some(table)
    }

    fn image(&[x, y]: &[F; 2], psi: impl Fn([F; 3]) -> [F; 3]) -> [F; 2] {
        let [x, y, _] = psi([x, y, F::small(1)]);
        [x, y]
    }

    #[inline(always)]
    fn negative(&[x, y]: &[F; 2]) -> [F; 2] {
        [x, -y]
    }

    fn start(&[x, y]: &[F; 2]) -> Jacobian<F> {
        Jacobian { x, y, z: F::small(1) }
    }
}
