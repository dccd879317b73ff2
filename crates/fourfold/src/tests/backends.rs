//! Runs a test on each backend in turn, while other tests on other threads do the same.
use crate::Backend;
use fourfold_kernels::dispatch::Choice;
use fourfold_stand_ins::twins::{TWINS, Twin, Twinned};
use std::cell::Cell;

/// A backend of the CPU, or one that it lacks on software lanes.
#[derive(Clone, Copy, Debug)]
pub enum Tested {
    Real(Backend),
    Software(Twin),
}

thread_local! {
    /// Takes the place of the active backend, for one test.
    pub static FORCED: Cell<Option<Tested>> = const { Cell::new(None) };
}

impl Tested {
    pub fn choice(self) -> Choice {
        if let Self::Real(backend) = self { backend.choice() } else { Choice::Portable }
    }

    pub fn kernels<C: Twinned>(self) -> &'static C::Kernels {
        if let Self::Software(twin) = self { C::twin(twin) } else { C::kernels(self.choice()) }
    }

    /// Software lanes are slow, so tests give them fewer cases.
    pub fn is_software(self) -> bool {
        matches!(self, Self::Software(_))
    }
}

/// Runs `test` with each backend of the CPU active on this thread, and with each twin.
pub fn on_every_backend(mut test: impl FnMut(Tested)) {
    for backend in Backend::available().map(Tested::Real).chain(TWINS.iter().copied().map(Tested::Software)) {
        // Shown if the test fails.
        println!("{backend:?}");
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
    let modes = [0x3f80, 0x5f80, 0x7f80, 0x9fc0, 0x0f80];
    #[cfg(target_arch = "aarch64")]
    let modes = [0x40_0000, 0x80_0000, 0xc0_0000, 0x100_0000, 0x1000];

    let scalars: Vec<_> = (1..=9).map(|i| Scalar::from_bytes_mod_order(&[27 * i; 32])).collect();
    let compute = || {
        let batch = crate::Batch::new();
        let points = batch.mul_by(&scalars[0], &batch.mul_base(&scalars));
        (batch.to_bytes(&points), (Point::mul_base(&scalars[1]) * &scalars[2]).to_bytes())
    };
    let expected = compute();
    for backend in Backend::available() {
        FORCED.set(Some(Tested::Real(backend)));
        for mode in modes {
            let mut found = None;
            fourfold_testkit::with_float_control(mode, &mut || found = Some(compute()));
            assert_eq!(found.as_ref(), Some(&expected), "{backend} in mode {mode:#x}");
        }
    }
}
