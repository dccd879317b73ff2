//! Curves modulo 59, with their affine laws.
use fourfold_kernels::formulas::edwards::{A, Edwards};
use fourfold_research::weierstrass::Weierstrass;
use fourfold_stand_ins::toy::Toy;

pub type F = Toy<59>;
/// `None` is the identity of a Weierstrass curve.
pub type Affine = Option<[F; 2]>;

pub const ZERO: F = F::new(0);
pub const ONE: F = F::new(1);

pub trait Model {
    const IDENTITY: Affine;

    fn contains(x: F, y: F) -> bool;
    fn add(p: Affine, q: Affine) -> Affine;
    fn negative(p: Affine) -> Affine;

    fn points() -> Vec<Affine> {
        let plane = F::all().flat_map(|x| F::all().map(move |y| [x, y]));
        plane.filter(|&[x, y]| Self::contains(x, y)).map(Some).chain(Self::IDENTITY.is_none().then_some(None)).collect()
    }

    fn mul(k: i64, p: Affine) -> Affine {
        let p = if k < 0 { Self::negative(p) } else { p };
        (0..k.abs()).fold(Self::IDENTITY, |sum, _| Self::add(sum, p))
    }
}

/// (X : Y : Z), scaled by `z`.
pub fn projective(p: Affine, z: i64) -> [F; 3] {
    p.map_or([ZERO, ONE, ZERO], |[x, y]| [x, y, ONE]).map(|coordinate| coordinate * F::new(z))
}

pub fn affine([x, y, z]: [F; 3]) -> Affine {
    (z != ZERO).then(|| [x * z.invert(), y * z.invert()])
}

/// y² = x³ - 3μ²x + b.
pub enum Short<const MU: i64, const B: i64> {}

impl<const MU: i64, const B: i64> Weierstrass<F> for Short<MU, B> {
    fn times_mu(x: F) -> F {
        x * F::new(MU)
    }
}

impl<const MU: i64, const B: i64> Model for Short<MU, B> {
    const IDENTITY: Affine = None;

    fn contains(x: F, y: F) -> bool {
        y * y == x * x * x - F::new(3 * MU * MU) * x + F::new(B)
    }

    fn add(p: Affine, q: Affine) -> Affine {
        let (Some([x1, y1]), Some([x2, y2])) = (p, q) else { return p.or(q) };
        let slope = if x1 != x2 {
            (y2 - y1) * (x2 - x1).invert()
        } else if y1 == -y2 {
            return None;
        } else {
            F::new(3) * (x1 * x1 - F::new(MU * MU)) * (y1 + y1).invert()
        };
        let x = slope * slope - x1 - x2;
        Some([x, slope * (x1 - x) - y1])
    }

    fn negative(p: Affine) -> Affine {
        p.map(|[x, y]| [x, -y])
    }
}

/// ax² + y² = 1 + d x²y². Its `add` gives `None` for a sum at infinity, and where the unified law fails.
pub enum Twisted<const A: i64, const D: i64> {}

impl<const FACTOR: i64, const D: i64> Edwards<F> for Twisted<FACTOR, D> {
    const A: A = if FACTOR == -1 { A::MinusOne } else { A::Other };

    fn two_d() -> F {
        F::new(2 * D)
    }

    fn times_a(x: F) -> F {
        x * F::new(FACTOR)
    }
}

impl<const FACTOR: i64, const D: i64> Model for Twisted<FACTOR, D> {
    const IDENTITY: Affine = Some([ZERO, ONE]);

    fn contains(x: F, y: F) -> bool {
        F::new(FACTOR) * x * x + y * y == ONE + F::new(D) * x * x * y * y
    }

    fn add(p: Affine, q: Affine) -> Affine {
        let ([x1, y1], [x2, y2]) = (p?, q?);
        let t = F::new(D) * x1 * x2 * y1 * y2;
        (t * t != ONE).then(|| {
            [(x1 * y2 + y1 * x2) * (ONE + t).invert(), (y1 * y2 - F::new(FACTOR) * x1 * x2) * (ONE - t).invert()]
        })
    }

    fn negative(p: Affine) -> Affine {
        p.map(|[x, y]| [-x, y])
    }
}
