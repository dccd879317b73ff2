# Windows and macOS. Nothing here links or runs their programs.
export CARGO_TARGET_DIR=target/platforms
for target in x86_64-pc-windows-msvc x86_64-apple-darwin aarch64-apple-darwin; do
    echo "$target"
    cargo xtask cross $target check --locked --quiet --package=fourfold-{cli,capi,fourqlib}
    # Only a build reads the assembly.
    cargo xtask cross $target build --locked --quiet --package fourfold --features research-curves
done
