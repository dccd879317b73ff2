"""Private set intersection of Dask DataFrames, with SecretFlow's bytes. It needs the extra `dask`.

Each party sends the other the result of `mask`, and gets back what the other's `remask` makes of it. `intersect` then
gives the party's rows that both hold. All three are lazy. The scheduler and the workers see the key.
"""

from collections.abc import Callable, Hashable

from . import ItemError, secretflow
from ._types import Bytes, Rows

try:
    import dask.dataframe as dd
    import numpy as np
    import pandas as pd
    import pyarrow as pa
except ImportError as _error:
    raise ImportError('fourfold.dask needs the extra: run `pip install ".[dask]"` in a clone of fourfold') from _error

__all__ = ["intersect", "mask", "remask"]

# The names of the columns carry the version of the format.
_MASKED = "masked_v1"
_DOUBLE = "double_v1"
_COMPARED = 12
_BINARY = pd.ArrowDtype(pa.large_binary())


class _Key:
    """Keeps a key out of the logs, where Dask prints the arguments of a task that fails."""

    def __init__(self, key: Bytes) -> None:
        secretflow.mask_items(key, [])  # Refuses a bad key here, and not later on a worker.
        self.secret = bytes(key)

    def __repr__(self) -> str:
        return "<key>"


def mask(key: Bytes, frame: dd.DataFrame, column: Hashable) -> dd.DataFrame:
    """The masked values of a column of text or bytes, to be sent to the other party.

    Missing and empty values are skipped. Nothing else of the frame is in the result, not even its index.
    """
    items = _with_items(frame, column)[[column]]
    return _map(items, _mask_partition, _Key(key), column)[[_MASKED]]


def remask(key: Bytes, masked: dd.DataFrame) -> dd.DataFrame:
    """Masks the result of the other party's `mask` again. A value that is not a valid point raises ValueError."""
    return _map(_columns(masked, "masked", "mask", [_MASKED]), _remask_partition, _Key(key))


def intersect(
    key: Bytes, frame: dd.DataFrame, column: Hashable, *, mine: dd.DataFrame, theirs: dd.DataFrame
) -> dd.DataFrame:
    """The rows of `frame` whose value both parties hold, duplicates included, in no particular order.

    `mine` is the other party's `remask` of this party's values, and `theirs` is this party's `remask` of the other's.
    A row that `mine` does not cover raises ValueError. A named index becomes a column.
    """
    mine = _columns(mine, "mine", "remask", [_MASKED, _DOUBLE])
    theirs = _columns(theirs, "theirs", "remask", [_MASKED, _DOUBLE])
    rows = _map(_with_items(frame, column), _mask_partition, _Key(key), column)
    rows = rows.merge(mine.drop_duplicates(_MASKED), on=_MASKED, how="left")
    rows = _map(rows, _check_partition)
    return rows.merge(theirs[[_DOUBLE]].drop_duplicates(), on=_DOUBLE).drop(columns=_DOUBLE)


def _map(frame: dd.DataFrame, function: Callable[..., pd.DataFrame], *arguments: object) -> dd.DataFrame:
    # An empty partition gives the exact types. Dask's own guess would run the function on made-up values.
    return frame.map_partitions(function, *arguments, meta=function(frame._meta, *arguments), clear_divisions=True)


def _with_items(frame: dd.DataFrame, column: Hashable) -> dd.DataFrame:
    if frame.index.name is not None:
        frame = frame.reset_index(drop=frame.index.name in frame.columns)
    if column not in frame.columns:
        raise ValueError(f"the frame has no column {column!r}, only {list(frame.columns)}")
    if taken := {_MASKED, _DOUBLE} & set(frame.columns):
        raise ValueError(f"the frame has the column {min(taken)!r}, so it holds masked values and not items")
    if (dtype := frame[column].dtype).kind not in "OSU":
        raise TypeError(f"the column {column!r} has the dtype {dtype}; convert it to the text that both parties use")
    return frame


def _columns(frame: dd.DataFrame, name: str, step: str, expected: list[str]) -> dd.DataFrame:
    if list(frame.columns) != expected:
        raise ValueError(f"{name}: expected the columns {expected} that `{step}` gives, not {list(frame.columns)}")
    return frame.astype(_BINARY)


def _binary(rows: Rows) -> pd.arrays.ArrowExtensionArray:
    buffers = [None, pa.py_buffer(np.ascontiguousarray(rows).reshape(-1))]
    return pd.arrays.ArrowExtensionArray(
        pa.Array.from_buffers(pa.binary(rows.shape[1]), len(rows), buffers).cast(pa.large_binary())
    )


def _mask_partition(rows: pd.DataFrame, key: _Key, column: Hashable) -> pd.DataFrame:
    rows = rows[rows[column].notna()]
    items = rows[column].tolist()
    kept = [item not in ("", b"") for item in items]
    masked = secretflow.mask_items(key.secret, [item for item, keep in zip(items, kept, strict=True) if keep])
    return rows.loc[kept].reset_index(drop=True).assign(**{_MASKED: _binary(masked)})


def _remask_partition(rows: pd.DataFrame, key: _Key) -> pd.DataFrame:
    points = rows[_MASKED].fillna(b"").tolist()
    try:
        double = secretflow.mask_points(key.secret, points)
    except ItemError as error:
        raise ValueError(f"masked: the value {points[error.index][:32].hex()!r} was refused: {error}") from None
    return rows.reset_index(drop=True).assign(**{_DOUBLE: _binary(double[:, -_COMPARED:])})


def _check_partition(rows: pd.DataFrame) -> pd.DataFrame:
    if rows[_DOUBLE].isna().any():
        raise ValueError("mine does not cover the frame: it is incomplete, or belongs to another key or other rows")
    return rows.drop(columns=_MASKED)
