"""The Dask extra in one process."""

import logging

import dask
import dask.dataframe as dd
import pandas as pd
import pyarrow as pa
import pytest

from fourfold import psi, secretflow
from fourfold.dask import intersect, mask, remask
from support import ROOT, listed, outside_subgroup

A, B, C = b"a" * 32, b"b" * 32, b"c" * 32
DATA = ROOT / "crates/python/tests/data"
BINARY = pd.ArrowDtype(pa.binary())


@pytest.fixture(autouse=True)
def synchronous():
    with dask.config.set(scheduler="synchronous"):
        yield


def frame(items, dtype=None, parts=2, **others):
    return dd.from_pandas(pd.DataFrame({"item": pd.Series(items, dtype=dtype), **others}), npartitions=parts)


def users(numbers, parts=4):
    return frame([f"u{number}" for number in numbers], parts=parts)


def settled(lazy):
    """Computed, as if it had been written and read."""
    return lazy.persist()


def doubles(ours, others, column="item", **options):
    mine, theirs = (
        remask(B, settled(mask(A, ours, column, **options))),
        remask(A, settled(mask(B, others, column, **options))),
    )
    return {"mine": settled(mine), "theirs": settled(theirs)}


def sample(name):
    return dd.read_parquet(DATA / f"{name}.parquet")


def test_values_are_secretflows():
    masked = mask(A, frame(["é ", "", None, "b"]), "item", exact=True)
    expected = secretflow.mask_items(A, ["é ", "b"])
    double = remask(B, masked).compute()
    assert list(masked.columns) == ["masked_v2", "header_v2"]
    assert dict(zip(double["masked_v2"], double["double_v2"], strict=True)) == dict(
        zip(listed(expected), listed(secretflow.mask_points(B, expected)[:, -16:]), strict=True)
    )


def test_the_folder_shows_nothing_but_the_set(tmp_path):
    items = [f"u{number}" for number in range(50)]
    table = pd.DataFrame({"item": [*items[::-1], None, *items[:20]], "salary": 1})
    table = table.rename_axis(index="customer", columns="private")
    table.attrs["source"] = "payroll"
    folders = []
    for name, ours in (("plain", frame(items, parts=1)), ("rich", dd.from_pandas(table, npartitions=7))):
        mask(A, ours, "item").to_parquet(tmp_path / name)
        folders.append({file.name: file.read_bytes() for file in (tmp_path / name).iterdir()})
    assert folders[0] == folders[1]
    assert len(pd.read_parquet(tmp_path / "rich")) == 50


@pytest.mark.parametrize("dtype", ["string", "category", BINARY], ids=str)
def test_duplicates_stay_and_empty_values_never_match(dtype):
    items = ["", None, "a", "b", "a", "A", "c\0"]
    items = [item and item.encode() for item in items] if isinstance(dtype, pd.ArrowDtype) else items
    ours, others = frame(items, dtype, parts=4, row=range(7)), frame(["a", "a", "", None, "c", "b"])
    common = intersect(A, ours, "item", **doubles(ours, others)).compute()
    assert list(common.columns) == ["item", "row"] and sorted(common["row"]) == [2, 3, 4]


def test_the_rules_are_the_commands(caplog):
    ours = frame([" ann\u200b", "zoe\u0308", "NULL", "CY", "n/a", "ann"], row=range(6))
    others = frame(["ann", "zoë", "NULL", "cy"])
    for options, rows in (({}, [0, 1, 5]), ({"fold_case": True}, [0, 1, 3, 5]), ({"exact": True}, [2, 5])):
        common = intersect(A, ours, "item", **doubles(ours, others, **options), **options).compute()
        assert sorted(common["row"]) == rows
    with caplog.at_level(logging.INFO, "fourfold.dask"):
        mask(A, ours, "item")
    assert caplog.messages == ["3 distinct values, 1 repeated, 2 missing"]
    with pytest.raises(ValueError, match=r"has rounded.*exact=True"):
        mask(A, frame(["a", "1.10101E+17"]), "item")


def test_several_columns_make_one_key():
    ours, others = frame(["12", "123", "5"], more=["34", "4", None]), frame(["123", "5"], more=["4", None])
    columns = ["item", "more"]
    assert intersect(A, ours, columns, **doubles(ours, others, columns)).compute()["item"].tolist() == ["123"]


def test_aligned_rows_are_in_one_order_for_both_parties():
    ours, others = users(range(100), parts=3), users(range(159, 59, -1), parts=7)
    exchanged = doubles(ours, others)
    theirs = intersect(B, others, "item", mine=exchanged["theirs"], theirs=exchanged["mine"], align=True).compute()

    def aligned(table, **options):
        return intersect(A, table, "item", **exchanged, align=True, **options).compute()["item"].tolist()

    assert aligned(ours) == theirs["item"].tolist() and len(set(theirs["item"])) == 40
    repeating = users([*range(100), 70])
    with pytest.raises(ValueError, match="repeats a common value"):
        aligned(repeating)
    assert aligned(repeating, repeats="first") == theirs["item"].tolist()
    assert " ".join(aligned(repeating, repeats="all")) == " ".join(theirs["item"]).replace("u70", "u70 u70")


