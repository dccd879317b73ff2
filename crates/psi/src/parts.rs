//! Headers for values that lie in parts on several machines, as those of Dask do.
//!
//! Such a header is that of an exchange file, and meets the same checks. Only its checksum differs: it is a sum, so it
//! depends neither on the order of the values nor on how they are divided.

use fourfold_files::failure::{Failure, Result, counted};

use crate::header::{Header, Origin, Stage};
use crate::pairing;
use crate::party::{self, Party, Sum};
use crate::rules::Rules;

/// The checksum of some rows. Those of several parts add up to that of the whole.
pub fn checksum(rows: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Sum {
    let mut sum = Sum::default();
    rows.into_iter().for_each(|row| sum.add(party::number(&blake3::hash(row.as_ref()))));
    sum
}

fn field(checksum: Sum) -> blake3::Hash {
    let mut bytes = [0; 32];
    bytes[..16].copy_from_slice(&checksum.total.to_le_bytes());
    bytes.into()
}

/// The header for masked values. `tags` is the sum of their distinct tags.
pub fn masked_header(party: &Party, rules: Rules, tags: Sum, checksum: Sum) -> Vec<u8> {
    Header::sealed(Stage::Masked, Origin::new(party, rules, tags), field(checksum), party).to_bytes()
}

/// A header that agrees with the rows that came with it.
pub struct Whole {
    header: Header,
    name: String,
}

impl Whole {
    /// `checksum` is that of all the rows, and `name` is what messages call them.
    pub fn check(name: &str, header: &[u8], stage: Stage, checksum: Sum) -> Result<Self> {
        let header = Header::parse(header, stage).map_err(|reason| Failure::refused(name, reason))?;
        if checksum.count != header.origin.count {
            let (found, expected) = (counted(checksum.count, "value"), header.origin.count);
            let reason = format!("a part is lost or is there twice: it holds {found}, and should hold {expected}");
            return Err(Failure::refused(name, reason));
        }
        if field(checksum) != header.checksum {
            return Err(Failure::refused(name, "damaged: its checksum does not match"));
        }
        Ok(Self { header, name: name.into() })
    }

    /// Refuses to remask the party's own values.
    pub fn check_masked(&self, party: &Party) -> Result<()> {
        pairing::check_masked(party, (&self.header, &self.name))
    }

    /// The header for these values once `party` has remasked them.
    pub fn remasked_header(&self, party: &Party, checksum: Sum) -> Vec<u8> {
        Header::sealed(Stage::Remasked, self.header.origin, field(checksum), party).to_bytes()
    }

    /// Refuses `self` as `mine`, beside `theirs`, unless both are of the party's one exchange under `rules`.
    pub fn check_pair(&self, theirs: &Self, party: &Party, rules: Rules) -> Result<()> {
        pairing::check_pair(party, (&self.header, &self.name), (&theirs.header, &theirs.name), rules).map(drop)
    }
}
