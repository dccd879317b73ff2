//! The backends of each architecture, and what their names stand for on this CPU and thread.
use super::leftovers::{self, Depths};
#[cfg(aarch64_backends)]
use crate::arch::aarch64::{floats_are_default, lanes_are_faster};
#[cfg(arm_backends)]
use crate::arch::arm::{Variant, has_neon};
#[cfg(x86_backends)]
use crate::arch::x86_64::{Tier, floats_are_default};

/// The instructions to use. Each curve turns this into its own kernels, so a program links only the curves it uses.
#[derive(Clone, Copy)]
pub enum Choice {
    Portable,
    #[cfg(x86_backends)]
    X86(Tier),
    /// With or without NEON lanes in batches.
    #[cfg(aarch64_backends)]
    Aarch64 {
        lanes: bool,
    },
    #[cfg(arm_backends)]
    Neon(Variant),
}

pub struct Description {
    pub name: &'static str,
    /// `None` if the CPU lacks a feature.
    pub choose: fn() -> Option<Choice>,
    /// How much stack its calls take.
    pub depths: Depths,
}

const PORTABLE: Description =
    Description { name: "portable", choose: || Some(Choice::Portable), depths: leftovers::SCALAR };

/// Slowest first. The last one that the CPU can run is the default.
#[cfg(portable_only)]
pub const BACKENDS: &[Description] = &[PORTABLE];

#[cfg(x86_backends)]
pub const BACKENDS: &[Description] = &[
    PORTABLE,
    Description { name: "bmi2", choose: || x86(Tier::Bmi2), depths: leftovers::SCALAR },
    #[cfg(not(unoptimised))]
    Description { name: "avx2", choose: || x86(Tier::Avx2), depths: leftovers::FOUR_LANES },
    #[cfg(not(unoptimised))]
    Description { name: "avx512", choose: || x86(Tier::Avx512), depths: leftovers::EIGHT_LANES },
    #[cfg(not(unoptimised))]
    Description { name: "ifma", choose: || x86(Tier::Ifma), depths: leftovers::EIGHT_LANES },
];

/// A thread that has changed the rounding mode gets integer code in place of doubles.
#[cfg(x86_backends)]
fn x86(tier: Tier) -> Option<Choice> {
    let needs_floats = matches!(tier, Tier::Avx2 | Tier::Avx512);
    tier.is_supported().then(|| Choice::X86(if needs_floats && !floats_are_default() { Tier::Bmi2 } else { tier }))
}

/// The two variants differ only in batches, and `aarch64` stands for the one that suits the core. A thread that has
/// changed the rounding mode gets integer code.
#[cfg(aarch64_backends)]
pub const BACKENDS: &[Description] = &[
    PORTABLE,
    Description {
        name: "aarch64-lanes",
        choose: || Some(Choice::Aarch64 { lanes: floats_are_default() }),
        depths: leftovers::TWO_LANES,
    },
    Description {
        name: "aarch64-scalar",
        choose: || Some(Choice::Aarch64 { lanes: false }),
        depths: leftovers::SCALAR,
    },
    Description {
        name: "aarch64",
        choose: || Some(Choice::Aarch64 { lanes: lanes_are_faster() && floats_are_default() }),
        depths: leftovers::TWO_LANES,
    },
];

/// Which of the four variants is the fastest depends on the core. `neon` stands for that one.
#[cfg(arm_backends)]
pub const BACKENDS: &[Description] = &[
    PORTABLE,
    Description { name: "neon-plain", choose: || neon(Variant::PLAIN), depths: leftovers::SCALAR },
    Description { name: "neon-interleave", choose: || neon(Variant::INTERLEAVE), depths: leftovers::SCALAR },
    Description { name: "neon-mix", choose: || neon(Variant::MIX), depths: leftovers::SCALAR },
    Description { name: "neon-interleave-mix", choose: || neon(Variant::INTERLEAVE_MIX), depths: leftovers::SCALAR },
    Description { name: "neon", choose: || neon(Variant::preferred()), depths: leftovers::SCALAR },
];

#[cfg(arm_backends)]
fn neon(variant: Variant) -> Option<Choice> {
    has_neon().then_some(Choice::Neon(variant))
}
