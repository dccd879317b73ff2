//! The group operations on C's buffers, for either curve. All have the contract of [`crate::boundary`].
#![allow(unsafe_op_in_unsafe_fn, reason = "each function only hands its pointers on, under the same contract")]
use std::ffi::{c_int, c_uint};

use fourfold::group::{Bytes, Complete, Curve, CurvePoint, Point, Scalar};
use fourfold::{Batch, Error};
use fourfold_interop::SysRng;
use zeroize::{Zeroize, Zeroizing};

use crate::boundary::{Chunk, Many, Output, Rows, answer, array, call, wipe};
use crate::failure::Result;

unsafe fn scalar<C: Curve>(k: *const u8) -> Result<Scalar<C>> {
    array(k).map(Scalar::from_bytes_mod_order)
}

unsafe fn curve_point<C: Curve>(point: *const u8) -> Result<CurvePoint<C>> {
    Ok(CurvePoint::from_bytes(array::<C::Uncompressed>(point)?.as_ref())?)
}

unsafe fn subgroup_point<C: Curve>(point: *const u8) -> Result<Point<C>> {
    Ok(curve_point(point)?.to_subgroup()?)
}

pub fn encode<C: Curve>(point: Point<C>) -> C::Uncompressed {
    Zeroizing::new(point).to_uncompressed()
}

pub unsafe fn scalar_random<C: Curve>(out: *mut u8) -> c_int {
    answer(out, || Ok(Scalar::<C>::random(&mut SysRng)?.to_bytes()))
}

pub unsafe fn scalar_invert<C: Curve>(a: *const u8, out: *mut u8) -> c_int {
    answer(out, || Ok(scalar::<C>(a)?.invert()?.to_bytes()))
}

type Operator<T> = fn(T, T) -> T;

pub unsafe fn scalars<C: Curve>(operator: Operator<Scalar<C>>, a: *const u8, b: *const u8, out: *mut u8) -> c_int {
    answer(out, || Ok(operator(scalar(a)?, scalar(b)?).to_bytes()))
}

pub unsafe fn points<C: Complete>(
    operator: Operator<CurvePoint<C>>,
    p: *const u8,
    q: *const u8,
    out: *mut u8,
) -> c_int {
    answer(out, || Ok(operator(curve_point(p)?, curve_point(q)?).to_uncompressed()))
}

pub unsafe fn mul_base<C: Curve>(k: *const u8, out: *mut u8) -> c_int {
    answer(out, || Ok(encode(Point::<C>::mul_base(&scalar(k)?))))
}

pub unsafe fn mul<C: Curve>(k: *const u8, p: *const u8, out: *mut u8) -> c_int {
    answer(out, || Ok(encode(subgroup_point::<C>(p)? * scalar(k)?)))
}

pub unsafe fn double_mul_vartime<C: Curve>(k: *const u8, l: *const u8, q: *const u8, out: *mut u8) -> c_int {
    answer(out, || {
        Ok(Point::<C>::double_mul_vartime(&scalar(k)?, &scalar(l)?, &subgroup_point(q)?).to_uncompressed_vartime())
    })
}

pub unsafe fn compress<C: Curve>(p: *const u8, out: *mut u8) -> c_int {
    answer(out, || Ok(curve_point::<C>(p)?.to_bytes()))
}

pub unsafe fn decompress<C: Curve>(p: *const u8, out: *mut u8) -> c_int {
    answer(out, || Ok(CurvePoint::<C>::from_bytes(array::<C::Compressed>(p)?.as_ref())?.to_uncompressed()))
}

pub unsafe fn check_subgroup<C: Curve>(p: *const u8) -> c_int {
    call(|| subgroup_point::<C>(p).map(drop))
}

pub unsafe fn clear_cofactor<C: Curve>(p: *const u8, out: *mut u8) -> c_int {
    answer(out, || Ok(encode(curve_point::<C>(p)?.clear_cofactor())))
}

fn read_scalars<C: Curve>(chunk: &Chunk, rows: &Rows<C::ScalarBytes>) -> Vec<Scalar<C>> {
    chunk.read(rows).iter().map(Scalar::from_bytes_mod_order).collect()
}

fn encode_all<C: Curve>(mut points: Vec<Point<C>>) -> Vec<C::Uncompressed> {
    let encoded = Batch::new().to_uncompressed(&points);
    points.iter_mut().for_each(Zeroize::zeroize);
    encoded
}

/// A batch that makes a point of each item, and refuses none.
pub unsafe fn to_points<C: Curve, T: Bytes>(
    mut many: Many,
    items: *const u8,
    out: *mut u8,
    work: impl Fn(&Chunk, &Rows<T>) -> Vec<Point<C>> + Sync,
) -> Result {
    let (items, out) = (many.rows(items)?, many.output(out, size_of::<C::Uncompressed>())?);
    many.run(|chunk| {
        let mut results = encode_all(work(chunk, &items));
        chunk.write(&out, &results);
        wipe(&mut results);
        Ok(())
    })
}

