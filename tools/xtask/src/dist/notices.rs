//! The licences of the other people's code that a file of the release contains.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::cross::sysroot;
use crate::{Result, tool, workspace};

pub const FILE: &str = "THIRD-PARTY.txt";

const HEAD: &str = "\
This build of fourfold contains the following. Where a part has a choice of licences, all are given.
Rust's standard library is under the MIT or the Apache-2.0 licence, and its own notices come last.
";

fn cargo(arguments: &[&str]) -> Result<String> {
    tool::output(tool::cargo().args(arguments).args(["--locked", "--quiet"]).current_dir(workspace()))
}

/// The name and the folder of each crate from a registry that these packages link.
fn crates(packages: &[&str], triple: &str) -> Result<Vec<(String, PathBuf)>> {
    let mut tree = vec!["tree", "--edges=normal,no-proc-macro", "--prefix=none", "--target", triple];
    tree.extend(packages.iter().flat_map(|package| ["--package", package]));
    let linked = cargo(&tree)?;
    let metadata: serde_json::Value =
        serde_json::from_str(&cargo(&["metadata", "--format-version=1", "--filter-platform", triple])?)?;
    let all = metadata["packages"].as_array().into_iter().flatten().filter(|package| !package["source"].is_null());
    let describe = |package: &serde_json::Value| {
        let name = format!("{} v{}", package["name"].as_str()?, package["version"].as_str()?);
        linked.lines().any(|line| line == name).then_some(())?;
        let folder = Path::new(package["manifest_path"].as_str()?).parent()?;
        Some((format!("{name} ({})", package["license"].as_str()?), folder.into()))
    };
    Ok(all.filter_map(describe).collect())
}

fn licence_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_licence = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        file.is_file()
            && ["LICEN", "UNLICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start))
    };
    Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(is_licence).collect())
}

/// The whole text for these packages and the linker's `runtimes`. Parts with the same licence share one copy of it.
pub fn of(packages: &[&str], triple: &str, runtimes: &[(&str, PathBuf)]) -> Result<String> {
    let read = |file: &Path| fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()));
    let mut owners: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (name, folder) in crates(packages, triple)? {
        let files = licence_files(&folder)?;
        if files.is_empty() {
            return Err(format!("{name} comes without the text of its licence").into());
        }
        for file in files {
            owners.entry(read(&file)?).or_default().insert(name.clone());
        }
    }
    for (name, file) in runtimes {
        owners.entry(read(file)?).or_default().insert((*name).into());
    }
    let rule = "=".repeat(100);
    let section = |names: &str, text: &str| format!("\n{rule}\n{names}\n{rule}\n\n{}\n", text.trim_end());
    let mut sections: Vec<_> =
        owners.into_iter().map(|(text, names)| section(&Vec::from_iter(names).join("\n"), &text)).collect();
    sections.sort();
    let rust = Path::new(&sysroot::rustc(&["--print", "sysroot"])?).join("share/doc/rust/COPYRIGHT-library.html");
    sections.push(section("Rust's standard library, in HTML", &read(&rust)?));
    Ok(HEAD.to_owned() + &sections.concat())
}
