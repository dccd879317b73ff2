//! Ted127-glv4 on ARMv7, with its products and reductions on the ARM core, on NEON, or on both.

use std::hint::black_box;

use fourfold_kernels::arch::arm::has_neon;
use fourfold_kernels::arch::arm::p5997::{Units, Visitor, select};
use fourfold_kernels::arch::{Pair, Routines};
use fourfold_research::kernels::arm::ted127_mul_generator;

use crate::Subject;
use crate::section::measure;

const VARIANTS: [(&str, Units); 3] = [("arm", Units::Arm), ("neon", Units::Neon), ("interleaved", Units::Both)];

pub const UNITS: Subject = Subject {
    name: "ted127-units",
    variants: || VARIANTS.iter().filter(|_| has_neon()).map(|&(name, _)| name).collect(),
    run: |variant, rounds| {
        let (_, units) = VARIANTS.iter().find(|&&(name, _)| name == variant).ok_or("unknown variant")?;
        select::<Rounds>(*units).ok_or("the core has no NEON")?(rounds);
        Ok(())
    },
};

struct Rounds;

impl Visitor for Rounds {
    type Output = fn(u32);

    fn routines<M: Routines>() -> fn(u32) {
        |rounds| {
            let mut x: Pair = [[0xa5a5_a5a5_a5a5_a5a5, 1], [2, 0x5a5a_5a5a_5a5a_5a5a]];
            for _ in 0..rounds {
                let y = M::square(&x);
                x = M::mul(&x, &y);
                measure("Product", &|| black_box(&M::mul(&x, &y))[0][0] as u32);
                measure("Square", &|| black_box(&M::square(&x))[0][0] as u32);
                let scalar = [x[0][0], x[0][1], x[1][0], x[1][1] >> 13];
                measure("Variable-base", &|| black_box(&ted127_mul_generator::<M>(&scalar))[0][0][0]);
            }
        }
    }
}
