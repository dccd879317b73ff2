//! Integers modulo the group order N. Montgomery's form of a is a R, with R = 2^256.
use fourfold::fourq::Scalar;
use fourfold::fourqlib::{self as library, montgomery_product, to_montgomery, wipe_after_scalars};

use crate::buffer::Bytes;

pub fn scalar(buffer: &Bytes) -> Scalar {
    Scalar::from_bytes_mod_order(&buffer.get())
}

const ONE: library::Bytes = {
    let mut bytes = [0; 32];
    bytes[0] = 1;
    bytes
};

/// The operands may be secret, as APSI's keys and blinds are.
fn compute(out: &Bytes, work: impl FnOnce() -> library::Bytes) {
    wipe_after_scalars(|| out.set(work()))
}

#[unsafe(no_mangle)]
extern "C" fn modulo_order(a: &Bytes, c: &Bytes) {
    compute(c, || library::scalar_residue(&a.get()))
}

#[unsafe(no_mangle)]
extern "C" fn add_mod_order(a: &Bytes, b: &Bytes, c: &Bytes) {
    compute(c, || library::scalar_sum(&a.get(), &b.get()))
}

#[unsafe(no_mangle)]
extern "C" fn subtract_mod_order(a: &Bytes, b: &Bytes, c: &Bytes) {
    compute(c, || library::scalar_difference(&a.get(), &b.get()))
}

#[unsafe(no_mangle)]
extern "C" fn to_Montgomery(a: &Bytes, c: &Bytes) {
    compute(c, || to_montgomery(&a.get()))
}

#[unsafe(no_mangle)]
extern "C" fn from_Montgomery(a: &Bytes, c: &Bytes) {
    compute(c, || montgomery_product(&a.get(), &ONE))
}

#[unsafe(no_mangle)]
extern "C" fn Montgomery_multiply_mod_order(a: &Bytes, b: &Bytes, c: &Bytes) {
    compute(c, || montgomery_product(&a.get(), &b.get()))
}

/// The inverse of a R lacks R² to be that of a in Montgomery's form.
#[unsafe(no_mangle)]
extern "C" fn Montgomery_inversion_mod_order(a: &Bytes, c: &Bytes) {
    fourfold::wipe_after(|| {
        let inverse = scalar(a).invert().unwrap_or(Scalar::ZERO).to_bytes();
        c.set(to_montgomery(&to_montgomery(&inverse)))
    })
}
