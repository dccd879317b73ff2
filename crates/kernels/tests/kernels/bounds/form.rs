//! Affine forms: sums of multiples of unknowns, each of which lies in a range.
//!
//! An interval would forget that the second FMA of a column subtracts the very product that the first has added.
use fourfold_kernels::field::column::power_of_two;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// The least and the greatest value.
pub type Range = [f64; 2];

/// The unknown that constants are multiples of.
const ONE: usize = 0;
/// Zero is a multiple of any power of two. This one leaves room to compute with.
const GRAIN_OF_ZERO: i32 = 500;

thread_local! {
    static UNKNOWNS: RefCell<Vec<Range>> = RefCell::new(vec![[1.0; 2]]);
    /// The unknown that stands for the product of two others.
    static MONOMIALS: RefCell<BTreeMap<[usize; 2], usize>> = const { RefCell::new(BTreeMap::new()) };
}

fn unknown(range: Range) -> usize {
    UNKNOWNS.with_borrow_mut(|unknowns| {
        unknowns.push(range);
        unknowns.len() - 1
    })
}

fn range_of(unknown: usize) -> Range {
    UNKNOWNS.with_borrow(|unknowns| unknowns[unknown])
}

/// The rounded sum, and its error.
fn sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let of_b = sum - a;
    (sum, (a - (sum - of_b)) + (b - of_b))
}

/// The rounded product, and its error.
fn product(a: f64, b: f64) -> (f64, f64) {
    let product = a * b;
    assert!(a == 0.0 || b == 0.0 || (1e-270..1e270).contains(&product.abs()), "too near a subnormal or infinity");
    (product, a.mul_add(b, -product))
}

/// The doubles on either side of an exact result.
fn around((value, error): (f64, f64)) -> Range {
    [if error < 0.0 { value.next_down() } else { value }, if error > 0.0 { value.next_up() } else { value }]
}

fn hull(a: Range, b: Range) -> Range {
    [a[0].min(b[0]), a[1].max(b[1])]
}

fn range_of_product(a: Range, b: Range) -> Range {
    let [first, second] = a.map(|a| hull(around(product(a, b[0])), around(product(a, b[1]))));
    hull(first, second)
}

/// A set of real numbers.
#[derive(Clone)]
pub struct Form {
    /// Unknowns in rising order, with their coefficients.
    terms: Vec<(usize, f64)>,
    /// Every value is a multiple of 2^`grain`.
    pub grain: i32,
    /// Whether the error of a rounding has gone into the terms.
    has_error: bool,
}

impl Form {
    pub fn constant(value: f64) -> Self {
        if value == 0.0 {
            return Self { terms: vec![], grain: GRAIN_OF_ZERO, has_error: false };
        }
        assert!(value.is_normal(), "a constant is subnormal or not finite");
        let grain = exponent(value) - 52 + value.to_bits().trailing_zeros().min(52) as i32;
        Self { terms: vec![(ONE, value)], grain, has_error: false }
    }

    /// Any multiple of 2^`grain` in the range, whatever all other values are.
    pub fn any(range: Range, grain: i32) -> Self {
        Self { terms: vec![(unknown(range), 1.0)], grain, has_error: false }
    }

    /// From terms in any order, whose coefficients come with their rounding errors. Each error becomes an unknown.
    fn collect(mut parts: Vec<(usize, (f64, f64))>, grain: i32, has_error: bool) -> Self {
        assert!(grain >= -1022, "a value may be subnormal");
        parts.sort_by_key(|part| part.0);
        let (mut terms, mut errors) = (Vec::with_capacity(parts.len()), vec![]);
        for like in parts.chunk_by(|a, b| a.0 == b.0) {
            let (name, mut total) = (like[0].0, 0.0);
            for &(_, (coefficient, error)) in like {
                let lost;
                (total, lost) = sum(total, coefficient);
                errors.extend([error, lost].iter().filter(|&&e| e != 0.0).map(|&e| (unknown(range_of(name)), e)));
            }
            terms.extend((total != 0.0).then_some((name, total)));
        }
        terms.append(&mut errors);
        Self { terms, grain: grain.min(GRAIN_OF_ZERO), has_error }
    }

    pub fn range(&self) -> Range {
        // The constant goes last, since it may dwarf the rest.
        let [low, high] = self.terms.iter().rev().fold([0.0; 2], |total, &(name, coefficient)| {
            let term = range_of(name).map(|end| around(product(coefficient, end)));
            let term = hull(term[0], term[1]);
            parts!(end => around(sum(total[end], term[end]))[end])
        });
        let unit = power_of_two(self.grain);
        [(low / unit).ceil() * unit, (high / unit).floor() * unit]
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::any(hull(self.range(), other.range()), self.grain.min(other.grain))
    }

    pub fn negative(&self) -> Self {
        Self { terms: self.terms.iter().map(|&(name, coefficient)| (name, -coefficient)).collect(), ..*self }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let parts = self.terms.iter().chain(&other.terms).map(|&(name, coefficient)| (name, (coefficient, 0.0)));
        Self::collect(parts.collect(), self.grain.min(other.grain), self.has_error || other.has_error)
    }

    /// Short forms are multiplied out, so that Karatsuba's terms cancel. Long ones give a new unknown.
    pub fn times(&self, other: &Self) -> Self {
        let is_constant = |form: &Self| form.terms.iter().all(|term| term.0 == ONE);
        let grain = self.grain + other.grain;
        if self.terms.len().max(other.terms.len()) > 4 && !is_constant(self) && !is_constant(other) {
            return Self::collect(
                vec![(unknown(range_of_product(self.range(), other.range())), (1.0, 0.0))],
                grain,
                false,
            );
        }
        let monomial = |a: usize, b: usize| match [a.min(b), a.max(b)] {
            [ONE, name] => name,
            pair => MONOMIALS.with_borrow_mut(|monomials| {
                *monomials.entry(pair).or_insert_with(|| unknown(range_of_product(range_of(a), range_of(b))))
            }),
        };
        let row = |&(a, x): &(usize, f64)| other.terms.iter().map(move |&(b, y)| (monomial(a, b), product(x, y)));
        Self::collect(self.terms.iter().flat_map(row).collect(), grain, self.has_error || other.has_error)
    }

    /// A limb that comes out of a column or a carry becomes one unknown, which keeps forms short. A sum that still has
    /// its bias is not yet such a limb.
    pub fn shortened(self) -> Self {
        let has_bias = self.terms.first().is_some_and(|term| term.0 == ONE);
        if self.has_error && !has_bias { Self::any(self.range(), self.grain) } else { self }
    }

    /// The exponent that all values share, along with their sign.
    pub fn binade(&self) -> Option<i32> {
        let [low, high] = self.range();
        (low.to_bits() >> 52 == high.to_bits() >> 52).then(|| exponent(low))
    }

    /// The nearest double. That must be the value itself, unless a large constant fixes the place of the rounding.
    pub fn rounded(self) -> Self {
        let [low, high] = self.range();
        if high.max(-low) <= power_of_two(53 + self.grain) {
            return self;
        }
        let Some(binade) = self.binade() else {
            panic!("a double may be inexact: {low:e} to {high:e} in steps of 2^{}", self.grain)
        };
        let half = power_of_two(binade - 53);
        Self { grain: binade - 52, has_error: true, ..self.plus(&Self::any([-half, half], self.grain)) }
    }
}

pub fn exponent(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7ff) as i32 - 1023
}
