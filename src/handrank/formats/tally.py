"""Each player's wins and ties, added up."""

from collections import Counter
from collections.abc import Sequence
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
        self._totals: list[int] = []  # the four kinds for each seat of the input in hand
        self._by_header: dict[tuple[str, ...], list[int]] = {(): self._totals}

    def expect_seats(self, names: Sequence[str]) -> None:
        self._totals = self._by_header.setdefault(tuple(names), [])

    def expect_histories(self) -> None:
        self._with_low = True
        self.expect_seats(())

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

    def _players(self) -> tuple[list[str], list[list[int]], bool]:
        """The names and totals of all the inputs' players, and whether any sat in another seat."""
        places: dict[tuple[str, int], int] = {}
        names: list[str] = []
        totals, has_moved = [], False
        for header, counts in self._by_header.items():
            seats = len(counts) // 4
            namesakes: Counter[str] = Counter()  # two columns called Sam are two players
            for seat in range(seats):
                name = header[seat] if len(header) >= seats else str(seat + 1)
                plain = " ".join(name.lower().split())
                namesakes[plain] += 1
                place = places.setdefault((plain, namesakes[plain]), len(places))
                if place == len(names):
                    names.append(name)
                    totals.append([0] * 4)
                for kind in range(4):
                    totals[place][kind] += counts[4 * seat + kind]
                has_moved |= place != seat
        return names, totals, has_moved

    def finish(self) -> None:
        from handrank.display.render import RENDERERS
        from handrank.display.report import Column, Report, Table, count_column
        from handrank.errors import counted

        kinds = self._KINDS if self._with_low else self._KINDS[:2]
        names, totals, by_name = self._players()
        data: dict[str, Any] = {"deals": self._deals} | ({"players": names} if by_name else {})
        data |= {kind: [row[index] for row in totals] for index, kind in enumerate(kinds)}
        labels: Sequence[object] = names if by_name else range(1, len(names) + 1)
        rows = [[label, *row[: len(kinds)]] for label, row in zip(labels, totals, strict=True)]
        columns = [Column("player" if by_name else "seat"), *map(count_column, kinds)]
        sheet = Table([*columns, Column("deals")], [[*row, self._deals] for row in rows])
        parts: list[str | Table] = [Table(columns, rows), counted(self._deals, "deal")]
        self.sink.write_line(RENDERERS[self._report_form](Report(parts, data, sheet)))
