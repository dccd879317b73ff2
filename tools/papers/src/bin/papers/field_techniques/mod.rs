//! Longa and Gebotys's field techniques, each on and off: their Tables 2, 3, 5 and 6, Figure 3.1, and the merged
//! operations of Sections 4.3 and 5.2.

mod merging;
mod sequence;
#[cfg(test)]
mod tests;
pub mod variants;

use fourfold_bench::markdown::table;
use fourfold_kernels::arch::x86_64::{ScalarRoutines, Tier, Visitor, select};
use fourfold_kernels::arch::{Eight, Four, Ifma};
use fourfold_kernels::integers::U256;
use fourfold_research::field::p256::Routines;
use fourfold_testkit::Rng;

use crate::timer::Timer;
use sequence::{Case, Lags, SEQUENCES, case, cycles};
use variants::{Branching, Complete, add_by_move, add_by_table};

pub fn tables(timer: &Timer) -> String {
    struct Section;

    impl Visitor for Section {
        type Output = Option<fn(&Timer) -> String>;

        fn bmi2<M: ScalarRoutines>() -> Self::Output {
            Some(|timer| {
                let parts = [reduction::<M>, branches::<M>, corrections::<M>, dependencies::<M>, merging::tables::<M>];
                parts.map(|part| part(timer)).concat()
            })
        }

        fn avx2<M: ScalarRoutines, V: Four>() -> Self::Output {
            None
        }

        fn avx512<M: ScalarRoutines, V: Eight>() -> Self::Output {
            None
        }

        fn ifma<M: ScalarRoutines, V: Ifma>() -> Self::Output {
            None
        }
    }

    match select::<Section>(Tier::Bmi2).flatten() {
        Some(tables) => tables(timer),
        None => "\nLonga and Gebotys's field tables need a CPU with BMI2.\n".into(),
    }
}

#[derive(Clone, Copy)]
enum Operation {
    Add,
    Sub,
    Twice,
    Triple,
    Half,
    Square,
    Mul,
}

use Operation::*;

impl Operation {
    fn name(self) -> &'static str {
        match self {
            Add => "Addition",
            Sub => "Subtraction",
            Twice => "Multiplication by 2",
            Triple => "Multiplication by 3",
            Half => "Division by 2",
            Square => "Squaring",
            Mul => "Multiplication",
        }
    }

    fn case<R: Routines>(self, lags: Lags) -> Case {
        match self {
            Add => on_words(lags, R::add),
            Sub => on_words(lags, R::sub),
            Twice => on_words(lags, |a, _| R::add(a, a)),
            Triple => on_words(lags, |a, _| R::triple(a)),
            Half => on_words(lags, |a, _| R::half(a)),
            Square => on_words(lags, |a, _| R::square(a)),
            Mul => on_words(lags, R::mul),
        }
    }

    /// Its cycles on the routines `Off` and `On`.
    fn compare<Off: Routines, On: Routines>(self, timer: &Timer) -> [f64; 2] {
        cycles(timer, [self.case::<Off>(SEQUENCES[0]), self.case::<On>(SEQUENCES[0])])
    }
}

fn on_words(lags: Lags, operation: impl Fn(&U256, &U256) -> U256 + 'static) -> Case {
    let mut rng = Rng::new(1);
    // The lowest word keeps the first operands below p.
    case(move || [rng.u64() >> 1, rng.u64(), rng.u64(), rng.u64()], lags, move |[a, b, ..]| [operation(a, b)])
}

fn saving(off: f64, on: f64) -> String {
    format!("{}%", (100.0 * (1.0 - on / off)).round() as i32)
}

/// Our cycles with a technique off and on, and then those of the paper's processors.
fn row(name: &str, [off, on]: [f64; 2], paper: &[[u8; 2]]) -> Vec<String> {
    let ours = [name.into(), format!("{off:.1}"), format!("{on:.1}"), saving(off, on)];
    let theirs = paper.iter().map(|&[off, on]| format!("{off} to {on}, {}", saving(off.into(), on.into())));
    ours.into_iter().chain(theirs).collect()
}

