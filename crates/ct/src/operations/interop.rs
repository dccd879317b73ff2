//! Other people's protocols. Items are secret too, apart from their lengths.

use fourfold::fourq::Point;
use fourfold::{Batch, Error, ecdh};
use fourfold_interop::qubic::{self, Identity, MessageForm, Seed, Wallet};
use fourfold_interop::{apsi, circl, secretflow};

use super::{ITEMS, List};
use crate::secrets::Secrets;

fn items(secrets: &mut Secrets) -> Vec<[u8; 32]> {
    secrets.many(ITEMS, Secrets::bytes)
}

pub fn add(list: &mut List) {
    let peer = Point::GENERATOR.double().to_bytes();
    let peers = [peer; ITEMS];
    list.add("Qubic seed and shared key", move |secrets| {
        Wallet::from_seed(Seed::from_rng(secrets)?)?.shared_key(&peer)
    });
    list.add("Qubic signing", move |secrets| {
        let wallet = Wallet::from_subseed(&secrets.bytes());
        let message = wallet.sign_message(MessageForm::Prefixed, &secrets.bytes::<[u8; 100]>())?;
        Ok::<_, qubic::Error>((message, wallet.sign_transaction(&Identity::from_bytes(&peer), 1, 2, 3, &[4])?))
    });
    list.add("Qubic signing, batch", move |secrets| {
        let (batch, wallet) = (Batch::new(), Wallet::from_subseed(&secrets.bytes()));
        (wallet.sign_many(&batch, &peers), wallet.sign_many_randomized(&batch, &peers, secrets))
    });
    list.add("CIRCL", move |secrets| {
        let single = circl::agree(&ecdh::SecretKey::from_bytes(&secrets.bytes()), &ecdh::PublicKey::from_bytes(&peer)?);
        Ok::<_, Error>((single, circl::agree_many(&Batch::new(), &items(secrets), &peers)))
    });
    list.add("APSI sender", move |secrets| {
        let (batch, sender) = (Batch::new(), apsi::Sender::from_bytes(&secrets.bytes())?);
        Ok::<_, Error>((sender.evaluate(&batch, &peers), sender.hash_items(&batch, &items(secrets))))
    });
    list.add("APSI receiver", move |secrets| {
        apsi::Receiver::new(&Batch::new(), &items(secrets), secrets)?.finalize(&Batch::new(), &peers)
    });
    list.add("SecretFlow ECDH", move |secrets| {
        let (batch, key) = (Batch::new(), secretflow::Key::from_bytes(&secrets.bytes())?);
        Ok::<_, Error>((key.mask_items(&batch, &items(secrets)), key.mask_points(&batch, &peers)))
    });
    list.add("SecretFlow OPRF server", move |secrets| {
        let (batch, server) = (Batch::new(), secretflow::OprfServer::from_rng(secrets)?);
        Ok::<_, Error>((server.evaluate(&batch, &peers), server.hash_items(&batch, &items(secrets))))
    });
    list.add("SecretFlow OPRF client", move |secrets| {
        let (batch, client, items) = (Batch::new(), secretflow::OprfClient::from_rng(secrets)?, items(secrets));
        Ok::<_, Error>((client.blind(&batch, &items), client.finalize(&batch, &items, &peers)))
    });
}
