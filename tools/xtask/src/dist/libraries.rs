//! The last touches to an archive's static libraries, on Linux.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::platform::Platform;
use super::{Release, archive};
use crate::{Result, tool};

fn objcopy(file: &Path, options: &[&str]) -> Result {
    tool::run(Command::new("llvm-objcopy").args(options).arg(file))
}

pub fn finish(release: &Release, platform: &Platform, folder: &Path) -> Result {
    if !platform.triple.contains("-linux-") {
        return Ok(());
    }
    for library in ["libfourfold.a", "libFourQ.a"].map(|name| folder.join(name)) {
        // Only a debugger or Rust itself would read these.
        objcopy(&library, &["--strip-debug", "--remove-section=.llvmbc", "--remove-section=.llvmcmd"])?;
        if platform.has_shadow_stack() {
            mark_for_shadow_stack(&library)?;
        }
    }
    if platform.is_musl() { add_unwinder(release, folder) } else { Ok(()) }
}

/// Does for each object what `crates/capi/build.rs` does for the shared libraries.
fn mark_for_shadow_stack(library: &Path) -> Result {
    // The note GNU_PROPERTY_X86_FEATURE_1_AND, with the bit SHSTK.
    const NOTE: [u32; 8] = [4, 16, 5, u32::from_le_bytes(*b"GNU\0"), 0xc000_0002, 4, 2, 0];
    const SECTION: &str = ".note.gnu.property";
    let note = tempfile::NamedTempFile::new()?;
    fs::write(&note, NOTE.map(u32::to_le_bytes).as_flattened())?;
    let add = format!("--add-section={SECTION}={}", note.path().display());
    objcopy(library, &[&format!("--remove-section={SECTION}"), &add])?;
    let flags = format!("--set-section-flags={SECTION}=alloc,readonly");
    objcopy(library, &[&flags, &format!("--set-section-alignment={SECTION}=8")])
}

/// The unwinder of Debian's `musl-gcc` is made for glibc, so the archive brings the one that Zig builds.
fn add_unwinder(release: &Release, folder: &Path) -> Result {
    const NAME: &str = "libfourfold-unwind.a";
    let work = tempfile::tempdir_in(&release.stage)?;
    fs::write(work.path().join("empty.c"), "int main(void) {}")?;
    // Zig says where it keeps the library only as it links a program.
    let mut zig = Command::new(release.tools.zig.join("zig"));
    zig.args(["cc", "-target", "x86_64-linux-musl", "-O2", "-s", "-fPIE", "-pie", "-lunwind", "-v", "empty.c"]);
    let said = String::from_utf8(zig.current_dir(&work).output()?.stderr)?;
    let built = said.split_whitespace().find(|word| word.ends_with("/libunwind.a")).ok_or(said.as_str())?;

    // Its members are named by their paths, so it is packed again.
    let members = work.path().join("members");
    fs::create_dir(&members)?;
    tool::run(Command::new("llvm-ar").arg("x").arg(work.path().join(built)).current_dir(&members))?;
    let names = archive::files_in(&members)?;
    tool::run(Command::new("llvm-ar").arg("rcD").arg(folder.join(NAME)).args(names).current_dir(&members))?;

    let description = folder.join("pkgconfig/fourfold-static.pc");
    let with_it = fs::read_to_string(&description)?.replace(".a ", &format!(".a ${{libdir}}/{NAME} "));
    Ok(fs::write(description, with_it)?)
}