/// Writes the results of the points that were decoded. `filler` stands in for the others, so the columns stay aligned.
fn where_decoded<P: Copy, T: Bytes>(
    chunk: &mut Chunk,
    [out, ok]: &[Output; 2],
    decoded: &[std::result::Result<P, Error>],
    filler: P,
    work: impl FnOnce(&Chunk, &[P]) -> Result<Vec<T>>,
) -> Result {
    let points: Vec<P> = decoded.iter().map(|point| point.unwrap_or(filler)).collect();
    let mut results = work(chunk, &points)?;
    let accepted = decoded.iter().zip(&results).map(|(point, result)| point.is_ok().then_some(result.as_ref()));
    chunk.write_accepted(out, ok, accepted);
    wipe(&mut results);
    Ok(())
}

/// A batch that multiplies points of the subgroup.
unsafe fn multiply<C: Curve>(
    mut many: Many,
    points: *const u8,
    [out, ok]: [*mut u8; 2],
    work: impl Fn(&Chunk, &[Point<C>]) -> std::result::Result<Vec<Point<C>>, Error> + Sync,
) -> Result {
    let points = many.rows::<C::Uncompressed>(points)?;
    let outputs = [many.output(out, size_of::<C::Uncompressed>())?, many.output(ok, 1)?];
    many.run(|chunk| {
        let decoded = Batch::new().decode_subgroup(chunk.read(&points));
        where_decoded(chunk, &outputs, &decoded, Point::GENERATOR, |chunk, points| Ok(encode_all(work(chunk, points)?)))
    })
}

/// A batch that turns points of any order from the encoding `From` into `To`.
unsafe fn recode<C: Curve, From: Bytes, To: Bytes>(
    mut many: Many,
    points: *const u8,
    [out, ok]: [*mut u8; 2],
    encode: fn(&Batch, &[CurvePoint<C>]) -> Vec<To>,
) -> Result {
    let points = many.rows::<From>(points)?;
    let outputs = [many.output(out, size_of::<To>())?, many.output(ok, 1)?];
    many.run(|chunk| {
        let decoded = Batch::new().decode(chunk.read(&points));
        where_decoded(chunk, &outputs, &decoded, CurvePoint::IDENTITY, |_, points| Ok(encode(&Batch::new(), points)))
    })
}

pub unsafe fn mul_base_many<C: Curve>(n: usize, k: *const u8, out: *mut u8, threads: c_uint) -> c_int {
    Many::call(n, threads, |many| {
        to_points(many, k, out, |chunk, k| Batch::new().mul_base(&read_scalars::<C>(chunk, k)))
    })
}

pub unsafe fn mul_many<C: Curve>(
    n: usize,
    k: *const u8,
    p: *const u8,
    outputs: [*mut u8; 2],
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| {
        let k = many.rows(k)?;
        multiply::<C>(many, p, outputs, |chunk, p| Batch::new().mul(&read_scalars(chunk, &k), p))
    })
}

pub unsafe fn double_mul_many_vartime<C: Curve>(
    n: usize,
    [k, l, q]: [*const u8; 3],
    outputs: [*mut u8; 2],
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| {
        let (k, l) = (many.rows(k)?, many.rows(l)?);
        multiply::<C>(many, q, outputs, |chunk, q| {
            Batch::new().double_mul_vartime(&read_scalars(chunk, &k), &read_scalars(chunk, &l), q)
        })
    })
}

pub unsafe fn compress_many<C: Curve>(n: usize, p: *const u8, outputs: [*mut u8; 2], threads: c_uint) -> c_int {
    Many::call(n, threads, |many| recode::<C, C::Uncompressed, _>(many, p, outputs, Batch::to_bytes))
}

pub unsafe fn decompress_many<C: Curve>(n: usize, p: *const u8, outputs: [*mut u8; 2], threads: c_uint) -> c_int {
    Many::call(n, threads, |many| recode::<C, C::Compressed, _>(many, p, outputs, Batch::to_uncompressed))
}

pub unsafe fn check_subgroup_many<C: Curve>(n: usize, p: *const u8, ok: *mut u8, threads: c_uint) -> c_int {
    Many::call(n, threads, |mut many| {
        let (points, ok) = (many.rows::<C::Uncompressed>(p)?, many.output(ok, 1)?);
        many.run(|chunk| {
            chunk.flag(&ok, &Batch::new().decode_subgroup::<C>(chunk.read(&points)));
            Ok(())
        })
    })
}
