//! Shares out the items of a call between the lanes of a vector and the code for one item.
//!
//! A *run* is the items that go through a register together, one in each lane. Spare lanes repeat the last item.
use crate::arch::{Lanes, MAX_LANES};
use core::marker::PhantomData;
use core::ops::Range;

/// Names types without holding them.
pub type Types<T> = PhantomData<fn() -> T>;

/// Cuts `count` items into runs that fill the lanes of `L`. A register costs the same when half empty, so a remainder
/// of fewer than `shortest` items comes one by one.
pub fn split<L: Lanes>(count: usize, shortest: usize) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    core::iter::from_fn(move || {
        let (start, left) = (next, count - next);
        next += if left >= shortest { left.min(L::COUNT) } else { left.min(1) };
        (left > 0).then_some(start..next)
    })
}

/// The item of a lane. Spare lanes repeat the last.
#[inline(always)]
pub fn padded<T>(items: &[T], lane: usize) -> &T {
    &items[lane.min(items.len() - 1)]
}

/// A value that is worked out in scalar code for each lane of `L`.
#[inline(always)]
pub fn for_lanes<L: Lanes, T, U: Copy>(items: &[T], blank: U, value: impl Fn(&T) -> U) -> [U; MAX_LANES] {
    let mut values = [blank; MAX_LANES];
    for (lane, slot) in values[..L::COUNT].iter_mut().enumerate() {
        *slot = value(padded(items, lane));
    }
    values
}

/// For each `$run` of [`split`], evaluates `$single` if it is one item, and else `$in_lanes`.
#[macro_export]
macro_rules! in_runs {
    ($lanes:ty, $count:expr, $shortest:expr, $run:ident => $single:expr, $in_lanes:expr) => {
        for $run in $crate::runs::split::<$lanes>($count, $shortest) {
            if const { <$lanes as $crate::arch::Lanes>::COUNT == 1 } || $run.len() == 1 { $single } else { $in_lanes }
        }
    };
}
