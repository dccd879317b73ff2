# A build with the oldest Rust that Cargo.toml promises: rustup's if it is installed, or else conda-forge's.
version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)

if toolchain=$(rustup toolchain list | grep -o "^${version}[.-][^ ]*" | tail -n 1); then
    export RUSTUP_TOOLCHAIN=$toolchain
else
    prefix=${XDG_CACHE_HOME:-$HOME/.cache}/fourfold/rust-$version
    # Its one other dependency is a C compiler to link with, and the system's will do.
    [[ -x $prefix/bin/rustc ]] || micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge --no-deps \
        "rust=$version" "rust-std-x86_64-unknown-linux-gnu=$version"
    PATH=$prefix/bin:$PATH
fi

rustc --version | grep -F "rustc $version."
export CARGO_TARGET_DIR=target/rust-$version
cargo check --locked --package fourfold --all-features

# A dependent crate's debug build has no optimisation. It must still be right, and fit the stack of a small thread.
cargo build --locked --package fourfold-cli --config=profile.dev.package.fourfold-{kernels,research}.opt-level=0
ulimit -s 512
.ci/check-cpu target/calc-vectors "portable bmi2" "$CARGO_TARGET_DIR/debug/fourfold"
