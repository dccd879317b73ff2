# Both C libraries: their tests, their installation, and the examples of docs/c.md.
.ci/release build
root=$PWD libraries=$PWD/target/release
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
fail() { echo "$1" >&2 && exit 1; }

crates/capi/header | diff include/fourfold.h - || fail "run crates/capi/header > include/fourfold.h"
crates/capi/header freestanding | diff include/fourfold_freestanding.h - || fail "run crates/capi/header freestanding too"
cc -std=c99 -pedantic -Wall -Wextra -Werror -fsyntax-only include/*.h
diff <(sed -n 's/^[a-z].*[ *]\(fourfold_[a-z0-9_]*\)(.*/\1/p' include/fourfold.h | sort) \
    <(nm --dynamic --defined-only --format=just-symbols "$libraries/libfourfold.so" | sort) ||
    fail "libfourfold.so does not export exactly the functions of its header"
diff <(cat crates/fourqlib/include/*.h | sed -En 's/^(void|bool|int|const char|ECCRYPTO_STATUS) \*?(\w+)\(.*/\2/p' | sort) \
    <(nm --dynamic --defined-only --format=just-symbols "$libraries/libFourQ.so" | sort) ||
    fail "libFourQ.so does not export exactly the functions of its headers"

crates/capi/tests/run "$libraries" target/calc-vectors
crates/fourqlib/tests/run "$libraries" target/calc-vectors

# Each prefix is moved after installing. The first ends up where docs/c.md has it, and the second has a deeper libdir.
./install-c --from "$libraries" --prefix "$work/.local.new"
mv "$work/.local.new" "$work/.local"
DESTDIR=$work/stage ./install-c --from "$libraries" --prefix /opt/fourfold --libdir "lib/$(cc -print-multiarch)"
mv "$work/stage/opt/fourfold" "$work/moved"
for library in libfourfold.so libFourQ.so; do
    [[ $(readelf --dynamic "$work/.local/lib/$library") == *"soname: [$library]"* ]] || fail "$library lacks its SONAME"
    [[ $(readelf --wide --segments "$work/.local/lib/$library" | awk '$1 == "LOAD" { print $NF }' | sort -u) == 0x4000 ]] ||
        fail "$library does not allow for pages of 16 KiB"
    [[ $(readelf --notes "$work/.local/lib/$library") == *SHSTK* ]] || fail "$library would turn the shadow stack off"
done

# block HEADING LANGUAGE prints that block of docs/c.md, or of the page in $page.
block() {
    awk -v heading="$1" -v fence="\`\`\`$2" '
        /^##/ { here = substr($0, index($0, " ") + 1) == heading }
        /^```$/ { inside = 0 }
        inside { print; found = 1 }
        here && $0 == fence { inside = 1 }
        END { exit !found }' "$root/docs/${page:-c}.md"
}
commands() { block "$1" sh | HOME=$work sh -eu; }

commands Java | tee "$work/java.txt"
grep -q 'same shared secret: true' "$work/java.txt" || fail "Java's shared secrets differ"
grep -q 'changed message: the signature does not match' "$work/java.txt" || fail "Java accepts a changed message"

cd "$work" || exit
block "A program" c >main.c
block "With CMake" cmake >CMakeLists.txt
block Qubic c >transfer.c
commands "With pkg-config"
commands "With CMake" >/dev/null
for program in main build/main; do
    "./$program" | diff <(block "A program" text) -
done
# From source. Nothing here needs speed.
mkdir fetched
"$root/.ci/snapshot" "$work/clone"
cp main.c fetched
block "From source, with CMake" cmake | sed "s|/path/to/clone|$work/clone|" >fetched/CMakeLists.txt
(
    export CARGO_TARGET_DIR=$root/target/cmake CARGO_PROFILE_RELEASE_OPT_LEVEL=0
    cmake -S fetched -B fetched/build && cmake --build fetched/build
) >/dev/null
fetched/build/main | diff <(block "A program" text) -
cc -Wall -Wextra -Werror transfer.c -I"$root/include" -L"$libraries" -Wl,-rpath,"$libraries" -lfourfold -o transfer
./transfer | diff <(block Qubic text) -
page=fourqlib block "Points that you receive" c >received.c
cc -Wall -Wextra -Werror received.c -I.local/include/FourQ -L.local/lib -Wl,-rpath,"$work/.local/lib" -lFourQ -o received
./received
cc -Wall -Wextra -Werror -fsyntax-only -I"$root/include" "$root"/crates/capi/bench/*.c

# Both libraries in one program: shared, static, and static with the C library too.
cp -r "$root/crates/capi/tests" .
cmake -S tests/both -B both -DCMAKE_PREFIX_PATH="$work/moved" >/dev/null
cmake --build both >/dev/null
PKG_CONFIG_PATH=$work/moved/lib/$(cc -print-multiarch)/pkgconfig
export PKG_CONFIG_PATH
read -ra flags < <(pkg-config --static --cflags --libs FourQ fourfold)
cc tests/both/both.c -static -Wl,--gc-sections "${flags[@]}" -o both/whole
[[ $(readelf --dynamic both/static) != *libfourfold* ]] || fail "the static targets link a shared library"
[[ $(nm both/static) != *fourfold_curve41417_mul_many* ]] || fail "the static targets keep what is not called"
for program in shared static whole; do
    [[ $("both/$program") == "$(pkg-config --modversion fourfold)" ]] || fail "both/$program is wrong"
done
echo "the installed libraries work"
