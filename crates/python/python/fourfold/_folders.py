"""The frames that the parties of `fourfold.dask` exchange: their columns, and the header that one of their rows holds.

The header is that of the command's files. Its count and checksum are sums over the rows, so they depend on neither
order nor partitions.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pyarrow as pa

from ._psi import Whole, checksum
from ._types import Rows

BINARY = pd.ArrowDtype(pa.large_binary())
HEADER = "header_v2"

# A count of numbers, and their sum modulo 2^128.
Sum: TypeAlias = tuple[int, int]


class Version(NamedTuple):
    """The names of the columns carry the version of the format."""

    masked: str
    double: str
    header: tuple[str, ...]
    # How many of the last bytes of a remasked point are compared.
    compared: int


V1 = Version("masked_v1", "double_v1", (), 12)
V2 = Version("masked_v2", "double_v2", (HEADER,), 16)


def received(frame: dd.DataFrame, name: str, step: str) -> tuple[dd.DataFrame, Version]:
    """A frame that `step` must have given, with the right dtypes, and its version."""
    for version in (V1, V2):
        expected = [version.masked, *[version.double] * (step == "remask"), *version.header]
        if list(frame.columns) == expected:
            return frame.astype(BINARY), version
    raise ValueError(f"{name}: expected the columns {expected} that `{step}` gives, not {list(frame.columns)}")


def binary(rows: Rows) -> pd.arrays.ArrowExtensionArray:
    """A column with each row of the array as one value."""
    buffers = [None, pa.py_buffer(np.ascontiguousarray(rows).reshape(-1))]
    return pd.arrays.ArrowExtensionArray(
        pa.Array.from_buffers(pa.binary(rows.shape[1]), len(rows), buffers).cast(pa.large_binary())
    )


def listed(column: pd.Series) -> list[bytes]:
    values: list[bytes] = column.to_numpy(dtype=object, na_value=b"").tolist()
    return values


def each_partition(frame: dd.DataFrame, function: Callable[..., pd.DataFrame], *arguments: object) -> dd.DataFrame:
    # An empty partition gives the exact types. Dask's own guess would run the function on made-up values.
    return frame.map_partitions(function, *arguments, meta=function(frame._meta, *arguments), clear_divisions=True)


def summary(rows: pd.DataFrame) -> pd.DataFrame:
    """One row that describes a partition. Sums are text, since no dtype holds them."""
    held = rows[rows[V2.masked].notna()]
    values = listed(held[V2.masked])
    cells = zip(values, listed(held[V2.double]), strict=True) if V2.double in rows else None
    total = checksum(values if cells is None else [masked + double for masked, double in cells])
    header = listed(rows[HEADER].dropna()) if HEADER in rows else []
    first = pd.DataFrame({"first": [next(iter(values), None)], "header": [next(iter(header), None)]}, dtype=BINARY)
    return first.assign(count=len(values), checksum=str(total))


def added(summaries: pd.DataFrame, column: str) -> Sum:
    return int(summaries["count"].sum()), sum(map(int, summaries[column])) % 2**128


class Checked(NamedTuple):
    """What a whole frame was found to hold. Unlike `Whole`, it can be sent to a worker."""

    name: str
    header: bytes
    is_remasked: bool
    checksum: Sum

    def whole(self) -> Whole:
        return Whole(*self)


def read_header(frame: dd.DataFrame, name: str) -> Checked:
    """Reads all of a frame of version 2. `whole` then refuses it unless its header agrees with its rows."""
    summaries = each_partition(frame, summary).compute()
    headers = set(listed(summaries["header"].dropna()))
    if len(headers) != 1:
        cause = "it mixes the parts of several folders" if headers else "a part is lost: no row holds the header"
        raise ValueError(f"{name}: {cause}")
    return Checked(name, headers.pop(), V2.double in frame.columns, added(summaries, "checksum"))


def with_header(rows: dd.DataFrame, summaries: dd.DataFrame, seal: Callable[[pd.DataFrame], bytes]) -> dd.DataFrame:
    """Puts the header that `seal` makes of all the summaries in the first row. The others get none."""
    meta = rows._meta.assign(**{HEADER: pd.array([], dtype=BINARY)})
    return rows.map_partitions(_attach, summaries.repartition(npartitions=1), seal, meta=meta, align_dataframes=False)


def _attach(rows: pd.DataFrame, summaries: pd.DataFrame, seal: Callable[[pd.DataFrame], bytes]) -> pd.DataFrame:
    headers = pa.nulls(len(rows), pa.large_binary())
    if len(rows) and rows[V2.masked].iloc[0] == summaries["first"].dropna().iloc[0]:
        headers = pa.concat_arrays([pa.array([seal(summaries)], pa.large_binary()), headers[1:]])
    return rows.assign(**{HEADER: pd.arrays.ArrowExtensionArray(headers)})


def without_values(columns: list[str], header: bytes) -> dd.DataFrame:
    """The frame for an empty set: one row that holds only the header."""
    return dd.from_pandas(pd.DataFrame({name: [None] for name in columns} | {HEADER: [header]}, dtype=BINARY), 1)
