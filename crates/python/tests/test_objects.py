"""What the objects show and hide, and the package around them."""

import copy
import importlib
import importlib.metadata
import inspect
import pickle

import pytest

import fourfold
from fourfold import apsi, curve41417, fourq, oprf, qubic, schnorrq, secretflow
from support import outside_subgroup

MODULES = [apsi, curve41417, fourq, oprf, qubic, schnorrq, secretflow]
GENERATED = [apsi.Sender, oprf.Blind, oprf.ServerKey, schnorrq.SigningKey, secretflow.OprfClient, secretflow.OprfServer]
GENERATED += [fourq.PrivateKey, fourq.Scalar, curve41417.PrivateKey, curve41417.Scalar]
WALLET = qubic.Wallet.from_seed(qubic.generate_seed())
SECRETS = [*(kind.generate() for kind in GENERATED), WALLET, oprf.Blinds.generate(1), apsi.Receiver(["item"])]
PUBLICS = [
    fourq.PrivateKey.generate().public_key(),
    curve41417.PrivateKey.generate("miracl").public_key(),
    schnorrq.SigningKey.generate().verifying_key(),
    schnorrq.VerifyingKey.from_bytes(outside_subgroup(), "compatible"),
    fourq.Point.GENERATOR,
    curve41417.Point.GENERATOR,
    qubic.Transaction.from_bytes(WALLET.sign_transaction(WALLET.identity, 1, 2)),
]


def name(value):
    return f"{type(value).__module__}.{type(value).__name__}"


@pytest.mark.parametrize("secret", SECRETS, ids=name)
def test_secrets_stay_inside(secret):
    assert repr(secret) == str(secret) == f"<{name(secret)}: secret>"
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        with pytest.raises(TypeError, match="holds a secret"):
            pickle.dumps(secret, protocol)
    with pytest.raises(TypeError):
        bytes(secret)
    assert copy.copy(secret) is copy.deepcopy(secret) is secret


@pytest.mark.parametrize("public", PUBLICS, ids=name)
def test_public_objects_are_values(public):
    twin = pickle.loads(pickle.dumps(public))
    assert twin is not public and {twin} == {public} and public != bytes(public)
    assert repr(public) == f"<{name(public)}: {public.to_bytes().hex()}>"


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_everything_has_a_docstring(module):
    assert importlib.import_module(module.__name__) is module and module.__doc__
    for member in filter(callable, map(vars(module).get, module.__all__)):
        assert member.__doc__ and pickle.loads(pickle.dumps(member)) is member
        if inspect.isclass(member):
            assert [n for n in vars(member) if not n.startswith("_") and not getattr(member, n).__doc__] == []


def test_version():
    assert fourfold.__version__ == importlib.metadata.version("fourfold")


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "secret: wrong length: 31 bytes, not 32", lambda: fourq.PrivateKey.from_bytes(bytes(31))),
        (TypeError, "secret: expected bytes, not int", lambda: schnorrq.SigningKey.from_bytes(32)),
        (TypeError, "secret: expected bytes, not str", lambda: schnorrq.SigningKey.from_bytes("a" * 32)),
        (ValueError, "format: expected 'fourqlib' or 'circl', not 'x'", lambda: fourq.PrivateKey.generate("x")),
        (TypeError, "amount: expected int, not float", lambda: WALLET.sign_transaction(WALLET.identity, 1.0, 2)),
    ],
)
def test_errors_name_the_argument(error, message, call):
    with pytest.raises(error) as raised:
        call()
    assert str(raised.value) == message
