//! Key exchange against the model, and every reason to refuse it.
use super::group::extreme_point;
use super::*;
use crate::tests::support::error;
use fourfold_testkit::curve41417::ecdh::{Format as Model, compress};
use fourfold_testkit::curve41417::montgomery::{ladder, on_twist};
use fourfold_testkit::curve41417::{CURVE, FIELD, GENERATOR, ORDER, small_points};
use fourfold_testkit::{BigUint, Rng, edges, integer, power_of_two};

/// A secret of every format.
pub fn secret(rng: &mut Rng) -> [u8; 52] {
    let mut bytes = rng.array();
    (bytes[0], bytes[51]) = (bytes[0] & 0x3f, bytes[51] & !7);
    bytes
}

/// Multiples of 8 that are extreme, or whose eighth is.
fn edge_secrets(format: Model) -> Vec<[u8; 52]> {
    let edges = edges::sized_scalars::<52>(&ORDER).into_iter().map(|k| integer(&k));
    let mut values: Vec<_> = edges.flat_map(|k| [&k >> 3 << 3, (k << 3) % power_of_two(416)]).collect();
    values.sort();
    values.dedup();
    column(&values, |k| format.bytes(k))
}

/// Every way to write the point for a key of this format.
fn forms(format: Model, p: &edwards::Point) -> Vec<Vec<u8>> {
    match format {
        Model::Montgomery => vec![format.encode(p)],
        _ => vec![Model::Zrtp.encode(p), Model::Miracl.encode(p), compress(p)],
    }
}

#[test]
fn edge_secrets_and_extreme_peers() {
    let rng = &mut Rng::new(1);
    for (format, model) in FORMATS {
        check_agree(
            format,
            edge_secrets(model).into_iter().map(|secret| {
                let peer = if model == Model::Montgomery {
                    FIELD.element(integer(&edges::sized_scalar::<52>(rng)) >> 2, 0u8).to_bytes()
                } else {
                    let forms = forms(model, &extreme_point(rng));
                    rng.pick(&forms).clone()
                };
                let shared = model.agree(&secret, &peer).map_err(error);
                ((secret, peer), shared)
            }),
        );
    }
}

#[test]
fn public_keys_of_edge_secrets() {
    for (format, model) in FORMATS {
        let secrets = edge_secrets(model).into_iter().step_by(3);
        check_public_keys(format, secrets.map(|secret| (secret, model.public_key(&secret).map_err(error))));
    }
}

#[test]
fn a_part_of_small_order_changes_nothing_and_alone_is_refused() {
    let rng = &mut Rng::new(2);
    let (secret, honest) = (secret(rng), model::clear_cofactor(&CURVE.random(rng)));
    for (format, model) in FORMATS {
        let shared = Ok(model.agree(&secret, &model.encode(&honest)).unwrap());
        let peers =
            small_points().iter().flat_map(|t| [(t.clone(), Err(Error::SmallOrder)), (CURVE.add(t, &honest), shared)]);
        let cases = peers.flat_map(|(p, shared)| column(&forms(model, &p), |peer| ((secret, peer.clone()), shared)));
        check_agree(format, cases);
    }
}

/// The twist has 8·r′ points, and its part of small order is cyclic too.
#[test]
fn small_orders_on_the_twist_are_refused() {
    let twist_order = ((&FIELD.p + 1u8) * 2u8 - &*ORDER * 8u8) / 8u8;
    let parts = (2..).map(|u| FIELD.int(u)).filter(on_twist).map(|u| ladder(&twist_order, &u));
    let mut small = Vec::new();
    for u in parts.take(20) {
        if !small.contains(&u) {
            small.push(u);
        }
    }
    assert!(small.len() >= 3 && small.contains(&FIELD.int(-1)), "{small:?}");
    let secret = secret(&mut Rng::new(3));
    check_agree(Format::Montgomery, column(&small, |u| ((secret, u.to_bytes()), Err(Error::SmallOrder))));
}

