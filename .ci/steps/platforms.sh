# Windows with Microsoft's tools. Nothing here links or runs those programs.
export CARGO_TARGET_DIR=target/platforms
cargo xtask cross x86_64-pc-windows-msvc check --locked --quiet --package=fourfold-{cli,capi,fourqlib}
# Only a build reads the assembly.
cargo xtask cross x86_64-pc-windows-msvc build --locked --quiet --package fourfold --features research-curves
