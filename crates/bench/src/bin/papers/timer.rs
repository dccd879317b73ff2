//! Times variants against each other.

use std::time::{Duration, Instant};

/// Short enough that many blocks escape other work on the machine, and long enough for the clock.
const BLOCK: Duration = Duration::from_micros(200);

pub struct Timer {
    per_case: Duration,
}

impl Timer {
    pub fn new(per_case: Duration) -> Self {
        Self { per_case }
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
