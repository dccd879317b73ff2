//! Makes each curve a [`Definition`], with the engines that it takes for each choice of instructions.
//!
//! Single calls run scalar code on every backend. Batches on the curves over 2^127 - 1 fill the lanes of FourQ's vector
//! fields.
use super::Engines;
use crate::curves::Research;
use crate::curves::jac1271gls::Jac1271Gls;
use crate::curves::jac256189::Jac256189;
use crate::curves::ted127_glv4::Ted127Glv4;
use crate::curves::ted1271gls::Ted1271Gls;
use crate::curves::ted256189::Ted256189;
use crate::curves::{Affine, ONE, RawPoint, ZERO, encoding, points};
use core::marker::PhantomData;
use fourfold_kernels::Error;
#[cfg(aarch64_backends)]
use fourfold_kernels::arch::aarch64::{A64, Two};
use fourfold_kernels::curve::Encoded;
use fourfold_kernels::curve::{Definition, Kernels};
use fourfold_kernels::dispatch::Choice;
use fourfold_kernels::dispatch::Depth;
#[cfg(x86_backends)]
use fourfold_kernels::field::p127::Madd;
#[cfg(any(x86_backends, aarch64_backends))]
use fourfold_kernels::field::p127::{Assembled, Doubles};
#[cfg(x86_backends)]
use {
    crate::field::{p256, p5997},
    fourfold_kernels::arch::{Eight, Four, Ifma, x86_64},
    fourfold_kernels::engine::Assembly,
};
#[cfg(any(x86_backends, aarch64_backends))]
use {crate::jacobian::Jacobians, fourfold_kernels::engine::PerLane, fourfold_kernels::field::Fp2};

#[cfg(x86_backends)]
struct Build<C>(PhantomData<C>);

/// Methods that go to a generic function. They are not inlined, or each crate that calls them would compile it again.
macro_rules! compiled_here {
    ($($name:ident($($argument:ident: $type:ty),*) $(-> $output:ty)? = $target:expr;)*) => {$(
        #[inline(never)]
        fn $name($($argument: $type),*) $(-> $output)? {
            $target($($argument),*)
        }
    )*};
}

/// The kernels of a curve on an engine for single items, and perhaps another for runs.
macro_rules! kernels {
    ($curve:ident, $single:ty) => {
        kernels!($curve, $single, $single)
    };
    ($curve:ident, $single:ty, $run:ty) => {
        &Engines::<$single, $run, { $curve::POINTS }, { $curve::ENTRIES }>(PhantomData) as &dyn Kernels<$curve>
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
            pub const POINTS: usize = $points;
            pub const ENTRIES: usize = $entries;
        }

        impl Definition for $curve {
            type Order = <Self as Research>::Residues;
            type Raw = RawPoint;
            type Affine = Affine;
            type Partial = encoding::Compressed;
            type Kernels = dyn Kernels<Self>;

            const IDENTITY: RawPoint = points::identity::<Self>();
            const GENERATOR: RawPoint = [Self::PARAMETERS.generator[0], Self::PARAMETERS.generator[1], ONE];
            const BLANK: Affine = [ZERO; 2];
            /// The lanes are those of FourQ's field.
            const BATCH_DEPTH: Depth = Depth::FourQBatch;

            compiled_here! {
                parse(bytes: &[u8]) -> Result<Encoded<RawPoint, Self::Partial>, Error> = encoding::parse::<Self>;
                write_compressed(point: &Affine, out: &mut [u8]) = encoding::write_compressed::<Self>;
                write_uncompressed(point: &Affine, out: &mut [u8]) = encoding::write_uncompressed::<Self>;
                add(a: &RawPoint, b: &RawPoint) -> RawPoint = points::add::<Self>;
                double(point: &RawPoint) -> RawPoint = points::double::<Self>;
                negative(point: &RawPoint) -> RawPoint = points::negative::<Self>;
                equal_mask(a: &RawPoint, b: &RawPoint) -> u64 = points::equal_mask::<Self>;
                identity_mask(point: &RawPoint) -> u64 = points::identity_mask::<Self>;
            }

            #[cfg_attr(portable_only, inline(always))]
            #[cfg_attr(not(portable_only), inline(never))]
            fn kernels(choice: Choice) -> &'static dyn Kernels<Self> {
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

            fn bmi2<M: x86_64::ScalarRoutines>() -> Self::Output {
                kernels!($curve, $scalar)
            }

            fn avx2<M: x86_64::ScalarRoutines, V: Four>() -> Self::Output {
                kernels!($curve, $scalar $(, $engine<Fp2<Doubles<V>>, $curve>)?)
            }

            fn avx512<M: x86_64::ScalarRoutines, V: Eight>() -> Self::Output {
                kernels!($curve, $scalar $(, $engine<Fp2<Doubles<V>>, $curve>)?)
            }

            fn ifma<M: x86_64::ScalarRoutines, V: Ifma>() -> Self::Output {
                kernels!($curve, $scalar $(, $engine<Fp2<Madd<V>>, $curve>)?)
            }
        }
    };
}

dispatch!(
    Ted127Glv4: 4 sub-scalars, 8 entries, x86 = Assembly<M::P5997, Ted127Glv4, p5997::TwoWords<p5997::Assembled<M>>>,
    neon = super::arm::ted127
);
dispatch!(Ted1271Gls: 2 sub-scalars, 8 entries, x86 = PerLane<Fp2<Assembled<M>>, Ted1271Gls>, lanes = PerLane);
dispatch!(Jac1271Gls: 2 sub-scalars, 8 entries, x86 = Jacobians<Fp2<Assembled<M>>, Jac1271Gls>, lanes = Jacobians);
dispatch!(Ted256189: 1 sub-scalars, 16 entries, x86 = PerLane<p256::Fp<M>, Ted256189>);
dispatch!(Jac256189: 1 sub-scalars, 16 entries, x86 = Jacobians<p256::Fp<M>, Jac256189>);
