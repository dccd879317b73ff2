# The command and the C libraries for ARM, as `cargo xtask cross` builds them, under qemu. $PROCESSORS may name aarch64.
vectors=target/calc-vectors
fail() { echo "$1" >&2 && exit 1; }

# smoke BACKEND QEMU... runs the command, which must choose that backend.
smoke() {
    "${@:2}" speed --json --batch 4 --mhz 1000 --op double-mul |
        jq -e --arg backend "$1" 'length == 2 and all(.backend == $backend and .cycles > 0)' >/dev/null ||
        fail "speed is wrong on ${*:2}"
    "${@:2}" calc sign <$vectors/fourq.sign.in | diff - $vectors/fourq.sign.out
    echo "the command runs on $1"
}

# ted127 SECTION FIELDS runs a section of Ted127-glv4's vectors on NEON.
ted127() {
    local file=tools/testkit/vectors/ted127-glv4.json
    jq -er ".$1[] | [$2] | join(\" \")" $file |
        FOURFOLD_BACKEND=neon "${qemu[@]}" -cpu cortex-a9 "$built/fourfold" calc --curve ted127-glv4 "${1/_/-}" |
        diff <(jq -er ".$1[].out" $file) -
}

for processor in ${PROCESSORS:-armv7}; do
    built=$(cargo xtask cross "$processor" | tail -n 1)
    if [[ $processor == armv7 ]]; then
        export BACKENDS=neon CC=arm-linux-gnueabihf-gcc
        qemu=(qemu-arm -L /usr/arm-linux-gnueabihf)
        smoke neon "${qemu[@]}" -cpu cortex-a8 "$built/fourfold"
        smoke portable "${qemu[@]}" -cpu cortex-a9,neon=off "$built/fourfold"
        ted127 mul_base .k
        ted127 mul .k,.P
        ted127 double_mul .k,.l,.Q
    else
        export BACKENDS=aarch64 CC=aarch64-linux-gnu-gcc
        qemu=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
        smoke aarch64 "${qemu[@]}" -cpu neoverse-n1 "$built/fourfold"
    fi
    for library in fourqlib capi; do crates/$library/tests/run "$built" $vectors "${qemu[@]}"; done
    unset CC
done
