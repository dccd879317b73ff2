//! The `fourfold` command.

fn main() -> std::process::ExitCode {
    fourfold_cli::main()
}
