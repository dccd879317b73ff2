//! No call leaves a word of a secret in the stack below it or in a scratch register.
#![cfg(any(target_arch = "x86_64", target_arch = "x86", target_arch = "aarch64", target_abi = "eabihf"))]
use fourfold::curve41417::{self, ecdh::Format};
use fourfold::fourq::{FourQ, Point, Scalar};
use fourfold::group::{self, Curve};
use fourfold::oprf::{Blind, ServerKey};
use fourfold::schnorrq::{Hash512, Sha512, SigningKeyWith};
use fourfold::{Backend, Batch, ecdh, wipe_after, wipe_bytes_after};
use fourfold_kernels::arch::SteadyTiming;
use fourfold_testkit::leftovers::{Leftovers, Scan, plant_in_register};
use fourfold_testkit::{Replay, Rng, scan};
use std::hint::black_box;
use std::sync::{Mutex, PoisonError};

/// Two runs of the widest lanes, enough to share inversions in lanes, and one item over.
const ITEMS: usize = 33;
/// Enough for affine chunks on every backend.
const LONG: usize = 209;

/// The active backend belongs to the process, so the tests take turns.
fn on_every_backend(mut scan: Scan, calls: impl Fn(&mut Scan)) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    for backend in Backend::available() {
        backend.activate();
        scan.context = backend.to_string();
        calls(&mut scan);
    }
    scan.finish()
}

#[inline(never)]
fn plant_in_stack<const DEPTH: usize>(secret: &[u8; 8]) {
    let mut frame = [1; DEPTH];
    frame[..8].copy_from_slice(secret);
    black_box(&mut frame);
}

#[test]
fn the_scan_finds_planted_leftovers() {
    let secret: &[u8; 8] = &Rng::new(1).array();
    let found = |call: &dyn Fn()| Leftovers::of(call).find(secret).unwrap_or_default();
    assert!(found(&|| plant_in_stack::<64>(secret)).contains("stack"));
    assert!(found(&|| plant_in_register(secret)).contains("registers"));
    assert_eq!(found(&|| wipe_after(|| plant_in_stack::<64>(secret))), "");
    assert_eq!(found(&|| wipe_after(|| plant_in_register(secret))), "");

    let too_deep = Leftovers::of(&|| wipe_after(|| plant_in_stack::<{ 100 << 10 }>(secret)));
    assert!(too_deep.find(secret).is_some() && !too_deep.is_cleared_to_the_bottom());
    assert_eq!(found(&|| wipe_bytes_after(104 << 10, || plant_in_stack::<{ 100 << 10 }>(secret))), "");
}

/// AArch64's DIT, or the MXCSR that Intel's IFMA needs. `.ci/run` has emulators of both.
#[test]
fn secrets_run_with_steady_timing() {
    let (before, key) = (SteadyTiming::is_on(), SigningKeyWith::<Sha512>::from_bytes(&[1; 32]));
    let inside = Mutex::new(Vec::new());
    let look = |_: &[u8; 32]| (inside.lock().unwrap().push(SteadyTiming::is_on()), true).1;
    key.find_signature(&Batch::new(), b"", 1, &mut Replay(&[2; 64]), look).unwrap();
    wipe_after(|| (key.sign(b""), look(&[0; 32])));
    assert_eq!(*inside.lock().unwrap(), [before.map(|_| true); 2]);
    assert_eq!([before, SteadyTiming::is_on()], [before.map(|_| false); 2]);
    if std::env::var("FOURFOLD_EMULATED_CORE").is_ok_and(|core| core == "max") && cfg!(target_arch = "aarch64") {
        assert!(before.is_some());
    }
}

fn signing<H: Hash512>() {
    let (batch, random): (_, [u8; 32]) = (&Batch::new(), Rng::new(2).array());
    let (secret, short, long) = (Rng::new(3).array(), [3; 32], vec![4; 70_000]);
    let (key, expanded) = (SigningKeyWith::<H>::from_bytes(&secret), H::digest(secret));
    let mut scan = Scan::default();
    scan.watch("key", secret);
    let mut watch_digest = |name, digest: &[u8]| {
        scan.watch(name, digest);
        scan.watch(name, Scalar::from_bytes_mod_order(digest.first_chunk().unwrap()).to_bytes());
    };
    watch_digest("scalar or prefix", &expanded);
    for message in [&short[..], &long] {
        watch_digest("nonce", &H::new_with_prefix(&expanded[32..]).chain_update(message).finalize());
    }
    let head = [&b"fourfold nonce 3"[..], &random, &[0; 8], &[0xff; 4], &expanded[32..], &short].concat();
    watch_digest("start of a run", &H::digest(head));
    let (secrets, keys, messages) = (vec![secret; ITEMS], [&key; ITEMS], [short; ITEMS]);
    let (many_keys, many_messages) = (vec![&key; LONG], vec![short; LONG]);
    let in_passes = || {
        let mut first = key.signer();
        first.update(&short);
        let mut second = first.second_pass();
        second.update(&short);
        second.finish()
    };
    on_every_backend(scan, |scan| {
        scan!(scan;
            SigningKeyWith::<H>::from_bytes(&secret),
            SigningKeyWith::<H>::from_rng(&mut Replay(&secret)),
            key.sign(&short),
            key.sign(&long),
            key.signer(),
            wipe_after(in_passes),
            SigningKeyWith::<H>::from_bytes_many(batch, &secrets),
            SigningKeyWith::sign_many(batch, &keys, &messages),
            SigningKeyWith::sign_many(batch, &keys[..1], &[&long]),
            SigningKeyWith::sign_many(batch, &many_keys, &many_messages),
            SigningKeyWith::sign_many_randomized(batch, &keys, &messages, &mut Replay(&random)),
            key.find_signature(batch, &short, ITEMS as u64, &mut Replay(&random), |_| true),
            key.find_signature_at_most(batch, &short, u32::MAX, 1, &mut Replay(&random), || false),
        );
    });
}

