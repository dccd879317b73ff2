//! Timing in interleaved blocks. Wide vector code lowers the clock rate of some CPUs for a while, so cases that
//! alternated call by call would run at each other's rate.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::case::Case;
use crate::options::{Options, Part};

/// Items between two readings of the clock, at least.
const ITEMS_PER_SAMPLE: usize = 32;
/// Long enough for a CPU to switch its wide vector units off.
pub const PAUSE: Duration = Duration::from_millis(3);
const COLD_CALLS_PER_ROUND: usize = 5;

/// Nanoseconds per item: one figure from each block or call, or from each process.
#[derive(Clone, Default)]
pub struct Times {
    pub warm: Vec<f64>,
    pub cold: Vec<f64>,
}

pub fn median(values: &[f64]) -> Option<f64> {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    let upper = *values.get(values.len() / 2)?;
    Some(upper.midpoint(values[(values.len() - 1) / 2]))
}

pub fn nanoseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_nanos() as f64
}

/// Times every case in this process.
pub fn measure(cases: &[Case], options: &Options) -> Vec<Times> {
    let mut all = vec![Times::default(); cases.len()];
    // Each case walks on through the inputs from round to round, so that branch predictors cannot learn them.
    let mut walks: Vec<_> = cases.iter().map(|case| (0..options.items.get() / case.label.items()).cycle()).collect();
    for _ in 0..options.rounds.get() {
        for ((case, times), walk) in cases.iter().zip(&mut all).zip(&mut walks) {
            let call = case.start();
            let mut next = |calls| nanoseconds(|| walk.take(calls).for_each(&call));
            let calls = ITEMS_PER_SAMPLE.div_ceil(case.label.items());
            let sample = block(Duration::from_millis(options.block_ms), || next(calls));
            times.warm.push(sample / (calls * case.label.items()) as f64);

            if options.has(Part::Cold) && case.label.batch.is_none() {
                for _ in 0..COLD_CALLS_PER_ROUND {
                    sleep(PAUSE);
                    times.cold.push(next(1));
                }
            }
        }
    }
    all
}

/// The median sample of a block, without those that end in its first third, while the clock rate settles.
fn block(length: Duration, mut sample: impl FnMut() -> f64) -> f64 {
    let (start, mut samples) = (Instant::now(), Vec::new());
    loop {
        let (value, elapsed) = (sample(), start.elapsed());
        if elapsed >= length / 3 {
            samples.push(value);
        }
        if elapsed >= length {
            return median(&samples).expect("the last sample counts");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::median;

    #[test]
    fn medians() {
        assert_eq!(median(&[]), None);
        assert_eq!(median(&[9.0, 1.0, 2.0]), Some(2.0));
        assert_eq!(median(&[9.0, 1.0, 4.0, 2.0]), Some(3.0));
    }
}
