//! Elements and points as sets, and the steps of any engine on them.
use super::form::{Form, exponent};
use super::lanes::Sets;
use super::word::{ANY, Word};
use core::array::from_fn;
use core::ops::RangeInclusive;
use fourfold_kernels::arch::{Lanes, Tandem};
use fourfold_kernels::engine::{Engine, PerLane};
use fourfold_kernels::field::{Arith, Fp2, p127, p414};
use fourfold_kernels::formulas::edwards::{Completed, Edwards, Extended};
use fourfold_kernels::recode::Digit;

/// Anything that is made of sets.
pub trait Set: Copy {
    fn zip(self, other: Self, function: &dyn Fn(Word, Word) -> Word) -> Self;

    /// Any value of the set, with no tie to those drawn before.
    fn any(self) -> Self {
        self.zip(self, &Word::union)
    }

    fn includes(self, found: Self) {
        self.zip(found, &|bounds, found| {
            found.assert_within(bounds);
            bounds
        });
    }
}

impl<const N: usize> Set for Sets<N> {
    fn zip(self, other: Self, function: &dyn Fn(Word, Word) -> Word) -> Self {
        Sets::zip(self, other, function)
    }
}

impl<T: Set, const N: usize> Set for [T; N] {
    #[inline(never)]
    fn zip(self, other: Self, function: &dyn Fn(Word, Word) -> Word) -> Self {
        from_fn(|i| self[i].zip(other[i], function))
    }
}

/// Types that hold one set, or several of a kind.
macro_rules! wrappers {
    ($($(#[$attribute:meta])* [$($generics:tt)*] $type:ty: |$x:ident| $parts:expr, |$zipped:pat_param| $whole:expr;)*) => {$(
        $(#[$attribute])*
        impl<$($generics)*> Set for $type {
            fn zip(self, other: Self, function: &dyn Fn(Word, Word) -> Word) -> Self {
                let parts = |$x: Self| $parts;
                let $zipped = Set::zip(parts(self), parts(other), function);
                $whole
            }
        }
    )*};
}

wrappers! {
    [V: Set] Tandem<V>: |x| x.0, |halves| Tandem(halves);
    [R: p127::Repr<Limbs: Set>, S: Copy] Fp2<R, S>: |x| *x.limbs(), |limbs| Self::from_limbs(limbs);
    [R: p414::Repr<Limbs: Set>, S: Copy] p414::Fp<R, S>: |x| *x.limbs(), |limbs| Self::from_limbs(limbs);
    [F: Set] Completed<F>: |p| [p.e, p.f, p.g, p.h], |[e, f, g, h]| Self { e, f, g, h };
    [F: Set] Extended<F>: |p| [p.x, p.y, p.z, p.t], |[x, y, z, t]| Self { x, y, z, t };
    [F: Set] fourfold_research::weierstrass::Jacobian<F>: |p| [p.x, p.y, p.z], |[x, y, z]| Self { x, y, z };
}

/// A limb in each lane. `unit` is the word that holds 1: that integer, or a double of the limb's weight.
pub fn limb<V: Lanes + Set>(range: RangeInclusive<impl Into<i128>>, unit: u64) -> V {
    let (low, high) = range.into_inner();
    let (low, high, weight) = (low.into(), high.into(), f64::from_bits(unit));
    V::splat(0).zip(V::splat(0), &|_, _| match unit {
        1 => Word::integers(low, high),
        _ => Word::doubles(Form::any([low, high].map(|end| end as f64 * weight), exponent(weight))),
    })
}

/// Every step of `G` keeps points and entries in their sets. A table has `N` entries.
pub fn group<G: Engine<Point: Set, Entry: Set>, const N: usize>(point: G::Point, entry: G::Entry, stored: G::Stored) {
    let step = |step: &dyn Fn(&mut G::Point)| {
        let mut found = point.any();
        step(&mut found);
        point.includes(found)
    };
    let stored = core::slice::from_ref(&stored);
    point.includes(G::identity());
    entry.includes(G::entry(&G::addend(&point.any())));
    step(&|point| G::double(point));
    step(&|point| G::set_sum(point, &G::addend(point), &entry.any()));
    for negate in [0, !0] {
        let (table, negate) = ([entry; N].any(), G::Lanes::splat(negate));
        let digit = Digit { index: G::Lanes::splat(0), negate };
        step(&|point| G::add(point, &table[0], negate));
        step(&|point| G::add_stored(point, |_| &stored[0], negate));
        step(&|point| G::double_add(point, &table, digit));
        step(&|point| *point = G::start(&table, digit));
        step(&|point| *point = G::start_stored(stored, digit));
    }
}

pub fn completed<F: Set>(x: F) -> Completed<F> {
    Completed { e: x, f: x, g: x, h: x }.any()
}

pub fn extended<F: Set>(x: F) -> Extended<F> {
    Extended { x, y: x, z: x, t: x }.any()
}

/// The operators of `F` stay in their sets.
pub fn operators<F: Arith<Factor: Set> + Set>(carried: F, factor: F::Factor, stored: F::Stored) {
    let ([a, b], mask) = ([carried; 2].any(), F::Lanes::splat(ANY));
    [carried; 5].includes([a + b, a - b, -a, a * b, F::carry(F::Wide::from(factor.any()))]);
    [factor; 3].includes([a.into(), F::load(|_| &stored), F::negate_if(factor.any(), mask)]);
}

/// So do the Edwards formulas, with a point in each lane.
pub fn edwards<F, C>(carried: F, factor: F::Factor, stored: F::Stored)
where
    F: Arith<Factor: Set> + Set + 'static,
    C: Edwards<F>,
{
    group::<PerLane<F, C>, 8>(completed(carried), [factor; 4], [stored; 3]);
    extended(carried).includes(completed(carried).extended());
    completed(carried).includes(extended(carried).double::<C>());
    completed(carried).includes(extended(carried).add::<C>(&extended(carried)));
}
