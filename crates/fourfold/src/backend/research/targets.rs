//! Which engines each curve takes for each choice of instructions.
//!
//! Single calls run scalar code on every backend. Batches on the curves over 2^127 - 1 fill the lanes of FourQ's vector
//! fields.
use super::Engines;
#[cfg(aarch64_backends)]
use crate::arch::aarch64::{A64, Two};
use crate::backend::{Choice, Dispatch, Kernels};
use crate::curves::research::Research;
use crate::curves::research::jac1271gls::Jac1271Gls;
use crate::curves::research::jac256189::Jac256189;
use crate::curves::research::ted127_glv4::Ted127Glv4;
use crate::curves::research::ted1271gls::Ted1271Gls;
use crate::curves::research::ted256189::Ted256189;
#[cfg(any(x86_backends, test))]
use crate::field::p127::Madd;
#[cfg(any(x86_backends, aarch64_backends))]
use crate::field::p127::{Assembled, Doubles};
#[cfg(test)]
use crate::{arch::soft::Soft, backend::choice::Twin};
#[cfg(x86_backends)]
use crate::{
    arch::{Eight, Four, Ifma, x86_64},
    engine::Assembly,
    field::{p256, p5997},
};
#[cfg(any(x86_backends, aarch64_backends, test))]
use crate::{engine::Formulas, engine::Jacobians, field::Fp2};
use core::marker::PhantomData;

#[cfg(x86_backends)]
struct Build<C>(PhantomData<C>);

/// The kernels of a curve on an engine for single items, and perhaps another for groups.
macro_rules! kernels {
    ($curve:ident, $single:ty) => {
        kernels!($curve, $single, $single)
    };
    ($curve:ident, $single:ty, $group:ty) => {
        &Engines::<$single, $group, { $curve::POINTS }, { $curve::ENTRIES }>(PhantomData) as &dyn Kernels<$curve>
    };
}

/// Gives a curve the kernels that suit each choice. `$scalar` is its engine on the x86-64 assembly `M`. For a curve over
/// 2^127 - 1, `$engine` takes any field. `$neon` finds kernels for ARMv7.
macro_rules! dispatch {
    (
        $curve:ident: $points:literal sub-scalars, $entries:literal entries, x86 = $scalar:ty
        $(, lanes = $engine:ident)? $(, neon = $neon:path)?
    ) => {
        impl $curve {
            pub(super) const POINTS: usize = $points;
            pub(super) const ENTRIES: usize = $entries;
        }

        impl Dispatch for $curve {
            type Kernels = dyn Kernels<Self>;

            #[cfg_attr(portable_only, inline(always))]
            #[cfg_attr(not(portable_only), inline(never))]
            fn select(choice: Choice) -> &'static dyn Kernels<Self> {
                let portable = kernels!($curve, <$curve as Research>::Plain);
                #[allow(unreachable_patterns, reason = "some builds have no other choice")]
                match choice {
                    #[cfg(x86_backends)]
                    Choice::X86(tier) => x86_64::select::<Build<$curve>>(tier).unwrap_or(portable),
                    $(
                        #[cfg(aarch64_backends)]
                        Choice::Aarch64 { lanes: false } => kernels!($curve, $engine<Fp2<Assembled<A64>>, $curve>),
                        #[cfg(aarch64_backends)]
                        Choice::Aarch64 { lanes: true } => {
                            kernels!($curve, $engine<Fp2<Assembled<A64>>, $curve>, $engine<Fp2<Doubles<Two>>, $curve>)
                        }
                        #[cfg(test)]
                        Choice::Software(Twin::Ifma) if const { Twin::Ifma.is_built() } => {
                            kernels!($curve, <$curve as Research>::Plain, $engine<Fp2<Madd<Soft<8>>>, $curve>)
                        }
                    )?
                    $(
                        #[cfg(arm_backends)]
                        Choice::Neon(_) => $neon().unwrap_or(portable),
                    )?
                    Choice::Portable => portable,
                    _ => portable,
                }
            }
        }

        #[cfg(x86_backends)]
        impl x86_64::Visitor for Build<$curve> {
            type Output = &'static dyn Kernels<$curve>;

            fn bmi2<M: x86_64::Scalar>() -> Self::Output {
                kernels!($curve, $scalar)
            }

            fn avx2<M: x86_64::Scalar, V: Four>() -> Self::Output {
                kernels!($curve, $scalar $(, $engine<Fp2<Doubles<V>>, $curve>)?)
            }

            fn avx512<M: x86_64::Scalar, V: Eight>() -> Self::Output {
                kernels!($curve, $scalar $(, $engine<Fp2<Doubles<V>>, $curve>)?)
            }

            fn ifma<M: x86_64::Scalar, V: Ifma>() -> Self::Output {
                kernels!($curve, $scalar $(, $engine<Fp2<Madd<V>>, $curve>)?)
            }
        }
    };
}

dispatch!(
    Ted127Glv4: 4 sub-scalars, 8 entries, x86 = Assembly<M::P5997, Ted127Glv4, p5997::Words<p5997::Assembled<M>>>,
    neon = super::arm::ted127
);
dispatch!(Ted1271Gls: 2 sub-scalars, 8 entries, x86 = Formulas<Fp2<Assembled<M>>, Ted1271Gls>, lanes = Formulas);
dispatch!(Jac1271Gls: 2 sub-scalars, 8 entries, x86 = Jacobians<Fp2<Assembled<M>>, Jac1271Gls>, lanes = Jacobians);
dispatch!(Ted256189: 1 sub-scalars, 16 entries, x86 = Formulas<p256::Fp<M>, Ted256189>);
dispatch!(Jac256189: 1 sub-scalars, 16 entries, x86 = Jacobians<p256::Fp<M>, Jac256189>);
