//! The choice of backend, made once for each kernel call.
mod choice;
mod leftovers;

pub use choice::Choice;
pub use leftovers::Depth;

use crate::Error;
use choice::{BACKENDS, Description};
use core::fmt;
use core::sync::atomic::{AtomicUsize, Ordering};

/// Whether this architecture has no backend but `portable`.
pub(crate) const ONLY_PORTABLE: bool = BACKENDS.len() == 1;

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
    #[doc(hidden)]
    pub fn choice(self) -> Choice {
        (self.0.choose)().unwrap_or(Choice::Portable)
    }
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
