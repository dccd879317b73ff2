//! Every decoder of points, keys and scalars against the big-integer model.
//!
//! The first byte chooses the curve and the decoder, and the rest is its input.

use fourfold::curve41417::{self, Curve41417};
use fourfold::fourq::FourQ;
use fourfold::group::{Curve, CurvePoint, Point, Scalar};
use fourfold::research::{jac1271gls, jac256189, ted127_glv4, ted1271gls, ted256189};
use fourfold::schnorrq::{Rules, VerifyingKey};
use fourfold::{Batch, Error, ecdh};
use fourfold_testkit::{self as model, BigUint, Refusal, integer, research};

/// The model of the research curves refuses without a reason.
type Verdict<T> = Result<T, Option<Refusal>>;

/// The compressed and the uncompressed encoding.
type Encodings = [Vec<u8>; 2];

#[derive(Clone, Copy)]
enum Model {
    FourQ,
    Curve41417,
    Research(&'static research::Curve),
}

impl Model {
    fn order(self) -> &'static BigUint {
        match self {
            Self::FourQ => &model::fourq::ORDER,
            Self::Curve41417 => &model::curve41417::ORDER,
            Self::Research(curve) => &curve.order,
        }
    }

    fn decode(self, bytes: &[u8], in_subgroup: bool) -> Verdict<Encodings> {
        let require = |holds: &dyn Fn() -> bool| (!in_subgroup || holds()).then_some(()).ok_or(Refusal::NotInSubgroup);
        match self {
            Self::FourQ => {
                let p = model::fourq::decode(bytes)?;
                require(&|| model::fourq::in_subgroup(&p))?;
                Ok([model::fourq::compress(&p).into(), model::fourq::uncompressed(&p).into()])
            }
            Self::Curve41417 => {
                let p = model::curve41417::decode(bytes)?;
                require(&|| model::curve41417::in_subgroup(&p))?;
                Ok([model::curve41417::compress(&p).into(), model::curve41417::uncompressed(&p).into()])
            }
            Self::Research(curve) => {
                let p = curve.decode(bytes).ok_or(None)?;
                require(&|| curve.law.mul(&curve.order, &p).is_none())?;
                Ok([curve.compress(&p), curve.uncompressed(&p)])
            }
        }
    }
}

/// The library's errors have the names of the model's refusals.
#[track_caller]
fn compare<T: PartialEq + std::fmt::Debug>(found: Result<T, Error>, expected: &Verdict<T>) {
    match (&found, expected) {
        (Ok(found), Ok(expected)) if found == expected => {}
        (Err(_), Err(None)) => {}
        (Err(error), Err(Some(refusal))) if format!("{error:?}").starts_with(&format!("{refusal:?}")) => {}
        _ => panic!("the library gives {found:02x?}, and the model {expected:02x?}"),
    }
}

/// Zeros bring the input up to the next of the lengths, so that few inputs are refused for theirs alone.
fn padded(bytes: &[u8], lengths: &[usize]) -> Vec<u8> {
    let mut padded = bytes.to_vec();
    padded.resize(lengths.iter().copied().find(|&length| length >= bytes.len()).unwrap_or(bytes.len()), 0);
    padded
}

fn encodings<C: Curve>(point: impl AsRef<CurvePoint<C>>) -> Encodings {
    [point.as_ref().to_bytes().as_ref().into(), point.as_ref().to_uncompressed().as_ref().into()]
}

fn any_point<C: Curve>(model: Model, bytes: &[u8]) -> Verdict<Encodings> {
    let expected = model.decode(bytes, false);
    compare(CurvePoint::<C>::from_bytes(bytes).map(encodings), &expected);
    compare(Batch::new().decode::<C>(&[bytes])[0].map(encodings), &expected);
    expected
}

/// No mutation finds two coordinates that fit. So `bytes` is a compressed point, and then changes to its other form.
fn near_a_point<C: Curve>(model: Model, bytes: &[u8]) -> Option<Vec<u8>> {
    let (compressed, changes) = bytes.split_at_checked(size_of::<C::Compressed>())?;
    let mut near = CurvePoint::<C>::from_bytes(compressed).ok()?.to_uncompressed().as_ref().to_vec();
    changes.iter().zip(&mut near).for_each(|(change, byte)| *byte ^= change);
    any_point::<C>(model, &near).is_ok().then_some(near)
}

