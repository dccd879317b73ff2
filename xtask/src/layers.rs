//! A test that the library's imports point down the table of layers in docs/architecture.md.

use std::fs;
use std::path::{Path, PathBuf};

use crate::workspace;

/// Modules that serve this project's benchmarks and tests, and may import anything.
const ABOVE_ALL: [&str; 4] = ["lib", "costs", "internals", "tests"];

/// The modules of each row, from the top.
fn layers(page: &str) -> Vec<Vec<&str>> {
    let section = page.split("## Layers of the library").nth(1).unwrap().split("\n## ").next().unwrap();
    let cells = section.lines().filter(|line| line.starts_with("| `")).map(|line| line.split('|').nth(1).unwrap());
    cells.map(|cell| cell.split('`').skip(1).step_by(2).collect()).collect()
}

/// The modules behind the paths that start with `crate::`, outside comments.
fn imports(source: &str) -> Vec<String> {
    let code: String = source.lines().flat_map(|line| [line.split("//").next().unwrap(), " "]).collect();
    let mut found = Vec::new();
    for path in code.split("crate::").skip(1) {
        let mut depth = 0;
        let mut starts = vec![usize::from(path.starts_with('{'))];
        for (i, character) in path.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (0, _) => break,
                (1, ',') => starts.push(i + 1),
                _ => (),
            }
        }
        let word = |start| path[start..].trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
        // `Error`, `Batch` and `Backend` come from the modules of those names.
        found.extend(starts.into_iter().map(word).filter(|word| !word.is_empty()).map(str::to_lowercase));
    }
    found
}

/// The imports of `module` that do not point down.
fn upward(layers: &[Vec<&str>], module: &str, source: &str) -> Vec<String> {
    let row = |name: &str| layers.iter().position(|row| row.contains(&name));
    let own = row(module).unwrap_or_else(|| panic!("docs/architecture.md does not list {module}"));
    imports(source).into_iter().filter(|name| name != module && row(name).is_none_or(|row| row <= own)).collect()
}

/// The Rust files at or under a path, apart from tests.
fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        _ if path.file_stem().unwrap() == "tests" => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter((path.extension() == Some("rs".as_ref())).then(|| path.into())),
    }
}

#[test]
fn imports_point_down() {
    let page = fs::read_to_string(workspace().join("docs/architecture.md")).unwrap();
    let layers = layers(&page);
    let planted = "use crate::{Batch, arch::{Lanes, Row}, mul::comb}; // crate::group\nfn f() { crate::model::g() }";
    assert_eq!(upward(&layers, "field", planted), ["batch", "mul", "model"]);

    let mut faults = Vec::new();
    for entry in fs::read_dir(workspace().join("crates/fourfold/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        for file in if ABOVE_ALL.contains(&module) { Vec::new() } else { sources(&path) } {
            let names = upward(&layers, module, &fs::read_to_string(&file).unwrap());
            faults.extend(names.iter().map(|name| format!("{} imports {name}", file.display())));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
