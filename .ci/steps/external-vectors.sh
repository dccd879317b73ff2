# Vectors from other projects' test files are not ours to commit. They may lie beside the checkout.
external=../shared/vectors/public
if [[ -d $external ]]; then
    log=$(mktemp)
    trap 'rm "$log"' EXIT
    FOURFOLD_EXTERNAL_VECTORS=$(realpath "$external") cargo test --locked --lib --test interop -- --ignored | tee "$log"
    grep -q '^test result: ok. [1-9]' "$log" || { echo "no test of external vectors ran" && exit 1; }
else
    echo "no external vectors in $external"
fi
