//! The x86-64 vector backends on software lanes, so that a CPU without their instructions still tests their algorithms.
use crate::soft::Soft;
use core::marker::PhantomData;
use fourfold_kernels::curve::Definition;
use fourfold_kernels::curve41417::{self, Curve41417};
use fourfold_kernels::dispatch::Choice;
use fourfold_kernels::engine::PerLane;
use fourfold_kernels::field::p127::{Madd, Portable};
use fourfold_kernels::field::{Fp2, p414};
use fourfold_kernels::fourq::{self, FourQ};
use fourfold_research::curves::{Research, jac1271gls, jac256189, ted127_glv4, ted1271gls, ted256189};
use fourfold_research::jacobian::Jacobians;
use fourfold_research::kernels::Engines;

/// How many of `avx2`, `avx512` and `ifma` may be found on the CPU that runs the tests.
pub const REAL_TIERS: usize = (env!("FOURFOLD_REAL_TIERS").as_bytes()[0] - b'0') as usize;

/// A vector backend on software lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twin {
    Avx2,
    Avx512,
    Ifma,
}

/// Those that the CPU lacks. They are slow to build, so an optimised build and one with small tables have none.
pub const TWINS: &[Twin] = match cfg!(debug_assertions) && !fourq::tables::SMALL_TABLES {
    true => [Twin::Avx2, Twin::Avx512, Twin::Ifma].split_at(REAL_TIERS).1,
    false => &[],
};

impl Twin {
    const fn is_built(self) -> bool {
        self as usize + TWINS.len() >= 3
    }
}

/// A curve that has kernels for each of the [`TWINS`].
pub trait Twinned: Definition {
    /// A curve without vector code keeps its portable kernels.
    fn twin(_: Twin) -> &'static Self::Kernels {
        Self::kernels(Choice::Portable)
    }
}

impl Twinned for FourQ {
    #[inline(never)]
    fn twin(twin: Twin) -> &'static Self::Kernels {
        use fourq::parts::{eight_doubles, eight_integers, four_doubles};
        type Plain = PerLane<Fp2, FourQ>;
        match twin {
            Twin::Avx2 if const { Twin::Avx2.is_built() } => four_doubles::<Portable, Plain, Soft<4>>(),
            Twin::Avx512 if const { Twin::Avx512.is_built() } => eight_doubles::<Portable, Plain, Soft<8>>(),
            Twin::Ifma if const { Twin::Ifma.is_built() } => eight_integers::<Portable, Plain, Soft<8>>(),
            _ => unreachable!("no test chooses it"),
        }
    }
}

impl Twinned for Curve41417 {
    #[inline(never)]
    fn twin(twin: Twin) -> &'static Self::Kernels {
        use curve41417::parts::{scalars, vectors};
        use p414::{Doubles, Full, Karatsuba, Madd};
        match twin {
            Twin::Avx2 if const { Twin::Avx2.is_built() } => vectors::<Full, Doubles<Soft<4>>, Doubles<Soft<4>>>(),
            // This one would only repeat that with more lanes, so the field of 32-bit targets takes its place.
            Twin::Avx512 if const { Twin::Avx512.is_built() } => scalars::<Karatsuba>(),
            Twin::Ifma if const { Twin::Ifma.is_built() } => vectors::<Full, Madd<Soft<4>>, Madd<Soft<8>>>(),
            _ => unreachable!("no test chooses it"),
        }
    }
}

/// The research curves that fill FourQ's lanes. One twin is enough for their generic code.
macro_rules! in_lanes {
    ($($curve:ty: $engine:ident;)*) => {$(
        impl Twinned for $curve {
            #[inline(never)]
            fn twin(twin: Twin) -> &'static Self::Kernels {
                type Lanes = $engine<Fp2<Madd<Soft<8>>>, $curve>;
                type Both = Engines<<$curve as Research>::Plain, Lanes, { <$curve>::POINTS }, { <$curve>::ENTRIES }>;
                match twin {
                    Twin::Ifma if const { Twin::Ifma.is_built() } => &Engines(PhantomData) as &Both,
                    _ => Self::kernels(Choice::Portable),
                }
            }
        }
    )*};
}

in_lanes! {
    ted1271gls::Ted1271Gls: PerLane;
    jac1271gls::Jac1271Gls: Jacobians;
}

impl Twinned for ted127_glv4::Ted127Glv4 {}
impl Twinned for ted256189::Ted256189 {}
impl Twinned for jac256189::Jac256189 {}
