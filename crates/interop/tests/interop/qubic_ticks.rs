//! Lists of computors, votes and tick data.
use crate::support::everywhere;
use fourfold::Batch;
use fourfold_interop::SysRng;
use fourfold_interop::qubic::{
    self, ARBITRATOR, ComputorList, Error, Identity, TickData, TickVote, Transaction, Wallet,
};
use fourfold_testkit::vectors::{Case, File, QUBIC_TICKS};

fn bytes(case: &Case) -> Vec<u8> {
    let mut bytes = vec![case.number("fill"); case.number("length")];
    for (offset, digits) in case.text("parts").split(' ').map(|part| part.split_once(':').unwrap()) {
        let part = hex::decode(digits).unwrap();
        bytes[offset.parse().unwrap()..][..part.len()].copy_from_slice(&part);
    }
    bytes
}

type Outcome = Result<(), Error>;

/// Checks each case of a kind singly and in batches, and gives the refusals with their notes.
fn check(
    kind: &str,
    digest: fn(&[u8]) -> Result<[u8; 32], Error>,
    single: impl Fn(&[u8], &ComputorList) -> Outcome,
    many: impl Fn(&Batch, &[Vec<u8>], &ComputorList) -> Vec<Outcome>,
) -> String {
    let mut cases = QUBIC_TICKS.section("cases");
    let list = bytes(&cases[0]);
    let list = ComputorList::from_bytes(&list).unwrap();
    cases.retain(|case| case.text("kind") == kind);
    let items: Vec<_> = cases.iter().map(bytes).collect();
    let outcomes: Vec<_> = items.iter().map(|item| single(item, &list)).collect();
    for ((case, item), outcome) in cases.iter().zip(&items).zip(&outcomes) {
        assert_eq!(outcome.is_ok(), case.flag("core"), "{}", case.text("note"));
        assert_eq!(outcome.ok().and(digest(item).ok()), case.outcome("digest"));
    }
    everywhere(|batch| assert_eq!(many(batch, &items, &list), outcomes));
    cases
        .iter()
        .zip(outcomes)
        .filter_map(|(case, outcome)| Some(format!("{}: {:?}\n", case.text("note"), outcome.err()?)))
        .collect()
}

#[track_caller]
fn has_lines(text: &str, lines: &[&str]) {
    assert!(lines.iter().all(|line| text.contains(line)), "{text}");
}

#[test]
fn lists() {
    let arbitrator = Identity::from_bytes(&QUBIC_TICKS.section("signers")[0].array("arbitrator"));
    let refusals = check(
        "list",
        |bytes| Ok(ComputorList::from_bytes(bytes)?.digest()),
        |bytes, _| ComputorList::from_bytes(bytes)?.verify(&arbitrator),
        |batch, items, _| qubic::verify_computor_lists(batch, items, &arbitrator),
    );
    has_lines(
        &refusals,
        &["padding: Length { expected: 21698, found: 21703 }", "zero: ZeroComputor(675)", "signer: Curve(Bad"],
    );
    assert_eq!(ARBITRATOR.to_string(), "AFZPUAIYVPNUYGJRQVLUKOPPVLHAZQTGLYAAUUNBXFTVTAMSBKQBLEIEPCVJ");
}

#[test]
fn votes() {
    let refusals = check(
        "vote",
        |bytes| Ok(TickVote::from_bytes(bytes)?.digest()),
        |bytes, list| TickVote::from_bytes(bytes)?.verify(list, qubic::VOTE_THRESHOLD),
        |batch, items, list| qubic::verify_tick_votes(batch, items, list, qubic::VOTE_THRESHOLD),
    );
    has_lines(
        &refusals,
        &["year: Date", "676: ComputorIndex(676)", "Epoch { expected: 200, found: 201 }", "threshold: Score"],
    );
}

#[test]
fn tick_data() {
    let refusals = check(
        "data",
        |bytes| Ok(TickData::from_bytes(bytes)?.digest()),
        |bytes, list| TickData::from_bytes(bytes)?.verify(list),
        qubic::verify_tick_data,
    );
    has_lines(
        &refusals,
        &["repeat: RepeatedTransaction", "alike: RepeatedTransaction", "leader: NotTheLeader", "24: Date"],
    );
}

#[test]
fn a_vote_of_ours_is_valid_up_to_its_own_score() {
    let cases = QUBIC_TICKS.section("cases");
    let (list, mut vote) = (bytes(&cases[0]), bytes(cases.iter().find(|case| case.text("kind") == "vote").unwrap()));
    let wallet = Wallet::from_subseed(&QUBIC_TICKS.section("signers")[0].array("subseed_of_computor_3"));
    let digest = TickVote::from_bytes(&vote).unwrap().digest();
    let signature =
        wallet.sign_vote(&Batch::with_threads(2).unwrap(), &digest, qubic::VOTE_THRESHOLD, &mut SysRng).unwrap();
    *vote.last_chunk_mut().unwrap() = signature;
    let (vote, list) = (TickVote::from_bytes(&vote).unwrap(), ComputorList::from_bytes(&list).unwrap());
    assert_eq!((vote.computor_index(), vote.epoch(), vote.tick()), (3, 200, 676 * 50_000));
    let found = u32::from_be_bytes(*signature.first_chunk().unwrap());
    let threshold = found.saturating_sub(1);
    assert_eq!([qubic::VOTE_THRESHOLD, found].map(|threshold| vote.verify(&list, threshold)), [Ok(()); 2]);
    assert!(found == 0 || vote.verify(&list, threshold) == Err(Error::Score { threshold, found }));
}

#[test]
#[ignore = "needs the folder that FOURFOLD_EXTERNAL_VECTORS names"]
fn external_vectors_of_the_main_network() {
    let folder = std::env::var("FOURFOLD_EXTERNAL_VECTORS").unwrap();
    let text = std::fs::read_to_string(format!("{folder}/qubic_mainnet.json")).unwrap();
    for case in File(&text).section("computor_lists") {
        let bytes = case.bytes("bytes");
        let list = ComputorList::from_bytes(&bytes).unwrap();
        assert_eq!((list.epoch(), list.digest()), (case.number("epoch"), case.array("digest")));
        assert_eq!(list.verify(&case.text("signer").parse().unwrap()), Ok(()));
        assert_eq!(list.verify(&ARBITRATOR).is_ok(), case.text("signer") == ARBITRATOR.to_string());
    }
    for case in File(&text).section("transactions") {
        let transaction = Transaction::from_bytes(&case.bytes("bytes")).unwrap();
        assert_eq!((transaction.verify(), &transaction.id()[..]), (Ok(()), case.text("id")));
        assert_eq!(qubic::transaction_id_from_letters(case.text("id")), Ok(qubic::digest(transaction.as_bytes())));
    }
}
