# ARMv7 and AArch64 under qemu.
log=$(mktemp)
trap 'rm "$log"' EXIT
fail() { echo "$1" >&2 && exit 1; }

# tests TARGET CPU FILTER... runs the library's tests whose names hold a filter. Each filter must find one.
tests() {
    echo "$1 on $2"
    cargo xtask cross "$1" --cpu "$2" test --locked --quiet --package fourfold --lib -- \
        --format pretty --skip software_lanes "${@:3}" >"$log" || { cat "$log" && exit 1; }
    for filter in "${@:3}"; do
        grep -q "^test .*$filter.* ok$" "$log" || fail "no test matches $filter"
    done
    grep '^test result' "$log"
}

# Each of these runs on every backend that the core has. The rest compare with the model, which is slow to emulate.
common=(vectors:: misaligned:: kernels::words:: portable:: curve41417::vectors:: karatsuba:: tests::stack::)
tests armv7 cortex-a15 "${common[@]}" neon:: neon_p5997::
tests armv7 cortex-a9,neon=off vectors:: misaligned:: neon_is_the_default
tests aarch64 cortex-a57 "${common[@]}" aarch64:: floating_point
tests aarch64 neoverse-n1 prefers_lanes

# Apple's and Microsoft's dialects must give the same code as Linux's.
assemble() {
    printf '%s\n' '.include "p127.s"' p127_double 'p127_add 0' 'p127_add 1' '.include "p414.s"' p414_mul p414_square |
        llvm-mc -I crates/fourfold/src/arch/aarch64 -triple "$1" -show-encoding | grep -o 'encoding.*' | cksum
}
linux=$(assemble aarch64-linux-gnu)
for triple in aarch64-linux-android arm64-apple-macos aarch64-pc-windows-msvc; do
    [[ $(assemble $triple) == "$linux" ]] || fail "the assembly reads differently on $triple"
done

# The command, without optimisation, which makes its build short.
for target in armv7 aarch64; do
    cargo xtask cross $target build --locked --quiet --package fourfold-cli --config profile.dev.package.fourfold.opt-level=0 \
        --config profile.dev.package.clap_builder.opt-level=0 --config profile.dev.package.fourfold-cli.opt-level=0
done

# smoke BACKEND QEMU... runs the command, which must choose that backend.
smoke() {
    "${@:2}" speed --json --batch 4 --mhz 1000 --op double-mul |
        jq -e --arg backend "$1" 'length == 2 and all(.backend == $backend and .cycles > 0)' >/dev/null ||
        fail "speed is wrong on ${*:2}"
    "${@:2}" calc sign <target/calc-vectors/fourq.sign.in | diff - target/calc-vectors/fourq.sign.out
    echo "the command runs on $1"
}
armv7=(-L /usr/arm-linux-gnueabihf target/armv7-unknown-linux-gnueabihf/debug/fourfold)
smoke neon qemu-arm -cpu cortex-a8 "${armv7[@]}"
smoke portable qemu-arm -cpu cortex-a9,neon=off "${armv7[@]}"
smoke aarch64 qemu-aarch64 -cpu neoverse-n1 -L /usr/aarch64-linux-gnu target/aarch64-unknown-linux-gnu/debug/fourfold

# ted127 SECTION FIELDS runs a section of Ted127-glv4's vectors on NEON. Through the command, that takes no further build.
ted127() {
    local vectors=crates/testkit/vectors/ted127-glv4.json
    jq -er ".$1[] | [$2] | join(\" \")" $vectors |
        FOURFOLD_BACKEND=neon qemu-arm -cpu cortex-a9 "${armv7[@]}" calc --curve ted127-glv4 "${1/_/-}" >"$log"
    jq -er ".$1[].out" $vectors | diff - "$log"
}
ted127 mul_base .k
ted127 mul .k,.P
ted127 double_mul .k,.l,.Q

for target in armv7 aarch64; do
    cargo xtask cross $target clippy --locked --quiet --package fourfold --package fourfold-probe --all-targets \
        --features fourfold-probe/batch,fourfold/research-curves,fourfold/neon-mix -- -D warnings
done
