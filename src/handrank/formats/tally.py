"""Each player's wins and ties, added up."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from handrank.engine.engines import leaders
from handrank.formats.sink import Sink
from handrank.formats.verdicts import Verdict
from handrank.formats.writers import Writer


class _Player(NamedTuple):
    name: str
    place: int  # in the order met
    totals: list[int]


class TallyWriter(Writer):
    form = "totals"
    _KINDS = ("wins", "ties", "low_wins", "low_ties")

    def __init__(self, sink: Sink, form: str, with_low: bool) -> None:
        super().__init__(sink)
        self._report_form, self._with_low = form, with_low
        self._deals = 0
        self._names: Sequence[str] = ()  # over the seats of the input in hand
        self._totals: list[int] = []  # the four kinds for each of those seats
        self._players: dict[tuple[str, int], _Player] = {}
        self._by_name = False  # once a seat's number no longer says who sits there

    def expect_seats(self, names: Sequence[str]) -> None:
        self._credit_players()
        self._names = names

    def expect_histories(self) -> None:
        self._with_low = True
        self.expect_seats(())

    def _grow(self, size: int) -> None:
        self._totals += [0] * (size - len(self._totals))

    def add(self, verdict: Verdict) -> None:
        if verdict.history is not None and verdict.names != self._names:
            self.expect_seats(verdict.names)
        if verdict.names and verdict.number(len(verdict.hands) - 1) != len(verdict.hands):
            self._by_name = True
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

    def _credit_players(self) -> None:
        """Moves the seats' totals to those who sat there."""
        seats = len(self._totals) // 4
        namesakes: Counter[str] = Counter()  # two columns called Sam are two players
        for seat in range(seats):
            name = self._names[seat] if len(self._names) >= seats else str(seat + 1)
            plain = " ".join(name.lower().split())
            namesakes[plain] += name != "anonymous"  # a log's nameless players share one row
            newcomer = _Player(name, len(self._players), [0] * 4)
            player = self._players.setdefault((plain, namesakes[plain]), newcomer)
            for kind in range(4):
                player.totals[kind] += self._totals[4 * seat + kind]
            self._by_name |= player.place != seat
        self._totals = []

    def finish(self) -> None:
        from handrank.display.render import RENDERERS
        from handrank.display.report import Column, Report, Table, count_column
        from handrank.errors import counted

        kinds = self._KINDS if self._with_low else self._KINDS[:2]
        self._credit_players()
        names = [player.name for player in self._players.values()]
        totals = [player.totals for player in self._players.values()]
        by_name = self._by_name
        data: dict[str, Any] = {"deals": self._deals} | ({"players": names} if by_name else {})
        data |= {kind: [row[index] for row in totals] for index, kind in enumerate(kinds)}
        labels: Sequence[object] = names if by_name else range(1, len(names) + 1)
        rows = [[label, *row[: len(kinds)]] for label, row in zip(labels, totals, strict=True)]
        columns = [Column("player" if by_name else "seat"), *map(count_column, kinds)]
        sheet = Table([*columns, Column("deals")], [[*row, self._deals] for row in rows])
        parts: list[str | Table] = [Table(columns, rows), counted(self._deals, "deal")]
        self.sink.write_line(RENDERERS[self._report_form](Report(parts, data, sheet)))
