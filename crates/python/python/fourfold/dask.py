"""Private set intersection of Dask DataFrames, by the rules of `fourfold psi`. It needs the extra `dask`.

Each party sends the other the result of `mask`, and gets back what the other's `remask` makes of it. `intersect` then
gives the party's rows that both hold. Each call reads its inputs once to check them, and returns a lazy frame.

`key` is the path of a key file or 32 bytes, and the scheduler and the workers see it. `column` is a name, or a list of
names that make one key. `exact`, `trim` and `fold_case` are the command's options; both parties must give the same.
"""

import logging
from collections.abc import Hashable
from functools import partial
from os import PathLike
from typing import Literal, TypeAlias

from . import ItemError, _psi, secretflow
from ._keys import rows_of
from ._types import Bytes

try:
    import dask
    import dask.dataframe as dd
    import numpy as np
    import pandas as pd

    from . import _folders as folders
    from ._folders import V1, V2, Checked, Sum, Version, binary, each_partition
except ImportError as _error:
    raise ImportError('fourfold.dask needs the extra: run `pip install ".[dask]"` in a clone of fourfold') from _error

__all__ = ["intersect", "mask", "remask"]

_KeyLike: TypeAlias = Bytes | str | PathLike[str]
_Options: TypeAlias = tuple[bool, bool, bool, int]

# The partitions of a masked frame follow from its count, since those of the input would show the input's size.
_FEWEST_PARTITIONS = 4
_PARTITION = 1 << 19
# The two halves of a value's tag, which is its MAC under the key.
_TAG = ["high", "low"]
_PLACE = "place_v2"
_LOG = logging.getLogger(__name__)


class _Key:
    """Keeps a key out of the logs, where Dask prints the arguments of a task that fails."""

    def __init__(self, key: _KeyLike) -> None:
        secret = _psi.read_key(key) if isinstance(key, str | PathLike) else key
        secretflow.mask_items(secret, [])  # Refuses a bad key here, and not later on a worker.
        self.secret = bytes(secret)

    def __repr__(self) -> str:
        return "<key>"


