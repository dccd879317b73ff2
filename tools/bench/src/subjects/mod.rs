//! The timed code of each library.

mod aws_lc;
mod curve41417;
mod fourq;
mod group;

use fourfold::Batch;

use crate::Result;
use crate::case::{Case, Label, Operation, Subject};
use crate::options::{Curve, Options, Part};

const THREADED: [Operation; 3] = [Operation::Mul, Operation::Agree, Operation::Verify];

/// A library's name, and its version or why it is missing.
pub type Presence = (&'static str, Result<String, String>);

/// The inputs and the libraries of one curve's report.
pub trait Suite {
    /// The call that our speed is given as a multiple of.
    fn baseline(&self, operation: Operation) -> Option<Case<'_>>;
    /// The same call on our replacement for that library.
    fn drop_in(&self, _: Operation) -> Option<Case<'_>> {
        None
    }
    fn single(&self, label: Label) -> Option<Case<'_>>;
    /// All the inputs in one call.
    fn batch(&self, label: Label, batch: Batch) -> Option<Case<'_>>;
    /// Multi-scalar multiplications of several sizes.
    fn sums(&self, _: Label) -> Vec<Case<'_>> {
        Vec::new()
    }
    fn peers(&self, operation: Operation) -> Result<Vec<Case<'_>>>;
    /// What the report says of the other libraries.
    fn libraries(&self) -> Vec<Presence> {
        Vec::new()
    }
}

pub fn suite(options: &Options) -> Result<Box<dyn Suite>> {
    Ok(match options.curve {
        Curve::Fourq => Box::new(fourq::FourQ::new(options)?),
        Curve::Curve41417 => Box::new(curve41417::Curve41417::new(options)?),
    })
}

/// The cases that the options ask for. Those of one operation are adjacent, so they are timed close together.
pub fn cases<'a>(options: &Options, suite: &'a dyn Suite) -> Result<Vec<Case<'a>>> {
    let batch = |label: Label, batch: Batch| {
        suite.batch(Label { threads: batch.threads(), ..label.batch(options.items.get()) }, batch)
    };
    let mut cases = Vec::new();
    for operation in options.operations() {
        cases.extend(suite.baseline(operation));
        cases.extend(suite.drop_in(operation));
        for backend in options.backends() {
            let label = Label::new(operation, Subject::Fourfold(backend));
            if options.has(Part::Single) {
                cases.extend(suite.single(label));
            }
            if options.has(Part::Batch) {
                cases.extend(batch(label, Batch::new()));
            }
        }
        let best = Label::new(operation, Subject::Fourfold(options.best_backend()));
        if options.has(Part::Batch) && options.has(Part::Threads) && THREADED.contains(&operation) {
            cases.extend(batch(best, Batch::with_threads(options.threads.into())?));
        }
        if options.has(Part::Batch) && operation == Operation::MultiMul {
            cases.extend(suite.sums(best));
        }
        if options.has(Part::Peers) {
            cases.extend(suite.peers(operation)?);
        }
    }
    Ok(cases)
}
