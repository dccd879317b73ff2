"""The Dask extra in one process."""

import dask
import dask.dataframe as dd
import pandas as pd
import pyarrow as pa
import pytest

from fourfold import secretflow
from fourfold.dask import intersect, mask, remask
from support import ROOT, listed, outside_subgroup

A, B = b"a" * 32, b"b" * 32
SAMPLE = ROOT / "crates/python/tests/data/v1-double.parquet"


@pytest.fixture(autouse=True)
def synchronous():
    with dask.config.set(scheduler="synchronous"):
        yield


def frame(items, dtype=None, parts=2, **others):
    return dd.from_pandas(pd.DataFrame({"item": pd.Series(items, dtype=dtype), **others}), npartitions=parts)


def doubles(ours, others):
    return {"mine": remask(B, mask(A, ours, "item")), "theirs": remask(A, mask(B, others, "item"))}


def test_values_are_secretflows_and_nothing_else_is_sent():
    table = pd.DataFrame({"item": ["é", "", None, "b"], "salary": 1}, index=pd.Index(list("wxyz"), name="name"))
    masked = mask(A, dd.from_pandas(table, npartitions=1), "item")
    expected = secretflow.mask_items(A, ["é", "b"])
    assert masked.compute().to_dict() == {"masked_v1": dict(enumerate(listed(expected)))}
    assert remask(B, masked).compute()["double_v1"].tolist() == listed(secretflow.mask_points(B, expected)[:, -12:])


@pytest.mark.parametrize("dtype", ["string", "category", pd.ArrowDtype(pa.binary())], ids=str)
def test_duplicates_stay_and_empty_values_never_match(dtype):
    items = ["", None, "a", "b", "a", "A", "c\0"]
    items = [item and item.encode() for item in items] if isinstance(dtype, pd.ArrowDtype) else items
    ours, others = frame(items, dtype, parts=4, row=range(7)), frame(["a", "a", "", None, "c", "b"])
    common = intersect(A, ours, "item", **doubles(ours, others)).compute()
    assert list(common.columns) == ["item", "row"] and sorted(common["row"]) == [2, 3, 4]


def test_an_index_as_the_column_and_a_sorted_exchange():
    ours = frame(["a", "b", "c", "c"], row=range(4)).set_index("item")
    mine = remask(B, mask(A, ours, "item").drop_duplicates().sort_values("masked_v1"))
    common = intersect(A, ours, "item", mine=mine, theirs=doubles(ours, frame(["c"]))["theirs"]).compute()
    assert sorted(common.itertuples(index=False)) == [("c", 2), ("c", 3)]


def test_an_empty_side():
    some, none = frame(["a"]), frame([], "string")
    for ours, others in ((some, none), (none, some)):
        assert intersect(A, ours, "item", **doubles(ours, others)).compute().empty


def test_the_stored_sample_still_reads():
    """It is B's remask of A's mask of a, b and c."""
    ours = frame(["a", "b", "c"])
    common = intersect(A, ours, "item", mine=dd.read_parquet(SAMPLE), theirs=doubles(ours, frame(["b", "d"]))["theirs"])
    assert common.compute()["item"].tolist() == ["b"]


@pytest.mark.parametrize("fault", ["swapped", "another key", "another row", "cut short"])
def test_mine_must_cover_the_frame(fault):
    key, ours = A, frame(["a", "b"])
    exchanged = doubles(ours, frame(["b"]))
    match fault:
        case "swapped":
            exchanged = {"mine": exchanged["theirs"], "theirs": exchanged["mine"]}
        case "another key":
            key = B
        case "another row":
            ours = frame(["a", "b", "c"])
        case "cut short":
            exchanged["mine"] = exchanged["mine"].partitions[0]
    with pytest.raises(ValueError, match="does not cover"):
        intersect(key, ours, "item", **exchanged).compute()


@pytest.mark.parametrize("value", [outside_subgroup(), b"short", None])
def test_remask_refuses_a_bad_point(value):
    received = frame([value], pd.ArrowDtype(pa.binary())).rename(columns={"item": "masked_v1"})
    with pytest.raises(ValueError, match=f"'{(value or b'').hex()}' was refused"):
        remask(A, received).compute()


def test_mistakes_are_refused_before_any_work():
    ours = frame(["a"], row=[1])
    masked = mask(A, ours, "item")
    with pytest.raises(ValueError, match="key: wrong length"):
        mask(b"short", ours, "item")
    with pytest.raises(ValueError, match="no column 'email'"):
        mask(A, ours, "email")
    with pytest.raises(TypeError, match="dtype int64"):
        mask(A, ours, "row")
    with pytest.raises(ValueError, match="holds masked values"):
        mask(A, masked, "masked_v1")
    with pytest.raises(ValueError, match="masked: expected the columns"):
        remask(A, ours)
    with pytest.raises(ValueError, match="mine: expected the columns"):
        intersect(A, ours, "item", mine=masked, theirs=masked)
