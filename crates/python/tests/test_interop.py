import pytest

from fourfold import InvalidSignature, ItemError, apsi, fourq, qubic, secretflow
from support import columns, fields, listed, outside_subgroup, random_rows, vectors

WALLET = qubic.Wallet.from_seed("a" * 55)


def test_qubic_keys():
    for case in vectors("qubic_generated", "keys"):
        subseed, private, public = fields(case, "subseed", "private_key", "public_key")
        wallet = qubic.Wallet.from_seed(case["seed"])
        assert (wallet.subseed(), wallet.private_key(), wallet.public_key) == (subseed, private, public)
        assert qubic.Wallet.from_subseed(subseed).identity == qubic.identity(public) == case["identity"]
        assert (qubic.public_key(case["identity"]), qubic.digest(subseed)) == (public, private)
        peer, shared = fields(case, "peer_public_key", "shared_key")
        assert wallet.shared_key(peer) == wallet.shared_key(qubic.identity(peer)) == shared


def test_qubic_transactions():
    for case in vectors("qubic_generated", "transactions"):
        wallet = qubic.Wallet.from_seed(case["seed"])
        payload, digest, signed = fields(case, "payload", "digest", "signed")
        parts = (case["destination"], case["amount"], case["tick"], case["input_type"], payload)
        assert wallet.sign_transaction(*parts) == signed

        parsed = qubic.Transaction.from_bytes(signed)
        assert (parsed.destination, parsed.amount, parsed.tick, parsed.input_type, parsed.payload) == parts
        assert (parsed.source, parsed.digest, parsed.id, bytes(parsed)) == (wallet.identity, digest, case["id"], signed)
        parsed.verify()
        unsigned = qubic.Transaction.unsigned(wallet.identity, *parts)
        assert unsigned.with_signature(wallet.sign(digest)) == parsed
        assert listed(wallet.sign_many([digest])) == [parsed.signature]
        assert qubic.verify_transactions([signed, unsigned, signed[:-1], parsed]).tolist() == [True, False, False, True]
        with pytest.raises(InvalidSignature):
            unsigned.verify()


def test_qubic_messages():
    for case in vectors("qubic_generated", "messages"):
        wallet, text = qubic.Wallet.from_seed(case["seed"]), case["text"]
        raw, prefixed = fields(case, "signature_raw", "signature_prefixed")
        assert wallet.sign_message(text) == prefixed
        if len(text.encode()) == 32:
            with pytest.raises(ValueError, match="could be a transaction's digest"):
                wallet.sign_message(text, "raw")
            assert wallet.sign(text.encode()) == raw
        else:
            assert wallet.sign_message(text, "raw") == raw
        assert qubic.signature_to_letters(raw) == case["signature_raw_letters"]
        qubic.verify_message(wallet.identity, text, qubic.signature_from_letters(case["signature_raw_letters"]), "raw")
        qubic.verify_message(wallet.public_key, text.encode(), prefixed)
        with pytest.raises(InvalidSignature):
            qubic.verify_message(wallet.identity, text, raw)


def test_qubic_verdicts_are_those_of_core():
    def verdict(*arguments):
        try:
            return qubic.verify(*arguments) is None
        except InvalidSignature:
            return False

    cases = vectors("qubic_verdicts")
    inputs = columns(cases, "public_key", "digest", "signature")
    assert qubic.verify_many(*inputs).tolist() == list(map(verdict, *inputs)) == [case["core"] for case in cases]


def test_qubic_votes():
    digests = [bytes(32)] * 300
    signatures = WALLET.sign_many(digests, randomized=True, threads=2)
    assert len(set(listed(signatures))) == 300
    assert qubic.verify_many([WALLET.public_key] * 300, digests, signatures).all()
    vote = WALLET.sign_vote(digests[0], 2**22, threads=2)
    assert int.from_bytes(vote[:4], "big") <= 2**22
    qubic.verify(WALLET.identity, digests[0], vote)


