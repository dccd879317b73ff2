//! What is modelled on each processor, and the figures of FourQlib (commit 1031567) by the same measures.

pub struct Baseline {
    /// The target's short name.
    pub target: &'static str,
    /// Executed instructions of the three multiplications, for each build. Ratios refer to the last.
    pub builds: &'static [(&'static str, [usize; 3])],
    /// Parts of the names of our product and square in F_p².
    pub kernels: [&'static str; 2],
    /// The cores that are modelled unless others are asked for.
    pub cores: &'static [&'static str],
    /// FourQlib's kernels: instructions, and cycles on those cores.
    pub modelled: &'static [(&'static str, usize, &'static [f64])],
}

pub const BASELINES: [Baseline; 2] = [
    Baseline {
        target: "armv7",
        builds: &[
            ("FourQlib, NEON, mixing on", [157_600, 96_600, 179_300]),
            ("FourQlib, NEON, mixing off", [146_700, 90_600, 165_600]),
        ],
        kernels: ["neon_mul", "neon_square"],
        cores: &["cortex-a9", "cortex-a57"],
        modelled: &[("FourQlib's product", 95, &[256.0, 58.5]), ("FourQlib's square", 72, &[157.0, 39.0])],
    },
    Baseline {
        target: "aarch64",
        builds: &[("FourQlib, clang", [140_700, 71_900, 162_100])],
        kernels: ["a64_mul", "a64_square"],
        cores: &["cortex-a57"],
        modelled: &[("FourQlib's product", 104, &[38.4]), ("FourQlib's square", 64, &[25.2])],
    },
];
