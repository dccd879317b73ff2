//! Archives that depend on the names and contents of their files, and on nothing else.

use std::path::Path;
use std::process::Command;

use crate::{Result, tool};

/// The files under a folder, relative to it and in a fixed order.
pub fn files_in(folder: &Path) -> Result<Vec<String>> {
    let listing = tool::output(Command::new("find").arg(folder).args(["-type", "f", "-printf", "%P\n"]))?;
    let mut files: Vec<_> = listing.lines().map(String::from).collect();
    files.sort();
    Ok(files)
}

/// Gives all files one time, and modes that do not depend on the umask.
pub fn level(folder: &Path, epoch: &str) -> Result {
    tool::run(Command::new("chmod").args(["--recursive", "u=rwX,go=rX,ug-s"]).arg(folder))?;
    tool::run(Command::new("find").arg(folder).args(["-exec", "touch", &format!("--date=@{epoch}"), "{}", "+"]))
}

/// Packs the folder under its own name. The name of the archive chooses between zip and gzipped tar.
pub fn pack(folder: &Path, archive: &Path, epoch: &str) -> Result {
    let (parent, name) = folder.parent().zip(folder.file_name()).ok_or("the folder to pack has no name")?;
    level(folder, epoch)?;
    let is_zip = archive.extension().is_some_and(|extension| extension == "zip");
    let mut packer = Command::new(if is_zip { "zip" } else { "tar" });
    if is_zip {
        packer.args(["-q", "-X"]).env("TZ", "UTC");
    } else {
        packer.args(["--create", "--format=ustar", "--owner=0", "--group=0", "--numeric-owner"]);
        packer.args(["--use-compress-program=gzip -n", "--file"]);
    }
    let files = files_in(folder)?.into_iter().map(|file| Path::new(name).join(file));
    tool::run(packer.arg(archive).args(files).current_dir(parent))
}
