//! Runs one operation over and over, as the paper does: each time a call, from memory to memory.
//!
//! The operands are earlier results. So they never repeat, and a branch predictor cannot learn them.

use std::hint::black_box;

use crate::timer::Timer;

/// How many operations back each of the two operands was computed.
pub type Lags = [usize; 2];

/// The sequences of Table 5. In the first, no operation needs the result of the one before it.
pub const SEQUENCES: [Lags; 3] = [[2, 23], [1, 23], [23, 1]];

const RING: usize = 32;
const STEPS: usize = 8 * RING;

/// `STEPS` operations.
pub type Case = Box<dyn FnMut()>;

/// The operation gets two operands, and a third and a fourth that are older still.
pub fn case<T: Copy + 'static, const K: usize>(
    mut seed: impl FnMut() -> T,
    [first, second]: Lags,
    operation: impl Fn([&T; 4]) -> [T; K] + 'static,
) -> Case {
    #[inline(never)]
    fn call<T, const K: usize>(out: &mut [T; K], operands: [&T; 4], operation: &impl Fn([&T; 4]) -> [T; K]) {
        *out = operation(operands);
    }

    // The first `RING` results are the last of the run before.
    let mut results: Vec<[T; K]> = (0..RING + STEPS).map(|_| [(); K].map(|()| seed())).collect();
    Box::new(move || {
        results.copy_within(STEPS.., 0);
        for n in 0..STEPS {
            let (earlier, rest) = results[n..].split_first_chunk_mut::<RING>().expect("the run has room");
            let operands = [&earlier[(RING - first) % RING][0], &earlier[(RING - second) % RING][K - 1]];
            call(&mut rest[0], [operands[0], operands[1], &earlier[3][0], &earlier[0][K - 1]], &operation);
        }
        black_box(&results);
    })
}

/// Cycles for one operation of each case.
pub fn cycles<const N: usize>(timer: &Timer, mut cases: [Case; N]) -> [f64; N] {
    let cycles = timer.cycles(&mut cases.each_mut().map(|case| case as &mut dyn FnMut()));
    std::array::from_fn(|i| cycles[i] / STEPS as f64)
}
