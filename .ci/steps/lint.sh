cargo fmt --all --check
cargo clippy --locked --workspace --exclude fourfold-bench --all-targets -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps
shellcheck .ci/{run,release,emulate,fetch-emulator,calc-vectors,check-cpu}
shellcheck install-c crates/capi/{header,tests/run}
shellcheck --shell=bash .ci/steps/*.sh
