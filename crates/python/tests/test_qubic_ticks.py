import threading

import pytest

from fourfold import InvalidSignature, qubic
from support import vectors

SIGNERS = vectors("qubic_ticks", "signers")[0]
ARBITRATOR = bytes.fromhex(SIGNERS["arbitrator"])
WALLET = qubic.Wallet.from_subseed(bytes.fromhex(SIGNERS["subseed_of_computor_3"]))


def expand(case):
    data = bytearray([case["fill"]]) * case["length"]
    for offset, digits in (part.split(":") for part in case["parts"].split()):
        data[int(offset) : int(offset) + len(digits) // 2] = bytes.fromhex(digits)
    return bytes(data)


LIST = expand(vectors("qubic_ticks")[0])


@pytest.mark.parametrize(
    ("kind", "signer", "digest", "single", "many"),
    [
        ("list", ARBITRATOR, qubic.computor_list_digest, qubic.verify_computor_list, qubic.verify_computor_lists),
        ("vote", LIST, qubic.tick_vote_digest, qubic.verify_tick_vote, qubic.verify_tick_votes),
        ("data", LIST, qubic.tick_data_digest, qubic.verify_tick_data, qubic.verify_tick_data_many),
    ],
    ids=["list", "vote", "data"],
)
def test_the_verdicts_of_core(kind, signer, digest, single, many):
    cases = [case for case in vectors("qubic_ticks") if case["kind"] == kind]
    assert many(list(map(expand, cases)), signer, threads=2).tolist() == [case["core"] for case in cases]
    for case in cases:
        if case["core"]:
            single(expand(case), signer)
            assert digest(expand(case)).hex() == case["digest"]
        else:
            with pytest.raises((InvalidSignature, ValueError)):
                single(expand(case), signer)


def test_a_vote_of_ours():
    vote = next(expand(case) for case in vectors("qubic_ticks") if case["kind"] == "vote")
    vote = vote[:-64] + WALLET.sign_vote(qubic.tick_vote_digest(vote), 2**22)
    qubic.verify_tick_vote(vote, LIST, 2**22)
    with pytest.raises(InvalidSignature):
        qubic.verify_computor_list(LIST)
    with pytest.raises(ValueError, match="computors: the length"):
        qubic.verify_tick_votes([vote], LIST[1:])


def test_a_search_can_be_bounded_and_cancelled():
    digest, cancel = bytes(32), threading.Event()
    qubic.verify(WALLET.identity, digest, WALLET.try_sign_vote(digest, 2**32 - 1, attempts=1, cancel=cancel, threads=2))
    assert WALLET.try_sign_vote(digest, 2**32 - 1, attempts=0) is None
    assert WALLET.try_sign_vote(digest, 255, attempts=3, threads=2) is None
    with pytest.raises(ValueError, match="threshold"):
        WALLET.try_sign_vote(digest, 254, attempts=0)
    cancel.set()
    assert WALLET.try_sign_vote(digest, 2**32 - 1, cancel=cancel) is None


def test_k12_ids_and_letters():
    # The last 32 of 10,032 bytes, from RFC 9861.
    assert qubic.k12(b"", 10032)[-32:].hex() == "e8dc563642f7228c84684c898405d3a834799158c079b12880277a1d28e2ff6d"
    assert (qubic.k12(b"a", 0), qubic.k12(b"a", 32)) == (b"", qubic.digest(b"a"))
    with pytest.raises(ValueError, match="length"):
        qubic.k12(b"", -1)
    for case in vectors("qubic_generated", "transactions"):
        digest = qubic.digest(bytes.fromhex(case["signed"]))
        assert (qubic.transaction_id_to_letters(digest), qubic.transaction_id_from_letters(case["id"])) == (
            case["id"],
            digest,
        )
    case = vectors("qubic_generated", "messages")[0]
    assert qubic.signature_from_letters(case["signature_raw_letters"].lower()).hex() == case["signature_raw"]
