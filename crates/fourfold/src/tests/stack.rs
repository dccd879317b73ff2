//! The stack of Curve41417's single calls on the processors that are emulated. `tests/memory.rs` measures x86-64.
use super::on_every_backend;
use crate::curve41417::ecdh::{Format, PublicKey, SecretKey};
use crate::curve41417::{Point, Scalar};
use core::hint::black_box;
use fourfold_testkit::leftovers::Leftovers;

const LIMIT: usize = 48 << 10;

fn stack_used(operation: &dyn Fn()) -> usize {
    Leftovers::of(operation).depth()
}

#[test]
fn the_measurement_sees_a_large_frame() {
    let (idle, large) = (stack_used(&|| ()), stack_used(&|| _ = black_box(&mut [1u8; LIMIT + 1024])));
    assert!(idle < LIMIT / 4 && large > LIMIT, "{idle} and {large} bytes");
}

#[test]
fn curve41417_takes_under_48_kib() {
    let k = Scalar::from_bytes_mod_order(&[8; 52]);
    let p = Point::mul_base(&k);
    let agree = |format| {
        let secret = SecretKey::from_bytes(format, &[8; 52]).unwrap();
        let peer = secret.public_key();
        let peer = peer.compressed().unwrap_or(peer);
        black_box(secret.agree(&PublicKey::from_bytes(peer.as_bytes()).unwrap()).unwrap());
    };
    let operations: [(&str, &dyn Fn()); 5] = [
        ("Edwards key exchange", &|| agree(Format::Miracl)),
        ("Montgomery key exchange", &|| agree(Format::Montgomery)),
        ("variable-base", &|| _ = black_box(p * &k)),
        ("double-base", &|| _ = black_box(Point::double_mul_vartime(&k, &k, &p))),
        ("subgroup check", &|| _ = black_box(Point::from_bytes(&p.to_bytes()).unwrap())),
    ];
    on_every_backend(|_| {
        for (name, operation) in operations {
            let used = stack_used(operation);
            println!("{used:6} bytes: {name}");
            assert!(used < LIMIT);
        }
    });
}
