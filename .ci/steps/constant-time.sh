# docs/security.md says what these checks cover. The builds at other values of opt-level take too long to run here.
.ci/release build
cargo xtask ct --prebuilt --builds 3