#[test]
fn signing_with_sha512() {
    signing::<Sha512>()
}

#[test]
fn signing_with_another_hash() {
    signing::<sha3::Sha3_512>()
}

#[test]
fn key_exchange_on_fourq() {
    let (batch, secret) = (&Batch::new(), Rng::new(4).array());
    let (key, peer) = (ecdh::SecretKey::from_bytes(&secret), ecdh::SecretKey::from_bytes(&[9; 32]).public_key());
    let (shared, scalar) = (key.agree(&peer).unwrap(), Scalar::from_bytes_mod_order(&secret));
    let mut scan = Scan::default();
    scan.watch("key", secret);
    scan.watch("scalar", scalar.to_bytes());
    scan.watch("multiplier", (scalar * Scalar::from(7)).to_bytes());
    scan.watch("shared secret", shared.as_bytes());
    let (secrets, peers, same) = (vec![secret; ITEMS], [peer.to_bytes(); ITEMS], shared.clone());
    on_every_backend(scan, |scan| {
        scan!(scan;
            ecdh::SecretKey::from_bytes(&secret),
            ecdh::SecretKey::from_rng(&mut Replay(&secret)),
            key.public_key(),
            key.agree(&peer),
            key.agree_with_bytes(peer.as_bytes()),
            shared.to_point_bytes(),
            shared == same,
            ecdh::public_keys(batch, &secrets),
            ecdh::agree_many(batch, &secrets, &peers),
        );
        // These run in affine coordinates.
        let (secrets, peers) = (vec![secret; LONG], vec![peers[0]; LONG]);
        scan!(scan; ecdh::public_keys(batch, &secrets), ecdh::agree_many(batch, &secrets, &peers),);
    });
}

fn key_exchange_on_curve41417(format: Format) {
    use curve41417::ecdh::{SecretKey, agree_many, public_keys};

    let (batch, random): (_, [u8; 52]) = (&Batch::new(), Rng::new(5).array());
    let key = SecretKey::from_rng(format, &mut Replay(&random)).unwrap();
    let peer = SecretKey::from_bytes(format, &[8; 52]).unwrap().public_key();
    let mut scan = Scan::default();
    // With 52 bytes, the words of an integer start elsewhere in the other byte order.
    for (name, bytes) in [("key", key.as_bytes()), ("shared secret", key.agree(&peer).unwrap().as_bytes())] {
        scan.watch(name, bytes);
        scan.watch(name, &bytes[4..]);
    }
    let (secrets, peers) = ([key.as_bytes(); 9], [peer; 9]);
    on_every_backend(scan, |scan| {
        scan!(scan;
            SecretKey::from_bytes(format, key.as_bytes()),
            SecretKey::from_rng(format, &mut Replay(&random)),
            key.public_key(),
            key.agree(&peer),
            public_keys(batch, format, &secrets),
            agree_many(batch, format, &secrets, &peers),
        );
    });
}

#[test]
fn key_exchange_by_the_ladder() {
    key_exchange_on_curve41417(Format::Montgomery)
}

#[test]
fn key_exchange_on_the_edwards_curve() {
    key_exchange_on_curve41417(Format::Miracl)
}

