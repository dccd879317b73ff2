//! The five research curves, through their public types.
//!
//! Results are compared as bytes, so that no test leans on `==`.

/// A test that runs the generic function `$check` on each curve and its model. With `split`, it also gets the number of
/// sub-scalars, on the curves that have endomorphisms.
macro_rules! on_every_curve {
    ($check:ident) => {
        on_every_curve!($check:
            ted127_glv4::Ted127Glv4 TED127_GLV4, jac256189::Jac256189 JAC256189, ted256189::Ted256189 TED256189,
            jac1271gls::Jac1271Gls JAC1271GLS, ted1271gls::Ted1271Gls TED1271GLS
        );
    };
    (split $check:ident) => {
        on_every_curve!($check:
            ted127_glv4::Ted127Glv4 TED127_GLV4 4, jac1271gls::Jac1271Gls JAC1271GLS 2,
            ted1271gls::Ted1271Gls TED1271GLS 2
        );
    };
    ($check:ident: $($module:ident::$curve:ident $model:ident $($points:literal)?),*) => {
        mod $check {$(
            #[test]
            fn $module() {
                super::$check::<crate::research::$module::$curve $(, $points)?>(&fourfold_testkit::research::$model)
            }
        )*}
    };
}

mod decomposition;
mod hostile;
mod vartime;
mod vectors;

use crate::group::{Curve, CurvePoint, Scalar};
use fourfold_research::curves::{RawPoint, Research};
use fourfold_testkit::research::Curve as Model;

/// A research curve with its public types.
trait Subject: Curve<Raw = RawPoint, ScalarBytes = [u8; 32], Uncompressed = [u8; 64]> + Research {}

impl<C: Curve<Raw = RawPoint, ScalarBytes = [u8; 32], Uncompressed = [u8; 64]> + Research> Subject for C {}

fn xy<C: Subject>(point: impl AsRef<CurvePoint<C>>) -> [u8; 64] {
    point.as_ref().to_uncompressed()
}

fn scalar<C: Subject>(bytes: [u8; 32]) -> Scalar<C> {
    Scalar::from_bytes_mod_order(&bytes)
}