#[test]
fn bad_public_keys_are_refused_with_their_reason() {
    let big = |value: &BigUint| Model::Zrtp.bytes(value).to_vec();
    let [x, y, zero, one] = [&GENERATOR.x.re, &GENERATOR.y.re, &BigUint::ZERO, &1u8.into()].map(big);
    let no_point = (2u8..).find(|&x| CURVE.lift(&FIELD.int(x)).is_none()).unwrap();
    let mut whole = vec![([&y[..], &y].concat(), Error::NotOnCurve), (vec![0; 104], Error::NotOnCurve)];
    let mut bad = vec![
        ([&[2][..], &big(&no_point.into())].concat(), Error::NotOnCurve),
        // y = 0 is not odd.
        ([&[3][..], &one].concat(), Error::NonCanonical),
    ];
    for (value, reason) in [
        (FIELD.p.clone(), Error::NonCanonical),
        (&FIELD.p + 1u8, Error::NonCanonical),
        (power_of_two(414) - 1u8, Error::NonCanonical),
        (power_of_two(414), Error::ReservedBit),
        (power_of_two(415) + 1u8, Error::ReservedBit),
    ] {
        let other = if value == FIELD.p { &one } else { &zero };
        whole.extend([[&big(&value)[..], other], [other, &big(&value)]].map(|parts| (parts.concat(), reason)));
        bad.extend([([&[2][..], &big(&value)].concat(), reason), (Model::Montgomery.bytes(&value).into(), reason)]);
    }
    bad.extend(whole.into_iter().flat_map(|(xy, reason)| [([&[4][..], &xy].concat(), reason), (xy, reason)]));
    bad.extend([0, 1, 4, 6, 0x82].map(|prefix| ([&[prefix][..], &x].concat(), Error::Prefix)));
    bad.extend([0, 2, 3, 5, 6, 0x84].map(|prefix| ([&[prefix][..], &x, &y].concat(), Error::Prefix)));
    let lengths = (0..=210).filter(|length| ![52, 53, 104, 105].contains(length));
    bad.extend(lengths.map(|found| (vec![4; found], Error::Length { expected: &[52, 53, 104, 105], found })));

    for (peer, reason) in &bad {
        assert_eq!(PublicKey::from_bytes(peer).err(), Some(*reason), "{peer:02x?}");
    }
    let secret = secret(&mut Rng::new(4));
    for (format, _) in FORMATS {
        check_agree(format, column(&bad, |(peer, reason)| ((secret, peer.clone()), Err(*reason))));
    }
}

#[test]
fn bad_secrets_are_refused_with_their_reason() {
    let eight = &*ORDER * 8u8;
    let odd = [1u8, 2, 4, 7].map(|low| (power_of_two(400) + low, Error::NotMultipleOfCofactor));
    let edwards: Vec<_> = (0..5u8).map(|n| (&eight * n, Error::ZeroScalar)).chain(odd).collect();
    // All of these are 8·r once clamped.
    let montgomery = [eight.clone(), &eight + 7u8, &eight - power_of_two(413), &eight + power_of_two(415)];
    let montgomery = montgomery.map(|k| (k, Error::ZeroScalar)).into();
    for ((format, model), bad) in FORMATS.into_iter().zip([montgomery, edwards.clone(), edwards]) {
        let bad = column(&bad, |(k, reason)| (model.bytes(k), *reason));
        check_public_keys(format, column(&bad, |&(secret, reason)| (secret, Err(reason))));
        check_agree(format, column(&bad, |&(secret, reason)| ((secret, model.encode(&GENERATOR)), Err(reason))));
    }
}

#[test]
fn keys_keep_their_format_and_montgomery_keys_go_with_no_other() {
    let secret = secret(&mut Rng::new(5));
    let keys = FORMATS.map(|(format, _)| SecretKey::from_bytes(format, &secret).unwrap());
    for ((format, _), key) in FORMATS.into_iter().zip(&keys) {
        let public = key.public_key();
        assert_eq!((key.format(), key.as_bytes(), public.format()), (format, &secret, format));
        assert_eq!(PublicKey::from_bytes(public.as_bytes()), Ok(public));
        let foreign =
            keys.iter().filter(|peer| (peer.format() == Format::Montgomery) != (format == Format::Montgomery));
        check_agree(
            format,
            foreign.map(|peer| ((secret, peer.public_key().as_bytes().into()), Err(Error::WrongFormat))),
        );
    }
    let compressed = compress(&model::mul_base(&Model::Zrtp.scalar(&secret).unwrap()));
    let compressed = PublicKey::from_bytes(&compressed);
    assert_eq!(compressed.unwrap().compressed(), compressed);
    assert_eq!(keys.map(|key| key.public_key().compressed()), [Err(Error::WrongFormat), compressed, compressed]);
}

/// Each peer is the wanted result, divided by the secret.
#[test]
fn leading_zero_bytes_are_kept() {
    let secret = secret(&mut Rng::new(6));
    let small_x = (2..).filter_map(|x| CURVE.lift(&FIELD.int(x))).map(|p| edwards::Point { x: p.y, y: p.x });
    let small_u = (2..).filter_map(|u| CURVE.lift(&(FIELD.int(u - 1) / (u + 1))));
    let (small_x, small_u) =
        (small_x.into_iter().find(model::in_subgroup), small_u.into_iter().find(model::in_subgroup));
    for ((format, model), result) in FORMATS.into_iter().zip([&small_u, &small_x, &small_x]) {
        let result = result.as_ref().unwrap();
        let peer = model.encode(&CURVE.mul(&model.scalar(&secret).unwrap().modinv(&ORDER).unwrap(), result));
        let shared = model.agree(&secret, &peer).unwrap();
        assert_eq!(shared.iter().filter(|&&byte| byte == 0).count(), 51);
        check_agree(format, [((secret, peer), Ok(shared))]);
    }
}
