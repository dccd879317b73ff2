# Each fuzz target, for $FUZZ_SECONDS or half a minute.
PATH=$PWD/target/tools/bin:$PATH
command -v cargo-fuzz >/dev/null || cargo install --quiet --locked --debug --root target/tools cargo-fuzz
for target in tools/fuzz/src/bin/*.rs; do
    tools/fuzz/run "$(basename "$target" .rs)" "${FUZZ_SECONDS:-30}" -verbosity=0
done
