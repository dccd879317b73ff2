//! Private modules, for this project's benchmarks alone. No promise of stability covers them.

macro_rules! open {
    ($($module:ident)*) => {$(
        pub mod $module {
            pub use crate::$module::*;
        }
    )*};
}

open!(arch costs ct curves engine field model mul recode);
