//! FourQ's kernels for each choice of instructions.
use super::FourQKernels;
use super::platforms::PORTABLE;
use crate::backend::{Choice, Depth, Dispatch};
use crate::curves::fourq::FourQ;

#[cfg(any(x86_backends, arm_backends))]
struct Build;

impl Dispatch for FourQ {
    type Kernels = dyn FourQKernels;
    const BASE_DEPTH: Depth = Depth::FourQBase;
    const MUL_DEPTH: Depth = Depth::FourQMul;
    #[cfg(feature = "alloc")]
    const BATCH_DEPTH: Depth = Depth::FourQBatch;

    #[cfg_attr(portable_only, inline(always))]
    #[cfg_attr(not(portable_only), inline(never))]
    fn select(choice: Choice) -> &'static dyn FourQKernels {
        match choice {
            Choice::Portable => PORTABLE,
            #[cfg(x86_backends)]
            Choice::X86(tier) => crate::arch::x86_64::select::<Build>(tier).unwrap_or(PORTABLE),
            #[cfg(aarch64_backends)]
            Choice::Aarch64 { lanes } => super::aarch64::kernels(lanes),
            #[cfg(arm_backends)]
            Choice::Neon(variant) => crate::arch::arm::select::<Build>(variant).unwrap_or(PORTABLE),
            #[cfg(test)]
            Choice::Software(twin) => super::platforms::software(twin),
        }
    }
}

#[cfg(x86_backends)]
mod x86_64 {
    use super::super::platforms::{eight_doubles, eight_integers, four_doubles, scalars};
    use super::*;
    use crate::arch::{Eight, Four, Ifma, Routines, x86_64::Visitor};
    use crate::engine::Assembly;
    use crate::field::p127::Assembled;

    impl Visitor for Build {
        type Output = &'static dyn FourQKernels;

        fn bmi2<M: Routines>() -> Self::Output {
            scalars::<Assembled<M>, Assembly<M, FourQ>>()
        }

        fn avx2<M: Routines, V: Four>() -> Self::Output {
            four_doubles::<Assembled<M>, Assembly<M, FourQ>, V>()
        }

        fn avx512<M: Routines, V: Eight>() -> Self::Output {
            eight_doubles::<Assembled<M>, Assembly<M, FourQ>, V>()
        }

        fn ifma<M: Routines, V: Ifma>() -> Self::Output {
            eight_integers::<Assembled<M>, Assembly<M, FourQ>, V>()
        }
    }
}

#[cfg(arm_backends)]
mod arm {
    use super::super::platforms::scalars;
    use super::*;
    use crate::arch::arm::{Neon, Visitor};
    use crate::engine::neon::{Coefficients, Packed};

    impl Visitor for Build {
        type Output = &'static dyn FourQKernels;

        fn neon<N: Neon>() -> Self::Output {
            scalars::<Packed<N::Unmixed>, Coefficients<N, FourQ>>()
        }
    }
}
