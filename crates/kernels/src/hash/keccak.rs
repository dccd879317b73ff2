//! The leaves of KangarooTwelve's tree (RFC 9861), one in each lane.
use crate::arch::Lanes;

/// A leaf is hashed by itself, to a *chaining value* of 32 bytes.
pub type Leaf = [u8; 8192];

/// The words of the state that take input.
const RATE: usize = 21;

/// Those of Keccak-f's last twelve rounds, from the shift register of FIPS 202.
const ROUND_CONSTANTS: [u64; 12] = {
    let (mut constants, mut register, mut step) = ([0; 12], 1u32, 0);
    while step < 24 * 7 {
        if step >= 12 * 7 {
            constants[step / 7 - 12] |= ((register & 1) as u64) << ((1 << (step % 7)) - 1);
        }
        (register, step) = (register << 1 ^ ((register >> 7) * 0x171), step + 1);
    }
    constants
};

/// By how much the step ρ rotates word x + 5y.
const ROTATIONS: [u32; 25] = {
    let (mut rotations, mut x, mut y, mut t) = ([0; 25], 1, 0, 1);
    while t <= 24 {
        rotations[x + 5 * y] = t * (t + 1) / 2 % 64;
        (x, y, t) = (y, (2 * x + 3 * y) % 5, t + 1);
    }
    rotations
};

#[inline(always)]
fn rotate<L: Lanes>(word: L, bits: u32) -> L {
    if bits == 0 { word } else { (word << bits) | (word >> (64 - bits)) }
}

/// One round, from one state into another.
#[inline(always)]
fn round<L: Lanes>(from: &[L; 25], to: &mut [L; 25], constant: u64) {
    macro_rules! five {
        ($i:ident => $value:expr) => { unroll!($i in [0, 1, 2, 3, 4] => $value) };
    }
    let parity = five!(x => from[x] ^ from[x + 5] ^ from[x + 10] ^ from[x + 15] ^ from[x + 20]);
    let theta = five!(x => parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1));
    five!(y => {
        // The step π brings this word to (x, y).
        let row = five!(x => {
            let source = (x + 3 * y) % 5 + 5 * x;
            rotate(from[source] ^ theta[source % 5], ROTATIONS[source])
        });
        five!(x => to[x + 5 * y] = row[x] ^ (row[(x + 1) % 5].inverted() & row[(x + 2) % 5]));
    });
    to[0] = to[0] ^ L::splat(constant);
}

/// Up to one leaf for each lane.
#[inline(never)]
fn hash_run<L: Lanes>(leaves: &[Leaf], out: &mut [[u8; 32]]) {
    const WORDS: usize = size_of::<Leaf>() / 8;
    enter!(L, {
        let [mut state, mut spare] = [[L::splat(0); 25]; 2];
        for first in (0..WORDS.div_ceil(RATE)).map(|block| block * RATE) {
            for (word, i) in state[..RATE].iter_mut().zip(first..WORDS) {
                let of_lane = |lane: usize| leaves[lane.min(leaves.len() - 1)].as_chunks().0[i];
                *word = *word ^ L::from_fn(|lane| u64::from_le_bytes(of_lane(lane)).opaque());
            }
            if first + RATE > WORDS {
                state[WORDS % RATE] = state[WORDS % RATE] ^ L::splat(0x0b);
                state[RATE - 1] = state[RATE - 1] ^ L::splat(1 << 63);
            }
            for &[even, odd] in ROUND_CONSTANTS.as_chunks().0 {
                // Kept in memory, each word is read where it is used. Otherwise the compiler spills far more.
                round(&state, core::hint::black_box(&mut spare), even);
                round(core::hint::black_box(&spare), core::hint::black_box(&mut state), odd);
            }
        }
        for (i, word) in state[..4].iter().enumerate() {
            for (out, word) in out.iter_mut().zip(word.to_array()) {
                out.as_chunks_mut().0[i] = word.to_le_bytes();
            }
        }
    })
}

/// Writes the chaining values of as many of the first leaves as are faster in lanes, and says how many that is.
pub fn hash_leaves<L: Lanes>(leaves: &[Leaf], out: &mut [[u8; 32]]) -> usize {
    const FEWEST: usize = 3;
    let mut done = 0;
    while const { L::COUNT >= FEWEST } && leaves.len() - done >= FEWEST {
        let run = done..leaves.len().min(done + L::COUNT);
        done = run.end;
        hash_run::<L>(&leaves[run.clone()], &mut out[run]);
    }
    done
}
