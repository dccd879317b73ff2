"""What all batches share: their inputs and their errors."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from fourfold import ItemError, fourq, schnorrq, secretflow
from support import listed, random_rows

KEY = bytes(range(32))
ROWS = random_rows(6)

LAYOUTS = {
    "contiguous": ROWS,
    "every other row": ROWS[::2],
    "rows reversed": ROWS[::-1],
    "columns reversed": ROWS[:, ::-1],
    "by columns": np.asfortranarray(ROWS),
    "every other column": random_rows(6, 64)[:, ::2],
    "misaligned": random_rows(6, 35)[:, 1:33],
    "one row repeated": np.broadcast_to(ROWS[0], (4, 32)),
    "one byte repeated": np.broadcast_to(np.uint8(7), (4, 32)),
    "no rows": ROWS[:0],
}


def inverses(rows):
    return [fourq.Scalar.from_bytes_mod_order(row).invert().to_bytes() for row in listed(rows)]


@pytest.mark.parametrize("rows", LAYOUTS.values(), ids=LAYOUTS)
def test_any_strides(rows):
    assert fourq.invert_many(rows).shape == (len(rows), 32)
    assert listed(fourq.invert_many(rows)) == listed(fourq.invert_many(list(rows))) == inverses(rows)
    assert listed(secretflow.mask_items(KEY, rows)) == listed(secretflow.mask_items(KEY, listed(rows)))


@pytest.mark.parametrize("container", [list, tuple, iter, np.array, pd.Series, lambda x: np.array(x, dtype=object)])
def test_text_is_utf8(container):
    items = ["plain", "", "é\0€𝄞"]
    expected = listed(secretflow.mask_items(KEY, [item.encode() for item in items]))
    assert listed(secretflow.mask_items(KEY, container(items))) == expected


def test_any_buffer_is_an_item():
    items = [b"abc", bytearray(b"abc"), memoryview(b"a-b-c")[::2], np.frombuffer(b"abc", np.uint8)]
    assert len(set(listed(secretflow.mask_items(KEY, items)))) == 1
    assert listed(secretflow.mask_items(KEY, np.zeros((2, 0), np.uint8))) == listed(
        secretflow.mask_items(KEY, [""] * 2)
    )


@pytest.mark.parametrize(
    ("error", "reason", "argument"),
    [
        *((TypeError, f"dtype {dtype}", ROWS.astype(dtype)) for dtype in ("int8", "bool", "uint16", "float64")),
        (TypeError, "dtype datetime64", np.zeros(3, "datetime64[s]")),
        (TypeError, r"dtype \|S32", np.array([KEY])),
        (TypeError, "dtype object", ROWS.astype(object)),
        (ValueError, r"shape .* not \[32\]", ROWS[0]),
        (ValueError, r"shape .* not \[1, 6, 32\]", ROWS[None]),
        (TypeError, "not bytes", KEY),
        (TypeError, "not str", "text"),
        (TypeError, "not set", {KEY}),
        (TypeError, "not dict", {KEY: 1}),
        (TypeError, "DataFrame", pd.DataFrame({"name": ["a"]})),
        (TypeError, "not NoneType", None),
        (TypeError, "item 1 of items: expected bytes or str, not int", [KEY, 32]),
        (TypeError, "item 0 of items: .* not list", ROWS.tolist()),
        (TypeError, "item 0 of items: .* dtype uint32", list(ROWS.view(np.uint32))),
        (ItemError, "item 0 of items: expected one dimension", [ROWS]),
        (ItemError, "item 1 of items: .* surrogate", ["a", "\ud800"]),
    ],
)
def test_what_could_be_misread_is_refused(error, reason, argument):
    with pytest.raises(error, match=reason):
        secretflow.mask_items(KEY, argument)


def test_lengths_counts_and_threads():
    with pytest.raises(ValueError, match="secrets: wrong length: 31 bytes, not 32"):
        fourq.public_keys(ROWS[:, 1:])
    with pytest.raises(ItemError, match="item 2 of secrets: wrong length: 33 bytes, not 32"):
        fourq.public_keys([KEY, KEY, bytes(33)])
    with pytest.raises(ValueError, match="secrets has 6 items, but peers has 5"):
        fourq.exchange_many(ROWS, ROWS[1:])
    with pytest.raises(TypeError, match="item 0 of messages: expected bytes, not str"):
        schnorrq.sign_many([KEY], ["text"])
    for threads in (-1, 1025):
        with pytest.raises(ValueError, match=f"threads: .* not {threads}"):
            fourq.public_keys(ROWS, threads=threads)


@pytest.mark.parametrize("threads", [0, 1, 5])
def test_a_long_batch_keeps_its_order_and_names_the_first_refusal(threads):
    rows = random_rows(33_000)
    places = [0, 127, 128, 32_767, 32_768, 32_999]
    assert listed(fourq.invert_many(rows, threads=threads)[places]) == inverses(rows[places])
    rows[[32_800, 32_801, 32_999]] = 0
    with pytest.raises(ItemError, match=r"^item 32800 of scalars: ") as refusal:
        fourq.invert_many(rows, threads=threads)
    assert pickle.loads(pickle.dumps(refusal.value)).index == 32_800


def test_a_long_item_ends_a_chunk_without_shifting_the_other_columns():
    messages = [b"short", bytes(2**22), b"after", b""]
    signatures = schnorrq.sign_many(ROWS[:4], messages)
    assert listed(signatures)[2:] == [schnorrq.SigningKey.from_bytes(ROWS[i]).sign(messages[i]) for i in (2, 3)]
    assert schnorrq.verify_many(schnorrq.public_keys(ROWS[:4]), messages, signatures).all()


def test_arrays_make_no_objects_for_their_items():
    rows = random_rows(5000)
    fourq.invert_many(rows[:1])
    tracemalloc.start()
    try:
        result = fourq.invert_many(rows)
        assert tracemalloc.get_traced_memory()[1] < result.nbytes + len(rows)
    finally:
        tracemalloc.stop()
