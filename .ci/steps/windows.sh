# Windows, under Wine: the command's tests, the vectors on each backend, and the C tests. `dist` runs the optimised build.
root=$PWD work=$(mktemp -d)
export WINEPREFIX=$work/wine
trap '"$root/.ci/wine" --stop; rm -rf "$work"' EXIT
.ci/wine --start

packages=(--package=fourfold-{cli,capi,files,fourqlib})
cargo xtask cross windows clippy --locked --quiet --package fourfold-files -- -D warnings
cargo xtask cross windows build --locked --quiet "${packages[@]}" --lib --bins --test command
CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=$root/.ci/wine \
    cargo xtask cross windows test --locked --quiet "${packages[@]}" --test command -- --color never
.ci/check-windows target/x86_64-pc-windows-gnu/debug
