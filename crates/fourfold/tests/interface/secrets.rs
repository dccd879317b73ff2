//! Where secrets come from, that `Debug` does not show them, and that they are wiped.
use fourfold::curve41417::ecdh::Format;
use fourfold::ecdh::SecretKey;
use fourfold::fourq::Scalar;
use fourfold::oprf::{Blind, ServerKey};
use fourfold::schnorrq::SigningKey;
use fourfold::{Error, curve41417};
use fourfold_testkit::fourq::ORDER;
use fourfold_testkit::{Replay, Rng, bytes};
use std::fmt::Debug;

#[test]
fn keys_are_the_bytes_of_the_random_source() {
    let random: [u8; 64] = Rng::new(1).array();
    let source = &mut Replay(&random);
    assert_eq!(SecretKey::from_rng(source).unwrap().as_bytes(), &random[..32]);
    assert_eq!(SigningKey::from_rng(source).unwrap().as_bytes(), &random[32..]);
    let scalar = Scalar::from_wide_bytes(&random);
    assert_eq!(ServerKey::from_rng(&mut Replay(&random)).unwrap().to_bytes(), scalar.to_bytes());
    assert_eq!(Scalar::random(&mut Replay(&random)), Ok(scalar));
}

#[test]
fn curve41417_keys_are_random_bytes_in_the_shape_of_their_format() {
    let ends = |format, byte| {
        let key =
            curve41417::ecdh::SecretKey::from_rng(format, &mut Replay(&[&[byte][..], &[0x5a; 50], &[byte]].concat()))
                .unwrap();
        let [first, middle @ .., last] = *key.as_bytes();
        assert_eq!(middle, [0x5a; 50]);
        [first, last]
    };
    assert_eq!([0, 0xff].map(|byte| ends(Format::Montgomery, byte)), [[0, 0], [0xff, 0xff]]);
    assert_eq!([0, 0xff].map(|byte| ends(Format::Zrtp, byte)), [[0, 0], [0x3f, 0xf8]]);
    assert_eq!([0, 0xff].map(|byte| ends(Format::Miracl, byte)), [[0x40, 0], [0x7f, 0xf8]]);
}

#[test]
fn a_failing_random_source_gives_no_key() {
    let short = || Replay(&[1; 31]);
    let errors = [
        SecretKey::from_rng(&mut short()).err(),
        SigningKey::from_rng(&mut short()).err(),
        Scalar::random(&mut short()).err(),
        ServerKey::from_rng(&mut short()).err(),
        Blind::from_rng(&mut short()).err(),
        curve41417::ecdh::SecretKey::from_rng(Format::Zrtp, &mut short()).err(),
        curve41417::Scalar::random(&mut short()).err(),
    ];
    assert_eq!(errors, [Some(Error::Random); 7]);
}

#[test]
fn the_oblivious_function_refuses_secrets_that_hide_nothing() {
    assert_eq!(ServerKey::from_bytes(&[0; 32]).err(), Some(Error::ZeroScalar));
    assert_eq!(ServerKey::from_bytes(&bytes(&ORDER)).err(), Some(Error::ScalarRange));
    assert_eq!(ServerKey::from_rng(&mut Replay(&[0; 64])).err(), Some(Error::ZeroScalar));
    assert_eq!(Blind::from_rng(&mut Replay(&[0; 64])).err(), Some(Error::ZeroScalar));
}

#[cfg(feature = "getrandom")]
#[test]
fn generated_keys_differ() {
    let generate = || {
        [
            *SecretKey::generate().unwrap().as_bytes(),
            *SigningKey::generate().unwrap().as_bytes(),
            ServerKey::generate().unwrap().to_bytes(),
            Blind::generate().unwrap().request(b""),
        ]
    };
    generate().into_iter().zip(generate()).for_each(|(first, second)| assert_ne!(first, second));
}

/// Text that is the same for two secrets shows neither, in any notation.
#[test]
fn debug_does_not_depend_on_secrets() {
    let texts = |seed| {
        let random: [u8; 64] = Rng::new(seed).array();
        let source = || Replay(&random);
        let (secret, key) = (SecretKey::from_rng(&mut source()).unwrap(), SigningKey::from_rng(&mut source()).unwrap());
        let wide = curve41417::ecdh::SecretKey::from_rng(Format::Zrtp, &mut source()).unwrap();
        let values: [&dyn Debug; 11] = [
            &wide,
            &wide.agree(&wide.public_key()).unwrap(),
            &curve41417::Scalar::from_bytes_mod_order(wide.as_bytes()),
            &secret,
            &secret.agree(&secret.public_key()).unwrap(),
            &key,
            &key.signer(),
            &key.signer().second_pass(),
            &Scalar::from_wide_bytes(&random),
            &ServerKey::from_rng(&mut source()).unwrap(),
            &Blind::from_rng(&mut source()).unwrap(),
        ];
        values.map(|value| format!("{value:?} {value:#x?}"))
    };
    assert_eq!(texts(1), texts(2));
}

#[test]
fn debug_shows_public_keys() {
    let (exchange, signing) = (SecretKey::from_bytes(&[1; 32]).public_key(), SigningKey::from_bytes(&[1; 32]));
    let verifying = signing.verifying_key();
    assert_eq!(format!("{exchange:?}"), format!("PublicKey({})", hex::encode(exchange.to_bytes())));
    assert_eq!(format!("{verifying:?}"), format!("VerifyingKey({})", hex::encode(verifying.as_bytes())));
}

/// Other processors are tested under qemu-user, where the addresses of a program are not those of its process.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn dropping_wipes() {
    /// Whether the secret lies in the value before a drop in place, and after. Safe code can look only through the kernel.
    fn holds<T>(value: T, secret: impl Fn(&T) -> Vec<u8>) -> [bool; 2] {
        use std::os::unix::fs::FileExt;
        let (secret, mut place) = (secret(&value), vec![value]);
        let (memory, address) = (std::fs::File::open("/proc/self/mem").unwrap(), place.as_ptr() as u64);
        let look = || {
            let mut bytes = vec![0; size_of::<T>()];
            memory.read_exact_at(&mut bytes, address).unwrap();
            secret.chunks(4).any(|piece| bytes.windows(4).any(|window| window == piece))
        };
        let before = look();
        std::hint::black_box(&mut place).clear();
        [before, look()]
    }

    let random: [u8; 104] = Rng::new(3).array();
    let source = || Replay(&random);
    assert_eq!(holds(random, |bytes| bytes.into()), [true, true], "a plain array stays");
    let narrow = SecretKey::from_rng(&mut source()).unwrap();
    let wide = curve41417::ecdh::SecretKey::from_rng(Format::Zrtp, &mut source()).unwrap();
    let found = [
        holds(narrow.agree(&narrow.public_key()).unwrap(), |shared| shared.as_bytes().into()),
        holds(narrow, |key| key.as_bytes().into()),
        holds(SigningKey::from_rng(&mut source()).unwrap(), |key| key.as_bytes().into()),
        holds(Scalar::random(&mut source()).unwrap(), |k| k.to_bytes().into()),
        holds(wide.agree(&wide.public_key()).unwrap(), |shared| shared.as_bytes().into()),
        holds(wide, |key| key.as_bytes().into()),
        holds(curve41417::Scalar::random(&mut source()).unwrap(), |k| k.to_bytes().into()),
    ];
    assert_eq!(found, [[true, false]; 7]);
}
