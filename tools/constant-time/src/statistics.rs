//! Welch's t-test on timings, as in Reparaz, Balasch and Verbauwhede's "Dude, is my code constant time?".

/// The mean, and the square of its standard error.
fn summary(times: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let count = times.clone().count() as f64;
    let mean = times.clone().sum::<f64>() / count;
    (mean, times.map(|time| (time - mean).powi(2)).sum::<f64>() / (count - 1.0) / count)
}

/// The largest |t| between the two classes, over all samples and over the fastest shares of them. Interruptions only
/// ever add time, so cropping takes away noise.
pub fn largest_t(samples: &mut [(bool, f64)]) -> f64 {
    samples.sort_by(|a, b| a.1.total_cmp(&b.1));
    let t = |percent: usize| {
        let limit = samples[(samples.len() - 1) * percent / 100].1;
        let class = |class| summary(samples.iter().filter(move |s| s.0 == class && s.1 <= limit).map(|s| s.1));
        let (a, b) = (class(false), class(true));
        (a.0 - b.0).abs() / (a.1 + b.1).sqrt()
    };
    // A share that holds one class alone gives NaN, which `max` passes over.
    [30, 50, 70, 90, 99, 100].map(t).into_iter().fold(0.0, f64::max)
}

#[test]
fn a_small_shift_shows_through_outliers() {
    let samples = |shift: f64| -> Vec<_> {
        let time = |i: u32| f64::from(i / 2 * 37 % 101) + if i.is_multiple_of(997) { 1e6 } else { 0.0 };
        (0..100_000).map(|i| (i % 2 == 0, time(i) + shift * f64::from(i % 2))).collect()
    };
    assert!(largest_t(&mut samples(0.0)) < 1.0);
    assert!(largest_t(&mut samples(3.0)) > 10.0);
}
