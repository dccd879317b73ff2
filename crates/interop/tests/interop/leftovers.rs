//! No call leaves a word of a secret in the stack below it or in a scratch register.
//!
//! The library's own tests cover every backend. These cover the frames that this crate adds.
#![cfg(any(target_arch = "x86_64", target_arch = "x86", target_arch = "aarch64", target_abi = "eabihf"))]
use fourfold::fourq::{Point, Scalar};
use fourfold::{Batch, ecdh};
use fourfold_interop::qubic::{self, MessageForm, Seed, Wallet};
use fourfold_interop::{apsi, circl, secretflow};
use fourfold_testkit::leftovers::Scan;
use fourfold_testkit::{Replay, Rng, scan};

#[test]
fn qubic() {
    let (batch, random) = (&Batch::new(), Rng::new(1).bytes(440));
    let seed = Seed::from_rng(&mut Replay(&random)).unwrap();
    let (wallet, other) = (Wallet::from_seed(&seed).unwrap(), Wallet::from_subseed(&[1; 32]));
    let (private_key, identity) = (wallet.private_key(), other.identity());
    let mut scan = Scan::default();
    scan.watch("randomness", &random);
    scan.watch("seed", &seed);
    scan.watch("subseed", wallet.subseed());
    scan.watch("private key", private_key.as_bytes());
    scan.watch("scalar", Scalar::from_bytes_mod_order(private_key.as_bytes()).to_bytes());
    scan.watch("shared key", wallet.shared_key(other.public_key()).unwrap().as_bytes());
    scan!(scan;
        Seed::from_rng(&mut Replay(&random)),
        Wallet::from_seed(&seed),
        Wallet::from_subseed(wallet.subseed()),
        wallet.private_key(),
        wallet.shared_key(other.public_key()),
        wallet.sign(&[2; 32]),
        wallet.sign_transaction(&identity, 1, 2, 3, b"payload"),
        wallet.sign_message(MessageForm::Raw, &[3; 9000]),
        wallet.sign_message(MessageForm::Raw, &[3; 50_000]),
        wallet.sign_many(batch, &[qubic::digest(b""); 9]),
        wallet.sign_vote(batch, &[2; 32], u32::MAX, &mut Replay(&[4; 32])),
    );
    scan.finish()
}

#[test]
fn circl() {
    let (secret, peer) = (ecdh::SecretKey::from_bytes(&Rng::new(2).array()), Point::GENERATOR.to_bytes());
    let key = ecdh::PublicKey::from_bytes(&peer).unwrap();
    let mut scan = Scan::default();
    scan.watch("key", secret.as_bytes());
    scan.watch("shared secret", circl::agree(&secret, &key).unwrap().as_bytes());
    scan!(scan; circl::agree(&secret, &key), circl::agree_many(&Batch::new(), &[secret.as_bytes(); 9], &[peer; 9]),);
    scan.finish()
}

#[test]
fn keys_and_blinds_of_set_intersection() {
    let (batch, random): (_, [u8; 64]) = (&Batch::new(), Rng::new(3).array());
    let (scalar, source) = (Scalar::from_wide_bytes(&random), || Replay(&random));
    let (secret, items, points) = (scalar.to_bytes(), [b"item"; 9], [Point::GENERATOR.to_bytes(); 9]);
    let (sender, key) = (apsi::Sender::from_bytes(&secret).unwrap(), secretflow::Key::from_bytes(&secret).unwrap());
    let receiver = apsi::Receiver::new(batch, &items[..1], &mut source()).unwrap();
    let client = secretflow::OprfClient::from_bytes(&secret).unwrap();
    let mut scan = Scan::default();
    scan.watch("randomness", random);
    scan.watch("key or blind", secret);
    scan.watch("inverse", scalar.invert().unwrap().to_bytes());
    scan.watch("multiplier", (scalar * Scalar::from(392)).to_bytes());
    scan!(scan;
        apsi::Sender::from_bytes(&secret),
        apsi::Sender::from_rng(&mut source()),
        sender.to_bytes(),
        sender.evaluate(batch, &points),
        sender.hash_items(batch, &items),
        apsi::Receiver::new(batch, &items[..1], &mut source()),
        receiver.finalize(batch, &points[..1]),
        key.mask_items(batch, &items),
        key.mask_points(batch, &points),
        secretflow::OprfClient::from_bytes(&secret),
        client.blind(batch, &items),
        client.finalize(batch, &items, &points),
    );
    scan.finish()
}
