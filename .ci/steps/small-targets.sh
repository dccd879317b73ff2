# The Cortex-M4 firmware with its limits, and constant time on 32-bit targets.
m4=thumbv7em-none-eabi wasm=wasm32-unknown-unknown i686=i686-unknown-linux-gnu armv7=armv7-unknown-linux-gnueabihf
root=$PWD built=$PWD/target/small-targets firmware=examples/cortex-m4
fail() { echo "$1" >&2 && exit 1; }

# build TARGET FOLDER COMMAND [OPTION]... runs Cargo on a crate outside the workspace. Warnings are errors.
build() {
    cargo xtask cross "$1" "$3" --locked --quiet --release --manifest-path "$2/Cargo.toml" --target-dir "$built" \
        --config "target.$1.rustflags=['-Dwarnings']" "${@:4}"
}

cargo fmt --check --manifest-path $firmware/Cargo.toml
cargo fmt --check --manifest-path tools/constant-time/firmware/Cargo.toml
build $m4 $firmware run --config $firmware/.cargo/config.toml
build $m4 $firmware clippy
cargo xtask cross $i686 clippy --locked --quiet --package fourfold --package fourfold-kernels -- -D warnings
cargo xtask cross $wasm clippy --locked --quiet --package fourfold --package fourfold-kernels --no-default-features --features alloc -- -D warnings

# Optimised for size on Cortex-M4, as the firmware is.
build $m4 tools/constant-time/firmware build --package probe --package fourfold --package fourfold-kernels --config "profile.release.opt-level='s'"
for target in $wasm $i686 $armv7; do
    build "$target" tools/constant-time/firmware build --package probe --package fourfold --package fourfold-kernels
done

# The routines that compilers call to multiply and to divide. Their timing may depend on the operands.
calls() { grep -aohE '__(u?(mul|div|mod|divmod)o?[sdt]i[34]|aeabi_(lmul|u?[il]div(mod)?))' "$@" | sort -u | grep .; }
for target in $m4 $wasm $i686 $armv7; do
    for library in "$built/$target"/release/libfourfold{,_kernels}.rlib; do
        [[ -f $library ]] || fail "$library is missing"
        ! calls "$library" || fail "$target: the library calls these"
    done
    calls "$built/$target/release/libprobe.rlib" >/dev/null || fail "$target: a planted call was not found"
done
! calls "$built/$wasm/release/probe.wasm" || fail "$wasm: a dependency calls these"
echo "no calls to multiply or divide"

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work" || exit

# input SECRET LEAK writes the probe's input. The secret is a byte that is repeated, or else a word to hash.
input() {
    local hex
    if ((${#1} == 2)); then hex=$(printf "$1%.0s" {1..32}); else hex=$(sha256sum <<<"$1" | head -c 64); fi
    printf '%b' "$(fold -w 2 <<<"${hex}0$2" | xargs printf '\\x%s')" >input
    rm -f output
}

# trace TARGET prints a digest of the addresses of all blocks of code that the probe executes, in their order.
trace() {
    local probe=$built/$1/release/probe log=(-d 'exec,nochain' -D /dev/stdout)
    case $1 in
    "$m4") qemu-system-arm "${log[@]}" -machine mps2-an386 -display none -serial none -monitor none -semihosting -kernel "$probe" ;;
    "$i686") qemu-i386 "${log[@]}" -L /usr/i686-linux-gnu -E LD_LIBRARY_PATH=/usr/i686-linux-gnu/lib "$probe" ;;
    "$armv7") qemu-arm "${log[@]}" -cpu cortex-a15 -L /usr/arm-linux-gnueabihf "$probe" ;;
    esac | cut -s -d / -f 2 | cksum
}

declare -A path
for secret in first second 01 ff; do
    input $secret 0
    node "$root/tools/constant-time/firmware/run.mjs" "$built/$wasm/release/probe.wasm"
    mv output expected
    for target in $m4 $i686 $armv7; do
        found=$(trace "$target")
        cmp output expected || fail "$target and $wasm give different results"
        [[ $found == "${path[$target]:=$found}" ]] || fail "$target: the path through the code depends on the secret"
        rm output
    done
done
for target in $m4 $i686 $armv7; do
    input 02 1 && even=$(trace "$target")
    input 01 1 && odd=$(trace "$target")
    [[ $even != "$odd" ]] || fail "$target: a planted branch was not found"
done
echo "the same results on every target, and the same path for every secret"
