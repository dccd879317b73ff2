//! The packages for Python and JavaScript. Each is made by its own tool, and packed again with its notices.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::platform::Platform;
use super::{Release, VERSION, archive, notices};
use crate::cross::Target;
use crate::cross::sysroot::remappings;
use crate::{Result, tool};

/// The one entry of a folder.
fn only_entry(folder: &Path) -> Result<PathBuf> {
    Ok(fs::read_dir(folder)?.next().ok_or_else(|| format!("{} is empty", folder.display()))??.path())
}

pub fn wheel(release: &Release, platform: &Platform) -> Result {
    let Some(compatibility) = platform.wheel else { return Ok(()) };
    let [built, unpacked] = ["wheel", "unpacked"].map(|name| release.stage.path().join(name).join(platform.triple));
    let mut maturin = platform.builder(release, Command::new("maturin"))?;
    maturin.args(["build", "--quiet", "--locked", "--release", "--target", platform.triple]);
    tool::run(maturin.args(["--compatibility", compatibility, "--auditwheel=check", "--out"]).arg(&built))?;

    let wheel = || release.command(Command::new("wheel"), "wheel");
    tool::output(wheel().arg("unpack").arg(only_entry(&built)?).arg("--dest").arg(&unpacked))?;
    let root = only_entry(&unpacked)?;
    if platform.is_musl() {
        // The wheel's tag allows only Alpine's name for the C library. Every musl answers to it.
        let rename = ["--replace-needed", "libc.so", "libc.musl-x86_64.so.1", "fourfold/_fourfold.abi3.so"];
        tool::run(Command::new("patchelf").args(rename).current_dir(&root))?;
    }
    let notices = notices::of(&["fourfold-python"], platform.triple, &platform.runtimes(release))?;
    fs::write(root.join(format!("fourfold-{VERSION}.dist-info/licenses")).join(notices::FILE), notices)?;
    archive::level(&root, &release.epoch)?;
    tool::output(wheel().arg("pack").arg(&root).arg("--dest-dir").arg(&release.out)).map(drop)
}

pub fn source(release: &Release) -> Result {
    let built = release.stage.path().join("sdist");
    tool::run(release.command(Command::new("maturin"), "sdist").args(["sdist", "--out"]).arg(&built))?;
    repack(release, &only_entry(&built)?, |_| Ok(()))
}

pub fn npm(release: &Release) -> Result {
    const TARGET: &str = "wasm32-unknown-unknown";
    let built = release.stage.path().join("npm");
    fs::create_dir(&built)?;
    let mut npm = release.command(Command::new("npm"), "npm");
    npm.env(Target::parse(TARGET)?.setting("RUSTFLAGS"), remappings()?.join(" "));
    tool::output(npm.args(["pack", "--loglevel=warn", "./crates/wasm", "--pack-destination"]).arg(&built))?;
    let notices = notices::of(&["fourfold-wasm"], TARGET, &[])?;
    repack(release, &only_entry(&built)?, |root| {
        // These only build the package, and npm would warn its users of the script.
        tool::run(Command::new("npm").args(["pkg", "delete", "scripts", "devDependencies"]).current_dir(root))?;
        Ok(fs::write(root.join(notices::FILE), notices)?)
    })
}

/// Puts a tarball among the files of the release, after `amend` has seen its folder.
fn repack(release: &Release, tarball: &Path, amend: impl FnOnce(&Path) -> Result) -> Result {
    let unpacked = tempfile::tempdir_in(&release.stage)?;
    tool::run(Command::new("tar").arg("-xzf").arg(tarball).current_dir(&unpacked))?;
    let root = only_entry(unpacked.path())?;
    amend(&root)?;
    archive::pack(&root, &release.out.join(tarball.file_name().unwrap_or_default()), &release.epoch)
}
