# The default build on CPUs that lack one feature or more.
.ci/release build

check() {
    echo "$1:"
    .ci/check-cpu target/calc-vectors "$2" qemu-x86_64 -cpu "$1" target/release/fourfold
}

# Without these features, which it cannot emulate, QEMU would print warnings.
haswell=Haswell-noTSX,-pcid,-x2apic,-tsc-deadline,-invpcid

check qemu64 "portable"                  # SSE3 and no more
check "$haswell,-xsave" "portable bmi2"  # AVX2 that the system does not enable
check "$haswell" "portable bmi2 avx2"    # no ADX
if [[ -v EVERY_MODEL ]]; then
    check Nehalem "portable"             # no XSAVE or AVX
    check "$haswell,-avx2" "portable bmi2"
    check "$haswell,-fma" "portable bmi2"
    check "$haswell,-bmi2" "portable"
fi
