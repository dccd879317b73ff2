"""No call leaves a word of a secret in the stack below it."""

import hashlib
import re
import sys
from pathlib import Path

import pytest

from fourfold import _psi, apsi, curve41417, fourq, oprf, psi, qubic, schnorrq, secretflow

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stack is read through /proc")

SECRET = hashlib.sha512(b"leftovers").digest()[:30] + b"\0\0"
WIDE = SECRET + hashlib.sha512(b"more").digest()[:20]
PEER = fourq.PrivateKey.from_bytes(bytes(range(32))).public_key()
WIDE_PEER = curve41417.PrivateKey.from_bytes(bytes(range(52))).public_key()


def deep(call, levels=100):
    """Runs the call so far down the C stack that reading the stack overwrites nothing of it."""
    return next(map(deep, [call], [levels - 1])) if levels else call()


def stack():
    start, end = re.search(r"(\w+)-(\w+).*\[stack\]", Path("/proc/self/maps").read_text()).groups()
    with open("/proc/self/mem", "rb", buffering=0) as memory:
        memory.seek(int(start, 16))
        return memory.read(int(end, 16) - int(start, 16))


def is_left(secret):
    memory = stack()
    return any(secret[i : i + 8] in memory for i in range(0, len(secret) - 7, 8))


CALLS = {
    "signing key": lambda: schnorrq.SigningKey.from_bytes(SECRET).to_bytes(),
    "signing": lambda: schnorrq.SigningKey.from_bytes(SECRET).sign(b"") and SECRET,
    "new signing key": lambda: schnorrq.SigningKey.generate().to_bytes(),
    "exchange": lambda: fourq.PrivateKey.from_bytes(SECRET).exchange(PEER),
    "exchanges": lambda: fourq.exchange_many([SECRET] * 9, [PEER] * 9)[8].data,
    "wide exchange": lambda: curve41417.PrivateKey.from_bytes(WIDE).exchange(WIDE_PEER),
    "scalars": lambda: (fourq.Scalar.from_bytes(SECRET) * fourq.Scalar(3)).invert().to_bytes(),
    "oprf": lambda: oprf.ServerKey.from_bytes(SECRET).to_bytes(),
    "wallet": lambda: qubic.Wallet.from_subseed(SECRET).private_key(),
    "shared key": lambda: qubic.Wallet.from_subseed(SECRET).shared_key(bytes(PEER)),
    "apsi": lambda: apsi.Sender(SECRET).to_bytes(),
    "masking": lambda: secretflow.mask_items(SECRET, [b"item"]).size and SECRET,
}


@pytest.mark.parametrize("name", CALLS)
def test_neither_the_key_nor_the_secret_result_is_left(name):
    result = deep(CALLS[name])
    assert not is_left(SECRET)
    assert not is_left(bytes(result))


def test_no_step_of_an_intersection_leaves_its_key(tmp_path):
    ours, theirs, masked, mine, sent, back = (tmp_path / name for name in "abcdef")
    deep(lambda: psi.keygen(ours))
    after_keygen = stack()
    key = deep(lambda: _psi.read_key(ours))
    assert key[:8] not in after_keygen
    psi.keygen(theirs)
    psi.mask(theirs, ["x", "y"], sent)
    steps = [
        lambda: psi.mask(ours, ["y", "z"], masked, threads=1),
        lambda: psi.remask(theirs, masked, mine),
        lambda: psi.remask(ours, sent, back, threads=1),
        lambda: psi.intersect(ours, ["y", "z"], mine=mine, theirs=back, threads=1),
        lambda: _psi.tags(key, [b"y"]),
    ]
    for step in steps:
        deep(step)
        assert not is_left(key)


def test_the_scan_finds_what_is_left():
    """A public key is not cleared."""
    public = bytes(schnorrq.SigningKey.from_bytes(bytes(range(1, 33))).verifying_key())
    deep(lambda: schnorrq.VerifyingKey.from_bytes(public))
    assert is_left(public)
