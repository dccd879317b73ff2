"""Runs the Python examples of a page, in order and in one namespace: pages.py PAGE."""

import re
import sys
from pathlib import Path


def run(page, namespace=None):
    text = Path(page).read_text(encoding="utf-8")
    blocks = list(re.finditer(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL))
    assert blocks, f"{page} has no examples"
    namespace = {} if namespace is None else namespace
    for block in blocks:
        # The blank lines give a failure the page's own line number.
        exec(compile("\n" * text.count("\n", 0, block.start(1)) + block[1], str(page), "exec"), namespace)


if __name__ == "__main__":
    run(sys.argv[1])
    print(f"the examples of {Path(sys.argv[1]).name} ran with {sys.modules['fourfold'].__file__}")
