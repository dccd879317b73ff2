# The library with no feature, and with each one alone that matters on x86-64.
features=$(cargo metadata --no-deps --format-version 1 |
    jq -r '.packages[] | select(.name == "fourfold") | .features | keys[] | select(test("neon") | not)')

for feature in "" $features; do
    echo "features: ${feature:-none}"
    cargo clippy --locked --package fourfold --no-default-features --features "$feature" -- -D warnings
done
