//! The stretches of the trace that are counted.

use std::fmt::Debug;
use std::hint::black_box;

#[inline(never)]
fn mark() {
    // The constant keeps the compiler from merging this function with another.
    black_box(0x6d61726b);
}

/// Runs an operation whose count must not depend on its inputs. Printing is traced too, and slow, so its result should
/// be short.
pub fn measure<T: Debug>(name: &str, operation: &dyn Fn() -> T) {
    println!("{name}\tconstant\t{:x?}", marked(operation));
}

/// Runs an operation whose count is a mean over the rounds.
pub fn measure_vartime<T: Debug>(name: &str, operation: &dyn Fn() -> T) {
    println!("{name}\tvaries\t{:x?}", marked(operation));
}

#[inline(never)]
fn marked<T>(operation: &dyn Fn() -> T) -> T {
    mark();
    let result = black_box(operation)();
    mark();
    result
}
