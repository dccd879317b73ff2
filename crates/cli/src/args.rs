//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Parser;

use crate::curve::{Curve, Format};
use crate::key::Purpose;
use crate::operation::Op;
use crate::threads::thread_count;
use crate::{psi, qubic, speed};

const STUDY: &str = "\
Use fourq or curve41417. The other curves are for study only, and three of them have very weak twists.";

const AFTER_HELP: &str = "\
A file named - is standard input. FOURFOLD_BACKEND=NAME forces a backend.
Exit status: 0 success, 1 a negative verdict or a refused input, 2 a usage or I/O error.";

/// Key exchange, signatures, set intersection and batch arithmetic on FourQ, Curve41417 and five curves for study
#[derive(Parser)]
#[command(name = "fourfold", version, after_help = format!("{STUDY}\n{AFTER_HELP}"))]
pub enum Command {
    /// Agree a key, sign, verify and run a batch, and print the rates
    Demo,
    /// Print the version, the backends that this CPU runs, and the curves
    Info {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a new secret key to a file that only you can read
    Keygen {
        /// What the key is for [default: sign on fourq, agree on curve41417]
        #[arg(long = "for")]
        purpose: Option<Purpose>,
        /// The key's curve: fourq or curve41417
        #[arg(long, default_value = "fourq", hide_possible_values = true)]
        curve: Curve,
        /// The format of a curve41417 key [default: montgomery]
        #[arg(long)]
        format: Option<Format>,
        /// The key file; it must not exist yet
        #[arg(long, value_name = "KEY")]
        out: PathBuf,
    },
    /// Print the public key of a key file, in hex
    Pubkey {
        /// Print one coordinate: for a zrtp or miracl key, MIRACL's 53 bytes
        #[arg(long, conflicts_with = "uncompressed")]
        compressed: bool,
        /// Print both coordinates: for a fourq agreement key, 64 bytes
        #[arg(long)]
        uncompressed: bool,
        /// A key file
        key: PathBuf,
    },
    /// Print the secret shared with a peer, in hex
    Agree {
        /// A key file made with `keygen --for agree`
        key: PathBuf,
        /// The peer's public key: hex, or a file of hex
        peer: PathBuf,
    },
    /// Print the SchnorrQ signature of a file, in hex
    Sign {
        /// A key file made with `keygen --for sign`
        key: PathBuf,
        /// The message; - is standard input
        file: PathBuf,
    },
    /// Check the SchnorrQ signature of a file
    Verify {
        /// Give FourQlib's verdict on keys that are non-canonical or of mixed order
        #[arg(long)]
        compatible: bool,
        /// The signer's public key: hex, or a file of hex
        public: PathBuf,
        /// The signature: hex, or a file of hex
        signature: PathBuf,
        /// The message; - is standard input
        file: PathBuf,
    },
    /// Find the rows that you and another party both hold, by exchanging files
    #[command(subcommand, after_help = psi::STEPS)]
    Psi(psi::Step),
    /// Keep a Qubic wallet on a machine that is offline
    #[command(subcommand, after_help = qubic::SEEDS)]
    Qubic(qubic::Step),
    /// Time the operations of `calc` on one thread, singly and in batches
    #[command(after_help = STUDY)]
    Speed(speed::Options),
    /// Apply an operation to each line of standard input
    ///
    /// A line holds hex fields separated by blanks; - is the empty string. Each line gets one line of output: hex,
    /// `true`, `false` or `refused: REASON`. Scalars are little-endian, and points are uncompressed unless stated.
    ///
    /// Every curve has the multiplications and the encodings. Curve41417 also has `agree`, and FourQ has everything.
    #[command(after_help = STUDY)]
    Calc {
        /// The curve
        #[arg(long, default_value = "fourq")]
        curve: Curve,
        /// The most lines to work on at once; 1 uses the single-operation code [default: 4096 a thread]
        #[arg(long, value_name = "N")]
        batch: Option<NonZeroUsize>,
        /// Threads for a batch; 0 uses every core
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = thread_count())]
        threads: u16,
        /// The operation
        op: Op,
    },
}