def test_an_index_as_the_column_and_another_order_of_the_rows():
    ours = frame(["a", "b", "c", "c"], row=range(4)).set_index("item")
    mine = remask(B, dd.from_pandas(mask(A, ours, "item").compute()[::-1].reset_index(drop=True), npartitions=3))
    theirs = doubles(ours, frame(["c"]))["theirs"].repartition(npartitions=1)
    common = intersect(A, ours, "item", mine=mine, theirs=theirs).compute()
    assert sorted(common.itertuples(index=False)) == [("c", 2), ("c", 3)]


def test_a_key_file_masks_one_set_in_any_front_end(tmp_path):
    key, ours = tmp_path / "a.key", frame(["a", "b", "b"])
    psi.keygen(key)
    mine, theirs = remask(B, mask(key, ours, "item")), remask(str(key), mask(B, frame(["b"]), "item"))
    assert intersect(key, ours, "item", mine=mine, theirs=theirs).compute()["item"].tolist() == ["b", "b"]
    assert psi.mask(key, ["b", "a"], tmp_path / "masked").distinct == 2
    with pytest.raises(ValueError, match="make a new key"):
        mask(key, frame(["a"]), "item")
    with pytest.raises(ValueError, match="make a new key"):
        psi.mask(key, ["a"], tmp_path / "masked")


def test_values_that_change_after_the_call_are_not_masked():
    items = ["a"]
    masked = mask(A, dd.from_map(lambda _: pd.DataFrame({"item": items}), [0]), "item")
    items.append("b")
    with pytest.raises(ValueError, match="changed since"):
        masked.compute()


def test_an_empty_side():
    some, none = frame(["a"]), frame([], "string")
    for ours, others in ((some, none), (none, some)):
        assert intersect(A, ours, "item", **doubles(ours, others)).compute().empty


def test_folders_of_version_1_finish_under_their_own_rules():
    """A masked a, b and c. B masked " a", b, b, NULL and d, which only version 2 would trim and skip."""
    ours, others = frame(["a", "b", "c"]), frame([" a", "b", "b", "NULL", "d"])
    mine, theirs = sample("v1-double"), remask(A, sample("v1-masked"))
    assert list(theirs.columns) == ["masked_v1", "double_v1"]
    assert intersect(A, ours, "item", mine=mine, theirs=theirs).compute()["item"].tolist() == ["b"]
    assert intersect(B, others, "item", mine=theirs, theirs=mine).compute()["item"].tolist() == ["b", "b"]
    with pytest.raises(ValueError, match="not remasked with this key"):
        intersect(A, ours, "item", mine=mine, theirs=mine).compute()
    with pytest.raises(ValueError, match="different versions"):
        intersect(A, ours, "item", mine=mine, theirs=doubles(ours, others)["theirs"])


def test_folders_of_version_2_are_read():
    """They are B's remask of A's a, b and c, and B's mask of b and d."""
    common = intersect(
        A, frame(["a", "b", "c"]), "item", mine=sample("v2-double"), theirs=remask(A, sample("v2-masked"))
    )
    assert common.compute()["item"].tolist() == ["b"]


def test_every_mix_up_is_refused():
    ours, others = users(range(100)), users(range(60, 160))
    masked_a, masked_b = settled(mask(A, ours, "item")), settled(mask(B, others, "item"))
    mine, theirs = settled(remask(B, masked_a)), settled(remask(A, masked_b))
    assert len(intersect(A, ours, "item", mine=mine, theirs=theirs).compute()) == 40

    damaged = theirs.compute().reset_index(drop=True)
    damaged.loc[[5, 6], "double_v2"] = damaged["double_v2"][[6, 5]].array
    for cause, changes in {
        "your own values": {"theirs": mine},
        "swapped": {"mine": theirs, "theirs": mine},
        "different exchanges": {"mine": remask(C, masked_a)},
        "mine: wrong key": {"key": C},
        "theirs: wrong key": {"theirs": remask(C, masked_b)},
        "mine: a part is lost: no row": {"mine": mine.partitions[1:]},
        "theirs: a part is lost or": {"theirs": theirs.partitions[:-1]},
        "is there twice": {"theirs": dd.concat([theirs, theirs.partitions[1]])},
        "several folders": {"theirs": dd.concat([theirs, mine])},
        "checksum does not match": {"theirs": dd.from_pandas(damaged, npartitions=2)},
        "the other party with exact=True": {"theirs": remask(A, mask(B, others, "item", exact=True))},
        "give both the same": {"fold_case": True},
        "does not cover": {"frame": users(range(101))},
    }.items():
        with pytest.raises(ValueError, match=cause):
            intersect(**{"key": A, "frame": ours, "column": "item", "mine": mine, "theirs": theirs} | changes).compute()
    for cause, masked in {
        "same key": masked_a,
        "no row": masked_b.partitions[1:],
        "should hold 100": masked_b.partitions[:3],
    }.items():
        with pytest.raises(ValueError, match=cause):
            remask(A, masked)


@pytest.mark.parametrize("value", [outside_subgroup(), b"short", None])
def test_remask_refuses_a_bad_point(value):
    received = frame([value], BINARY).rename(columns={"item": "masked_v1"})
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
        mask(A, masked, "masked_v2")
    with pytest.raises(ValueError, match="masked: expected the columns"):
        remask(A, ours)
    with pytest.raises(ValueError, match="mine: expected the columns"):
        intersect(A, ours, "item", mine=masked, theirs=masked)
