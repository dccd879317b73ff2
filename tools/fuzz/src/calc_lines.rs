//! The lines of `calc`. The first byte chooses the operation, and the rest is standard input.

use std::num::NonZeroUsize;

use fourfold_cli::calc;
use fourfold_cli::curve::Curve;
use fourfold_cli::operation::{Answer, Case, Op, Operation};

use crate::streams::{capture, plain, without_0x};

/// One, two and three fields; of one length, of several and of any.
const OPERATIONS: [(Curve, Op); 4] = [
    (Curve::Fourq, Op::Decompress),
    (Curve::Fourq, Op::Sign),
    (Curve::Fourq, Op::Verify),
    (Curve::Curve41417, Op::Agree),
];

/// The answer to a line by the manual, or `None` for a refusal.
fn answer_to(operation: &Operation, line: &str) -> Option<String> {
    let field = |word| if word == "-" { Some(Vec::new()) } else { hex::decode(without_0x(word)).ok() };
    let values = line.split_ascii_whitespace().map(field).collect::<Option<Vec<_>>>()?;
    if values.len() != operation.fields.len() {
        return values.is_empty().then(String::new);
    }
    let (mut case, mut answer) = (Case::default(), None);
    for ((slot, value), field) in case.iter_mut().zip(&values).zip(operation.fields) {
        *slot = (field.lengths.is_empty() || field.lengths.contains(&value.len())).then_some(value)?;
    }
    (operation.single)(case, &mut |given| match given {
        Answer::Bytes(bytes) => answer = Some(hex::encode(bytes)),
        Answer::Verdict(verdict) => answer = Some(verdict.to_string()),
        Answer::Refused(_) => {}
    });
    answer
}

pub fn check(data: &[u8]) {
    let [choice, input @ ..] = data else { return };
    let (curve, op) = OPERATIONS[usize::from(*choice) % OPERATIONS.len()];
    let operation = curve.operation(op).unwrap();
    let [single, batch] =
        [1, 3].map(|size| capture(input, || calc::run(&operation, NonZeroUsize::new(size), 1).is_ok()));
    assert_eq!(single, batch);
    let (succeeded, printed) = (single.0, String::from_utf8(single.1).unwrap());
    let answers: Vec<_> = printed.lines().map(|line| (!line.starts_with("refused: ")).then(|| line.into())).collect();
    assert_eq!(succeeded, !answers.contains(&None));
    if let Some(text) = plain(input) {
        assert_eq!(answers, text.lines().map(|line| answer_to(&operation, line)).collect::<Vec<_>>());
    }
}
