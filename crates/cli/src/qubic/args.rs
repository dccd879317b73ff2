//! The command line of `fourfold qubic`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use fourfold_interop::qubic::MessageForm;

pub const SEEDS: &str = "\
SEED is a file of 55 letters, or - for standard input. It is never the seed itself. Nothing here touches the network.";

#[derive(Subcommand)]
pub enum Step {
    /// Write a new seed to a file that only you can read
    Seed {
        /// The file; it must not exist yet
        #[arg(long, value_name = "SEED")]
        out: PathBuf,
    },
    /// Print the 60 letters of a seed's address
    Identity {
        /// A file of 55 letters, or -
        seed: PathBuf,
    },
    /// Sign a transaction, show it on standard error, and print its bytes in hex
    Transfer(Transfer),
    /// Print the fields of a transaction, and check its signature
    Inspect {
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Hex, base64, or a file of either or of the bytes themselves
        transaction: PathBuf,
    },
    /// Print the signature of a file: 130 letters if the form is raw, and else hex
    SignMessage {
        /// A file of 55 letters, or -
        seed: PathBuf,
        /// The message, with every byte of it, a last line end too
        file: PathBuf,
        /// What is signed
        #[arg(long)]
        form: Form,
    },
    /// Check the signature of a file
    VerifyMessage {
        /// The signer's 60 letters
        identity: String,
        /// 130 letters, hex, base64, or a file of one of those
        signature: PathBuf,
        /// The message; - is standard input
        file: PathBuf,
        /// What is signed
        #[arg(long)]
        form: Form,
    },
}

#[derive(Args)]
pub struct Transfer {
    /// A file of 55 letters, or -
    pub seed: PathBuf,
    /// The 60 letters of who is paid, or of the contract that is called
    #[arg(long, value_name = "IDENTITY")]
    pub to: String,
    /// From 0 to 10^15
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub amount: i64,
    /// The tick in which it is to run
    #[arg(long, value_name = "N")]
    pub tick: u32,
    /// The kind of payload; 0 is a plain transfer
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub input_type: u16,
    /// At most 1024 bytes: hex, or a file of hex
    #[arg(long, value_name = "HEX")]
    pub payload: Option<OsString>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Form {
    /// The message itself, as in qubic/wallet
    Raw,
    /// Its digest after a prefix, as in qubic/wallet-app
    Prefixed,
}

impl From<Form> for MessageForm {
    fn from(form: Form) -> Self {
        match form {
            Form::Raw => Self::Raw,
            Form::Prefixed => Self::Prefixed,
        }
    }
}
