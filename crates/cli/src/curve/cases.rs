//! From the fields of cases to the library's arguments, and from its results to answers.

use fourfold::Error;
use fourfold::group::Bytes;
use zeroize::Zeroizing;

use crate::operation::{Answer, Case, Sink};

pub type Result<T = ()> = std::result::Result<T, Error>;

const FITS: &str = "a case has the lengths of its operation's fields";

/// For secrets, which it does not copy.
pub fn sized<const N: usize>(field: &[u8]) -> &[u8; N] {
    field.try_into().expect(FITS)
}

pub fn copied<B: Bytes>(field: &[u8]) -> B {
    field.try_into().expect(FITS)
}

pub fn column<'a, T>(cases: &[Case<'a>], field: usize, convert: impl Fn(&'a [u8]) -> T) -> Vec<T> {
    cases.iter().map(|case| convert(case[field])).collect()
}

pub fn secrets(cases: &[Case]) -> Zeroizing<Vec<[u8; 32]>> {
    Zeroizing::new(column(cases, 0, copied))
}

/// Overwrites results that may be secret.
pub fn wipe<T: Copy>(mut results: Vec<T>, blank: T) {
    results.fill(blank);
    zeroize::optimization_barrier(&results[..]);
}

pub fn wipe_bytes<B: Bytes>(results: Vec<B>) {
    wipe(results, copied(&vec![0; size_of::<B>()]));
}

pub fn answer(sink: Sink, result: Result<impl AsRef<[u8]>>) {
    sink(Answer::of(result.as_ref().map(AsRef::as_ref)));
}

pub fn answer_all(sink: Sink, results: &[impl AsRef<[u8]>]) -> Result {
    results.iter().for_each(|bytes| sink(Answer::Bytes(bytes.as_ref())));
    Ok(())
}
