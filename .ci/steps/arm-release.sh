# The command and the C libraries for ARMv7 and AArch64, as `cargo xtask cross` builds them, under qemu.
vectors=target/calc-vectors
fail() { echo "$1" >&2 && exit 1; }
armv7=$(cargo xtask cross armv7 | tail -n 1) aarch64=$(cargo xtask cross aarch64 | tail -n 1)
arm=(qemu-arm -L /usr/arm-linux-gnueabihf) arm64=(qemu-aarch64 -L /usr/aarch64-linux-gnu)

# smoke BACKEND QEMU... runs the command, which must choose that backend.
smoke() {
    "${@:2}" speed --json --batch 4 --mhz 1000 --op double-mul |
        jq -e --arg backend "$1" 'length == 2 and all(.backend == $backend and .cycles > 0)' >/dev/null ||
        fail "speed is wrong on ${*:2}"
    "${@:2}" calc sign <$vectors/fourq.sign.in | diff - $vectors/fourq.sign.out
    echo "the command runs on $1"
}
smoke neon "${arm[@]}" -cpu cortex-a8 "$armv7/fourfold"
smoke portable "${arm[@]}" -cpu cortex-a9,neon=off "$armv7/fourfold"
smoke aarch64 "${arm64[@]}" -cpu neoverse-n1 "$aarch64/fourfold"

# ted127 SECTION FIELDS runs a section of Ted127-glv4's vectors on NEON.
ted127() {
    local file=crates/testkit/vectors/ted127-glv4.json
    jq -er ".$1[] | [$2] | join(\" \")" $file |
        FOURFOLD_BACKEND=neon "${arm[@]}" -cpu cortex-a9 "$armv7/fourfold" calc --curve ted127-glv4 "${1/_/-}" |
        diff <(jq -er ".$1[].out" $file) -
}
ted127 mul_base .k
ted127 mul .k,.P
ted127 double_mul .k,.l,.Q

for library in fourqlib capi; do
    BACKENDS=neon CC=arm-linux-gnueabihf-gcc crates/$library/tests/run "$armv7" $vectors "${arm[@]}" -cpu cortex-a15
done
BACKENDS=aarch64 CC=aarch64-linux-gnu-gcc crates/fourqlib/tests/run "$aarch64" $vectors "${arm64[@]}"
