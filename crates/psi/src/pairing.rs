//! Whether the files that a step is given belong to its key, and to each other.

use fourfold_files::failure::{Failure, Result};

use crate::header::{Header, Version};
use crate::party::Party;
use crate::rules::Rules;

/// A header, and what messages call its file.
pub type Named<'a> = (&'a Header, &'a str);

pub fn check_masked(party: &Party, (header, name): Named) -> Result<()> {
    if header.origin.owner == party.name {
        return Err(Failure::refused(name, "it was masked with this same key; `remask` takes the other party's file"));
    }
    Ok(())
}

/// `mine` must be ours remasked by a peer, and `theirs` that same peer's remasked by us, all under one set of rules.
/// Returns the rules by which to read our values again.
pub fn check_pair(party: &Party, (my, mine): Named, (their, theirs): Named, rules: Rules) -> Result<Rules> {
    let me = party.name;
    let rules = if my.origin.version == Version::One { rules.of_version_1() } else { rules };
    let reason = if my.writer == me && their.origin.owner == me {
        format!("--mine and --theirs are swapped: {theirs} holds your values, and {mine} the other party's")
    } else if my.writer == me {
        format!("{mine}: you remasked it, so it is for --theirs; --mine is the one you got back")
    } else if my.origin.owner != me {
        format!("{mine}: wrong key: it was masked with key {}, and yours is {me}", my.origin.owner)
    } else if their.origin.owner == me {
        format!("{theirs}: it holds your own values; --theirs is what your `remask` wrote")
    } else if their.writer != me {
        format!("{theirs}: wrong key: it was remasked with key {}, and yours is {me}", their.writer)
    } else if !their.is_sealed_by(party) {
        format!("{theirs}: it has changed since your `remask` wrote it")
    } else if my.writer != their.origin.owner {
        let (first, second) = (my.writer, their.origin.owner);
        format!("they are from different exchanges: {mine} is with key {first}, and {theirs} with key {second}")
    } else if my.origin.rules != their.origin.rules {
        let (my, their) = (my.origin.rules, their.origin.rules);
        format!("you masked with {my}, and the other party with {their}; agree on one, and start again with new keys")
    } else if my.origin.rules != rules {
        format!("`mask` had {}, and `intersect` has {rules}; give both the same", my.origin.rules)
    } else {
        return Ok(rules);
    };
    Err(Failure::Refused(reason))
}
