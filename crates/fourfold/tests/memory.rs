//! How much heap and stack the operations take.
#![cfg(feature = "alloc")]
use allocation_counter::measure;
use fourfold::fourq::{CurvePoint, Point, Scalar};
use fourfold::hash_to_curve::Domain;
use fourfold::oprf::{Blind, ServerKey};
use fourfold::schnorrq::{Rules, SigningKey, VerifyingKey};
use fourfold::{Backend, Batch, ecdh};
use fourfold_testkit::Replay;
use std::hint::black_box;
use std::sync::{Mutex, PoisonError};

/// The active backend belongs to the process, so the tests take turns.
fn on_every_backend(mut test: impl FnMut(Backend)) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    for backend in Backend::available() {
        backend.activate();
        test(backend);
    }
}

/// Calls `$test` with the text of each expression and a closure that evaluates it.
macro_rules! each {
    ($test:expr; $($operation:expr,)*) => {
        $($test(stringify!($operation), &|| _ = black_box(&$operation));)*
    };
}

fn each_single_operation(mut test: impl FnMut(&str, &dyn Fn())) {
    let (bytes, message) = (black_box([7; 32]), black_box([7; 300]));
    let (k, p) = (Scalar::from_bytes_mod_order(&bytes), Point::map(&bytes));
    let (encoded, any) = (p.to_bytes(), CurvePoint::from(p));
    let (secret, peer) = (ecdh::SecretKey::from_bytes(&bytes), ecdh::PublicKey::from_bytes(&encoded).unwrap());
    let key = SigningKey::from_bytes(&bytes);
    let (public, signature) = (key.verifying_key(), key.sign(&message));
    let (prepared, domain) = (public.prepare(), Domain::new(b"tag").unwrap());
    let server = ServerKey::from_rng(&mut Replay(&message)).unwrap();
    let blind = Blind::from_rng(&mut Replay(&message)).unwrap();
    each!(test;
        (&k * &k - &k).invert().unwrap(),
        Point::mul_base(&k),
        p * &k,
        Point::double_mul_vartime(&k, &k, &p),
        (p.double() + p).to_bytes(),
        p.to_uncompressed_vartime(),
        Point::from_bytes(&encoded).unwrap(),
        Point::map(&bytes),
        (any.clear_cofactor(), any.is_small_order()),
        secret.public_key(),
        secret.agree(&peer).unwrap(),
        SigningKey::from_bytes(&bytes),
        key.sign(&message),
        key.signer().second_pass().finish().unwrap(),
        VerifyingKey::from_bytes(&encoded).unwrap(),
        VerifyingKey::with_rules(&encoded, Rules::Compatible).unwrap(),
        public.verify(&message, &signature).unwrap(),
        public.verifier(&signature).finish(),
        prepared.verify(&message, &signature).unwrap(),
        domain.hash(&message),
        blind.request(&message),
        server.respond(&encoded).unwrap(),
        server.evaluate(&message),
        blind.finalize(&message, &encoded).unwrap(),
    );
}

#[test]
fn single_operations_allocate_nothing() {
    assert_eq!(measure(|| drop(black_box(Box::new(1)))).count_total, 1, "the counter sees an allocation");
    on_every_backend(|backend| {
        each_single_operation(|name, operation| assert_eq!(measure(operation).count_total, 0, "{name} on {backend}"));
    });
}

/// The working memory of a batch is what it has allocated at its peak, less the result.
#[test]
fn the_working_memory_of_a_batch_does_not_grow() {
    let (batch, key) = (&Batch::new(), SigningKey::from_bytes(&[7; 32]));
    let (public, signature) = (*key.verifying_key().as_bytes(), key.sign(b"message"));
    let working = |count: usize| {
        let (k, p) = (vec![Scalar::ONE; count], vec![Point::GENERATOR; count]);
        let (publics, messages, signatures) = (vec![public; count], vec![b"message"; count], vec![signature; count]);
        let keys = vec![&key; count];
        [
            beyond_result(|| batch.mul(&k, &p).unwrap()),
            beyond_result(|| batch.decode_subgroup::<fourfold::fourq::FourQ>(&publics)),
            beyond_result(|| batch.to_bytes(&p)),
            beyond_result(|| ecdh::agree_many(batch, &publics, &publics).unwrap()),
            beyond_result(|| SigningKey::sign_many(batch, &keys, &messages).unwrap()),
            beyond_result(|| {
                VerifyingKey::verify_many(batch, &publics, &messages, &signatures, Rules::Strict).each().unwrap()
            }),
        ]
    };
    let short = working(256);
    assert_eq!(working(1024), short);
    assert!(short.iter().all(|&bytes| bytes < 1 << 20), "{short:?}");
}

fn beyond_result<T>(operation: impl FnOnce() -> Vec<T>) -> usize {
    let mut result = Vec::new();
    measure(|| result = operation()).bytes_max as usize - size_of_val(&result[..])
}

/// Other processors are tested under qemu-user, where the addresses of a program are not those of its process.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod stack {
    use super::{black_box, each_single_operation, on_every_backend};
    use std::os::unix::fs::FileExt;

    const LIMIT: usize = 32 << 10;
    const PAINTED: usize = 8 * LIMIT;
    const PAINT: u8 = 0xa5;

    /// Paints the stack below the caller, and gives the lowest painted address.
    #[inline(never)]
    fn paint() -> u64 {
        black_box(&mut [PAINT; PAINTED]).as_ptr() as u64
    }

    /// How far down `operation` overwrites the paint. Safe code can read dead stack only through the kernel.
    #[inline(never)]
    fn used(operation: &dyn Fn()) -> usize {
        let (memory, mut stack) = (std::fs::File::open("/proc/self/mem").unwrap(), vec![0; PAINTED]);
        let bottom = paint();
        black_box(operation)();
        memory.read_exact_at(&mut stack, bottom).unwrap();
        PAINTED - stack.iter().take_while(|&&byte| byte == PAINT).count()
    }

    #[test]
    fn the_measurement_sees_a_large_frame() {
        let (idle, large) = (used(&|| ()), used(&|| _ = black_box(&mut [1u8; LIMIT + 1024])));
        assert!(idle < LIMIT / 4 && (LIMIT..3 * LIMIT).contains(&large), "{idle} and {large} bytes");
    }

    /// The limit holds in optimised builds, which this workspace's `dev` profile is too.
    #[test]
    fn single_operations_take_under_32_kib() {
        let mut over = Vec::new();
        on_every_backend(|backend| {
            each_single_operation(|name, operation| {
                let used = used(operation);
                let line = format!("{used:6} bytes on {backend:8} {name}");
                println!("{line}");
                over.extend((used >= LIMIT).then_some(line));
            });
        });
        assert!(over.is_empty(), "{over:#?}");
    }
}
