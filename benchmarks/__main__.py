"""Runs the benchmarks, and prints each group as a Markdown table."""

import argparse
import re
import sys
import tempfile
from importlib import import_module
from pathlib import Path

GROUPS = (
    "lines",
    "output",
    "files",
    "counting",
    "one_hand",
    "arrays",
    "rules",
    "equity",
    "rows",
    "deals",
    "draws",
    "house",
    "export",
    "logs",
    "page",
)
_BY_NAME_ONLY = ("wheel",)  # it needs `make wheels` first
_AGAINST_OMPEVAL = {"arrays", "equity", "rows"}
PAGE = Path(__file__).parent.parent / "docs" / "benchmarks.md"


def main() -> int:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    known = (*GROUPS, *_BY_NAME_ONLY)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of: {', '.join(known)}")
    parser.add_argument("--write", action="store_true", help="update the docs' tables and chart")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(known):
        parser.error(f"no such group: {', '.join(unknown)}")
    missed = False
    if _AGAINST_OMPEVAL & set(options.groups or GROUPS):
        import_module("benchmarks.ompeval").library()
    for group in options.groups or GROUPS:
        module = import_module(f"benchmarks.{group}")
        rows = ["| Measure | Result | Goal | Detail |", "|---|---:|---|---|"]
        print(f"\n## {group}\n", *rows, sep="\n")
        with tempfile.TemporaryDirectory() as folder:
            for figure in module.figures(Path(folder)):
                rows.append(figure.row())
                print(rows[-1], flush=True)
                missed |= figure.missed
        if options.write:
            table = re.compile(rf"(<!-- {group} -->\n)(\|.*\n)*")
            PAGE.write_text(table.sub(rf"\g<1>{chr(10).join(rows)}\n", PAGE.read_text()))
            if group == "arrays":
                module.draw_chart()
    return int(missed)


sys.exit(main())
