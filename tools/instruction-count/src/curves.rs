//! The three multiplications of each curve, from decoded inputs to the affine result.
//!
//! The feature `batch` makes each of FourQ's a batch of four.

use fourfold::Backend;

use crate::Subject;
use crate::section::{measure, measure_vartime};

/// Enough of a result to compare backends by.
fn digest(point: &[u8]) -> u64 {
    u64::from_le_bytes(point.as_chunks().0[0])
}

/// The subject for the `Point` and `Scalar` of a module.
macro_rules! curve {
    ($name:literal, $($module:ident)::+) => {
        curve!($name, $($module)::+, |scalar: &mut dyn FnMut() -> Scalar, q: Point| {
            let (k, l) = (scalar(), scalar());
            measure("Variable-base", &|| digest(&(q * &k).to_uncompressed()));
            measure("Fixed-base", &|| digest(&Point::mul_base(&k).to_uncompressed()));
            measure_vartime("Double-base", &|| digest(&Point::double_mul_vartime(&k, &l, &q).to_uncompressed_vartime()));
        })
    };
    ($name:literal, $($module:ident)::+, $round:expr) => {
        Subject {
            name: $name,
            variants: || Backend::available().map(Backend::name).collect(),
            run: |backend, rounds| {
                use $($module)::+::{Point, Scalar};
                Backend::from_name(backend)?.activate();

                // Repeated squaring gives scalars that look random and are the same in every run.
                let mut k = Scalar::from_bytes_mod_order(&[0xa5; _]);
                let q = Point::mul_base(&k);
                let mut scalar = || {
                    k = &k * &k;
                    k.clone()
                };
                (0..rounds).for_each(|_| $round(&mut scalar, q));
                Ok(())
            },
        }
    };
}

#[cfg(feature = "papers")]
pub const CURVE41417: Subject = curve!("curve41417", fourfold::curve41417);

#[cfg(feature = "papers")]
pub const TED127_GLV4: Subject = curve!("ted127-glv4", fourfold::research::ted127_glv4);

#[cfg(not(feature = "batch"))]
pub const FOURQ: Subject = curve!("fourq", fourfold::fourq);

#[cfg(feature = "batch")]
pub const FOURQ: Subject = curve!("fourq", fourfold::fourq, |scalar: &mut dyn FnMut() -> Scalar, q: Point| {
    let ([k, l], q, batch) = ([(); 2].map(|()| [(); 4].map(|()| scalar())), [q; 4], fourfold::Batch::new());
    let affine = |points: Vec<Point>| batch.to_uncompressed(&points).iter().fold(0, |sum, point| sum ^ digest(point));
    measure("Variable-base", &|| batch.mul(&k, &q).map(affine));
    measure("Fixed-base", &|| affine(batch.mul_base(&k)));
    measure_vartime("Double-base", &|| batch.double_mul_vartime(&k, &l, &q).map(affine));
});
