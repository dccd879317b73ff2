# The machine code of the avx512 and ifma backends, on this CPU if it has them, and else on an emulated one.
.ci/release build
fourfold=target/release/fourfold vectors=target/calc-vectors
leftovers=$(.ci/release test --no-run --message-format json | jq -r 'select(.target.name == "leftovers") | .executable')

# check MODEL BACKENDS tests the last of the backends, which are those of the model.
check() {
    local backend=${2##* } here
    here=$("$fourfold" info --json | jq -r '.backends | join(" ")')
    if [[ " $here " == *" $backend "* ]]; then
        FOURFOLD_BACKEND=$backend .ci/check-cpu "$vectors" "$here" "$fourfold"
    else
        echo "emulating $1 for $backend"
        .ci/emulate --timeout 900 --copy "$fourfold" --copy "$vectors" "$1" .ci/check-cpu "$vectors" "$2" "$fourfold" &&
            # It tests every backend of the model. On a real CPU the other steps have run it.
            if [[ $backend == ifma ]]; then .ci/emulate --timeout 900 "$1" "$leftovers" --quiet; fi
    fi
}

check corei7_skylake_x "portable bmi2 avx2 avx512" &
check corei7_icelake_u "portable bmi2 avx2 avx512 ifma" || failed=1
wait $! || failed=1
exit "${failed:-0}"
