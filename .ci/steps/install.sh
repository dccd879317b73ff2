# The Debian packages of the later steps.
packages=(binutils build-essential cpio jq libsodium-dev libssl-dev mtools qemu-user shellcheck syslinux)

# The package lists are refreshed even if nothing is missing: .ci/fetch-emulator finds its mirror in them.
if ((EUID == 0)); then
    apt-get update -qq || echo "some package lists are out of date"
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends --no-upgrade "${packages[@]}" >/dev/null
else
    dpkg --status "${packages[@]}" >/dev/null
fi
