"""Times one party's steps of fourfold.dask on one thread, from Parquet to Parquet, and scales them to 10^9 items."""

import argparse
import contextlib
import secrets
import tempfile
import time

import dask
import dask.dataframe as dd
import pandas as pd

import fourfold
from fourfold.dask import intersect, mask, remask


def seconds(frame: dd.DataFrame, folder: str) -> float:
    """The CPU time of all threads, since Arrow has some of its own."""
    start = time.process_time()
    frame.to_parquet(folder, write_index=False)
    return time.process_time() - start


def steps(count: int) -> dict[str, float]:
    for name, first in (("alice", 0), ("bob", count // 2)):
        emails = pd.DataFrame({"email": [f"user{i}@example.org" for i in range(first, first + count)]})
        dd.from_pandas(emails, npartitions=4).to_parquet(name, write_index=False)
    alice, bob, read = secrets.token_bytes(32), secrets.token_bytes(32), dd.read_parquet
    times = {"`mask`": seconds(mask(alice, read("alice"), "email"), "alice.masked")}
    seconds(mask(bob, read("bob"), "email"), "bob.masked")
    seconds(remask(bob, read("alice.masked")), "mine")
    times["`remask`"] = seconds(remask(alice, read("bob.masked")), "theirs")
    common = intersect(alice, read("alice"), "email", mine=read("mine"), theirs=read("theirs"))
    times["`intersect`"] = seconds(common, "common")
    assert len(read("common")) == count - count // 2
    return times | {"All three": sum(times.values())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=10**6, help="the rows of each party")
    count = parser.parse_args().items
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), dask.config.set(scheduler="synchronous"):
        times = steps(count)
    print(f"backend {fourfold.backend()}\n")
    print("| Step of one party | Measured, µs an item | Estimated core-hours for 10^9 |\n|---|--:|--:|")
    for step, taken in times.items():
        print(f"| {step} | {taken / count * 1e6:.1f} | {taken / count * 1e9 / 3600:.1f} |")


if __name__ == "__main__":
    main()
