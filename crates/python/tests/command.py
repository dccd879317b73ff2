"""Runs the `fourfold` command, as the other party of a set intersection."""

import os
import subprocess
from pathlib import Path

from support import ROOT

COMMAND = Path(os.environ.get("FOURFOLD_COMMAND", ROOT / "target/release/fourfold")).absolute()


def fourfold(line):
    return subprocess.run([COMMAND, *line.split()], check=True, stdout=subprocess.PIPE).stdout