@pytest.mark.parametrize(
    ("reason", "call"),
    [
        ("54 letters", lambda: qubic.Wallet.from_seed("a" * 54)),
        ("lower-case", lambda: qubic.Wallet.from_seed("A" * 55)),
        ("checksum", lambda: WALLET.sign_transaction("A" * 60, 1, 1)),
        ("overflow", lambda: qubic.public_key("Z" * 60)),
        ("character 1", lambda: qubic.public_key("\ud800" * 60)),
        ("payload is too long", lambda: WALLET.sign_transaction(WALLET.identity, 1, 1, 0, bytes(1025))),
        ("amount -1", lambda: WALLET.sign_transaction(WALLET.identity, -1, 1)),
        ("amount: ", lambda: WALLET.sign_transaction(WALLET.identity, 2**64, 1)),
        ("tick: ", lambda: WALLET.sign_transaction(WALLET.identity, 1, 2**32)),
        ("input_type: ", lambda: WALLET.sign_transaction(WALLET.identity, 1, 1, 2**16)),
        ("wrong length", lambda: qubic.Transaction.from_bytes(bytes(143))),
        ("32 bytes", lambda: WALLET.sign_message(bytes(32), "raw")),
        ("threshold", lambda: WALLET.sign_vote(bytes(32), 254)),
    ],
)
def test_qubic_refusals(reason, call):
    with pytest.raises(ValueError, match=reason):
        call()


def test_apsi_vectors():
    for case in vectors("apsi_oprf"):
        key, item, raw, query, response = fields(case, "key", "input", "item", "query", "response")
        sender, output = apsi.Sender(key), [b"".join(fields(case, "item_hash", "label_key"))]
        assert listed(sender.evaluate([query])) == [response]
        assert listed(sender.hash_items([item])) == listed(sender.hash_items([raw], raw=True)) == output
        receiver = apsi.Receiver([raw], raw=True)
        assert listed(receiver.finalize(sender.evaluate(receiver.queries))) == output


def test_apsi_receiver_over_several_chunks():
    items = listed(random_rows(260, 7))
    sender, receiver = apsi.Sender.generate(), apsi.Receiver(items, threads=2)
    responses = listed(sender.evaluate(receiver.queries))
    assert listed(receiver.finalize(responses, threads=3)) == listed(apsi.Sender(sender.to_bytes()).hash_items(items))
    with pytest.raises(ValueError, match="each of 260 queries, not 259"):
        receiver.finalize(responses[1:])
    with pytest.raises(ItemError, match=r"item 259 of responses: .* subgroup"):
        receiver.finalize([*responses[:-1], outside_subgroup()])


def test_secretflow_psi():
    for case in vectors("secretflow_psi", "ecdh_psi"):
        item, a, b, once, twice = fields(case, "item", "key_a", "key_b", "masked_a", "masked_ab")
        assert listed(secretflow.mask_items(a, [item])) == [once]
        assert listed(secretflow.mask_points(b, [once])) == [twice]
    for point in (outside_subgroup(), bytes(fourq.Point.IDENTITY)):
        with pytest.raises(ItemError, match="item 1 of points"):
            secretflow.mask_points(b, [once, point])
    with pytest.raises(ValueError, match=r"^key: .* zero"):
        secretflow.mask_items(bytes(32), [])


def test_secretflow_oprf():
    for case in vectors("secretflow_psi", "ecdh_oprf"):
        items, blinded, evaluated, output, simple = columns(
            [case], "item", "blinded", "evaluated", "output", "output_simple"
        )
        server = secretflow.OprfServer(*fields(case, "server_key"))
        client = secretflow.OprfClient(*fields(case, "client_key"))
        assert (listed(client.blind(items)), listed(server.evaluate(blinded))) == (blinded, evaluated)
        assert listed(client.finalize(items, evaluated)) == listed(server.hash_items(items)) == output
        assert listed(client.finalize_simple(evaluated)) == listed(server.hash_items(items, simple=True)) == simple
