//! Twisted Edwards coordinates with the dedicated addition of Hisil, Wong, Carter and Dawson, which does not use d.
//!
//! It gives (0 : 0 : 0 : 0) if the points are equal, or differ by (0, -1) or (±1/√a, 0). A step stops at E, F, G and H,
//! and the next multiplies out T only if it adds: that merges each addition with the doubling before it.
use super::Method;
use crate::field::Select;
use core::marker::PhantomData;
use fourfold_kernels::formulas::edwards::{A, Completed, Edwards, Extended};

/// An entry is (Y + X, Y - X, 2T, 2Z) if a = -1, and otherwise (X, Y, T, Z).
pub struct Dedicated<F, C>(PhantomData<(F, C)>);

impl<F: Select<Lanes = u64>, C: Edwards<F>> Dedicated<F, C> {
    const MINUS_ONE: bool = matches!(C::A, A::MinusOne);

    /// 1 product and 3 squarings. The unified law's doubling trades that product for a squaring and two sums.
    #[inline(always)]
    fn double([x, y, z]: [F; 3]) -> Completed<F> {
        let (xx, yy, zz) = (x.square(), y.square(), z.square());
        let e = x.twice() * y;
        let (g, h) = if Self::MINUS_ONE {
            (yy - xx, yy + xx)
        } else {
            let axx = C::times_a(xx);
            (yy + axx, yy - axx)
        };
        Completed { e, f: zz.twice() - g, g, h }
    }

    #[inline(always)]
    fn projective(&Completed { e, f, g, h }: &Completed<F>) -> [F; 3] {
        [e * f, g * h, g * f]
    }

    #[inline(always)]
    fn entry(&Extended { x, y, z, t }: &Extended<F>) -> [F; 4] {
        if Self::MINUS_ONE { [y + x, y - x, t.twice(), z.twice()] } else { [x, y, t, z] }
    }

    /// 4 products, one more unless a = -1, and one fewer for `K` = 3: an entry with Z = 1, which is left out.
    #[inline(always)]
    pub fn sum<const K: usize>(&Extended { x, y, z, t }: &Extended<F>, entry: &[F; K]) -> Completed<F> {
        let c = z * entry[2];
        let d = match entry.get(3) {
            Some(&z) => t * z,
            None if Self::MINUS_ONE => t.twice(),
            None => t,
        };
        let (f, g) = if Self::MINUS_ONE {
            let (a, b) = ((y - x) * entry[0], (y + x) * entry[1]);
            (b - a, b + a)
        } else {
            let (a, b, cross) = (x * entry[0], y * entry[1], (x - y) * (entry[0] + entry[1]));
            (cross + (b - a), b + C::times_a(a))
        };
        Completed { e: d + c, f, g, h: d - c }
    }
}

impl<F: Select<Lanes = u64>, C: Edwards<F>> Method for Dedicated<F, C> {
    type Field = F;
    type Point = Completed<F>;
    type Entry = [F; 4];

    fn odd_multiples<const N: usize>(point: [F; 3]) -> Option<[[F; 4]; N]> {
        let ([x, y, z], twice) = (point, Self::double(point).extended());
        let mut table = [Self::entry(&Completed { e: x, f: z, g: z, h: y }.extended()); N];
        for j in 1..N {
            table[j] = Self::entry(&Self::sum(&twice, &table[j - 1]).extended());
        }
        Some(table)
    }

    /// The map leaves y's constant at 1, so it treats T as X.
    fn image(&[x, y, t, z]: &[F; 4], psi: impl Fn([F; 3]) -> [F; 3]) -> [F; 4] {
        debug_assert!(!Self::MINUS_ONE, "a GLS curve has a = -μ");
        let ([x, y, z], [t, ..]) = (psi([x, y, z]), psi([t, y, z]));
        [x, y, t, z]
    }

    #[inline(always)]
    fn negative(&[x, y, t, z]: &[F; 4]) -> [F; 4] {
        if Self::MINUS_ONE { [y, x, -t, z] } else { [-x, y, -t, z] }
    }

    fn start(&[x, y, _, z]: &[F; 4]) -> Completed<F> {
        let (e, h) = if Self::MINUS_ONE { (x - y, x + y) } else { (x, y) };
        Completed { e, f: z, g: z, h }
    }

    #[inline(never)]
    fn double_repeatedly(point: &mut Completed<F>, count: usize) {
        for _ in 0..count {
            *point = Self::double(Self::projective(point));
        }
    }

    #[inline(never)]
    fn add(point: &mut Completed<F>, entry: &[F; 4]) {
        *point = Self::sum(&point.extended(), entry);
    }

    #[inline(always)]
    fn double_add(point: &mut Completed<F>, entry: &[F; 4]) {
        Self::double_repeatedly(point, 1);
        Self::add(point, entry)
    }

    fn finish(point: &Completed<F>) -> [F; 3] {
        Self::projective(point)
    }
}
