//! Formal sums of independent points, in which no wrong result can pass for the right one.
use crate::research::mul::{Element, Group};
use core::array::from_fn;
use std::cell::RefCell;

/// The coefficients of P₀, P₁, ..., modulo `ORDER` unless that is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Formal<const M: usize, const ORDER: i64 = 0>(pub [i64; M]);

#[derive(Debug, PartialEq)]
pub enum Step {
    Double(Vec<i64>),
    Add(Vec<i64>),
    Negate,
    Select,
}

thread_local!(static STEPS: RefCell<Option<Vec<Step>>> = const { RefCell::new(None) });

/// The result of `work`, and each call that it made to the group.
pub fn trace<T>(work: impl FnOnce() -> T) -> (T, Vec<Step>) {
    STEPS.set(Some(Vec::new()));
    (work(), STEPS.take().unwrap())
}

/// The doublings and the additions among the steps.
pub fn cost(steps: &[Step]) -> (usize, usize) {
    let count = |wanted: fn(&&Step) -> bool| steps.iter().filter(wanted).count();
    (count(|step| matches!(step, Step::Double(_))), count(|step| matches!(step, Step::Add(_))))
}

fn record(step: impl FnOnce() -> Step) {
    STEPS.with_borrow_mut(|steps| steps.as_mut().map(|steps| steps.push(step())));
}

impl<const M: usize, const ORDER: i64> Formal<M, ORDER> {
    pub fn basis() -> [Self; M] {
        from_fn(|i| Self(from_fn(|j| i64::from(i == j))))
    }

    fn reduced(coefficient: impl Fn(usize) -> i64) -> Self {
        Self(from_fn(|j| coefficient(j).checked_rem_euclid(ORDER).unwrap_or(coefficient(j))))
    }
}

impl<const M: usize, const ORDER: i64> Element for Formal<M, ORDER> {
    fn negate(&self) -> Self {
        record(|| Step::Negate);
        Self::reduced(|j| -self.0[j])
    }

    fn select(mask: u64, yes: &Self, no: &Self) -> Self {
        record(|| Step::Select);
        assert!(mask == 0 || mask == u64::MAX);
        if mask == 0 { *no } else { *yes }
    }
}

impl<const M: usize, const ORDER: i64> Group for Formal<M, ORDER> {
    fn identity() -> Self {
        Self([0; M])
    }

    fn add(&self, other: &Self) -> Self {
        let sum = Self::reduced(|j| self.0[j] + other.0[j]);
        record(|| Step::Add(sum.0.into()));
        sum
    }

    fn double(&self) -> Self {
        let double = Self::reduced(|j| 2 * self.0[j]);
        record(|| Step::Double(double.0.into()));
        double
    }
}
