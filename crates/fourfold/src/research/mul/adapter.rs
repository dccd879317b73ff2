//! A user's group as one of the library's.
use super::{Element, Entry, Group};
use core::marker::PhantomData;
use fourfold_kernels::recode::Digit;
use fourfold_kernels::{ct, engine};

/// The group `G`, with computed entries `E` and stored entries `S`.
pub struct Adapter<G, E = G, S = E>(PhantomData<(G, E, S)>);

fn signed<E: Element>(entry: &E, negate: u64) -> E {
    E::select(negate, &entry.negate(), entry)
}

/// The signed entry that `digit` names, having read every entry.
fn lookup<E: Element>(table: &[E], digit: Digit<u64>) -> E {
    let mut found = table[0];
    for (position, entry) in table.iter().enumerate().skip(1) {
        found = E::select(ct::is(digit.index, position), entry, &found);
    }
    signed(&found, digit.negate)
}

impl<G: Group, E: Entry<G>, S: Entry<G>> engine::Engine for Adapter<G, E, S> {
    type Lanes = u64;
    type Features = u64;
    type Point = G;
    type Addend = G;
    type Entry = E;
    type Stored = S;

    fn identity() -> G {
        G::identity()
    }

    fn addend(point: &G) -> G {
        *point
    }

    fn entry(addend: &G) -> E {
        E::from_point(addend)
    }

    fn set_sum(point: &mut G, addend: &G, entry: &E) {
        *point = entry.add_to(addend)
    }

    fn double(point: &mut G) {
        *point = point.double()
    }

    fn add(point: &mut G, entry: &E, negate: u64) {
        *point = signed(entry, negate).add_to(point)
    }

    fn add_stored<'a>(point: &mut G, entry: impl Fn(usize) -> &'a S, negate: u64) {
        *point = signed(entry(0), negate).add_to(point)
    }

    fn start<const N: usize>(table: &[E; N], digit: Digit<u64>) -> G {
        lookup(table, digit).to_point()
    }

    fn add_from<const N: usize>(point: &mut G, table: &[E; N], digit: Digit<u64>) {
        *point = lookup(table, digit).add_to(point)
    }

    fn start_stored(table: &[S], digit: Digit<u64>) -> G {
        lookup(table, digit).to_point()
    }

    fn add_stored_from(point: &mut G, table: &[S], digit: Digit<u64>) {
        *point = lookup(table, digit).add_to(point)
    }
}