#[test]
fn the_oblivious_function() {
    let (batch, random): (_, [u8; 64]) = (&Batch::new(), Rng::new(6).array());
    let (server, scalar) = (ServerKey::from_rng(&mut Replay(&random)).unwrap(), Scalar::from_wide_bytes(&random));
    let blinds: Vec<_> = (0..ITEMS).map(|_| Blind::from_rng(&mut Replay(&random)).unwrap()).collect();
    let (secret, inputs, points) = (scalar.to_bytes(), [b"input"; ITEMS], [Point::map(&[7; 32]).to_bytes(); ITEMS]);
    let mut scan = Scan::default();
    scan.watch("randomness", random);
    scan.watch("key or blind", secret);
    scan.watch("inverse", scalar.invert().unwrap().to_bytes());
    on_every_backend(scan, |scan| {
        scan!(scan;
            ServerKey::from_bytes(&secret),
            ServerKey::from_rng(&mut Replay(&random)),
            server.to_bytes(),
            server.respond(&points[0]),
            server.evaluate(inputs[0]),
            Blind::from_rng(&mut Replay(&random)),
            blinds[0].request(inputs[0]),
            blinds[0].finalize(inputs[0], &points[0]),
            server.respond_many(batch, &points),
            server.evaluate_many(batch, &inputs),
            Blind::request_many(batch, &blinds, &inputs),
            Blind::finalize_many(batch, &blinds, &inputs, &points),
            batch.map_and_mask(&scalar, &points),
        );
    });
}

fn group_operations<C: Curve>(items: usize) {
    let (batch, random) = (&Batch::new(), Rng::new(7).bytes(size_of::<C::WideBytes>()));
    let wide = C::WideBytes::try_from(&random).unwrap();
    let (k, one) = (group::Scalar::<C>::from_wide_bytes(&wide), group::Scalar::ONE);
    let (bytes, point) = (k.to_bytes(), group::Point::<C>::GENERATOR.double());
    let (scalars, points, products) = (vec![k.clone(); items], vec![point; items], vec![point * &k; items]);
    let mut scan = Scan::default();
    scan.watch("randomness", &random);
    scan.watch("scalar", bytes);
    scan.watch("inverse", k.invert().unwrap().to_bytes());
    scan.watch("product", products[0].to_uncompressed());
    on_every_backend(scan, |scan| {
        scan!(scan;
            group::Scalar::<C>::from_bytes_mod_order(&bytes),
            group::Scalar::<C>::from_canonical_bytes(&bytes),
            group::Scalar::<C>::from_wide_bytes(&wide),
            group::Scalar::<C>::random(&mut Replay(&random)),
            k.to_bytes(),
            k.invert(),
            &k + &one,
            &k - &one,
            &k * &one,
            k == one,
            group::Point::mul_base(&k),
            point * &k,
            products[0].to_bytes(),
            products[0].to_uncompressed(),
            batch.mul_base(&scalars),
            batch.mul(&scalars, &points),
            batch.to_uncompressed(&products),
            batch.invert(&scalars),
        );
    });
}

macro_rules! groups {
    ($($(#[$condition:meta])* $name:ident: $curve:ty, $items:expr;)*) => {$(
        $(#[$condition])*
        #[test]
        fn $name() {
            group_operations::<$curve>($items)
        }
    )*};
}

groups! {
    fourq: FourQ, ITEMS;
    curve41417: curve41417::Curve41417, 9;
    #[cfg(feature = "research-curves")]
    ted127_glv4: fourfold::research::ted127_glv4::Ted127Glv4, 9;
    #[cfg(feature = "research-curves")]
    jac256189: fourfold::research::jac256189::Jac256189, 9;
    #[cfg(feature = "research-curves")]
    ted256189: fourfold::research::ted256189::Ted256189, 9;
    #[cfg(feature = "research-curves")]
    jac1271gls: fourfold::research::jac1271gls::Jac1271Gls, 9;
    #[cfg(feature = "research-curves")]
    ted1271gls: fourfold::research::ted1271gls::Ted1271Gls, 9;
}

/// Safe code can read another thread's stack only through the kernel, which knows nothing of an emulated program.
#[cfg(all(feature = "rayon", target_os = "linux", target_arch = "x86_64"))]
#[test]
fn workers_clear_their_stacks() {
    use std::os::unix::fs::FileExt;

    const WATCHED: usize = 256 << 10;
    let (batch, secret): (_, [u8; 8]) = (Batch::with_threads(2).unwrap(), Rng::new(8).array());
    // Each thread waits for the other, and so takes one of the two chunks.
    let (both, caller) = (std::sync::Barrier::new(2), std::thread::current().id());
    let is_left = |plant: fn(&[u8; 8])| {
        let tops = batch.in_chunks(32, 0, |_, out| {
            both.wait();
            if std::thread::current().id() != caller {
                out[0] = black_box(&mut [0u8]).as_ptr() as u64;
                plant(&secret);
            }
        });
        let (top, mut stack) = (tops.into_iter().max().unwrap(), vec![0; WATCHED]);
        std::fs::File::open("/proc/self/mem").unwrap().read_exact_at(&mut stack, top - WATCHED as u64).unwrap();
        fourfold_testkit::leftovers::position(&stack, &secret).is_some()
    };
    assert!(!is_left(plant_in_stack::<{ 6 << 10 }>));
    assert!(is_left(plant_in_stack::<{ 200 << 10 }>), "the scan sees what lies too deep to be cleared");
}