def mask(
    key: _KeyLike,
    frame: dd.DataFrame,
    column: Hashable | list[Hashable],
    *,
    exact: bool = False,
    trim: bool = False,
    fold_case: bool = False,
) -> dd.DataFrame:
    """Each distinct value of the column, masked, to be sent to the other party. Nothing else of the frame is in it.

    Missing values are skipped, and their count is logged. A key file records the values, and will mask no others.
    """
    party, (frame, columns) = _Key(key), _with_items(frame, column)
    options, items = (exact, trim, fold_case, len(columns)), frame[list(dict.fromkeys(columns))]
    if isinstance(key, str | PathLike):
        _psi.check_claimable(key)

    tagged = each_partition(items, _tag_partition, party, columns, options, False)
    sums = each_partition(_distinct(tagged, tagged.npartitions), _sum_tags)
    sums, *lengths = dask.compute(sums, each_partition(tagged, _length), each_partition(items, _length))
    tags, (present, rows) = folders.added(sums, "tags"), (length["count"].sum() for length in lengths)
    count = tags[0]
    _LOG.info("%d distinct values, %d repeated, %d missing", count, present - count, rows - present)
    if isinstance(key, str | PathLike):
        _psi.claim(key, party.secret, tags)
    if count == 0:
        return folders.without_values([V2.masked], _psi.masked_header(party.secret, options, tags, (0, 0)))

    masked = each_partition(items, _tag_partition, party, columns, options, True)
    masked = _distinct(masked, max(_FEWEST_PARTITIONS, -(-count // _PARTITION)))
    seal = partial(_seal_masked, party, options, tags)
    return folders.with_header(each_partition(masked, _drop_tags), each_partition(masked, _sum_masked), seal)


def remask(key: _KeyLike, masked: dd.DataFrame) -> dd.DataFrame:
    """Masks the result of the other party's `mask` again. One that is damaged or incomplete raises ValueError."""
    party, (masked, version) = _Key(key), folders.received(masked, "masked", "mask")
    if version is V1:
        return each_partition(masked, _remask_partition, party, V1)
    checked = folders.read_header(masked, "masked")
    checked.whole().check_masked(party.secret)
    if checked.checksum[0] == 0:
        return folders.without_values([V2.masked, V2.double], checked.whole().remasked_header(party.secret, (0, 0)))
    double = each_partition(masked, _remask_partition, party, V2)
    return folders.with_header(double, each_partition(double, folders.summary), partial(_seal_double, party, checked))


def intersect(
    key: _KeyLike,
    frame: dd.DataFrame,
    column: Hashable | list[Hashable],
    *,
    mine: dd.DataFrame,
    theirs: dd.DataFrame,
    align: bool = False,
    repeats: Literal["first", "all"] | None = None,
    exact: bool = False,
    trim: bool = False,
    fold_case: bool = False,
) -> dd.DataFrame:
    """The rows of `frame` whose value both parties hold, duplicates included. A named index becomes a column.

    `mine` is the other party's `remask` of this party's values, and `theirs` is this party's `remask` of the other's.
    Frames that do not belong together, and a row that `mine` does not cover, raise ValueError.

    With `align` the rows are in an order that both parties share. A common value with several rows then raises
    ValueError, unless `repeats` asks for the first row that Dask finds, or for all.
    """
    if repeats not in ((None, "first", "all") if align else (None,)):
        raise ValueError(f"repeats: expected 'first' or 'all', and only beside align=True, not {repeats!r}")
    party, (frame, columns) = _Key(key), _with_items(frame, column)
    mine, version = folders.received(mine, "mine", "remask")
    theirs, their_version = folders.received(theirs, "theirs", "remask")
    if version is not their_version:
        raise ValueError("mine and theirs are of different versions; start the exchange again with new keys")
    # Version 1 compared every value exactly, sent each as often as it stood, and had no header.
    options = (exact or version is V1, trim, fold_case, len(columns))
    if version is V1:
        mine, theirs = mine.drop_duplicates(V1.masked), each_partition(theirs, _check_writer, party).drop_duplicates()
    else:
        ours, others = folders.read_header(mine, "mine"), folders.read_header(theirs, "theirs")
        ours.whole().check_pair(others.whole(), party.secret, options)

    rows = each_partition(frame, _mask_partition, party, columns, options, version)
    rows = rows.merge(mine[[version.masked, version.double]], on=version.masked, how="left")
    rows = each_partition(rows, _check_covered, version).merge(theirs[[version.double]], on=version.double)
    return _aligned(rows, version, repeats) if align else rows.drop(columns=version.double)


def _with_items(frame: dd.DataFrame, column: Hashable | list[Hashable]) -> tuple[dd.DataFrame, list[Hashable]]:
    if frame.index.name is not None:
        frame = frame.reset_index(drop=frame.index.name in frame.columns)
    if taken := {V1.masked, V1.double, V2.masked, V2.double} & set(frame.columns):
        raise ValueError(f"the frame has the column {min(taken)!r}, so it holds masked values and not items")
    columns = column if isinstance(column, list) else [column]
    for name in columns:
        if name not in frame.columns:
            raise ValueError(f"the frame has no column {name!r}, only {list(frame.columns)}")
        if (dtype := frame[name].dtype).kind not in "OSU":
            raise TypeError(f"the column {name!r} has the dtype {dtype}; convert it to the text that both parties use")
    return frame, columns


def _tag_partition(
    rows: pd.DataFrame, key: _Key, columns: list[Hashable], options: _Options, with_points: bool
) -> pd.DataFrame:
    """A new frame, so that no index, name or `attrs` of the input can reach the other party."""
    values = [value for value in _psi.compared(rows_of(rows[columns])[0], options) if value is not None]
    low, high = np.frombuffer(_psi.tags(key.secret, values), dtype="<u8").reshape(-1, 2).T
    tagged = pd.DataFrame(dict(zip(_TAG, (high, low), strict=True)))
    return tagged.assign(**{V2.masked: binary(secretflow.mask_items(key.secret, values))}) if with_points else tagged


def _distinct(tagged: dd.DataFrame, partitions: int) -> dd.DataFrame:
    """Each tag once. Its partition and its place there depend on the tags alone."""
    if tagged.npartitions < partitions:
        tagged = tagged.repartition(npartitions=partitions)
    return each_partition(tagged.shuffle(on=_TAG[0], npartitions=partitions, ignore_index=True), _sort_partition)


def _sort_partition(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.drop_duplicates(_TAG).sort_values(_TAG, ignore_index=True)


def _drop_tags(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[[V2.masked]]


def _length(rows: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({"count": [len(rows)]})


def _sum_tags(rows: pd.DataFrame) -> pd.DataFrame:
    high, low = (sum(rows[half].tolist()) for half in _TAG)
    return _length(rows).assign(tags=str((high << 64) + low))


def _sum_masked(rows: pd.DataFrame) -> pd.DataFrame:
    return folders.summary(rows).assign(tags=_sum_tags(rows)["tags"])


def _seal_masked(key: _Key, options: _Options, tags: Sum, summaries: pd.DataFrame) -> bytes:
    if folders.added(summaries, "tags") != tags:
        raise ValueError("the frame's values have changed since `mask` was called")
    return _psi.masked_header(key.secret, options, tags, folders.added(summaries, "checksum"))


def _seal_double(key: _Key, masked: Checked, summaries: pd.DataFrame) -> bytes:
    return masked.whole().remasked_header(key.secret, folders.added(summaries, "checksum"))


def _remask_partition(rows: pd.DataFrame, key: _Key, version: Version) -> pd.DataFrame:
    points = folders.listed(rows[version.masked])
    try:
        double = secretflow.mask_points(key.secret, points)
    except ItemError as error:
        raise ValueError(f"masked: the value {points[error.index][:32].hex()!r} was refused: {error}") from None
    return pd.DataFrame(
        {version.masked: rows[version.masked].array, version.double: binary(double[:, -version.compared :])}
    )


def _check_writer(rows: pd.DataFrame, key: _Key) -> pd.DataFrame:
    """The remasked values of version 1, which names no key. Remasking one of them again shows whose they are."""
    if folders.listed(_remask_partition(rows[:1], key, V1)[V1.double]) != folders.listed(rows[V1.double][:1]):
        raise ValueError("theirs: it was not remasked with this key; theirs is what your `remask` wrote")
    return rows[[V1.double]]


def _mask_partition(
    rows: pd.DataFrame, key: _Key, columns: list[Hashable], options: _Options, version: Version
) -> pd.DataFrame:
    values = _psi.compared(rows_of(rows[columns])[0], options)
    masked = secretflow.mask_items(key.secret, [value for value in values if value is not None])
    kept = np.array([value is not None for value in values], dtype=np.bool_)
    return rows.loc[kept].reset_index(drop=True).assign(**{version.masked: binary(masked)})


def _check_covered(rows: pd.DataFrame, version: Version) -> pd.DataFrame:
    if rows[version.double].isna().any():
        raise ValueError("mine does not cover the frame: it is incomplete, or belongs to another key or other rows")
    return rows.drop(columns=version.masked)


def _aligned(rows: dd.DataFrame, version: Version, repeats: str | None) -> dd.DataFrame:
    """Sorts by the remasked value, which both parties have. Its first bytes are evenly spread, so need no sampling."""
    divisions = [(step << 32) // rows.npartitions for step in range(rows.npartitions + 1)]
    placed = each_partition(rows, _place_partition, version).set_index(_PLACE, divisions=divisions)
    return each_partition(placed, _align_partition, version, repeats)


def _place_partition(rows: pd.DataFrame, version: Version) -> pd.DataFrame:
    places = [int.from_bytes(double[:4], "big") for double in folders.listed(rows[version.double])]
    return rows.assign(**{_PLACE: np.array(places, dtype=np.int64)})


def _align_partition(rows: pd.DataFrame, version: Version, repeats: str | None) -> pd.DataFrame:
    rows = rows.sort_values(version.double, kind="stable")
    repeated = rows[version.double].duplicated().to_numpy(dtype=np.bool_)
    if repeats is None and repeated.any():
        raise ValueError(
            "the frame repeats a common value, so its rows would not line up with the other party's; "
            "give repeats='first' for one row a value, or repeats='all'"
        )
    return (rows[~repeated] if repeats == "first" else rows).drop(columns=version.double).reset_index(drop=True)
