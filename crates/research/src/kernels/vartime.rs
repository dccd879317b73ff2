//! The method, table length and field with which each curve of Longa and Gebotys multiplies in variable time.
//!
//! These are apart from the other kernels, so that only a program that calls them links them.
use crate::curves::jac1271gls::Jac1271Gls;
use crate::curves::jac256189::Jac256189;
use crate::curves::ted1271gls::Ted1271Gls;
use crate::curves::ted256189::Ted256189;
use crate::curves::vartime::mul_vartime;
use crate::curves::{RawPoint, Research};
#[cfg(x86_backends)]
use crate::field::p256;
use crate::longa_gebotys::{Cached, Dedicated, Mixed};
#[cfg(aarch64_backends)]
use fourfold_kernels::arch::aarch64::A64;
#[cfg(x86_backends)]
use fourfold_kernels::arch::{Eight, Four, Ifma, x86_64};
use fourfold_kernels::dispatch::Choice;
use fourfold_kernels::integers::U256;
#[cfg(any(x86_backends, aarch64_backends))]
use {fourfold_kernels::field::Fp2, fourfold_kernels::field::p127::Assembled};

type Kernel = fn(&U256, &RawPoint) -> Option<RawPoint>;

#[cfg(x86_backends)]
struct Build<C>(C);

macro_rules! dispatch {
    (
        $curve:ident: $steps:ident, $points:literal sub-scalars, $entries:literal entries,
        x86 = $x86:ty $(, aarch64 = $aarch64:ty)?
    ) => {
        impl $curve {
            pub fn vartime_kernel(choice: Choice) -> Kernel {
                let portable: Kernel = mul_vartime::<Self, $steps<<Self as Research>::Base, Self>, $points, $entries>;
                match choice {
                    #[cfg(x86_backends)]
                    Choice::X86(_) => x86_64::select::<Build<Self>>(x86_64::Tier::Bmi2).unwrap_or(portable),
                    $(
                        #[cfg(aarch64_backends)]
                        Choice::Aarch64 { .. } => mul_vartime::<Self, $steps<$aarch64, Self>, $points, $entries>,
                    )?
                    _ => portable,
                }
            }
        }

        #[cfg(x86_backends)]
        impl x86_64::Visitor for Build<$curve> {
            type Output = Kernel;

            fn bmi2<M: x86_64::ScalarRoutines>() -> Kernel {
                mul_vartime::<$curve, $steps<$x86, $curve>, $points, $entries>
            }

            fn avx2<M: x86_64::ScalarRoutines, V: Four>() -> Kernel {
                Self::bmi2::<M>()
            }

            fn avx512<M: x86_64::ScalarRoutines, V: Eight>() -> Kernel {
                Self::bmi2::<M>()
            }

            fn ifma<M: x86_64::ScalarRoutines, V: Ifma>() -> Kernel {
                Self::bmi2::<M>()
            }
        }
    };
}

dispatch!(Jac256189: Cached, 1 sub-scalars, 8 entries, x86 = p256::Fp<M>);
dispatch!(Ted256189: Dedicated, 1 sub-scalars, 8 entries, x86 = p256::Fp<M>);
dispatch!(Jac1271Gls: Mixed, 2 sub-scalars, 7 entries, x86 = Fp2<Assembled<M>>, aarch64 = Fp2<Assembled<A64>>);
dispatch!(Ted1271Gls: Dedicated, 2 sub-scalars, 8 entries, x86 = Fp2<Assembled<M>>, aarch64 = Fp2<Assembled<A64>>);
