//! F_p² and points for p = 2^127 - 5997, with the ARM core and NEON at work together. All variants share them.
use crate::arch::Routines;

#[cfg(target_endian = "little")]
mod points;
#[cfg(target_endian = "little")]
mod routines;

#[cfg(target_endian = "little")]
pub use routines::primitives;

/// Where the integer products and the reductions run.
#[derive(Clone, Copy, Debug)]
pub enum Units {
    /// On both, with their instructions interleaved.
    Both,
    /// On the ARM core alone, as the paper does for comparison.
    Arm,
    /// On NEON alone, likewise.
    Neon,
}

/// Receives the routines on one choice of units. Their products take parts below 2^127, and give parts below p.
pub trait Visitor {
    type Output;
    fn routines<M: Routines>() -> Self::Output;
}

/// Hands the routines on `units` to the visitor, if the core has NEON.
#[inline]
pub fn select<V: Visitor>(units: Units) -> Option<V::Output> {
    #[cfg(target_endian = "little")]
    if super::has_neon() {
        return Some(match units {
            Units::Both => V::routines::<points::Points<routines::both::Routines>>(),
            Units::Arm => V::routines::<points::Points<routines::arm::Routines>>(),
            Units::Neon => V::routines::<points::Points<routines::neon::Routines>>(),
        });
    }
    let _ = units;
    None
}
