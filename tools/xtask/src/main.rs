//! Development tasks, run as `cargo xtask <task>`.

mod count;
mod cross;
mod ct;
mod dist;
mod freestanding;
mod generate;
#[cfg(test)]
mod layers;
mod papers;
mod prove;
mod tool;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Development tasks for fourfold
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Count the instructions of the multiplications on ARM, and model the cycles of their kernels
    Count(count::Options),
    /// Build, test or run for ARM, i686 or another target
    Cross(cross::Options),
    /// Check that no secret reaches a branch, an address or a division in the machine code
    Ct(ct::Options),
    /// Make the archives and packages of a release, and print their folder
    Dist(dist::Options),
    /// Build Qubic's calls as a static library for UEFI, and print its folder
    Freestanding,
    /// Derive the library's constants and tables from the curve definitions
    Generate(generate::Options),
    /// Print the figures of the four papers beside ours
    Papers(papers::Options),
    /// Prove that the assembly and the vector products are right for all inputs
    Prove(prove::Options),
}

/// The root of the checkout.
fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("xtask lies inside the workspace")
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Count(options) => count::run(&options),
        Task::Cross(options) => cross::run(&options),
        Task::Ct(options) => ct::run(&options),
        Task::Dist(options) => dist::run(&options),
        Task::Freestanding => freestanding::run(),
        Task::Generate(options) => generate::run(&options),
        Task::Papers(options) => papers::run(&options),
        Task::Prove(options) => prove::run(&options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
