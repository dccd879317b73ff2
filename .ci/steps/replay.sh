# The prover's models of AVX-512, against an emulator that is not ours. Only the last trial, which is planted, may differ.
.ci/run proofs
replay=target/prover/replay-avx512
differing=$(.ci/emulate --copy $replay.records corei7_icelake_u $replay $replay.records | sort -u) || true
[[ $differing == $(($(grep -c '^stub[0-9]' $replay.s) - 1)) ]]
