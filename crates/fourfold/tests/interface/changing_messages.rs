//! A message that changes while it is signed, as a mapped file can, never gets one nonce with two challenges.
//!
//! Safe code can change a slice only through the kernel, which knows nothing of an emulated program.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]
use fourfold::digest::consts::U64;
use fourfold::digest::{FixedOutput, HashMarker, Output, OutputSizeUser, Update};
use fourfold::schnorrq::{Sha512, SigningKey, SigningKeyWith};
use fourfold::{Batch, Error};
use fourfold_testkit::Replay;
use std::cell::RefCell;
use std::fs::File;
use std::os::unix::fs::FileExt;

const SECRET: [u8; 32] = [7; 32];
/// Around the longest message that is copied whole: 4,096 bytes in a single call, and 65,536 in a batch.
const LENGTHS: [usize; 6] = [1, 48, 4096, 4097, 65_536, 65_537];

thread_local! {
    /// The address of the byte to change, and how often that has been done.
    static TARGET: RefCell<Option<(File, u64, u8)>> = const { RefCell::new(None) };
}

/// SHA-512, which adds one to the target each time that it has read anything.
#[derive(Clone, Default)]
struct Meddler(Sha512);

impl Update for Meddler {
    fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
        TARGET.with_borrow_mut(|target| {
            if let Some((memory, address, count)) = target {
                *count = count.wrapping_add(1);
                memory.write_all_at(&[*count], *address).unwrap();
            }
        })
    }
}

impl OutputSizeUser for Meddler {
    type OutputSize = U64;
}

impl FixedOutput for Meddler {
    fn finalize_into(self, out: &mut Output<Self>) {
        self.0.finalize_into(out)
    }
}

impl HashMarker for Meddler {}

type Key = SigningKeyWith<Meddler>;

/// Has `sign` work on zeros whose first byte keeps changing. With a signature comes the reading that it is valid for.
fn meddle(length: usize, sign: impl Fn(&Key, &[u8]) -> Result<[u8; 64], Error>) -> Result<([u8; 64], Vec<u8>), Error> {
    let (key, mut message) = (Key::from_bytes(&SECRET), vec![0; length]);
    let memory = File::options().write(true).open("/proc/self/mem").unwrap();
    TARGET.set(Some((memory, message.as_ptr() as u64, 0)));
    let signed = sign(&key, &message);
    TARGET.set(None);
    assert_ne!(*std::hint::black_box(&mut message[0]), 0, "the message has changed");
    let signature = signed?;
    let is_signed = |first| {
        message[0] = first;
        key.verifying_key().verify(&message, &signature).is_ok()
    };
    assert!((0..=255).any(is_signed), "the signature is of no reading of {length} bytes");
    Ok((signature, message))
}

/// Up to `copied` bytes, `sign` must give what it gives for one reading that holds still. Beyond, it must refuse.
#[track_caller]
fn signs_one_reading(copied: usize, sign: impl Fn(&Key, &[u8]) -> Result<[u8; 64], Error>) {
    for length in LENGTHS {
        match meddle(length, &sign) {
            Ok((signature, reading)) if length <= copied => {
                assert_eq!(sign(&Key::from_bytes(&SECRET), &reading), Ok(signature), "{length} bytes")
            }
            Err(Error::MessageChanged) if length > copied => (),
            other => panic!("{length} bytes give {:?}", other.map(|(signature, _)| signature)),
        }
    }
}

#[test]
fn single_calls() {
    signs_one_reading(4096, Key::try_sign);
}

#[test]
fn batches() {
    let batch = &Batch::new();
    signs_one_reading(65_536, |key, message| Ok(Key::sign_many(batch, &[key; 2], &[b"other", message])?[1]));
    signs_one_reading(65_536, |key, message| {
        Ok(Key::sign_many_randomized(batch, &[key; 2], &[b"other", message], &mut Replay(&[1; 32]))?[1])
    });
}

#[test]
fn searches() {
    signs_one_reading(4096, |key, message| {
        Ok(key.find_signature(&Batch::new(), message, 2, &mut Replay(&[1; 32]), |_| true)?.unwrap())
    });
}

/// The first pass reads zeros, and so does the second, unless it reads the piece twice.
#[test]
fn the_second_pass_reads_each_piece_once() {
    let (signature, reading) = meddle(48, |key, message| {
        let target = TARGET.take();
        let mut first = key.signer();
        first.update(message);
        let mut second = first.second_pass();
        TARGET.set(target);
        second.update(message);
        second.finish()
    })
    .unwrap();
    assert_eq!((signature, reading), (SigningKey::from_bytes(&SECRET).sign(&[0; 48]), vec![0; 48]));
}

/// Both runs see the same readings, so only a random nonce can keep them apart.
#[cfg(feature = "getrandom")]
#[test]
fn the_call_that_cannot_fail_takes_a_new_nonce() {
    let [first, second] = [(); 2].map(|()| meddle(4097, |key, message| Ok(key.sign(message))).unwrap().0);
    assert_ne!(first[..32], second[..32]);
}

#[test]
fn messages_that_hold_still_get_one_signature_by_every_way() {
    let key = SigningKey::from_bytes(&SECRET);
    // More than one copy of a batch can hold, with longer ones in between.
    let lengths = LENGTHS.into_iter().chain([65_536; 9]).chain(LENGTHS);
    let messages: Vec<_> = lengths.enumerate().map(|(i, length)| vec![i as u8; length]).collect();
    let signatures = SigningKey::sign_many(&Batch::new(), &vec![&key; messages.len()], &messages).unwrap();
    for (message, signature) in messages.iter().zip(signatures) {
        assert_eq!(signature, key.sign(message));
        assert_eq!(signature, fourfold_testkit::fourq::SCHNORRQ.sign(&SECRET, message));
    }
}
