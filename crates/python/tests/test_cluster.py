"""The example of docs/dask.md on a cluster that loses a worker, against `fourfold psi`."""

import io
import os
import signal
from pathlib import Path

import dask.dataframe as dd
import pandas as pd
from distributed import Client, LocalCluster, WorkerPlugin

import pages
from command import fourfold
from fourfold import secretflow
from support import ROOT


class KillOneWorker(WorkerPlugin):
    """Kills the first worker that comes to mask items for the last step, in the middle of that task."""

    def __init__(self, folder):
        self.folder = folder

    def setup(self, worker):
        mask_items = secretflow.mask_items

        def mask_or_die(key, items):
            if items and (self.folder / "common").exists():
                try:
                    with open(self.folder / "killed", "x") as note:
                        note.write(str(os.getpid()))
                    os.kill(os.getpid(), signal.SIGKILL)
                except FileExistsError:
                    pass
            return mask_items(key, items)

        secretflow.mask_items = mask_or_die


def by_the_command():
    for party in ("alice", "bob"):
        fourfold(f"keygen --for psi --out {party}.second")
        fourfold(f"psi mask {party}.second {party}.csv --column email --out {party}.once")
    fourfold("psi remask bob.second alice.once --out mine")
    fourfold("psi remask alice.second bob.once --out theirs")
    rows = fourfold("psi intersect alice.second alice.csv --column email --mine mine --theirs theirs")
    return pd.read_csv(io.BytesIO(rows))


def test_a_cluster_that_loses_a_worker_agrees_with_the_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for party, numbers in (("alice", [*range(400), 300, 300]), ("bob", [*range(300, 900, 2), 302])):
        emails = [*(f"usér{number}@example.org" for number in numbers), "", None, "with, a comma"]
        table = pd.DataFrame({"row": range(len(emails)), "email": emails})
        table.to_csv(f"{party}.csv", index=False)
        dd.from_pandas(table, npartitions=4).to_parquet(party, write_index=False)

    # Without a dashboard the scheduler still has a port for HTTP, which would be 8787.
    no_dashboard = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", **no_dashboard) as cluster,
        Client(cluster) as client,
    ):
        before = set(client.run(os.getpid).values())
        client.register_plugin(KillOneWorker(tmp_path))
        pages.run(ROOT / "docs/dask.md")
    assert len(before) == 2 and int(Path("killed").read_text()) in before - {os.getpid()}

    ours = sorted(pd.read_parquet("common").itertuples(index=False))
    assert len(ours) == 53
    assert ours == list(by_the_command().itertuples(index=False))
