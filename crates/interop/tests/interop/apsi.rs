use crate::support::{accepted, everywhere, items, mixed, refuses_bad_points};
use fourfold::fourq::{Point, Scalar};
use fourfold::{Batch, Error};
use fourfold_interop::SysRng;
use fourfold_interop::apsi::{Receiver, Sender, raw_item};
use fourfold_testkit::fourq::{compress, small_points};
use fourfold_testkit::{Replay, vectors};

#[test]
fn known_answers() {
    everywhere(|batch| {
        for case in vectors::APSI.section("cases") {
            let (input, raw) = (case.bytes("input"), case.array("item"));
            let output: [u8; 32] = [case.bytes("item_hash"), case.bytes("label_key")].concat().try_into().unwrap();
            assert_eq!(raw_item(&input), raw);

            let sender = Sender::from_bytes(&case.array("key")).unwrap();
            assert_eq!(sender.hash_items(batch, &[&input; 9]), [output; 9]);
            assert_eq!(sender.hash_raw_items(batch, &[raw]), [output]);
            assert_eq!(sender.evaluate(batch, &[case.array("query"); 9]), [Ok(case.array("response")); 9]);

            let blinds = [case.bytes("blind"), vec![0; 32]].concat().repeat(9);
            let from_raw = Receiver::from_raw_items(batch, &[raw; 9], &mut Replay(&blinds));
            for receiver in [Receiver::new(batch, &[&input; 9], &mut Replay(&blinds)).unwrap(), from_raw.unwrap()] {
                assert_eq!(receiver.queries(), [case.array("query"); 9]);
                assert_eq!(receiver.finalize(batch, &[case.array("response"); 9]).unwrap(), [Ok(output); 9]);
            }
        }
    })
}

#[test]
fn the_receiver_gets_the_outputs_of_the_sender() {
    let (sender, items) = (Sender::generate().unwrap(), items());
    let expected: Vec<_> = items.iter().map(|item| sender.hash_items(&Batch::new(), &[item])[0]).collect();
    everywhere(|batch| {
        let receiver = Receiver::new(batch, &items, &mut SysRng).unwrap();
        let responses = accepted(sender.evaluate(batch, receiver.queries()));
        assert_eq!(accepted(receiver.finalize(batch, &responses).unwrap()), expected);
        assert_eq!(sender.hash_items(batch, &items), expected);
        refuses_bad_points(&responses, |responses| receiver.finalize(batch, responses).unwrap());
        assert_eq!(receiver.finalize(batch, &responses[1..]), Err(Error::UnequalLengths));
    })
}

#[test]
fn each_item_has_its_own_blind() {
    let receiver = Receiver::new(&Batch::new(), &["same"; 100], &mut SysRng).unwrap();
    assert_eq!(receiver.queries().iter().collect::<std::collections::HashSet<_>>().len(), 100);
    let with = |random: &[u8]| Receiver::new(&Batch::new(), &["item"], &mut Replay(random)).unwrap_err();
    assert_eq!([with(&[1; 63]), with(&[0; 64])], [Error::Random, Error::ZeroScalar]);
}

#[test]
fn the_sender_clears_a_part_of_small_order() {
    let sender = Sender::from_bytes(&Scalar::from(5).to_bytes()).unwrap();
    let mut queries: Vec<_> = (0..392).step_by(11).map(mixed).collect();
    let mut expected = vec![Ok(Point::mul_base(&Scalar::from(5 * 392)).to_bytes()); queries.len()];
    (queries[3], expected[3]) = ([0xff; 32], Err(Error::ReservedBit));
    (queries[9], expected[9]) = (compress(&small_points()[57]), Ok(Point::IDENTITY.to_bytes()));
    everywhere(|batch| assert_eq!(sender.evaluate(batch, &queries), expected))
}
