import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

from handrank.cli.logs import add_logs, read_logs
from handrank.cli.options import Parser
from handrank.display.cells import csv_row, printable
from handrank.errors import counted

if TYPE_CHECKING:
    from handrank.formats.histories.audit import Finding

_PLACE = ("id", "site", "file", "line")


def command(parser: Parser, arguments: Sequence[str]) -> int:
    add_logs(parser)
    options = parser.read(arguments, "handrank audit HandHistory/", "handrank audit march.zip")
    count = 0
    with read_logs(options) as (paths, reading, sink):
        # Only now, while the other processes are starting too.
        from handrank.formats.histories.audit import Difference, findings

        if options.format == "csv":
            sink.write_line(csv_row([*_PLACE, *Difference._fields[:-1], "reason"]))
        for finding in findings(paths, reading):
            count += 1
            sink.write_line(_written(finding, options.format))
    accounts = reading.accounts
    settled = counted(accounts.hands - accounts.causes.total(), "settled hand")
    sink.note(f"note: {count or 'none'} of {settled} paid wrongly")
    return 1 if count else 0


def _written(finding: "Finding", form: str) -> str:
    place = {name: getattr(finding, name) for name in _PLACE}
    if form == "csv":
        return "\n".join(csv_row([*place.values(), *seat]) for seat in finding.seats)
    if form == "json":
        data = place | {"reason": finding.reason, "seats": [s._asdict() for s in finding.seats]}
        return json.dumps(data, ensure_ascii=False, default=float)
    text = f"{finding.file}:{finding.line}: hand {finding.id}: {finding.reason}"
    return printable(text).replace("\n", " ")
