"""`fourfold.psi`, alone and with the command as the other party."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import pages
from command import fourfold
from fourfold import ItemError, psi
from support import ROOT, python

SAMPLES = ROOT / "crates/cli/tests/data"
FILES = {"mine": "a.double", "theirs": "b.double"}


@pytest.fixture(autouse=True)
def keys(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    psi.keygen("a.key")
    psi.keygen(tmp_path / "b.key")


def exchange(ours, others, **options):
    counts = psi.mask("a.key", ours, "a.masked", **options)
    distinct = psi.mask("b.key", others, "b.masked", **options).distinct
    assert psi.remask("a.key", "b.masked", "b.double") == distinct
    psi.remask("b.key", "a.masked", "a.double", threads=1)
    return counts


def test_the_example_of_the_manual():
    Path("alice.csv").write_text("id,email\n1,ann@example.org\n2,ben@example.org\n3,cy@example.org\n")
    namespace = {}
    pages.run(ROOT / "docs/psi.md", namespace)
    assert namespace["common"]["id"].tolist() == ["3"]


@pytest.mark.parametrize("kind", [list, tuple, iter, np.array, pd.Series, pd.Categorical, pd.DataFrame])
def test_each_kind_of_values_gives_a_flag_for_each(kind):
    ours = [" ann", "NULL", None, "zoe\u0308", "ben", "ann", ""]
    assert exchange(kind(ours), [b"ann", "zoë", "NULL", float("nan"), pd.NA, pd.NaT]) == (3, 1, 3)
    flags = psi.intersect("a.key", kind(ours), **FILES)
    assert flags.dtype == np.bool_ and flags.tolist() == [True, False, False, True, False, True, False]


def test_pandas_meets_the_command():
    ours = pd.DataFrame({"x": ["12", "123", "Zoë", None, "7"], "y": ["34", "4", "a", "b", "8"]}, index=list("vwxyz"))
    Path("b.csv").write_text("y;x\n8;7\nA; zoe\u0308\n4;123\nb;\n", encoding="utf-8")
    options = "--column x --column y --fold-case"
    fourfold("keygen --for psi --out made.key")
    psi.mask("made.key", ours, "a.masked", fold_case=True)
    fourfold(f"psi mask b.key b.csv {options} --out b.masked")
    psi.remask("made.key", "b.masked", "b.double")
    fourfold("psi remask b.key a.masked --out a.double")

    assert ours[psi.intersect("made.key", ours, **FILES, fold_case=True)].index.tolist() == ["w", "x", "z"]
    order = psi.align("made.key", list(ours.itertuples(index=False)), **FILES, fold_case=True)
    rows = fourfold(f"psi intersect b.key b.csv {options} --mine b.double --theirs a.double --align --omit-header")
    assert [row[:1].decode().lower() for row in rows.splitlines()] == ours["y"].iloc[order].tolist()


def test_stored_files_of_both_versions():
    shutil.copy(SAMPLES / "v1-psi.txt", "old.key")
    for version in ("v1", "v2"):
        files = {"mine": SAMPLES / f"{version}-a.double", "theirs": SAMPLES / f"{version}-b.double"}
        assert psi.intersect("old.key", ["ann", "ben", "cy"], **files).tolist() == [False, False, True]
    psi.mask("old.key", ["cy", "ann", "ben"], "a.masked")
    assert Path("a.masked").read_bytes() == (SAMPLES / "v2-a.masked").read_bytes()
    assert Path("old.key").read_bytes() == (SAMPLES / "v1-psi-used.txt").read_bytes()


def test_a_column_that_is_read_in_several_pieces():
    ours = pd.Series([None if number % 7 else f"u{number % 63_000}" for number in range(70_000)])
    assert exchange(ours, ["u6993", "u62993"], threads=2) == (9000, 1000, 60_000)
    assert np.flatnonzero(psi.intersect("a.key", ours, **FILES)).tolist() == [6993, 62_993, 69_993]
    with pytest.raises(ValueError, match="repeats='first'"):
        psi.align("a.key", ours, **FILES)
    assert sorted(psi.align("a.key", ours, **FILES, repeats="first")) == [6993, 62_993]
    assert sorted(psi.align("a.key", ours, **FILES, repeats="all")) == [6993, 62_993, 69_993]


def test_no_values():
    assert exchange([], ["a"]) == (0, 0, 0)
    assert psi.intersect("a.key", [], **FILES).shape == (0,)


def test_binary_values_are_compared_as_they_are():
    ours = [b"\0\0\0 ", b"\0\0\0\t", b"\xff "]
    exchange(ours, [b"\0\0\0\t", b"\xff"])
    assert psi.intersect("a.key", ours, **FILES).tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("values", "error", "cause"),
    [
        ("values.csv", TypeError, "not str"),
        ({"email": ["a"]}, TypeError, "not dict"),
        (np.array([b"a\0"]), TypeError, "trailing zero"),
        (["a", 7], TypeError, "item 1 of values: .* convert it to the text"),
        (pd.Series([1.5e17]), TypeError, "item 0"),
        (["a", "8,94902E+18"], ItemError, "item 1 of values: .* rounded.*exact=True"),
        ([("a", "b"), ("c",)], ItemError, "as many items as the first"),
        (pd.DataFrame(), ValueError, "1 to 256 columns"),
        ((str(1 / number) for number in (1, 0)), ZeroDivisionError, "zero"),
    ],
)
def test_bad_values_leave_no_file_and_an_unused_key(values, error, cause):
    key = Path("a.key").read_bytes()
    with pytest.raises(error, match=cause):
        psi.mask("a.key", values, "a.masked")
    assert not Path("a.masked").exists() and Path("a.key").read_bytes() == key


def test_refusals():
    exchange(["a", "b"], ["b"])
    Path("table.csv").write_text("kept")
    for error, cause, call in [
        (FileExistsError, "already exists", lambda: psi.keygen("a.key")),
        (FileNotFoundError, "cannot open absent", lambda: psi.remask("absent", "b.masked", "out")),
        (FileNotFoundError, "cannot open", lambda: psi.remask("a.key", "-", "out")),
        (FileExistsError, "never replaced", lambda: psi.remask("a.key", "b.masked", "table.csv")),
        (ValueError, "make a new key", lambda: psi.mask("a.key", ["a"], "out")),
        (ValueError, "threads", lambda: psi.mask("a.key", ["a", "b"], "out", threads=-1)),
        (ValueError, "^mine and theirs are swapped", lambda: psi.intersect("b.key", ["b"], **FILES)),
        (ValueError, "changed since", lambda: psi.intersect("a.key", ["b"], **FILES)),
        (ValueError, "has exact=True", lambda: psi.intersect("a.key", ["a", "b"], **FILES, exact=True)),
    ]:
        with pytest.raises(error, match=cause):
            call()
    assert Path("table.csv").read_text() == "kept" and not Path("out").exists()


def test_ctrl_c_ends_an_endless_mask():
    result = python("""
import itertools, os, signal, threading
from fourfold import psi
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    psi.mask("a.key", itertools.repeat("a"), "a.masked")
except KeyboardInterrupt:
    print(sorted(os.listdir()))
""")
    assert (result.stdout, result.stderr) == ("['a.key', 'b.key']\n", "")
