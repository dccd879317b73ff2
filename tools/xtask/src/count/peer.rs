//! Another library's variable-base multiplication, by the same measures.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::probe::{Measured, Probe};
use crate::cross::Target;
use crate::{Result, tool};

/// A static library with `crypto_scalarmult` and `crypto_scalarmult_base`, as SUPERCOP defines them.
#[derive(Clone)]
pub struct Peer {
    pub name: String,
    library: PathBuf,
}

impl Peer {
    pub fn parse(argument: &str) -> std::result::Result<Self, String> {
        let (name, path) = argument.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=PATH")?;
        let library = fs::canonicalize(path).map_err(|error| format!("cannot find {path}: {error}"))?;
        Ok(Self { name: name.to_owned(), library })
    }

    /// Fails unless both sides of a key exchange agree.
    pub fn measure(&self, target: &Target) -> Result<Measured> {
        let Self { name, library } = self;
        let linux = target.linux.ok_or("only Linux programs can be traced")?;
        let folder = tempfile::tempdir()?;
        let (source, program) = (folder.path().join("peer.c"), folder.path().join("peer"));
        fs::write(&source, include_str!("peer.c"))?;
        let mut gcc = Command::new(linux.tool("gcc"));
        gcc.args(["-O2", "-static", "-Wl,-z,noexecstack", "-o"]).args([&program, &source, library]);
        tool::run(&mut gcc).map_err(|error| format!("cannot link {name} for {}: {error}", linux.name))?;
        let measured = Probe::of(program, target.clone())?.measure_each(name, vec![name.clone()], 1);
        measured.map_err(|error| format!("{name} fails a key exchange with itself: {error}").into())
    }
}

#[test]
fn a_peer_needs_a_name_and_a_file() {
    let error = |argument| Peer::parse(argument).err();
    assert_eq!(error(concat!("Kummer=", env!("CARGO_MANIFEST_PATH"))), None);
    assert_eq!([error("library.a"), error("=library.a")], [(); 2].map(|()| Some("expected NAME=PATH".into())));
    assert!(error("Kummer=missing.a").unwrap().starts_with("cannot find missing.a"));
}
