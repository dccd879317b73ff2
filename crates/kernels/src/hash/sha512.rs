//! SHA-512 of many messages at once, one in each lane. Timing depends on their lengths alone.
#[path = "generated/sha512.rs"]
mod constants;

use super::{Message, digest};
use crate::arch::{Lanes, MAX_LANES};
use crate::ct;
use constants::{INITIAL_STATE, ROUND_CONSTANTS};
use sha2::Sha512;
use sha2::block_api::compress512;

type Block = [u8; 128];

#[inline(always)]
fn rotate<L: Lanes>(x: L, bits: u32) -> L {
    (x >> bits) | (x << (64 - bits))
}

#[inline(always)]
fn compress<L: Lanes>(state: &mut [L; 8], blocks: &[Block; MAX_LANES]) {
    enter!(L, {
        let mut schedule = [L::splat(0); 80];
        for (i, word) in schedule[..16].iter_mut().enumerate() {
            *word = L::from_fn(|lane| u64::from_be_bytes(blocks[lane].as_chunks().0[i]));
        }
        for i in 16..80 {
            let (x, y) = (schedule[i - 15], schedule[i - 2]);
            let early = (rotate(x, 1) ^ rotate(x, 8) ^ (x >> 7)).wrapping_add(schedule[i - 16]);
            let late = (rotate(y, 19) ^ rotate(y, 61) ^ (y >> 6)).wrapping_add(schedule[i - 7]);
            schedule[i] = early.wrapping_add(late);
        }
        let mut working = *state;
        for (words, constants) in schedule.as_chunks::<8>().0.iter().zip(ROUND_CONSTANTS.as_chunks::<8>().0) {
            unroll!(i in [0, 1, 2, 3, 4, 5, 6, 7] => {
                let [a, b, c, d, e, f, g, h] = working;
                let first = (h.wrapping_add(words[i]).wrapping_add(L::splat(constants[i])))
                    .wrapping_add(L::choose(e, f, g))
                    .wrapping_add(rotate(e, 14) ^ rotate(e, 18) ^ rotate(e, 41));
                let second = (rotate(a, 28) ^ rotate(a, 34) ^ rotate(a, 39)).wrapping_add(L::choose(a ^ b, c, b));
                working = [first.wrapping_add(second), a, b, c, d.wrapping_add(first), e, f, g];
            });
        }
        for (word, working) in state.iter_mut().zip(working) {
            *word = word.wrapping_add(working);
        }
        ct::wipe_all(&mut schedule, L::splat(0));
    })
}

/// A message on its way through a lane.
#[derive(Clone, Copy)]
struct Job<'a> {
    index: usize,
    rest: Message<'a>,
    length: u128,
    /// Whether the bit that starts the padding has been written.
    marked: bool,
}

impl<'a> Job<'a> {
    fn new((index, message): (usize, &Message<'a>)) -> Self {
        Self { index, rest: *message, length: message.iter().map(|part| part.len() as u128).sum(), marked: false }
    }

    /// Writes the next block of the padded message, and says whether it is the last.
    fn next_block(&mut self, block: &mut Block) -> bool {
        *block = [0; 128];
        let mut filled = 0;
        for part in &mut self.rest {
            let (taken, rest) = part.split_at(part.len().min(128 - filled));
            block[filled..][..taken.len()].copy_from_slice(taken);
            (*part, filled) = (rest, filled + taken.len());
        }
        if filled < 128 && !self.marked {
            (block[filled], self.marked, filled) = (0x80, true, filled + 1);
        }
        if filled <= 112 {
            block[112..].copy_from_slice(&(8 * self.length).to_be_bytes());
        }
        filled <= 112
    }
}

/// The words are hidden from the compiler, which would otherwise fetch them with a gather.
#[inline(always)]
fn state_of(states: &[[u64; MAX_LANES]; 8], lane: usize) -> [u64; 8] {
    unroll!(i in [0, 1, 2, 3, 4, 5, 6, 7] => states[i][lane].opaque())
}

fn write(state: [u64; 8], digest: &mut [u8; 64]) {
    digest.copy_from_slice(state.map(u64::to_be_bytes).as_flattened());
}

/// A lane that finishes takes the next message, so lengths may differ. The last few finish in scalar code.
#[inline(never)]
pub fn digest_many<L: Lanes>(messages: &[Message], out: &mut [[u8; 64]]) {
    const FEWEST_BUSY: usize = 3;
    if L::COUNT.min(messages.len()) < FEWEST_BUSY {
        return messages.iter().zip(out).for_each(|(message, out)| *out = digest::<Sha512>(*message));
    }
    let mut waiting = messages.iter().enumerate().map(Job::new);
    let mut jobs = [None; MAX_LANES];
    let mut blocks = [[0; 128]; MAX_LANES];
    let mut states = [[0; MAX_LANES]; 8];
    enter!(L, {
        loop {
            for (lane, job) in jobs[..L::COUNT].iter_mut().enumerate().filter(|(_, job)| job.is_none()) {
                *job = waiting.next();
                states.iter_mut().zip(INITIAL_STATE).for_each(|(words, initial)| words[lane] = initial);
            }
            if jobs[..L::COUNT].iter().flatten().count() < FEWEST_BUSY {
                break;
            }
            let mut last = [false; MAX_LANES];
            for lane in 0..L::COUNT {
                last[lane] = jobs[lane].as_mut().is_some_and(|job| job.next_block(&mut blocks[lane]));
            }
            let mut state = unroll!(i in [0, 1, 2, 3, 4, 5, 6, 7] => L::from_fn(|lane| states[i][lane]));
            compress(&mut state, &blocks);
            for (words, state) in states.iter_mut().zip(state) {
                words[..L::COUNT].copy_from_slice(&state.to_array()[..L::COUNT]);
            }
            for lane in 0..L::COUNT {
                if let Some(job) = jobs[lane].take_if(|_| last[lane]) {
                    write(state_of(&states, lane), &mut out[job.index]);
                }
            }
        }
    });
    for (lane, job) in jobs.iter_mut().enumerate() {
        let Some(job) = job else { continue };
        let (mut state, mut last) = (state_of(&states, lane), false);
        while !last {
            last = job.next_block(&mut blocks[0]);
            compress512(&mut state, &blocks[..1]);
        }
        write(state, &mut out[job.index]);
    }
    ct::wipe(&mut blocks, [[0; 128]; MAX_LANES]);
    ct::wipe(&mut states, [[0; MAX_LANES]; 8]);
}