fn header(off: &'static str, on: &'static str) -> [&'static str; 7] {
    ["Operation", off, on, "Saving", "Paper: Atom", "Core 2", "Opteron"]
}

fn reduction<M: Routines>(timer: &Timer) -> String {
    let rows = [
        (Add, [[45, 31], [25, 20], [20, 13]]),
        (Twice, [[40, 27], [24, 19], [17, 10]]),
        (Triple, [[69, 43], [43, 28], [23, 15]]),
        (Half, [[61, 57], [25, 20], [18, 11]]),
    ]
    .map(|(operation, paper)| row(operation.name(), operation.compare::<Complete<M, false>, M>(timer), &paper));
    table("Longa and Gebotys, Table 2: incomplete reduction, in cycles", 1, &header("Complete", "Incomplete"), &rows)
}

fn branches<M: Routines>(timer: &Timer) -> String {
    let complete = |operation: Operation, paper: [[u8; 2]; 3]| {
        row(operation.name(), operation.compare::<Complete<M, true>, Complete<M, false>>(timer), &paper)
    };
    let incomplete = |operation: Operation, paper: [[u8; 2]; 3]| {
        row(&format!("{}, incomplete", operation.name()), operation.compare::<Branching<M>, M>(timer), &paper)
    };
    let rows = [
        complete(Sub, [[37, 34], [37, 21], [23, 16]]),
        incomplete(Add, [[35, 31], [37, 20], [21, 13]]),
        complete(Add, [[43, 45], [39, 25], [23, 20]]),
        incomplete(Twice, [[34, 27], [38, 19], [19, 10]]),
        complete(Twice, [[42, 40], [38, 24], [20, 17]]),
        incomplete(Half, [[66, 57], [36, 20], [18, 11]]),
        complete(Half, [[70, 61], [39, 25], [27, 18]]),
    ];
    table("Longa and Gebotys, Table 3: conditional branches, in cycles", 1, &header("With", "Without"), &rows)
}

fn corrections<M: Routines>(timer: &Timer) -> String {
    let names = ["Branch", "Conditional move", "Table", "Mask and a second fold, as in the library", "A copy alone"];
    let [independent, dependent] = [SEQUENCES[0], SEQUENCES[1]].map(|lags| {
        let (by_move, by_table) = (on_words(lags, add_by_move), on_words(lags, add_by_table));
        cycles(
            timer,
            [Add.case::<Branching<M>>(lags), by_move, by_table, Add.case::<M>(lags), on_words(lags, |a, _| *a)],
        )
    });
    let rows = [0, 1, 2, 3, 4]
        .map(|i| vec![names[i].into(), format!("{:.1}", independent[i]), format!("{:.1}", dependent[i])]);
    let header = ["Correction", "Sequence 1", "Sequence 2"];
    table("Longa and Gebotys, Figure 3.1: ways to fold the carry of an addition, in cycles", 1, &header, &rows)
}

fn dependencies<M: Routines>(timer: &Timer) -> String {
    let mut rows: Vec<_> = [
        (Sub, [23, 21]),
        (Add, [24, 20]),
        (Twice, [23, 19]),
        (Triple, [34, 28]),
        (Half, [30, 20]),
        (Square, [113, 101]),
        (Mul, [128, 110]),
    ]
    .map(|(operation, paper)| {
        row(operation.name(), cycles(timer, [1, 0].map(|i| operation.case::<M>(SEQUENCES[i]))), &[paper])
    })
    .into();
    let swapped = cycles(timer, [2, 0].map(|i| Mul.case::<M>(SEQUENCES[i])));
    rows.push(row("Multiplication, Sequence 3", swapped, &[[125, 110]]));
    let header = ["Operation", "Sequence 2", "Sequence 1", "Saving", "Paper: Core 2"];
    table("Longa and Gebotys, Tables 5 and 6: dependent and scheduled operations, in cycles", 1, &header, &rows)
}