fn scalars<C: Curve>(model: Model, bytes: &[u8]) {
    let value = |scalar: Scalar<C>| integer(scalar.to_bytes().as_ref());
    let residue = integer(bytes) % model.order();
    if let Ok(narrow) = bytes.try_into() {
        assert_eq!(value(Scalar::from_bytes_mod_order(&narrow)), residue);
        let expected = if residue == integer(bytes) { Ok(residue) } else { Err(Some(Refusal::ScalarRange)) };
        compare(Scalar::from_canonical_bytes(&narrow).map(value), &expected);
    } else if let Ok(wide) = bytes.try_into() {
        assert_eq!(value(Scalar::from_wide_bytes(&wide)), residue);
    }
}

fn group<C: Curve>(model: Model, decoder: u8, bytes: &[u8]) {
    let point = &padded(bytes, &[size_of::<C::Compressed>(), size_of::<C::Uncompressed>()]);
    match decoder {
        0 => scalars::<C>(model, &padded(bytes, &[size_of::<C::ScalarBytes>(), size_of::<C::WideBytes>()])),
        // The model's multiplication is slow, so this gets few of the inputs.
        1 => {
            let expected = model.decode(point, true);
            compare(Point::<C>::from_bytes(point).map(encodings), &expected);
            compare(Batch::new().decode_subgroup::<C>(&[point])[0].map(encodings), &expected);
        }
        2..12 => drop(near_a_point::<C>(model, bytes)),
        12..28 => drop(any_point::<C>(model, point)),
        _ => drop(any_point::<C>(model, bytes)),
    }
}

fn verifying_key(bytes: &[u8], rules: Rules, model: model::fourq::Rules) {
    if let Ok(key) = padded(bytes, &[32])[..].try_into() {
        compare(VerifyingKey::with_rules(key, rules).map(drop), &model.key(key).map(drop).map_err(Some));
    }
}

fn curve41417_key(bytes: &[u8]) {
    use model::curve41417::ecdh::{Peer, compress, decode_peer};
    // A Montgomery key has no compressed form.
    let expected = decode_peer(bytes).map(|peer| if let Peer::Edwards(p) = peer { Some(compress(&p)) } else { None });
    let found = curve41417::ecdh::PublicKey::from_bytes(bytes);
    compare(found.map(|key| Some(key.compressed().ok()?.as_bytes().into())), &expected.map_err(Some));
}

fn keys(decoder: u8, bytes: &[u8]) {
    match decoder {
        0 => verifying_key(bytes, Rules::Strict, model::fourq::Rules::Strict),
        1..8 => verifying_key(bytes, Rules::Compatible, model::fourq::Rules::Compatible),
        8..12 => {
            let found = ecdh::PublicKey::from_bytes(bytes);
            let expected = Model::FourQ.decode(bytes, false);
            compare(found.map(|key| [key.to_bytes().into(), key.to_uncompressed().into()]), &expected);
        }
        12..20 => {
            let Some(point) = near_a_point::<Curve41417>(Model::Curve41417, bytes) else { return };
            let zrtp: Vec<u8> = point.chunks(52).flat_map(|coordinate| coordinate.iter().rev()).copied().collect();
            curve41417_key(&zrtp);
            curve41417_key(&[&[decoder - 12], &zrtp[..]].concat());
        }
        20..28 => curve41417_key(&padded(bytes, &[52, 53, 104, 105])),
        _ => curve41417_key(bytes),
    }
}

pub fn check(data: &[u8]) {
    let [choice, bytes @ ..] = data else { return };
    let decoder = choice / 8;
    match choice % 8 {
        0 => group::<FourQ>(Model::FourQ, decoder, bytes),
        1 => group::<Curve41417>(Model::Curve41417, decoder, bytes),
        2 => group::<ted127_glv4::Ted127Glv4>(Model::Research(&research::TED127_GLV4), decoder, bytes),
        3 => group::<jac256189::Jac256189>(Model::Research(&research::JAC256189), decoder, bytes),
        4 => group::<ted256189::Ted256189>(Model::Research(&research::TED256189), decoder, bytes),
        5 => group::<jac1271gls::Jac1271Gls>(Model::Research(&research::JAC1271GLS), decoder, bytes),
        6 => group::<ted1271gls::Ted1271Gls>(Model::Research(&research::TED1271GLS), decoder, bytes),
        _ => keys(decoder, bytes),
    }
}
