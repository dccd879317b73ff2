use crate::support::{accepted, everywhere};
use fourfold::Error;
use fourfold::ecdh::{PublicKey, SecretKey};
use fourfold::fourq::Point;
use fourfold_interop::circl::{agree, agree_many};
use fourfold_testkit::vectors;

#[test]
fn known_answers() {
    let cases = vectors::CIRCL.section("cases");
    let column = |name| cases.iter().map(|case| case.array(name)).collect::<Vec<[u8; 32]>>();
    assert_ne!(column("shared_circl"), column("shared_fourqlib"));
    everywhere(|batch| {
        for (secrets, peers) in
            [("secret_a", "public_b"), ("secret_b", "public_a")].map(|(s, p)| (column(s), column(p)))
        {
            let many = accepted(agree_many(batch, &secrets, &peers).unwrap());
            for (i, case) in cases.iter().enumerate() {
                let (secret, peer) = (SecretKey::from_bytes(&secrets[i]), PublicKey::from_bytes(&peers[i]).unwrap());
                assert_eq!(*many[i].as_bytes(), case.array("shared_circl"));
                assert_eq!(agree(&secret, &peer).unwrap(), many[i]);
                assert_eq!(*secret.agree(&peer).unwrap().as_bytes(), case.array("shared_fourqlib"));
            }
        }
        // Opposite peers give secrets that differ only in the sign.
        let opposite = [Point::GENERATOR, -Point::GENERATOR].map(|point| point.to_bytes());
        let pair = accepted(agree_many(batch, &[[1; 32]; 2], &opposite).unwrap());
        assert!(pair[0] != pair[1] && pair[0].as_bytes()[..31] == pair[1].as_bytes()[..31]);
        assert_eq!(format!("{:?}", pair[0]), "SharedSecret(..)");
        let refused = agree_many(batch, &[[1; 32]; 2], &[Point::IDENTITY.to_bytes(), [0xff; 32]]);
        assert_eq!(refused.unwrap(), [Err(Error::SmallOrder), Err(Error::ReservedBit)]);
        assert_eq!(agree_many(batch, &[[1; 32]; 2], &[[0; 32]]), Err(Error::UnequalLengths));
    })
}
