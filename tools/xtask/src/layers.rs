//! Tests of the imports: in no crate do the modules form a circle, and the library's follow docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::workspace;

/// For each module at the top of a crate, the others that it imports.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn without_comments(source: &str) -> String {
    source.lines().flat_map(|line| [line.split("//").next().unwrap(), " "]).collect()
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// The first names of the paths that follow `root`, such as `crate::`.
fn names_after<'a>(root: &str, code: &'a str) -> Vec<&'a str> {
    let mut found = Vec::new();
    for path in code.split(root).skip(1) {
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
        found.extend(starts.into_iter().map(|start| first_word(&path[start..])).filter(|word| !word.is_empty()));
    }
    found
}

/// The Rust files at or under a path.
fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter((path.extension() == Some("rs".as_ref())).then(|| path.into())),
    }
}

/// The imports of the crate whose sources are in `folder`. Its tests may import anything.
fn imports(folder: &Path) -> Imports {
    let read = |path: &Path| without_comments(&fs::read_to_string(path).unwrap_or_default());
    let root = read(&folder.join("lib.rs")) + &read(&folder.join("main.rs"));
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let modules: BTreeMap<_, _> = (entries.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), path)))
        .filter(|(name, _)| !["lib", "main", "bin", "tests"].contains(&&**name))
        .collect();
    // A name that the root takes from a module, as `Batch` from `batch`, stands for that module.
    let module_of = |name: &str| {
        let exports = |module: &&String| names_after(&format!("use {module}::"), &root).contains(&name);
        modules.keys().find(|module| *module == name).or_else(|| modules.keys().find(exports)).cloned()
    };
    let of_module = |(name, path): (&String, &PathBuf)| {
        let code: String = sources(path).iter().map(|file| read(file)).collect();
        // A macro names its own crate's items for whoever uses it, and imports nothing.
        let code = code.replace("$crate::", "");
        let used = names_after("crate::", &code).into_iter().filter_map(module_of).filter(|used| used != name);
        (name.clone(), used.collect())
    };
    modules.iter().map(of_module).collect()
}

/// The modules that are in a circle or lead to one.
fn tangled(mut imports: Imports) -> Vec<String> {
    while let Some(leaf) = imports.iter().find(|(_, used)| used.iter().all(|name| !imports.contains_key(name))) {
        imports.remove(&leaf.0.clone());
    }
    imports.into_keys().collect()
}

/// The modules of each row of the table under a heading, from the top.
fn layers<'a>(page: &'a str, heading: &str) -> Vec<Vec<&'a str>> {
    let section = page.split(&format!("### {heading}\n")).nth(1).unwrap().split("\n#").next().unwrap();
    let cells = section.lines().filter(|line| line.starts_with("| `")).map(|line| line.split('|').nth(1).unwrap());
    cells.map(|cell| cell.split('`').skip(1).step_by(2).collect()).collect()
}

/// The imports that do not point down the table.
fn upward(layers: &[Vec<&str>], imports: &Imports) -> Vec<String> {
    let row = |name: &str| {
        layers.iter().position(|row| row.contains(&name)).unwrap_or_else(|| panic!("the table does not list {name}"))
    };
    let pairs = imports.iter().flat_map(|(module, used)| used.iter().map(move |name| (module, name)));
    pairs.filter(|(module, name)| row(name) <= row(module)).map(|(module, name)| format!("{module}: {name}")).collect()
}

#[test]
fn planted_faults_are_found() {
    let folder = tempfile::tempdir().unwrap();
    for (name, source) in [
        ("lib.rs", "pub use top::{Batch, Other};"),
        ("top.rs", "use crate::middle::Thing;"),
        ("middle.rs", "use crate::{Batch, bottom::{A, B}};"),
        ("bottom.rs", "// crate::top\nfn f() {}"),
    ] {
        fs::write(folder.path().join(name), source).unwrap();
    }
    let imports = imports(folder.path());
    assert_eq!(upward(&[vec!["top"], vec!["middle"], vec!["bottom"]], &imports), ["middle: top"]);
    assert_eq!(tangled(imports), ["middle", "top"]);
}

#[test]
fn no_crate_has_a_circle_of_modules() {
    let folders = ["crates", "tools"].into_iter().flat_map(|parent| fs::read_dir(workspace().join(parent)).unwrap());
    let mut faults = Vec::new();
    for folder in folders.map(|entry| entry.unwrap().path().join("src")) {
        let circle = tangled(imports(&folder));
        faults.extend((!circle.is_empty()).then(|| format!("{}: {circle:?}", folder.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn imports_point_down() {
    let page = fs::read_to_string(workspace().join("docs/architecture.md")).unwrap();
    for name in ["fourfold", "research", "kernels"] {
        let imports = imports(&workspace().join("crates").join(name).join("src"));
        assert_eq!(upward(&layers(&page, &format!("`crates/{name}`")), &imports), [""; 0], "in {name}");
    }
}
