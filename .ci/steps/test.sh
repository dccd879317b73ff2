# What a user runs. It comes before any installing, since it must pass with Rust alone.
cargo test --locked
# The tools' own tests. Those of xtask also check the layers, and derive the constants and tables again.
cargo test --locked --package xtask --package fourfold-testkit
