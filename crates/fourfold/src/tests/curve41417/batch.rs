//! Batches give the results of the single calls at every length, whatever is refused among their items.
use super::ecdh::secret;
use super::*;
use crate::tests::batch::batches;
use fourfold_testkit::curve41417::ecdh::Format as Model;
use fourfold_testkit::curve41417::{CURVE, compress, small_points, uncompressed};
use fourfold_testkit::{Rng, edges};
use std::ops::Range;

/// More than a chunk.
const ITEMS: usize = 140;

/// Checks `many` on ranges of the inputs against `single` on each.
#[track_caller]
fn same_as_single<T: PartialEq + Debug>(single: impl Fn(usize) -> T, many: impl Fn(&Batch, Range<usize>) -> Vec<T>) {
    let expected: Vec<_> = (0..ITEMS).map(single).collect();
    for batch in batches() {
        on_every_backend(|backend| {
            let sizes: Vec<_> = match (batch.threads(), backend.is_software()) {
                (1, false) => (0..=2 * LANES + 1).chain([ITEMS - 1]).collect(),
                (1, true) => vec![LANES - 1],
                (_, false) => vec![50],
                (_, true) => vec![],
            };
            for size in sizes {
                let range = (7 * size % (ITEMS - size))..(7 * size % (ITEMS - size) + size);
                assert_eq!(many(&batch, range.clone()), expected[range.clone()], "{range:?}");
            }
        });
    }
}

fn draw<T>(seed: u64, mut item: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    let rng = &mut Rng::new(seed);
    (0..ITEMS).map(|_| item(rng)).collect()
}

#[test]
fn multiplications() {
    let [k, l] = [1, 2].map(|seed| draw(seed, |rng| scalar(&edges::sized_scalar(rng))));
    let p = draw(3, |rng| Point::mul_base(&scalar(&rng.array())));
    let xy = |p: Point| p.to_uncompressed();
    same_as_single(|i| xy(Point::mul_base(&k[i])), |batch, i| batch.to_uncompressed(&batch.mul_base(&k[i])));
    same_as_single(|i| xy(p[i] * &k[i]), |batch, i| batch.to_uncompressed(&batch.mul(&k[i.clone()], &p[i]).unwrap()));
    same_as_single(
        |i| Point::double_mul_vartime(&k[i], &l[i], &p[i]).to_bytes(),
        |batch, i| batch.to_bytes(&batch.double_mul_vartime(&k[i.clone()], &l[i.clone()], &p[i]).unwrap()),
    );
}

#[test]
fn decoding() {
    let encodings = draw(4, |rng| match rng.below(8) {
        0 => rng.bytes(52),
        1 => rng.bytes(53),
        2 => compress(&CURVE.random(rng)).into(),
        3 => uncompressed(&model::clear_cofactor(&CURVE.random(rng))).into(),
        _ => compress(&model::clear_cofactor(&CURVE.random(rng))).into(),
    });
    same_as_single(
        |i| Point::from_bytes(&encodings[i]).map(|p| p.to_uncompressed()),
        |batch, i| column(&batch.decode_subgroup(&encodings[i]), |p| p.map(|p: Point| p.to_uncompressed())),
    );
}

/// Items are refused before the multiplication and after it, and some for two reasons.
#[test]
fn key_exchange() {
    for (seed, (format, model)) in (5..).zip(FORMATS) {
        let items = draw(seed, |rng| {
            let p = if rng.below(8) == 0 { rng.pick(small_points()).clone() } else { CURVE.random(rng) };
            let peer = match rng.below(10) {
                0 => rng.pick(&FORMATS).1.encode(&p),
                1 => rng.bytes(model.encode(&p).len()),
                2..5 if model != Model::Montgomery => model::ecdh::compress(&p),
                _ => model.encode(&p),
            };
            (if rng.below(8) == 0 { model.bytes(&(&*model::ORDER * 8u8)) } else { secret(rng) }, peer)
        });
        same_as_single(|i| agree(format, &items[i]), |batch, i| agree_all(batch, format, &items[i]));
        let secrets = column(&items, |item| item.0);
        same_as_single(
            |i| SecretKey::from_bytes(format, &secrets[i]).map(|key| key.public_key()),
            |batch, i| public_keys(batch, format, &secrets[i]),
        );
    }
}

#[test]
fn slices_of_unequal_length() {
    let shared = agree_many(&Batch::new(), Format::Montgomery, &[[1; 52]; 2], &[[1; 52]; 3]);
    assert_eq!(shared.err(), Some(Error::UnequalLengths));
}
