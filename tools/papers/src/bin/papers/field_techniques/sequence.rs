//! Runs one operation over and over, as the paper does: each time a call, from memory to memory.
//!
//! The operands are earlier results. So they never repeat, and a branch predictor cannot learn them.

use std::hint::black_box;

use crate::timer::Timer;

/// How many operations back each of the two operands was computed.
pub type Lags = [usize; 2];

/// The sequences of Table 5. In the first, no operation needs the result of the one before it.
pub const SEQUENCES: [Lags; 3] = [[2, 23], [1, 23], [23, 1]];

const HISTORY: usize = 32;
const STEPS: usize = 256;

/// `STEPS` operations.
pub type Case = Box<dyn FnMut()>;

/// The operation gets two operands, and a third and a fourth that are older still.
pub fn case<T: Copy + 'static, const K: usize>(
    mut seed: impl FnMut() -> T,
    lags: Lags,
    operation: impl Fn([&T; 4]) -> [T; K] + 'static,
) -> Case {
    #[inline(never)]
    fn call<T, const K: usize>(out: &mut [T; K], a: &T, b: &T, c: &T, d: &T, operation: &impl Fn([&T; 4]) -> [T; K]) {
        *out = operation([a, b, c, d]);
    }

    // The first `HISTORY` results are the last of the run before.
    let mut results = Box::new([(); HISTORY + STEPS].map(|()| [(); K].map(|()| seed())));
    let [first, second] = lags.map(|lag| HISTORY - lag);
    Box::new(move || {
        // The remainders spare the loop its bounds checks.
        let (results, first, second) = (&mut *results, first % HISTORY, second % HISTORY);
        results.copy_within(STEPS.., 0);
        for n in 0..STEPS {
            let (old, new) = results[n..].split_first_chunk_mut::<HISTORY>().expect("the run has room");
            call(&mut new[0], &old[first][0], &old[second][K - 1], &old[3][0], &old[0][K - 1], &operation);
        }
        black_box(results);
    })
}

/// Cycles for one operation of each case.
pub fn cycles<const N: usize>(timer: &Timer, mut cases: [Case; N]) -> [f64; N] {
    let cycles = timer.cycles(&mut cases.each_mut().map(|case| case as &mut dyn FnMut()));
    std::array::from_fn(|i| cycles[i] / STEPS as f64)
}
