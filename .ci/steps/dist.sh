# The files of a release, used outside the checkout with no Rust on the PATH. $DRAFT=--draft skips the optimising.
root=$PWD work=$(mktemp -d) cache=${XDG_CACHE_HOME:-$HOME/.cache}/fourfold
export WINEPREFIX=$work/wine PIP_DISABLE_PIP_VERSION_CHECK=1
trap '"$root/.ci/wine" --stop; rm -rf "$work"' EXIT
fail() { echo "$1" >&2 && exit 1; }
((EUID != 0)) || DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends man-db musl-tools patchelf unzip zip >/dev/null
.ci/wine --start

(umask 077 && GIT_COMMITTER_DATE=$(git log -1 --format=%cI) .ci/snapshot "$work/clone")
files=$(cargo xtask dist ${DRAFT:+--draft} | tail -n 1)
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
(cd "$files" && sha256sum --check --quiet SHA256SUMS)

# conda FOLDER PLATFORM PACKAGE...
conda() { [[ -d $cache/$1 ]] || micromamba create --yes --quiet -c conda-forge --prefix "$cache/$1" --platform "${@:2}" >/dev/null; }
conda old-libgcc linux-64 libgcc
conda glibc-2.17-aarch64 linux-64 --no-deps sysroot_linux-aarch64=2.17
conda python-aarch64 linux-aarch64 python=3.11
conda python-windows win-64 python=3.11
python3 -m venv "$work/python"

# From here on there is no Rust.
mkdir "$work/bin" && ln -s "$(command -v node)" "$(command -v npm)" "$(command -v go)" "$work/bin"
with_rust=$PATH PATH=$work/bin:/usr/bin:/bin
! command -v cargo rustc || fail "Rust is on the PATH"
cd "$work" || exit
for archive in "$files"/fourfold-"$version"-*.tar.gz; do tar -xzf "$archive"; done
for archive in "$files"/*.zip "$files"/*.whl; do unzip -q "$archive" -d "$([[ $archive == *.zip ]] || basename "$archive")."; done
! grep -rlaF -e "$root/" -e "$HOME/." -e _deps_rustc fourfold-* --exclude='*.md' || fail "those files hold a path of this machine"
for folder in fourfold-"$version"-{x86_64,a}*/; do
    grep -q '^zeroize v' "$folder/share/doc/fourfold/THIRD-PARTY.txt" || fail "$folder lacks a licence"
done

both=$root/crates/capi/tests/both/both.c
# use TARGET COMPILER RUNNER... runs the archive's command, and a C program on its shared and on its static libraries.
use() {
    local prefix=$work/fourfold-$version-$1 flags static
    echo "$1"
    "${@:3}" "$prefix/bin/fourfold" demo >/dev/null
    read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs FourQ fourfold)
    read -ra static < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --libs fourfold-static)
    $2 "$both" "${flags[@]}" -Wl,-rpath,"$prefix/lib" -o shared
    $2 "$both" -I"$prefix"/include{,/FourQ} "$prefix/lib/libFourQ.a" "${static[@]}" -Wl,--gc-sections -o static
    for program in shared static; do [[ $("${@:3}" "./$program") == "$version" ]] || fail "$1: $program is wrong"; done
}
old=$cache/glibc-2.17/x86_64-conda-linux-gnu/sysroot
use x86_64-unknown-linux-gnu "$cache/release-tools/bin/python -m ziglang cc -target x86_64-linux-gnu.2.17 -lunwind" \
    "$old/lib64/ld-2.17.so" --library-path "$old/lib64:$cache/old-libgcc/lib"
use x86_64-unknown-linux-musl musl-gcc env
old=$cache/glibc-2.17-aarch64/aarch64-conda-linux-gnu/sysroot
use aarch64-unknown-linux-gnu "$cache/release-tools/bin/python -m ziglang cc -target aarch64-linux-gnu.2.17 -lunwind" \
    qemu-aarch64 -L "$old"
