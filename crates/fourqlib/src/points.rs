//! Points, in FourQlib's affine and projective layouts.
use fourfold::fourq::{Point, Scalar};
use fourfold::fourqlib::{self as library, Plain};

use crate::buffer::{Bytes, Elements};
use crate::choose_backend;
use crate::scalars::scalar;
use crate::status::{Status, answer, given, succeeds};

pub type Affine = Elements<2>;
type Projective = Elements<5>;
type Prepared = Elements<4>;

pub fn plain(point: Point) -> Plain {
    let bytes = point.to_uncompressed();
    [0, 1].map(|i| bytes.as_chunks().0[i])
}

#[unsafe(no_mangle)]
extern "C" fn eccset(point: &Affine) {
    point.set(plain(Point::GENERATOR))
}

#[unsafe(no_mangle)]
extern "C" fn ecc_mul(point: &Affine, k: &Bytes, out: &Affine, clear_cofactor: bool) -> bool {
    succeeds(out, || Some(library::mul(&library::checked(&point.get())?, &k.get(), clear_cofactor)))
}

#[unsafe(no_mangle)]
extern "C" fn ecc_mul_fixed(k: &Bytes, out: &Affine) -> bool {
    succeeds(out, || Some(plain(Point::mul_base(&scalar(k)))))
}

#[unsafe(no_mangle)]
extern "C" fn ecc_mul_double(k: &Bytes, point: &Affine, l: &Bytes, out: &Affine) -> bool {
    succeeds(out, || Some(library::double_mul_vartime(&k.get(), &l.get(), &library::checked(&point.get())?)))
}

#[unsafe(no_mangle)]
extern "C" fn ecc_point_in_subgroup(point: &Affine) -> bool {
    choose_backend();
    library::checked(&point.get()).is_some_and(|point| point.to_subgroup().is_ok())
}

#[unsafe(no_mangle)]
extern "C" fn HashToCurve(element: Option<&Bytes>, out: Option<&Affine>) -> Status {
    answer(out, || Ok(plain(Point::map(&given(element)?.get()))))
}

#[unsafe(no_mangle)]
extern "C" fn encode(point: &Affine, out: &Bytes) {
    out.set(library::encode(&point.get()))
}

#[unsafe(no_mangle)]
extern "C" fn decode(bytes: Option<&Bytes>, out: Option<&Affine>) -> Status {
    answer(out, || library::decode(&given(bytes)?.get()).map_err(|_| Status::Error))
}

#[unsafe(no_mangle)]
extern "C" fn point_setup(point: &Affine, out: &Projective) {
    let [x, y] = *point.get();
    out.set([x, y, Scalar::ONE.to_bytes(), x, y])
}

/// A projective point begins with X and Y.
#[unsafe(no_mangle)]
extern "C" fn ecc_point_validate(point: &Affine) -> bool {
    library::checked(&point.get()).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn eccnorm(point: &Projective, out: &Affine) {
    choose_backend();
    // The point may be a shared secret.
    fourfold::wipe_after(|| out.set(library::normalise(&point.get())))
}

#[unsafe(no_mangle)]
extern "C" fn R1_to_R2(point: &Projective, out: &Prepared) {
    out.set(library::r2(&point.get()))
}

#[unsafe(no_mangle)]
extern "C" fn R1_to_R3(point: &Projective, out: &Prepared) {
    out.set(library::r3(&point.get()))
}

#[unsafe(no_mangle)]
extern "C" fn eccadd_core(r2: &Prepared, r3: &Prepared, out: &Projective) {
    out.set(library::add(&r2.get(), &r3.get()))
}

#[unsafe(no_mangle)]
extern "C" fn eccadd(r2: &Prepared, point: &Projective) {
    point.set(library::add(&r2.get(), &library::r3(&point.get())))
}

#[unsafe(no_mangle)]
extern "C" fn eccdouble(point: &Projective) {
    point.set(library::double(&point.get()))
}

#[unsafe(no_mangle)]
extern "C" fn cofactor_clearing(point: &Projective) {
    choose_backend();
    point.set(library::clear_cofactor(&point.get()))
}
