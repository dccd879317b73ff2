# The npm package, installed outside the checkout from its tarball: its types, its size, and each host.
root=$PWD tools=$PWD/crates/wasm/node_modules/.bin
fail() { echo "$1" >&2 && exit 1; }
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

shown() { jq 'del(.["//", "private", "keywords", "scripts", "devDependencies"])' "$1"; }
diff <(shown package.json) <(shown crates/wasm/package.json) || fail "an install from git would get another manifest"

npm pack --loglevel=warn --pack-destination "$work" ./crates/wasm
(cd crates/wasm && "$tools/oxlint" --deny-warnings js test bench ./*.mjs)
CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=-Ctarget-feature=+simd128 \
    cargo xtask cross wasm32-unknown-unknown clippy --locked --quiet --package=fourfold-{wasm,kernels} -- -D warnings
node crates/wasm/bench.mjs | grep '^| KangarooTwelve'

# This copy of the module names every function, so a routine to multiply or divide would show as sha2's function does.
module=${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/wasm/fourfold_wasm.wasm
grep -aq compress512 "$module" || fail "$module has no names"
! grep -aoE '__u?(mul|div|mod|divmod)o?[sdt]i[34]' "$module" || fail "the module calls these"

cp -r crates/wasm/test/. tools/testkit/vectors "$work"
external=$(realpath -m ../shared/vectors/public)
[[ ! -d $external ]] || export FOURFOLD_EXTERNAL_VECTORS=$external
cd "$work" || exit
npm install --include=dev --loglevel=error --no-audit --no-fund ./*.tgz

awk '/^```/ { file = $0 == "```js" ? "example" ++count ".mjs" : ""; next } file { print >file }' "$root/docs/javascript.md"
for example in example*.mjs; do node "$example"; done
"$tools/tsc" --noEmit --strict --allowJs --checkJs --target es2022 --module nodenext --typeRoots none example*.mjs
"$tools/esbuild" worker.mjs --bundle --minify --log-level=warning --outfile=bundle.js
ESBUILD=$tools/esbuild TSC=$root/crates/wasm/node_modules/typescript/bin/tsc node --test --test-reporter=spec ./*.test.mjs
