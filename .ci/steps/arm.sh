# ARMv7 and AArch64 under qemu.
log=$(mktemp)
trap 'rm "$log"' EXIT
fail() { echo "$1" >&2 && exit 1; }

# tests TARGET CPU FILTER... runs the library's tests whose names hold a filter. Each filter must find one.
tests() {
    echo "$1 on $2"
    cargo xtask cross "$1" --cpu "$2" test --locked --quiet --package fourfold --package fourfold-kernels --lib --test kernels -- \
        --format pretty --skip software_lanes "${@:3}" >"$log" || { cat "$log" && exit 1; }
    for filter in "${@:3}"; do
        grep -q "^test .*$filter.* ok$" "$log" || fail "no test matches $filter"
    done
    grep '^test result' "$log"
}

# Each of these runs on every backend that the core has. The rest compare with the model, which is slow to emulate.
common=(vectors:: misaligned:: limits::words:: portable:: curve41417::vectors:: karatsuba:: tests::stack:: a_score_that_equals)
tests armv7 cortex-a15 "${common[@]}" neon:: neon_p5997::
tests armv7 cortex-a9,neon=off vectors:: misaligned:: neon_is_the_default
tests aarch64 cortex-a57 "${common[@]}" aarch64:: floating_point
tests aarch64 neoverse-n1 prefers_lanes
for target in armv7 aarch64; do
    cargo xtask cross $target test --locked --quiet --package fourfold --package fourfold-kernels --test leftovers
done
# qemu 7.2 emulates PSTATE.DIT, but leaves it out of the capabilities that a program is told.
aarch64-linux-gnu-gcc -shared -fPIC -x c - -o target/with-dit.so <<'END'
#include <sys/auxv.h>
unsigned long __getauxval(unsigned long type);
unsigned long getauxval(unsigned long type) { return __getauxval(type) | (type == AT_HWCAP ? HWCAP_DIT : 0); }
END
QEMU_SET_ENV=LD_PRELOAD=$PWD/target/with-dit.so \
    cargo xtask cross aarch64 --cpu max test --locked --quiet --package fourfold --package fourfold-kernels --test leftovers steady

# Apple's and Microsoft's dialects must give the same code as Linux's.
assemble() {
    printf '%s\n' '.include "p127.s"' p127_norm p127_double 'p127_add 0' 'p127_add 1' '.include "p414.s"' p414_mul p414_square |
        llvm-mc -I crates/kernels/src/arch/aarch64 -triple "$1" -show-encoding | grep -o 'encoding.*' | cksum
}
linux=$(assemble aarch64-linux-gnu)
for triple in aarch64-linux-android arm64-apple-macos aarch64-pc-windows-msvc; do
    [[ $(assemble $triple) == "$linux" ]] || fail "the assembly reads differently on $triple"
done

for target in armv7 aarch64; do
    cargo xtask cross $target clippy --locked --quiet --package=fourfold-{kernels,research,probe} --package fourfold --all-targets \
        --features fourfold-probe/batch,fourfold/research-curves,fourfold/neon-mix -- -D warnings
done
