# What a user runs. It comes before any installing, since it must pass with Rust alone.
cargo test --locked
# The model's own tests. Those of xtask also derive the constants and tables again, and compare them.
cargo test --locked --package xtask --package fourfold-testkit
