"""Each seat's wins and ties, added up."""

from typing import Any

from handrank.engine.engines import leaders
from handrank.formats.sink import Sink
from handrank.formats.verdicts import Verdict
from handrank.formats.writers import Writer


class TallyWriter(Writer):
    form = "totals"
    _KINDS = ("wins", "ties", "low_wins", "low_ties")

    def __init__(self, sink: Sink, form: str, with_low: bool) -> None:
        super().__init__(sink)
        self._report_form, self._with_low = form, with_low
        self._deals = 0
        self._totals: list[int] = []  # the four kinds for each seat

    def expect_histories(self) -> None:
        self._with_low = True

    def _grow(self, size: int) -> None:
        self._totals += [0] * (size - len(self._totals))

    def add(self, verdict: Verdict) -> None:
        self._deals += 1
        self._grow(4 * len(verdict.hands))
        for half, scores in enumerate((verdict.scores, verdict.lows)):
            seats = leaders(scores)
            for seat in seats:
                self._totals[4 * seat + 2 * half + (len(seats) > 1)] += 1

    def add_from_scanner(self, output: Any, deals: int) -> None:
        self._deals += deals
        totals = bytes(output).split()
        self._grow(len(totals))
        for index, total in enumerate(totals):
            self._totals[index] += int(total)

    def finish(self) -> None:
        from handrank.display.render import RENDERERS
        from handrank.display.report import Column, Report, Table, count_column
        from handrank.errors import counted

        kinds = self._KINDS if self._with_low else self._KINDS[:2]
        totals = {kind: self._totals[index::4] for index, kind in enumerate(kinds)}
        rows = [[seat, *row] for seat, row in enumerate(zip(*totals.values(), strict=True), 1)]
        columns = [Column("seat"), *map(count_column, kinds)]
        sheet = Table([*columns, Column("deals")], [[*row, self._deals] for row in rows])
        parts: list[str | Table] = [Table(columns, rows), counted(self._deals, "deal")]
        self.sink.write_line(
            RENDERERS[self._report_form](Report(parts, {"deals": self._deals} | totals, sheet))
        )
