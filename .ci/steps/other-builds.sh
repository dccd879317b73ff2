# The tests on i686, the papers' tool, and constant time on the builds that a plain .ci/run leaves out.
cargo xtask cross i686 test --locked --quiet --package fourfold --package fourfold-kernels --lib --test kernels -- \
    vectors:: misaligned:: limits::words:: portable:: karatsuba:: tests::stack::
cargo xtask cross armv7 test --locked --quiet --package fourfold-papers --no-default-features
cargo test --locked --quiet --release --package fourfold-papers
cargo xtask ct --builds 3x16,1,s,armv7,aarch64,i686
