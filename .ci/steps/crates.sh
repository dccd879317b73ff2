# The command, installed outside the checkout from a git URL and from the packaged crates. Optimising would only take time.
root=$PWD work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=$root/target/packages CARGO_PROFILE_RELEASE_OPT_LEVEL=0

.ci/snapshot "$work/clone"
cd "$work" || exit
cargo install --quiet --locked --root from-git --git "file://$work/clone" fourfold-cli
from-git/bin/fourfold demo

libraries=(fourfold fourfold-{files,interop,kernels,psi,research})
cargo package --quiet --no-verify --manifest-path clone/Cargo.toml "${libraries[@]/#/--package=}" --package=fourfold-cli
patches=()
for crate in "${libraries[@]}" fourfold-cli; do
    mkdir "$crate"
    tar -xzf "$CARGO_TARGET_DIR/package/$crate"-[0-9]*.crate --strip-components 1 -C "$crate"
    [[ $crate == *-cli ]] || patches+=(--config "patch.crates-io.$crate.path='$work/$crate'")
done
# The lock file names the libraries as a registry's.
cargo update --quiet --manifest-path fourfold-cli/Cargo.toml "${patches[@]}" "${libraries[@]/#/--package=}"
cargo install --quiet --locked --root from-crates --path fourfold-cli "${patches[@]}"
from-crates/bin/fourfold demo
