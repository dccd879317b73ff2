"""Batches beside threads, signals and forks, and the choice of backend."""

import os
import threading

import pytest

import fourfold
from fourfold import schnorrq
from support import listed, python

# Each of these would run for minutes. The timer's thread can only send its signal if the GIL is released.
INTERRUPTED = """
import os, signal, threading, time
import numpy as np
from fourfold import fourq, qubic

def interrupt():
    global sent
    sent = time.monotonic()
    os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
secrets, wallet = np.broadcast_to(np.uint8(1), (2 * 10**7, 32)), qubic.Wallet.from_seed("a" * 55)
threading.Timer(0.1, interrupt).start()
try:
    while True:
        {call}
except KeyboardInterrupt:
    print(time.monotonic() - sent)
"""

FORKED = """
import os, threading
import numpy as np
from fourfold import fourq

secrets = np.arange(300 * 32).astype(np.uint8).reshape(300, 32)
expected = fourq.public_keys(secrets, threads=3)
busy = threading.Thread(target=fourq.public_keys, args=[np.tile(secrets, (10, 1))], kwargs={"threads": 2})
for before in (lambda: None, busy.start):
    before()
    if (child := os.fork()) == 0:
        os._exit(0 if (fourq.public_keys(secrets, threads=3) == expected).all() else 1)
    print(os.waitpid(child, 0)[1])
"""


@pytest.mark.parametrize(
    "call", ["fourq.public_keys(secrets)", "fourq.public_keys(secrets, threads=2)", "wallet.sign_vote(bytes(32), 255)"]
)
def test_ctrl_c(call):
    result = python(INTERRUPTED.format(call=call))
    assert result.stderr == ""
    assert float(result.stdout) < 1


@pytest.mark.skipif(not hasattr(os, "fork"), reason="no fork")
def test_a_fork_after_and_during_a_batch_with_threads():
    result = python(FORKED)
    assert (result.returncode, result.stdout.split()) == (0, ["0", "0"]), result.stderr


def test_a_message_that_another_thread_changes_is_signed_as_one_version():
    key, message, done = schnorrq.SigningKey.generate(), bytearray(2000), threading.Event()

    def change():
        while not done.wait(0.0001):
            message[0] ^= 1

    changer = threading.Thread(target=change)
    changer.start()
    try:
        signatures = key.sign_many([message] * 300)
    finally:
        done.set()
        changer.join()
    assert set(listed(signatures)) <= {key.sign(bytes([first]) + bytes(1999)) for first in (0, 1)}


@pytest.mark.parametrize("name", ["", *fourfold.backends()])
def test_a_forced_backend(name):
    result = python("import fourfold; print(fourfold.backend())", FOURFOLD_BACKEND=name)
    assert result.stdout.strip() == (name or fourfold.backends()[-1])


@pytest.mark.parametrize("name", sorted({"nonsense", "ifma", "neon"} - set(fourfold.backends())))
def test_a_backend_that_cannot_run(name):
    last = python("import fourfold", FOURFOLD_BACKEND=name).stderr.splitlines()[-1]
    assert last.startswith(f"ImportError: FOURFOLD_BACKEND={name}: ")
    assert last.endswith("available: " + ", ".join(fourfold.backends()))
