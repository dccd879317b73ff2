# What does not fit the time of a plain .ci/run. Run it before a release.
EVERY_MODEL=1 .ci/run small-targets small-tables old-cpus platforms fuzz dist
PROCESSORS=aarch64 .ci/run arm-release instructions
cargo xtask cross i686 test --locked --quiet --package fourfold --package fourfold-kernels --lib --test kernels -- \
    vectors:: misaligned:: limits::words:: portable:: karatsuba:: tests::stack::
cargo xtask cross armv7 test --locked --quiet --package fourfold-papers --no-default-features
cargo test --locked --quiet --release --package fourfold-papers
cargo xtask ct --builds 3x16,1,s,armv7,aarch64,i686
# The prover's models of AVX-512, against an emulator that is not ours. Only the last trial, which is planted, may differ.
.ci/run proofs
replay=target/prover/replay-avx512
differing=$(.ci/emulate --copy $replay.records corei7_icelake_u $replay $replay.records | sort -u) || true
[[ $differing == $(($(grep -c '^stub[0-9]' $replay.s) - 1)) ]]
