use crate::support::{accepted, everywhere, items, refuses_bad_points};
use fourfold::{Batch, Error};
use fourfold_interop::apsi;
use fourfold_interop::secretflow::{Key, OprfClient, OprfServer, comparison_bytes};
use fourfold_testkit::fourq::ORDER;
use fourfold_testkit::{Replay, bytes, vectors};

#[test]
fn known_answers_of_ecdh() {
    everywhere(|batch| {
        for case in vectors::SECRETFLOW.section("ecdh_psi") {
            let [a, b] = ["key_a", "key_b"].map(|name| Key::from_bytes(&case.array(name)).unwrap());
            assert_eq!(a.mask_items(batch, &[&case.bytes("item"); 9]), [case.array("masked_a"); 9]);
            assert_eq!(b.mask_points(batch, &[case.array("masked_a"); 9]), [Ok(case.array("masked_ab")); 9]);
            assert_eq!(comparison_bytes(&case.array("masked_ab")), case.array("compare"));
        }
    })
}

#[test]
fn known_answers_of_the_oprf() {
    everywhere(|batch| {
        for case in vectors::SECRETFLOW.section("ecdh_oprf") {
            let server = OprfServer::from_bytes(&case.array("server_key")).unwrap();
            let client = OprfClient::from_bytes(&case.array("client_key")).unwrap();
            let (items, evaluated) = ([case.bytes("item")], [case.array("evaluated")]);
            assert_eq!(client.blind(batch, &items), [case.array("blinded")]);
            assert_eq!(accepted(server.evaluate(batch, &[case.array("blinded")])), evaluated);
            assert_eq!(client.finalize(batch, &items, &evaluated).unwrap(), [Ok(case.array("output"))]);
            assert_eq!(client.finalize_simple(batch, &evaluated), [Ok(case.array("output_simple"))]);
            assert_eq!(server.hash_items(batch, &items), [case.array("output")]);
            assert_eq!(server.hash_items_simple(batch, &items), [case.array("output_simple")]);
        }
    })
}

#[test]
fn the_order_of_masking_does_not_matter() {
    let (a, b, items) = (Key::generate().unwrap(), Key::generate().unwrap(), items());
    let singly = |item| b.mask_points(&Batch::new(), &a.mask_items(&Batch::new(), &[item]))[0];
    let expected: Vec<_> = items.iter().map(singly).collect();
    everywhere(|batch| {
        let masked = b.mask_items(batch, &items);
        assert_eq!(a.mask_points(batch, &masked), expected);
        refuses_bad_points(&masked, |points| a.mask_points(batch, points));
        assert!(a.mask_items(batch, &items[..0]).is_empty() && a.mask_points(batch, &[]).is_empty());
    })
}

#[test]
fn the_client_gets_the_outputs_of_the_server() {
    let (server, client, items) = (OprfServer::generate().unwrap(), OprfClient::generate().unwrap(), items());
    everywhere(|batch| {
        let blinded = client.blind(batch, &items);
        let evaluated = accepted(server.evaluate(batch, &blinded));
        assert_eq!(accepted(client.finalize(batch, &items, &evaluated).unwrap()), server.hash_items(batch, &items));
        assert_eq!(accepted(client.finalize_simple(batch, &evaluated)), server.hash_items_simple(batch, &items));
        refuses_bad_points(&blinded, |points| server.evaluate(batch, points));
        refuses_bad_points(&evaluated, |points| client.finalize(batch, &items, points).unwrap());
        assert_eq!(client.finalize(batch, &items[1..], &evaluated), Err(Error::UnequalLengths));
    })
}

#[test]
fn keys_are_reduced_and_not_zero() {
    assert_eq!(*Key::from_bytes(&bytes(&(&*ORDER + 7u8))).unwrap().to_bytes(), bytes(&7u8.into()));
    assert_eq!([[0; 32], bytes(&ORDER)].map(|zero| OprfClient::from_bytes(&zero).unwrap_err()), [Error::ZeroScalar; 2]);
    assert_eq!(Key::from_rng(&mut Replay(&[0; 64])).unwrap_err(), Error::ZeroScalar);
    assert_eq!(Key::from_rng(&mut Replay(&[])).unwrap_err(), Error::Random);
}

#[test]
fn debug_shows_no_key() {
    let text = |k: &[u8; 32]| {
        let receiver = apsi::Receiver::new(&Batch::new(), &["item"], &mut Replay(&k.repeat(2)));
        let keys =
            (Key::from_bytes(k), OprfServer::from_bytes(k), OprfClient::from_bytes(k), apsi::Sender::from_bytes(k));
        format!("{keys:?} {receiver:?}")
    };
    assert_eq!(text(&[1; 32]), text(&[2; 32]));
}
