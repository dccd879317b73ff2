"""The shared vectors, and conversions for the tests."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[3]


def vectors(file, group="cases"):
    cases = json.loads((ROOT / "tools/testkit/vectors" / f"{file}.json").read_text())[group]
    assert cases
    return cases


def fields(case, *names):
    return [bytes.fromhex(case[name]) for name in names]


def columns(cases, *names):
    return [[bytes.fromhex(case[name]) for case in cases] for name in names]


def listed(array):
    assert array.dtype == np.uint8 and array.ndim == 2
    return [row.tobytes() for row in array]


def random_rows(count, width=32, seed=0):
    return np.random.default_rng(seed).integers(256, size=(count, width), dtype=np.uint8)


def outside_subgroup(curve="fourq"):
    """A point of the curve that is neither in the subgroup nor of small order."""
    points = vectors(curve, "points")
    return next(bytes.fromhex(c["compressed"]) for c in points if not c["in_subgroup"] and not c["small_order"])


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, timeout=120)
