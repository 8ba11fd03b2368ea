"""Verdicts written as text, JSON or CSV, or added up."""

from collections.abc import Mapping, Sequence
from typing import Any

from handrank.engine.compiled import leaders
from handrank.formats.sink import Sink
from handrank.formats.verdicts import Verdict


class Writer:
    """Takes verdicts. `from_kernel` says what the scanner should make of its lines."""

    from_kernel = "records"

    def __init__(self, sink: Sink) -> None:
        self.sink = sink

    def add(self, verdict: Verdict) -> None:
        raise NotImplementedError

    def add_from_kernel(self, output: Any, deals: int) -> None:
        """For all but records, which arrive as verdicts."""
        raise NotImplementedError

    def expect_histories(self) -> None:
        """Any of them may be of a hi-lo game."""

    def finish(self) -> None:
        pass


class TextWriter(Writer):
    from_kernel = "winners"

    def add(self, verdict: Verdict) -> None:
        from handrank.display.cells import printable

        def shown(seat: int) -> str:
            if verdict.history is None:
                return verdict.hands[seat] or ""
            name = f" ({printable(verdict.names[seat])})" if verdict.names else ""
            hand = verdict.hands[seat] or "unshown"
            return f"seat {verdict.number(seat)}{name} {hand}".replace("\n", " ")

        text = "\t".join(map(shown, leaders(verdict.scores)))
        if lows := leaders(verdict.lows):
            text += " | " + "\t".join(map(shown, lows))
        text += printable(verdict.remark).replace("\n", " ")
        self.sink.write_line(
            text if verdict.history is None else f"{printable(verdict.history)}: {text}"
        )

    def add_from_kernel(self, output: Any, deals: int) -> None:
        self.sink.write(output)


def _with_kept(own: dict[str, Any], kept: Mapping[str, str]) -> dict[str, Any]:
    """Kept columns follow the line. One with the name of a result is marked as the input's."""
    if not kept:
        return own
    head = {key: own[key] for key in ("file", "line") if key in own}
    return head | {f"input_{name}" if name in own else name: kept[name] for name in kept} | own


class JsonWriter(Writer):
    def __init__(self, sink: Sink, with_file: bool) -> None:
        import json

        super().__init__(sink)
        self._with_file = with_file
        self._encode = json.JSONEncoder(ensure_ascii=False, default=float).encode

    def add(self, verdict: Verdict) -> None:
        from_history = verdict.history is not None
        data: dict[str, Any] = {"file": verdict.file} if self._with_file or from_history else {}
        data |= {"line": verdict.line, "winners": leaders(verdict.scores)}
        if verdict.engine.low or from_history:
            data["low_winners"] = leaders(verdict.lows)
        data["hands"] = verdict.hands
        data["categories"] = list(map(verdict.category, range(len(verdict.hands))))
        if from_history:
            data["game"] = verdict.engine.game.name
        self.sink.write_line(self._encode(_with_kept(data | dict(verdict.extra), verdict.kept)))


class CsvWriter(Writer):
    def __init__(self, sink: Sink, with_file: bool, with_low: bool, keep: Sequence[str]) -> None:
        from handrank.display.cells import csv_row

        super().__init__(sink)
        self._with_file, self._with_low, self._keep, self._row = with_file, with_low, keep, csv_row
        self._started = False

    def expect_histories(self) -> None:
        self._with_low |= not self._started

    def _cells(self, verdict: Verdict | None) -> dict[str, Any]:
        """With no verdict, only the keys matter."""
        data: dict[str, Any] = {"file": verdict and verdict.file} if self._with_file else {}
        data["line"] = verdict and verdict.line
        data["winners"], data["hand"] = _winners(verdict, verdict.scores) if verdict else ("", "")
        data["category"] = verdict and verdict.category(leaders(verdict.scores)[0])
        if self._with_low:
            low = _winners(verdict, verdict.lows) if verdict else ("", "")
            data["low_winners"], data["low_hand"] = low
        return _with_kept(data, verdict.kept if verdict else dict.fromkeys(self._keep, ""))

    def add(self, verdict: Verdict) -> None:
        self.finish()
        self.sink.write_line(self._row(self._cells(verdict).values()))

    def finish(self) -> None:
        if not self._started:
            self._started = True
            self.sink.write_line(self._row(self._cells(None)))


def _winners(verdict: Verdict, scores: Sequence[int]) -> tuple[str, str]:
    seats = leaders(scores)
    names = verdict.names if verdict.history is None else ()
    joint = " | " if any(" " in name for name in names) else " "
    who = joint.join(names[seat] if names else str(verdict.number(seat)) for seat in seats)
    return who, " | ".join(verdict.hands[seat] or "" for seat in seats)


class TallyWriter(Writer):
    from_kernel = "totals"
    _KINDS = ("wins", "ties", "low_wins", "low_ties")

    def __init__(self, sink: Sink, form: str, with_low: bool) -> None:
        super().__init__(sink)
        self._form, self._with_low = form, with_low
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

    def add_from_kernel(self, output: Any, deals: int) -> None:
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
            RENDERERS[self._form](Report(parts, {"deals": self._deals} | totals, sheet))
        )
