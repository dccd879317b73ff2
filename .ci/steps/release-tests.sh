# The programs' tests and the library's integration tests on optimised code, without overflow checks. The command's tests
# run the vectors on every backend of the CPU.
.ci/release test --quiet
