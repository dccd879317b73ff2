//! Private modules, for this project's benchmarks alone. No promise of stability covers them.

macro_rules! open {
    ($($module:ident)*) => {$(
        pub mod $module {
            pub use crate::$module::*;
        }
    )*};
}

open!(arch costs ct curves engine field model mul recode);

pub use crate::backend::curve41417::mul_on as mul_curve41417_on;
#[cfg(arm_backends)]
pub use crate::backend::research::arm::ted127_mul_generator;