use armv7-unknown-linux-gnueabihf arm-linux-gnueabihf-gcc qemu-arm -L /usr/arm-linux-gnueabihf
newest=$(readelf --version-info fourfold-*-linux-gnu*/{bin/*,lib/*.so} | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
[[ $newest == GLIBC_2.17 ]] || fail "a file needs $newest"

# What only this machine's own archive can show.
native=$work/fourfold-$version-x86_64-unknown-linux-gnu
backends=$("$native/bin/fourfold" info --json | jq -r '.backends | join(" ")')
"$root/.ci/check-cpu" "$root/target/calc-vectors" "$backends" "$native/bin/fourfold"
cmake -S "${both%/*}" -B both -DCMAKE_PREFIX_PATH="$native" >/dev/null && cmake --build both >/dev/null && both/static
ld -r --whole-archive "$native/lib/libfourfold.a" -o whole.o
[[ $(readelf --notes whole.o) == *SHSTK* ]] || fail "the static library would turn the shadow stack off"
[[ $(MANPATH=$native/share/man man fourfold-keygen) == *--curve* ]] || fail "the manual page is wrong"
[[ $(bash -c ". $native/share/bash-completion/completions/fourfold; COMP_WORDS=(fourfold keyg) COMP_CWORD=1
    _fourfold fourfold keyg fourfold; echo \$COMPREPLY") == keygen ]] || fail "the completions are wrong"

echo "Go, with musl"
musl=$work/fourfold-$version-x86_64-unknown-linux-musl
[[ $(readelf --dynamic "$musl/bin/fourfold") != *NEEDED* ]] || fail "the command for musl is not static"
(cd clone/go && CC=musl-gcc PKG_CONFIG_PATH=$musl/lib/pkgconfig GOCACHE=$work/go GOTOOLCHAIN=local \
    go test -ldflags '-linkmode external -extldflags -static' ./...)

echo Windows
"$root/.ci/wine" "fourfold-$version-x86_64-pc-windows-gnu/bin/fourfold.exe" demo >/dev/null
"$root/.ci/check-windows" "$files/../work/x86_64-pc-windows-gnu/x86_64-pc-windows-gnu/release"

echo "The wheels"
pip() { python/bin/pip install --quiet --no-compile "$@"; }
pip 'auditwheel~=6.8' numpy && pip --no-index --find-links "$files" --only-binary :all: fourfold
for tag in manylinux_2_17_{x86_64,aarch64} musllinux_1_2_x86_64; do
    python/bin/auditwheel show "$files"/*"$tag"*.whl | tr '\n' ' ' | grep -q "platform tag: \"$tag\"" || fail "no wheel is $tag"
done
examples=("$root/crates/python/tests/pages.py" "$root/docs/python.md")
python/bin/python -I "${examples[@]}"
# foreign TAG installs the wheel with that tag into a folder of that name. Wine 8 lacks functions that NumPy 2 calls.
foreign() { pip --platform "$1" --python-version 3.11 --only-binary :all: --target "$1" "$files"/*"$1"*.whl 'numpy<2'; }
foreign manylinux2014_aarch64
foreign win_amd64
PYTHONPATH=$work/manylinux2014_aarch64 qemu-aarch64 -L "$old" "$cache/python-aarch64/bin/python3.11" "${examples[@]}"
PYTHONPATH=$work/win_amd64 "$root/.ci/wine" "$cache/python-windows/python.exe" "${examples[@]}" </dev/null 2>&1 | cat

echo npm
mkdir node && cd node && npm install --loglevel=error --no-audit --no-fund --prefix . "$files/fourfold-$version.tgz"
jq -e 'has("scripts") | not' node_modules/fourfold/package.json >/dev/null || fail "npm would warn of the package's scripts"
awk '/^```/ { inside = $0 == "```js" && !count++; next } inside' "$root/docs/javascript.md" >example.mjs
node example.mjs

echo "With Rust again"
PATH=$with_rust
cd "$work/clone" || exit
# A second build, from another folder and with another umask.
again=$(umask 077 && cargo xtask dist ${DRAFT:+--draft} | tail -n 1)
diff "$files/SHA256SUMS" "$again/SHA256SUMS" || fail "a second build gives other files"
CARGO_PROFILE_RELEASE_OPT_LEVEL=0 "$work/python/bin/pip" wheel --quiet --no-deps -w "$work" "$files/fourfold-$version.tar.gz"
mkdir "$work/from-git" && cd "$work/from-git" && cp ../node/example.mjs .
npm install --loglevel=error --no-audit --no-fund --prefix . "git+file://$work/clone"
node example.mjs
listing() { (cd "$1/node_modules/fourfold" && find . ! -name THIRD-PARTY.txt | sort); }
diff <(listing .) <(listing ../node) || fail "an install from git has other files"
