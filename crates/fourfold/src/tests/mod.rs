//! Tests that need the crate's internals, or a backend of their own choice.
#![cfg(feature = "alloc")]

mod algorithms;
mod batch;
// The bounds are the same in every build, so one is enough.
#[cfg(all(debug_assertions, target_arch = "x86_64", not(feature = "small-tables")))]
mod bounds;
mod cosets;
mod curve41417;
mod group;
mod misaligned;
mod multi_mul;
#[cfg(feature = "research-curves")]
mod points;
mod protocols;
#[cfg(feature = "research-curves")]
mod research_curves;
#[cfg(feature = "research-curves")]
pub mod research_fields;
mod support;
mod vectors;

#[cfg(all(target_arch = "aarch64", target_pointer_width = "64"))]
mod aarch64;
pub mod kernels;
#[cfg(target_arch = "arm")]
mod neon;
#[cfg(all(arm_backends, target_endian = "little"))]
mod neon_p5997;
#[cfg(any(target_arch = "arm", target_arch = "aarch64", target_arch = "x86"))]
mod stack;

use crate::Backend;
use crate::backend::testing::{FORCED, TWINS};

/// Runs `test` with each backend of the CPU active on this thread, and with each vector backend on software lanes.
pub fn on_every_backend(mut test: impl FnMut(Backend)) {
    for backend in Backend::available().chain(TWINS.iter().copied()) {
        // Shown if the test fails.
        println!("backend {backend}");
        FORCED.set(Some(backend));
        test(backend);
    }
    FORCED.set(None);
}

/// Every rounding mode but the default, flushing to zero, and trapping on inexact results.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_pointer_width = "64")))]
#[test]
fn results_do_not_depend_on_the_floating_point_mode() {
    use crate::fourq::{Point, Scalar};

    #[cfg(target_arch = "x86_64")]
    let (with_mode, modes) = (crate::arch::x86_64::with_mxcsr, [0x3f80, 0x5f80, 0x7f80, 0x9fc0, 0x0f80]);
    #[cfg(target_arch = "aarch64")]
    let (with_mode, modes) = (crate::arch::aarch64::with_fpcr, [0x40_0000, 0x80_0000, 0xc0_0000, 0x100_0000, 0x1000]);

    let scalars: Vec<_> = (1..=9).map(|i| Scalar::from_bytes_mod_order(&[27 * i; 32])).collect();
    let compute = || {
        let batch = crate::Batch::new();
        let points = batch.mul_by(&scalars[0], &batch.mul_base(&scalars));
        (batch.to_bytes(&points), (Point::mul_base(&scalars[1]) * &scalars[2]).to_bytes())
    };
    let expected = compute();
    for backend in Backend::available() {
        FORCED.set(Some(backend));
        for mode in modes {
            let mut found = None;
            with_mode(mode, &mut || found = Some(compute()));
            assert_eq!(found.as_ref(), Some(&expected), "{backend} in mode {mode:#x}");
        }
    }
}
