//! The choice of backend, made once for each kernel call.
mod choice;
pub(crate) mod curve41417;
pub(crate) mod fourq;
mod kernels;
mod leftovers;
#[cfg(feature = "research-curves")]
pub(crate) mod research;

pub use choice::Choice;
pub(crate) use curve41417::Curve41417Kernels;
#[cfg(feature = "alloc")]
pub(crate) use fourq::FourQKernels;
pub(crate) use kernels::{Dispatch, Kernels};
pub(crate) use leftovers::Depth;
pub use leftovers::wipe_after;

use crate::Error;
use choice::{BACKENDS, Description};
use core::fmt;
use core::sync::atomic::{AtomicUsize, Ordering};

/// The position in `BACKENDS` of the active one.
static ACTIVE: AtomicUsize = AtomicUsize::new(UNDECIDED);
const UNDECIDED: usize = usize::MAX;

/// A set of kernels that this CPU can run. All give the same results and the same refusals.
///
/// | Name | Needs |
/// |---|---|
/// | `portable` | nothing |
/// | `bmi2` | x86-64 with BMI2 |
/// | `avx2` | also AVX2 and FMA |
/// | `avx512` | also AVX-512F |
/// | `ifma` | also AVX-512 IFMA and VBMI |
/// | `aarch64`, and its variants `aarch64-lanes` and `aarch64-scalar` | AArch64 |
/// | `neon`, and variants named `neon-…` | ARMv7 with NEON |
///
/// The last one available is active unless another is chosen. Some Intel CPUs are slow to wake their vector units, so
/// that `bmi2` is the fastest there for calls that come more than a millisecond apart. A build at `opt-level = 0` has
/// no `avx2`, `avx512` or `ifma`.
#[derive(Clone, Copy)]
pub struct Backend(&'static Description);

impl Backend {
    /// The backends that this CPU can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        BACKENDS.iter().filter(|backend| (backend.choose)().is_some()).map(Self)
    }

    /// The backend of that name, if this CPU can run it.
    pub fn from_name(name: &str) -> Result<Self, Error> {
        let backend = BACKENDS.iter().find(|backend| backend.name == name).ok_or(Error::UnknownBackend)?;
        (backend.choose)().map(|_| Self(backend)).ok_or(Error::UnsupportedBackend)
    }

    /// The backend that operations use now.
    pub fn active() -> Self {
        #[cfg(test)]
        if let Some(backend) = testing::FORCED.get() {
            return backend;
        }
        if let [only] = BACKENDS {
            return Self(only);
        }
        BACKENDS.get(ACTIVE.load(Ordering::Relaxed)).map_or_else(Self::fastest, Self)
    }

    #[cold]
    fn fastest() -> Self {
        let position = BACKENDS.iter().rposition(|backend| (backend.choose)().is_some()).unwrap_or(0);
        // A choice that another thread has just made stands.
        #[cfg(target_has_atomic = "ptr")]
        let _ = ACTIVE.compare_exchange(UNDECIDED, position, Ordering::Relaxed, Ordering::Relaxed);
        Self(&BACKENDS[position])
    }

    /// Makes all threads use this backend from now on.
    pub fn activate(self) {
        if let Some(position) = BACKENDS.iter().position(|backend| backend.name == self.name()) {
            ACTIVE.store(position, Ordering::Relaxed);
        }
    }

    /// The name that [`Self::from_name`] takes.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// The instructions for the calling thread.
    pub(crate) fn choice(self) -> Choice {
        (self.0.choose)().unwrap_or(Choice::Portable)
    }
}

/// The kernels of the active backend, for the calling thread.
///
/// Where there is only one backend this is a constant. The calls are then direct, and the linker drops the kernels that
/// a program does not use.
#[inline(always)]
pub(crate) fn kernels<C: Dispatch>() -> &'static C::Kernels {
    if BACKENDS.len() == 1 && !cfg!(test) { C::select(Choice::Portable) } else { active_kernels::<C>() }
}

#[inline(never)]
fn active_kernels<C: Dispatch>() -> &'static C::Kernels {
    C::select(Backend::active().choice())
}

impl PartialEq for Backend {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Backend {}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Backend({self})")
    }
}

#[cfg(test)]
pub mod testing {
    use super::choice::{PORTABLE, Twin};
    use super::{Backend, Choice, Description};
    use std::cell::Cell;

    thread_local! {
        /// Overrides the active backend for one test.
        pub static FORCED: Cell<Option<Backend>> = const { Cell::new(None) };
    }

    /// The vector backends that the CPU lacks, on software lanes. They are slow to build, so only a plain `cargo test`
    /// has them: not one that is optimised, has small tables or goes through `cargo xtask cross`.
    pub const TWINS: &[Backend] =
        if cfg!(debug_assertions) && !cfg!(feature = "small-tables") && option_env!("FOURFOLD_CROSS").is_none() {
            ALL.split_at(crate::arch::VECTOR_TIERS).1
        } else {
            &[]
        };

    impl Twin {
        pub const fn is_built(self) -> bool {
            self as usize >= ALL.len() - TWINS.len()
        }
    }

    const ALL: [Backend; 3] = [
        Backend(&Description { name: "software avx2", choose: || Some(Choice::Software(Twin::Avx2)), ..PORTABLE }),
        Backend(&Description { name: "software avx512", choose: || Some(Choice::Software(Twin::Avx512)), ..PORTABLE }),
        Backend(&Description { name: "software ifma", choose: || Some(Choice::Software(Twin::Ifma)), ..PORTABLE }),
    ];
}
