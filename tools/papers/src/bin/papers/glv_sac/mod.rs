//! Faz-Hernández, Longa and Sánchez: the operation counts, Tables 3, 4, 6 and 7, and the price of constant time.
//!
//! The paper's timings are those of its Ivy Bridge under Windows, the one column that has every row.

mod basics;
mod counts;
mod engines;
mod multiplications;
mod scenarios;

use crate::timer::Timer;
use engines::{Plain, Setup};

pub fn tables(timer: &Timer) -> String {
    let timings = assembly().unwrap_or(timings::<Plain>);
    counts::tables() + &timings(timer)
}

fn timings<S: Setup>(timer: &Timer) -> String {
    let inputs = scenarios::Inputs::new();
    let parts = [scenarios::table_4::<S>, scenarios::protection::<S>, scenarios::table_6::<S>, scenarios::table_7::<S>];
    basics::table_3::<S>(timer) + &parts.map(|part| part(timer, &inputs)).concat()
}

#[cfg(not(target_arch = "x86_64"))]
fn assembly() -> Option<fn(&Timer) -> String> {
    None
}

/// The timings on the code of the `bmi2` backend, if the CPU can run it.
#[cfg(target_arch = "x86_64")]
fn assembly() -> Option<fn(&Timer) -> String> {
    use fourfold_kernels::arch::x86_64::{ScalarRoutines, Tier, Visitor, select};
    use fourfold_kernels::arch::{Eight, Four, Ifma};

    struct Timings;

    impl Visitor for Timings {
        type Output = fn(&Timer) -> String;

        fn bmi2<M: ScalarRoutines>() -> Self::Output {
            timings::<engines::Bmi2<M>>
        }

        fn avx2<M: ScalarRoutines, V: Four>() -> Self::Output {
            Self::bmi2::<M>()
        }

        fn avx512<M: ScalarRoutines, V: Eight>() -> Self::Output {
            Self::bmi2::<M>()
        }

        fn ifma<M: ScalarRoutines, V: Ifma>() -> Self::Output {
            Self::bmi2::<M>()
        }
    }

    select::<Timings>(Tier::Bmi2)
}
