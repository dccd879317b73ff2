//! Times variants against each other.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fourfold_kernels::arch::opaque_usize;

/// Short enough that many blocks escape other work on the machine, and long enough for the clock.
const BLOCK: Duration = Duration::from_micros(200);

pub struct Timer {
    per_case: Duration,
}

impl Timer {
    pub fn new(per_case: Duration) -> Self {
        Self { per_case }
    }

    /// [`Self::compare`] in core cycles. The clock is a chain of dependent additions, one to a cycle.
    pub fn cycles(&self, cases: &mut [&mut dyn FnMut()]) -> Vec<f64> {
        const ROUNDS: usize = 512;
        const ADDITIONS: usize = 16;
        let mut chain = || {
            let step = black_box(1);
            let round = |sum| (0..ADDITIONS).fold(sum, |sum, _| opaque_usize(sum + step));
            black_box((0..ROUNDS).fold(0, |sum, _| round(sum)));
        };
        let mut all: Vec<&mut dyn FnMut()> = vec![&mut chain];
        all.extend(cases.iter_mut().map(|case| case as &mut dyn FnMut()));
        let times = self.compare(&mut all);
        times[1..].iter().map(|time| time / times[0] * (ROUNDS * ADDITIONS) as f64).collect()
    }

    /// Nanoseconds per call of each case, in its fastest block. The cases take turns.
    pub fn compare(&self, cases: &mut [&mut dyn FnMut()]) -> Vec<f64> {
        let block = |case: &mut dyn FnMut(), calls: u32| {
            let start = Instant::now();
            (0..calls).for_each(|_| case());
            start.elapsed()
        };
        let enough = |case: &mut dyn FnMut()| (0..24).map(|n| 1 << n).find(|&calls| block(case, calls) >= BLOCK);
        let calls: Vec<u32> = cases.iter_mut().map(|case| enough(case).expect("a case does some work")).collect();
        let mut fastest = vec![f64::INFINITY; cases.len()];
        let end = Instant::now() + self.per_case * cases.len() as u32;
        loop {
            for ((case, &calls), fastest) in cases.iter_mut().zip(&calls).zip(&mut fastest) {
                *fastest = fastest.min(block(case, calls).as_nanos() as f64 / f64::from(calls));
            }
            if Instant::now() >= end {
                return fastest;
            }
        }
    }
}
