"""Verdicts written as text, JSON or CSV, or added up."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from handrank.engine.engines import leaders
from handrank.formats.sink import Sink
from handrank.formats.verdicts import Verdict
from handrank.rules.game import Game


class Wording(NamedTuple):
    """The fixed text with which the scanner writes CSV or JSON."""

    head: bytes = b""  # all that precedes the line's number
    with_low: bool = False
    # Each seat's name alone and in a tie; whether a tie with it needs quotes, or is a formula.
    names: Sequence[tuple[bytes, bytes, bool, bool]] = ()
    joint: bytes = b""


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


class Writer:
    """Takes verdicts from Python, and tells the scanner how to write the same by itself."""

    form = "records"  # what the scanner makes of its lines

    def __init__(self, sink: Sink) -> None:
        self.sink = sink

    def add(self, verdict: Verdict) -> None:
        raise NotImplementedError

    def add_from_scanner(self, output: Any, deals: int) -> None:
        """For all but records, which arrive as verdicts."""
        self.sink.write(output)

    def scanner_form(self, spellings: Iterable[str]) -> str:
        """The scanner copies cards as they are, so cards that need escaping come as records."""
        is_escaped = self.form in ("csv", "json") and set("".join(spellings)) & set("\\=+@")
        return "records" if is_escaped else self.form

    def wording(self, file: str, names: Sequence[str]) -> Wording:
        return Wording()

    def category(self, name: str) -> bytes:
        return b""

    def kept_labels(self, names: Sequence[str], game: Game) -> list[bytes]:
        """What precedes each kept cell."""
        return []

    def expect_seats(self, names: Sequence[str]) -> None:
        """The results to come have these names over their seats, or none."""

    def expect_files(self) -> None:
        """Results are to come from more than one."""

    def expect_histories(self) -> None:
        """Any of them may be of a hi-lo game."""

    def finish(self) -> None:
        pass


class TextWriter(Writer):
    form = "winners"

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


def _kept_keys(names: Collection[str], results: Collection[str]) -> list[str]:
    """A kept column with the name of a result is marked as the input's."""
    keys = []
    for name in names:
        key = name
        while key in results or (key != name and key in names):
            key = f"input_{key}"
        keys.append(key)
    return keys


def _with_kept(own: dict[str, Any], kept: Mapping[str, str]) -> dict[str, Any]:
    """Kept columns follow the line."""
    if not kept:
        return own
    head = {key: own[key] for key in ("file", "line") if key in own}
    return head | dict(zip(_kept_keys(kept, own), kept.values(), strict=True)) | own


class JsonWriter(Writer):
    form = "json"

    def __init__(self, sink: Sink, with_file: bool) -> None:
        import json

        super().__init__(sink)
        self._with_file = with_file
        self._encode = json.JSONEncoder(ensure_ascii=False, default=float).encode

    def expect_files(self) -> None:
        self._with_file = True

    def wording(self, file: str, names: Sequence[str]) -> Wording:
        file_field = f'"file": {self._encode(file)}, ' if self._with_file else ""
        return Wording(_encoded(f'{{{file_field}"line": '))

    def category(self, name: str) -> bytes:
        return _encoded(self._encode(name))

    def kept_labels(self, names: Sequence[str], game: Game) -> list[bytes]:
        results = ["line", "winners", "hands", "categories"]
        results += ["file"] * self._with_file + ["low_winners"] * bool(game.low)
        return [_encoded(f", {self._encode(key)}: ") for key in _kept_keys(names, results)]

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
    form = "csv"

    def __init__(self, sink: Sink, with_file: bool, with_low: bool, keep: Sequence[str]) -> None:
        from handrank.display.cells import csv_row

        super().__init__(sink)
        self._with_file, self._with_low, self._keep, self._row = with_file, with_low, keep, csv_row
        self._started = False

    def expect_histories(self) -> None:
        self._with_low |= not self._started

    def expect_files(self) -> None:
        self._with_file |= not self._started

    def wording(self, file: str, names: Sequence[str]) -> Wording:
        head, joint = self._row([file, ""]) if self._with_file else "", _joint(names)
        seats = []
        for name in names:
            tie = self._row([f"{name}{joint}x"])
            needs_quotes = tie.startswith('"')
            in_a_tie = name.replace('"', '""')
            is_formula = tie.removeprefix('"').startswith("'") and not name.startswith("'")
            seats.append(
                (_encoded(self._row([name])), _encoded(in_a_tie), needs_quotes, is_formula)
            )
        return Wording(_encoded(head), self._with_low, seats, joint.encode())

    def category(self, name: str) -> bytes:
        return _encoded(self._row([name]))

    def kept_labels(self, names: Sequence[str], game: Game) -> list[bytes]:
        return [b","] * len(names)

    def add_from_scanner(self, output: Any, deals: int) -> None:
        self.finish()
        self.sink.write(output)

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


def _joint(names: Sequence[str]) -> str:
    return " | " if any(" " in name for name in names) else " "


def _winners(verdict: Verdict, scores: Sequence[int]) -> tuple[str, str]:
    seats = leaders(scores)
    names = verdict.names if verdict.history is None else ()
    who = _joint(names).join(names[seat] if names else str(verdict.number(seat)) for seat in seats)
    return who, " | ".join(verdict.hands[seat] or "" for seat in seats)
