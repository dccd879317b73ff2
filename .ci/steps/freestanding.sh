# The library for UEFI. The same object boots under qemu, and runs on Linux with threads and under Valgrind.
((EUID != 0)) || DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends ovmf qemu-system-x86 >/dev/null
root=$PWD tests=$PWD/crates/capi/tests work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
fail() { echo "$1" >&2 && exit 1; }

cargo xtask cross x86_64-unknown-uefi clippy --locked --quiet --package fourfold-capi --no-default-features -- -D warnings
built=$(cargo xtask freestanding | tail -n 1)
cd "$work" || exit
llvm-ar x "$built/fourfold_freestanding.lib"
! llvm-nm --undefined-only --just-symbol-name fourfold.obj | grep -vxE 'mem(cmp|cpy|move|set)' || fail "it needs those too"
diff <(sed -n 's/^[a-z].*[ *]\(fourfold_[a-z0-9_]*\)(.*/\1/p' "$built/fourfold_freestanding.h" | sort) \
    <(llvm-nm --defined-only --extern-only --just-symbol-name fourfold.obj | grep '^fourfold_' | sort) ||
    fail "the library does not have exactly the functions of its header"
jq -rf "$tests/ticks.jq" "$root/tools/testkit/vectors/qubic_ticks.json" >tick_cases.h
flags=(-O1 -Wall -Wextra -Werror -ffreestanding -fno-stack-protector -mno-stack-arg-probe -I"$built" -I.)
awk '/^```/ { inside = $0 == "```c"; next } inside' "$root/docs/node.md" | cc "${flags[@]}" -fsyntax-only -x c -

# boot CPU SWITCHES_AVX_ON BACKEND
boot() {
    mkdir -p disk/EFI/BOOT
    x86_64-w64-mingw32-gcc "${flags[@]}" -DSWITCHES_AVX_ON="$2" -nostdlib -e efi_main -Wl,--subsystem,10 \
        "$tests"/freestanding/{checks,uefi}.c "$built/fourfold_freestanding.lib" -o disk/EFI/BOOT/BOOTX64.EFI
    timeout 600 qemu-system-x86_64 -cpu "$1" -m 256 -bios /usr/share/ovmf/OVMF.fd -nic none -display none -serial file:said \
        -no-reboot -device isa-debug-exit,iobase=0xf4 -drive format=raw,file=fat:rw:disk || true
    [[ $(tail -n 2 said | tr '\n' ' ') == "$3 signed a vote, and verified a batch " ]] || { tail said && fail "UEFI fails on $3"; }
    echo "on UEFI, $3 signs a vote and verifies a batch"
}
boot max 1 avx2
boot max 0 bmi2
boot qemu64 1 portable

# The memory routines have UEFI's convention, so they must not meet the C library's.
cc "${flags[@]}" -mabi=ms -c "$tests/freestanding/checks.c" -o checks.o
for object in checks.o fourfold.obj; do
    llvm-objcopy --redefine-sym=mem{cmp=uefi_cmp,cpy=uefi_cpy,move=uefi_move,set=uefi_set} $object
done
# The linker would drop the local names.
objcopy --wildcard --globalize-symbol='_R*' fourfold.obj
cc -O1 -Wall -Wextra -Werror -no-pie -pthread -z noexecstack "$tests/freestanding/linux.c" checks.o fourfold.obj -o linux
# The symbols of such an object have no sizes, so Valgrind cannot name them.
name_of() { addr2line --functions --exe linux "$1" | head -n 1; }
for backend in portable bmi2 avx2 avx512 ifma; do
    said=$(./linux $backend) || [[ $said == "this backend cannot run" && $backend != portable ]] || fail "$backend: $said"
    [[ $said == "$backend" && $backend != avx512 && $backend != ifma ]] || continue
    valgrind --quiet --error-limit=no --log-file=log ./linux $backend secrets >/dev/null
    places=$(sed -n 's/.* at \(0x[0-9A-F]*\):.*/\1/p' log | sort -u | while read -r address; do name_of "$address"; done | sort -u)
    [[ $(grep -v '2ct10declassify' <<<"$places") == planted ]] || fail "on $backend, secrets reach: $places"
    echo "on Linux, $backend gives the known answers and leaks nothing"
done
