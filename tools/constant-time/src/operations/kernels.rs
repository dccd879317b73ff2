//! The fields on doubles alone. The secret bytes are their operands, in every lane.

use fourfold_kernels::arch::x86_64::{Tier, Visitor, select};
use fourfold_kernels::arch::{Eight, Four, Ifma, Lanes, Vector};
use fourfold_kernels::field::{Arith, Fp2, p127, p414};

use super::List;
use crate::secrets::Secrets;

type Kernel = fn(&mut Secrets);

/// Each operand goes through every operation again and again, so that a slow path would add up.
fn exercise<F: Arith>(stored: [F::Stored; 2]) {
    F::Lanes::enter(
        #[inline(always)]
        || {
            for _ in 0..16 {
                let [a, b] = std::hint::black_box(&stored);
                let (a, b) = (F::carry(F::load(|_| a).into()), F::carry(F::load(|_| b).into()));
                let (sum, difference) = (F::Loose::from(a) + b.into(), F::Loose::from(a) - b.into());
                std::hint::black_box((a * b, F::carry(F::square_wide(&sum) - F::mul_wide(&a.into(), &difference))));
            }
        },
    )
}

fn words<const N: usize>(secrets: &mut Secrets, top_bits: u32) -> [u64; N] {
    let mut words = [(); N].map(|()| u64::from_le_bytes(secrets.bytes()));
    words[N - 1] &= (1 << top_bits) - 1;
    words
}

fn both<V: Vector>() -> Option<[Kernel; 2]> {
    Some([
        |secrets| exercise::<Fp2<p127::Doubles<V>>>([(); 2].map(|()| [words(secrets, 63), words(secrets, 63)])),
        |secrets| exercise::<p414::Fp<p414::Doubles<V>>>([words(secrets, 30), words(secrets, 30)]),
    ])
}

struct OnDoubles;

impl Visitor for OnDoubles {
    type Output = Option<[Kernel; 2]>;

    fn bmi2<M>() -> Self::Output {
        None
    }

    fn avx2<M, V: Four>() -> Self::Output {
        both::<V>()
    }

    fn avx512<M, V: Eight>() -> Self::Output {
        both::<V>()
    }

    fn ifma<M, V: Ifma>() -> Self::Output {
        None
    }
}

pub fn add(list: &mut List) {
    for (tier, lanes) in [(Tier::Avx2, 4), (Tier::Avx512, 8)] {
        if let Some([p127, p414]) = select::<OnDoubles>(tier).flatten() {
            list.add(&format!("2^127 - 1 in {lanes} lanes of doubles"), p127);
            list.add(&format!("2^414 - 17 in {lanes} lanes of doubles"), p414);
        }
    }
}
