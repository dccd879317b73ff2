# The Debian packages and the input files of the later steps.
packages=(binutils build-essential cpio jq libsodium-dev libssl-dev llvm mtools qemu-system-arm qemu-user shellcheck)
packages+=(syslinux valgrind gcc-{arm-linux-gnueabihf,aarch64-linux-gnu,i686-linux-gnu} libc6-dev-{armhf,arm64,i386}-cross)
packages+=(cbindgen cmake git libjna-java pkg-config gcc-mingw-w64-x86-64-win32 wine wine64)
command -v javac >/dev/null || packages+=(default-jdk-headless)
command -v go >/dev/null || packages+=(golang-go)
command -v node >/dev/null || packages+=(nodejs npm)
command -v chromium >/dev/null || packages+=(chromium)
python3 -c 'import ensurepip' 2>/dev/null || packages+=(python3-venv)

# The package lists are refreshed even if nothing is missing: .ci/fetch-emulator finds its mirror in them.
if ((EUID == 0)); then
    apt-get update -qq || echo "some package lists are out of date"
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends --no-upgrade "${packages[@]}" >/dev/null
else
    dpkg --status "${packages[@]}" >/dev/null
fi

.ci/calc-vectors target/calc-vectors
