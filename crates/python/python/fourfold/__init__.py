"""Fast constant-time elliptic curves: FourQ, SchnorrQ and Curve41417, singly and in batches.

A batch takes sequences of bytes or uint8 arrays of shape (n, width), and returns a NumPy array. It runs without the
GIL on `threads` threads, or on all cores if that is 0.
"""

from typing import TYPE_CHECKING

from . import psi
from ._fourfold import __version__, backend, backends

# The extension makes these modules, and the stubs beside this file describe them.
if TYPE_CHECKING:
    from . import apsi, curve41417, fourq, oprf, qubic, schnorrq, secretflow
else:
    from ._fourfold import apsi, curve41417, fourq, oprf, qubic, schnorrq, secretflow

__all__ = [
    "InvalidSignature",
    "ItemError",
    "__version__",
    "apsi",
    "backend",
    "backends",
    "curve41417",
    "fourq",
    "oprf",
    "psi",
    "qubic",
    "schnorrq",
    "secretflow",
]


class InvalidSignature(Exception):
    """The signature does not belong to this key and message."""


class _MalformedSignature(InvalidSignature, ValueError):
    """The signature has the wrong length."""


class ItemError(ValueError):
    """An item of a batch was refused. `index` is its place, counted from 0."""

    def __init__(self, message: str, index: int) -> None:
        super().__init__(message, index)
        self.index = index

    def __str__(self) -> str:
        return str(self.args[0])
