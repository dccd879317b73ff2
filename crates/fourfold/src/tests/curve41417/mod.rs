//! Curve41417 through its public interface.
mod batch;
mod ecdh;
mod group;
mod vectors;

use super::on_every_backend;
use crate::curve41417::ecdh::{Format, PublicKey, SecretKey, agree_many, public_keys};
use crate::curve41417::{CurvePoint, Point, Scalar};
use crate::{Batch, Error};
use fourfold_testkit::{curve41417 as model, edwards};
use std::fmt::Debug;

/// The widest group of lanes.
const LANES: usize = 8;

const FORMATS: [(Format, model::ecdh::Format); 3] = [
    (Format::Montgomery, model::ecdh::Format::Montgomery),
    (Format::Zrtp, model::ecdh::Format::Zrtp),
    (Format::Miracl, model::ecdh::Format::Miracl),
];

/// Checks single calls, and one batch of at least a full group, on every backend. Software lanes get a sample.
#[track_caller]
fn check<I: Clone + Debug, T: PartialEq + Debug>(
    inputs: impl IntoIterator<Item = (I, T)>,
    single: impl Fn(&I) -> T,
    many: impl Fn(&Batch, &[I]) -> Vec<T>,
) {
    let cases: Vec<_> = inputs.into_iter().collect();
    assert!(!cases.is_empty());
    on_every_backend(|backend| {
        let (step, singles, count) = match backend.is_software() {
            true => (cases.len().div_ceil(LANES), 2, LANES),
            false => (1, cases.len(), cases.len().max(LANES)),
        };
        let chosen: Vec<_> = cases.iter().rev().cycle().step_by(step).take(count).collect();
        for (input, expected) in &chosen[..singles] {
            assert_eq!(single(input), *expected, "{input:02x?}");
        }
        let found = many(&Batch::new(), &chosen.iter().map(|(input, _)| input.clone()).collect::<Vec<_>>());
        assert_eq!(found.len(), count);
        for ((input, expected), found) in chosen.into_iter().zip(found) {
            assert_eq!(found, *expected, "in a batch: {input:02x?}");
        }
    });
}

fn column<I, T>(inputs: &[I], part: impl Fn(&I) -> T) -> Vec<T> {
    inputs.iter().map(part).collect()
}

/// Tests compare bytes and not points, because the broken point (0 : 0 : 0 : 0) equals every other.
type Xy = [u8; 104];
type Shared = Result<[u8; 52], Error>;

fn curve_point(point: &edwards::Point) -> CurvePoint {
    CurvePoint::from_bytes(&model::uncompressed(point)).unwrap()
}

fn scalar(bytes: &[u8; 52]) -> Scalar {
    Scalar::from_bytes_mod_order(bytes)
}

#[track_caller]
fn check_mul_base(cases: impl IntoIterator<Item = ([u8; 52], Xy)>) {
    check(
        cases,
        |k| Point::mul_base(&scalar(k)).to_uncompressed(),
        |batch, k| batch.to_uncompressed(&batch.mul_base(&column(k, scalar))),
    );
}

#[track_caller]
fn check_mul(cases: impl IntoIterator<Item = (([u8; 52], Point), Xy)>) {
    check(
        cases,
        |(k, p)| (p * scalar(k)).to_uncompressed(),
        |batch, all| batch.to_uncompressed(&batch.mul(&column(all, |i| scalar(&i.0)), &column(all, |i| i.1)).unwrap()),
    );
}

#[track_caller]
fn check_double_mul(cases: impl IntoIterator<Item = (([[u8; 52]; 2], Point), Xy)>) {
    check(
        cases,
        |([k, l], q)| Point::double_mul_vartime(&scalar(k), &scalar(l), q).to_uncompressed_vartime(),
        |batch, all| {
            let [k, l] = [0, 1].map(|j| column(all, |i| scalar(&i.0[j])));
            batch.to_uncompressed(&batch.double_mul_vartime(&k, &l, &column(all, |i| i.1)).unwrap())
        },
    );
}

/// Each encoding gives its point in both forms.
#[track_caller]
fn check_decode(cases: impl IntoIterator<Item = (Vec<u8>, Result<([u8; 52], Xy), Error>)>) {
    let forms = |p: CurvePoint| (p.to_bytes(), p.to_uncompressed());
    check(
        cases,
        |bytes| CurvePoint::from_bytes(bytes).map(forms),
        |batch, all| {
            let decoded = batch.decode(all);
            let points = column(&decoded, |p| p.unwrap_or(CurvePoint::IDENTITY));
            let forms = batch.to_bytes(&points).into_iter().zip(batch.to_uncompressed(&points));
            decoded.iter().zip(forms).map(|(p, forms)| p.map(|_| forms)).collect()
        },
    );
}

fn agree(format: Format, (secret, peer): &([u8; 52], Vec<u8>)) -> Shared {
    Ok(*SecretKey::from_bytes(format, secret)?.agree(&PublicKey::from_bytes(peer)?)?.as_bytes())
}

fn agree_all(batch: &Batch, format: Format, all: &[([u8; 52], Vec<u8>)]) -> Vec<Shared> {
    let shared = agree_many(batch, format, &column(all, |i| i.0), &column(all, |i| i.1.clone())).unwrap();
    shared.into_iter().map(|shared| Ok(*shared?.as_bytes())).collect()
}

#[track_caller]
fn check_agree(format: Format, cases: impl IntoIterator<Item = (([u8; 52], Vec<u8>), Shared)>) {
    check(cases, |input| agree(format, input), |batch, all| agree_all(batch, format, all));
}

#[track_caller]
fn check_public_keys(format: Format, cases: impl IntoIterator<Item = ([u8; 52], Result<Vec<u8>, Error>)>) {
    check(
        cases,
        |secret| Ok(SecretKey::from_bytes(format, secret)?.public_key().as_bytes().to_vec()),
        |batch, all| public_keys(batch, format, all).into_iter().map(|key| Ok(key?.as_bytes().to_vec())).collect(),
    );
}
