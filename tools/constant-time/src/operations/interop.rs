//! Qubic, APSI, SecretFlow and CIRCL. Items and digests are secret too, apart from their lengths.

use fourfold::fourq::Point;
use fourfold::{Batch, Error, ecdh};
use fourfold_interop::qubic::{self, Identity, MessageForm, Seed, Wallet};
use fourfold_interop::secretflow::{Key, OprfClient, OprfServer};
use fourfold_interop::{apsi, circl};

use super::{ITEMS, List};
use crate::secrets::Secrets;

fn items(secrets: &mut Secrets) -> Vec<[u8; 32]> {
    secrets.many(ITEMS, Secrets::bytes)
}

pub fn add(list: &mut List) {
    let peer = Point::GENERATOR.double().to_bytes();
    let peers = [peer; ITEMS];
    list.add("Qubic wallet", move |secrets| {
        let wallet = Wallet::from_seed(Seed::from_rng(secrets)?)?;
        let transaction = wallet.sign_transaction(&Identity::from_bytes(&peer), 1, 2, 3, b"payload");
        let message = secrets.bytes::<[u8; 33]>();
        let signatures = [MessageForm::Raw, MessageForm::Prefixed].map(|form| wallet.sign_message(form, &message));
        Ok::<_, qubic::Error>((transaction, signatures, wallet.shared_key(&peer)))
    });
    list.add("Qubic signing, batch", |secrets| {
        let (wallet, digests) = (Wallet::from_subseed(&secrets.bytes()), items(secrets));
        (wallet.sign_many(&Batch::new(), &digests), wallet.sign_many_randomized(&Batch::new(), &digests, secrets))
    });
    // The outcomes are the same for nearly all secrets: two blocks without a hit, and a hit at once.
    list.add("Qubic vote", |secrets| {
        let (wallet, digest) = (Wallet::from_subseed(&secrets.bytes()), secrets.bytes());
        let missed = wallet.try_sign_vote(&Batch::new(), &digest, 255, 1025, secrets)?;
        Ok::<_, qubic::Error>((missed.is_none(), wallet.sign_vote(&Batch::new(), &digest, u32::MAX, secrets)?))
    });

    list.add("APSI sender", move |secrets| {
        let sender = apsi::Sender::from_rng(secrets)?;
        Ok::<_, Error>((sender.evaluate(&Batch::new(), &peers), sender.hash_items(&Batch::new(), &items(secrets))))
    });
    list.add("APSI receiver", move |secrets| {
        apsi::Receiver::new(&Batch::new(), &items(secrets), secrets)?.finalize(&Batch::new(), &peers)
    });

    list.add("SecretFlow masking", move |secrets| {
        let key = Key::from_bytes(&secrets.bytes())?;
        Ok::<_, Error>((key.mask_items(&Batch::new(), &items(secrets)), key.mask_points(&Batch::new(), &peers)))
    });
    list.add("SecretFlow OPRF", move |secrets| {
        let (server, client) = (OprfServer::from_rng(secrets)?, OprfClient::from_rng(secrets)?);
        let (batch, items) = (Batch::new(), items(secrets));
        let served = (server.evaluate(&batch, &peers), server.hash_items(&batch, &items));
        Ok::<_, Error>((served, client.blind(&batch, &items), client.finalize(&batch, &items, &peers)))
    });

    list.add("CIRCL key agreement", move |secrets| {
        let single = circl::agree(&ecdh::SecretKey::from_bytes(&secrets.bytes()), &ecdh::PublicKey::from_bytes(&peer)?);
        Ok::<_, Error>((single, circl::agree_many(&Batch::new(), &items(secrets), &peers)))
    });
}
