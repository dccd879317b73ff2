//! Integers modulo the group order N. Montgomery's form of a is a R, with R = 2^256.
use fourfold::fourq::Scalar;
use fourfold::fourqlib::{montgomery_product, to_montgomery};

use crate::buffer::{Bytes, Wiped};

pub fn scalar(buffer: &Bytes) -> Scalar {
    Scalar::from_bytes_mod_order(&buffer.get())
}

#[unsafe(no_mangle)]
extern "C" fn modulo_order(a: &Bytes, c: &Bytes) {
    c.set(scalar(a).to_bytes())
}

#[unsafe(no_mangle)]
extern "C" fn add_mod_order(a: &Bytes, b: &Bytes, c: &Bytes) {
    c.set((scalar(a) + scalar(b)).to_bytes())
}

#[unsafe(no_mangle)]
extern "C" fn subtract_mod_order(a: &Bytes, b: &Bytes, c: &Bytes) {
    c.set((scalar(a) - scalar(b)).to_bytes())
}

#[unsafe(no_mangle)]
extern "C" fn to_Montgomery(a: &Bytes, c: &Bytes) {
    c.set(to_montgomery(&a.get()))
}

#[unsafe(no_mangle)]
extern "C" fn from_Montgomery(a: &Bytes, c: &Bytes) {
    c.set(montgomery_product(&a.get(), &Scalar::ONE.to_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn Montgomery_multiply_mod_order(a: &Bytes, b: &Bytes, c: &Bytes) {
    c.set(montgomery_product(&a.get(), &b.get()))
}

/// The inverse of a R lacks R² to be that of a in Montgomery's form.
#[unsafe(no_mangle)]
extern "C" fn Montgomery_inversion_mod_order(a: &Bytes, c: &Bytes) {
    let inverse = Wiped(scalar(a).invert().unwrap_or(Scalar::ZERO).to_bytes());
    c.set(to_montgomery(&Wiped(to_montgomery(&inverse))))
}
