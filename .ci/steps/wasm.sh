# The npm package, installed outside the checkout from its tarball: its size, its types, Node and Chromium.
root=$PWD tools=$PWD/crates/wasm/node_modules/.bin
fail() { echo "$1" >&2 && exit 1; }
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

npm pack --loglevel=warn --pack-destination "$work" ./crates/wasm
size=$(wc -c <"$(echo "$work"/*.tgz)")
echo "the tarball has $size bytes"
((size < 150 * 1024)) || fail "that is over 150 KiB"

# This copy of the module names every function, so a routine to multiply or divide would show as sha2's function does.
module=${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/wasm/fourfold_wasm.wasm
grep -aq compress512 "$module" || fail "$module has no names"
! grep -aoE '__u?(mul|div|mod|divmod)o?[sdt]i[34]' "$module" || fail "the module calls these"

cp -r crates/wasm/test/. tools/testkit/vectors "$work"
external=$(realpath -m ../shared/vectors/public)
[[ ! -d $external ]] || export FOURFOLD_EXTERNAL_VECTORS=$external
cd "$work" || exit
echo '{ "private": true }' >package.json
npm install --loglevel=warn --no-audit --no-fund ./*.tgz

awk '/^```/ { file = $0 == "```js" ? "example" ++count ".mjs" : ""; next } file { print >file }' "$root/docs/javascript.md"
for example in example*.mjs; do node "$example"; done
"$tools/tsc" --noEmit --strict --allowJs --checkJs --target es2022 --module nodenext consumer.mts example*.mjs
"$tools/esbuild" worker.mjs --bundle --minify --log-level=warning --outfile=bundle.js
node --test --test-reporter=spec ./*.test.mjs
