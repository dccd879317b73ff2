cargo fmt --all --check
cargo clippy --locked --workspace --exclude fourfold-bench --exclude fourfold-papers --all-targets -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps
cargo fmt --check --manifest-path tools/fuzz/Cargo.toml
cargo clippy --locked --manifest-path tools/fuzz/Cargo.toml --target-dir target --no-default-features -- -D warnings
shellcheck .ci/{run,release,snapshot,emulate,fetch-emulator,calc-vectors,check-cpu,check-windows,wine}
shellcheck install-c tools/xtask/dlltool crates/capi/header crates/{capi,fourqlib}/tests/run tools/fuzz/{run,instrument}
shellcheck --shell=bash .ci/steps/*.sh
