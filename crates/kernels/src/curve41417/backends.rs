//! Curve41417's kernels for each choice of instructions.
use super::Curve41417Kernels;
use super::parts::PORTABLE;
use crate::dispatch::Choice;

#[cfg(any(x86_backends, arm_backends))]
struct Build;

/// With several backends this must not be inlined, or each crate that calls it would compile all kernels again.
#[cfg_attr(portable_only, inline(always))]
#[cfg_attr(not(portable_only), inline(never))]
pub(super) fn select(choice: Choice) -> &'static dyn Curve41417Kernels {
    match choice {
        Choice::Portable => PORTABLE,
        #[cfg(x86_backends)]
        Choice::X86(tier) => crate::arch::x86_64::select::<Build>(tier).unwrap_or(PORTABLE),
        #[cfg(aarch64_backends)]
        Choice::Aarch64 { .. } => super::parts::scalars::<crate::field::p414::Assembled<crate::arch::aarch64::A64>>(),
        #[cfg(arm_backends)]
        Choice::Neon(variant) => crate::arch::arm::select::<Build>(variant).unwrap_or(PORTABLE),
    }
}

#[cfg(x86_backends)]
mod x86_64 {
    use super::super::parts::{scalars, vectors};
    use super::*;
    use crate::arch::x86_64::Visitor;
    use crate::arch::{Eight, Four, Ifma, Products414};
    use crate::field::p414::{Assembled, Doubles, Madd};

    impl Visitor for Build {
        type Output = &'static dyn Curve41417Kernels;

        fn bmi2<M: Products414>() -> Self::Output {
            scalars::<Assembled<M>>()
        }

        fn avx2<M: Products414, V: Four>() -> Self::Output {
            vectors::<Assembled<M>, Doubles<V>, Doubles<V>>()
        }

        fn avx512<M: Products414, V: Eight>() -> Self::Output {
            vectors::<Assembled<M>, Doubles<V::Half>, Doubles<V>>()
        }

        fn ifma<M: Products414, V: Ifma>() -> Self::Output {
            vectors::<Assembled<M>, Madd<V::Half>, Madd<V>>()
        }
    }
}

#[cfg(arm_backends)]
mod arm {
    use super::super::parts::scalars_on;
    use super::*;
    use crate::arch::arm::{Neon, Visitor};
    use crate::curve41417::Twisted;
    use crate::engine::neon414::InPlace;
    use crate::field::p414::karatsuba::neon::Vectorised;

    impl Visitor for Build {
        type Output = &'static dyn Curve41417Kernels;

        fn neon<N: Neon>() -> Self::Output {
            scalars_on::<Vectorised<N::P414>, InPlace<N::P414, Twisted>>()
        }
    }
}
