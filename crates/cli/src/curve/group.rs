//! The multiplications and encodings, which every curve has. The multiplications are timed from decoded inputs.

use fourfold::Batch;
use fourfold::group::{Bytes, Curve, CurvePoint, Point, Scalar};

use super::cases::{Result, answer, answer_all, column, copied, wipe, wipe_bytes};
use super::workloads::{Column, decoded, encoded, points, scalars};
use crate::operation::{Case, Field, Op, Operation, Sink};

trait Fields: Curve {
    const K: Field = Field { name: "scalar k", lengths: &[size_of::<Self::ScalarBytes>()] };
    const L: Field = Field { name: "scalar l", ..Self::K };
    const POINT: Field = Field { name: "uncompressed point", lengths: &[size_of::<Self::Uncompressed>()] };
    const COMPRESSED: Field = Field { name: "compressed point", lengths: &[size_of::<Self::Compressed>()] };
}

impl<C: Curve> Fields for C {}

pub fn operation<C: Curve>(op: Op) -> Option<Operation> {
    match op {
        Op::MulBase => Some(mul_base::<C>()),
        Op::Mul => Some(mul::<C>()),
        Op::DoubleMul => Some(double_mul::<C>()),
        Op::Compress => Some(compress::<C>()),
        Op::Decompress => Some(decompress::<C>()),
        Op::Agree | Op::Sign | Op::Verify | Op::VerifyCompatible | Op::Map => None,
    }
}

fn mul_base<C: Curve>() -> Operation {
    Operation {
        fields: &[C::K],
        single: |[k, ..], sink| answer(sink, Ok(Point::mul_base(&scalar::<C>(k)).to_uncompressed())),
        many: |batch, cases, sink| answer_points(batch, batch.mul_base(&column(cases, 0, scalar::<C>)), sink),
        workload: |_, count| {
            decoded(
                scalars::<C>(1, count),
                |k, i, sink| answer(sink, Ok(Point::mul_base(&k[i]).to_uncompressed())),
                |k, batch, sink| answer_points(batch, batch.mul_base(k), sink),
            )
        },
    }
}

fn mul<C: Curve>() -> Operation {
    Operation {
        fields: &[C::K, C::POINT],
        single: |[k, p, _], sink| answer(sink, Point::from_bytes(p).map(|p| (p * &scalar::<C>(k)).to_uncompressed())),
        many: |batch, cases, sink| {
            multiply_many(batch, cases, 1, &|points| batch.mul(&column(cases, 0, scalar::<C>), points), sink)
        },
        workload: |_, count| {
            decoded(
                (scalars::<C>(1, count), points(count)),
                |(k, p), i, sink| answer(sink, Ok((p[i] * &k[i]).to_uncompressed())),
                |(k, p), batch, sink| answer_points(batch, batch.mul(k, p)?, sink),
            )
        },
    }
}

fn double_mul<C: Curve>() -> Operation {
    fn sum<C: Curve>(k: &Scalar<C>, l: &Scalar<C>, q: &Point<C>) -> C::Uncompressed {
        Point::double_mul_vartime(k, l, q).to_uncompressed_vartime()
    }
    Operation {
        fields: &[C::K, C::L, C::POINT],
        single: |[k, l, q], sink| answer(sink, Point::from_bytes(q).map(|q| sum::<C>(&scalar(k), &scalar(l), &q))),
        many: |batch, cases, sink| {
            let (k, l) = (column(cases, 0, scalar::<C>), column(cases, 1, scalar));
            multiply_many(batch, cases, 2, &|points| batch.double_mul_vartime(&k, &l, points), sink)
        },
        workload: |_, count| {
            decoded(
                (scalars::<C>(1, count), scalars(2, count), points(count)),
                |(k, l, q), i, sink| answer(sink, Ok(sum(&k[i], &l[i], &q[i]))),
                |(k, l, q), batch, sink| answer_points(batch, batch.double_mul_vartime(k, l, q)?, sink),
            )
        },
    }
}

fn compress<C: Curve>() -> Operation {
    Operation {
        fields: &[C::POINT],
        single: |[p, ..], sink| answer(sink, CurvePoint::<C>::from_bytes(p).map(|p| p.to_bytes())),
        many: |batch, cases, sink| recode_many::<C, _>(batch, cases, |points| batch.to_bytes(points), sink),
        workload: |this, count| encoded(this, vec![Column::of(&Batch::new().to_uncompressed(&points::<C>(count)))]),
    }
}

fn decompress<C: Curve>() -> Operation {
    Operation {
        fields: &[C::COMPRESSED],
        single: |[p, ..], sink| answer(sink, CurvePoint::<C>::from_bytes(p).map(|p| p.to_uncompressed())),
        many: |batch, cases, sink| recode_many::<C, _>(batch, cases, |points| batch.to_uncompressed(points), sink),
        workload: |this, count| encoded(this, vec![Column::of(&Batch::new().to_bytes(&points::<C>(count)))]),
    }
}

type Multiply<'a, C> = &'a dyn Fn(&[Point<C>]) -> Result<Vec<Point<C>>>;

/// Multiplies the points in one field of the cases.
fn multiply_many<C: Curve>(batch: &Batch, cases: &[Case], field: usize, multiply: Multiply<C>, sink: Sink) -> Result {
    let decoded = batch.decode_subgroup(&column(cases, field, |bytes| bytes));
    where_decoded(&decoded, Point::GENERATOR, |points| Ok(uncompressed(batch, multiply(points)?)), sink)
}

fn recode_many<C: Curve, B: Bytes>(
    batch: &Batch,
    cases: &[Case],
    encode: impl Fn(&[CurvePoint<C>]) -> Vec<B>,
    sink: Sink,
) -> Result {
    let decoded = batch.decode(&column(cases, 0, |bytes| bytes));
    where_decoded(&decoded, CurvePoint::IDENTITY, |points| Ok(encode(points)), sink)
}

/// Answers with the results of `work`. A refused point is replaced by `filler` meanwhile, so the columns stay aligned.
fn where_decoded<P: Copy, B: Bytes>(
    decoded: &[Result<P>],
    filler: P,
    work: impl Fn(&[P]) -> Result<Vec<B>>,
    sink: Sink,
) -> Result {
    let points: Vec<P> = decoded.iter().map(|point| point.unwrap_or(filler)).collect();
    let results = work(&points)?;
    for (point, result) in decoded.iter().zip(&results) {
        answer(sink, point.map(|_| result));
    }
    wipe_bytes(results);
    Ok(())
}

fn scalar<C: Curve>(field: &[u8]) -> Scalar<C> {
    Scalar::from_bytes_mod_order(&copied(field))
}

pub fn answer_points<C: Curve>(batch: &Batch, points: Vec<Point<C>>, sink: Sink) -> Result {
    let encoded = uncompressed(batch, points);
    let answered = answer_all(sink, &encoded);
    wipe_bytes(encoded);
    answered
}

fn uncompressed<C: Curve>(batch: &Batch, points: Vec<Point<C>>) -> Vec<C::Uncompressed> {
    let encoded = batch.to_uncompressed(&points);
    wipe(points, Point::IDENTITY);
    encoded
}
