"""Feeds lines to the scanner, reads those that it declines, and teaches it their shapes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from handrank.cards.deck import catalog
from handrank.cards.spelling import CardErrorAt
from handrank.engine.compiled import Engine, engine_for, native_spelling
from handrank.engine.kernel import ReadError, Scanner
from handrank.errors import InputError
from handrank.formats.lines.rules import Line, without_comment
from handrank.formats.lines.whole_file import WholeFile
from handrank.formats.run import Run
from handrank.formats.source import MAX_LINE, Source, text_of, too_long, unreadable
from handrank.formats.verdicts import Verdict

_FIELD_MARK = "\x1f"
_BATCH = 1 << 20
Stretch = tuple[int, int, Any, bytes]


class LineReader:
    """Reads a source of plain lines. `source.line` is kept at the number of the line in hand."""

    def __init__(self, run: Run, source: Source) -> None:
        self.run, self.source, self.rules = run, source, run.rules
        self._writer = run.writer
        self._gives_records = self._writer.from_kernel in ("records", "leaders")
        self._seat_marks = "|,;" + "\t" * source.name.lower().removesuffix(".gz").endswith(".tsv")
        self._margin = 0
        deck = self.rules.deck
        pair = "10" if catalog(deck).spelling.ten_is_usual else ""
        self._scanner = Scanner(native_spelling(deck), pair, self._writer.from_kernel, MAX_LINE)
        self._shapes = 0
        self._engine: Engine | None = None

    def read(self) -> None:
        source, direct = self.source, hasattr(self._scanner, "scan_file")
        # The first line goes alone, so that the scanner knows its shape before it meets the rest.
        if (first := source.next_line()) is not None:
            source.line -= 1
            self._margin = self._empty_columns(first)
            self.take_line(first)
        while not (direct and (rest := source.rest_of_file())):
            if not (lines := source.lines()):
                return
            source.take(len(lines))
            self.scan(lines)
            self.run.advance(source.done())
        self._read_file(*rest)

    def _read_file(self, file: int, begin: int, end: int) -> None:
        """Streams while the scanner takes every line, and goes by batches where it does not."""
        threads, clean = self.run.options.threads, True

        def take(stretches: list[Stretch], reached: int) -> None:
            self._take(stretches)
            self.run.advance(reached / end)

        while begin < end:
            try:
                if clean:
                    begin = self._scanner.stream_file(file, begin, end, threads, take)
                stop = min(end, begin + _BATCH)
                stretches = self._scanner.scan_file(file, begin, stop, threads)
            except ReadError as error:
                raise unreadable(self.source.name, error) from None
            take(stretches, begin := stop)
            clean = not any(declined for *_, declined in stretches)

    def _empty_columns(self, first: bytes) -> int:
        """How many come before the cards in every row. They are no seats."""
        marks = self._seat_marks.removeprefix("|").encode()
        if first.lstrip(marks) == first:
            return 0
        rows = [first, *self.source.ready().split(b"\n", 1000)[:-1]]
        return min(
            len(row) - len(rest)
            for row in rows
            if (rest := row.lstrip(marks)).strip()[:1] not in (b"", b"#") or row is first
        )

    def split(self, text: str) -> Line:
        return self.rules.split(without_comment(text), False, self._seat_marks, self._margin)

    def scan(self, lines: bytes | memoryview) -> None:
        self._take(self._scanner.scan_text(lines, self.run.options.threads))

    def _take(self, stretches: Iterable[Stretch]) -> None:
        # Each entry is the rest of a scan, and how many shapes the scanner knew when it was made.
        scans = [(iter(stretches), self._shapes)]
        while scans:
            if (stretch := next(scans[-1][0], None)) is None:
                scans.pop()
                continue
            (lines, deals, output, declined), shapes = stretch, scans[-1][1]
            if output is not None:
                self._take_output(output, deals)
            self.source.line += lines
            at = 0
            while at < len(declined) and (shapes == self._shapes or len(declined) - at < 500):
                end = declined.index(b"\n", at) + 1
                for line in declined[at:end].splitlines():
                    self.take_line(line)
                at = end
            if at < len(declined):
                again = self._scanner.scan_text(memoryview(declined)[at:], 1)
                scans.append((iter(again), self._shapes))

    def _take_output(self, output: Any, deals: int) -> None:
        if not self._gives_records:
            return self._writer.add_from_kernel(output, deals)
        assert self._engine is not None
        for record in str(output, "utf-8").split("\n")[:-1]:
            index, *fields = record.split(_FIELD_MARK)
            self._give(
                self.source.line + int(index),
                self._engine,
                [hand or None for hand in fields[2::3]],
                [int(score or 0) for score in fields[0::3]],
                [int(score or 0) for score in fields[1::3]],
            )

    def take_line(self, data: bytes) -> None:
        """Reads one line by the rules in full."""
        number = self.source.line
        if len(data) > MAX_LINE:
            raise too_long(self.source.name, number)
        text = text_of(data)
        try:
            line = self.split(text)
            self._judge(line, teach=line.text.encode() == data)
        except CardErrorAt as error:
            self.run.fail(InputError(self.explain(number, text, error)))
        self.source.line = number + 1

    def _judge(self, line: Line, teach: bool) -> None:
        if not line.tokens:
            return self._teach(line, None) if teach else None
        writer, number = self._writer, self.source.line
        if isinstance(writer, WholeFile) and writer.holds(line, self.source.name, number):
            return
        engine = self._engine = engine_for(self.rules.check(line))
        self.run.most_hands = max(self.run.most_hands, len(line.seats))
        hands: list[str | None] = [None] * line.seat_count
        scores, lows = [0] * line.seat_count, [0] * line.seat_count
        scored = zip(line.seats, *engine.scores(line.hands(), line.board), strict=True)
        for hand, (seat, score, low) in enumerate(scored):
            hands[seat], scores[seat], lows[seat] = line.typed(hand), score, low
        self._give(number, engine, hands, scores, lows)
        if teach:
            self._teach(line, engine)

    def _teach(self, line: Line, engine: Engine | None) -> None:
        high, low = engine.scorers(line.own, len(line.board)) if engine else (None, None)
        one_deck = engine is not None and self.rules.one_deck(engine.game)
        gaps = [gap.encode() for gap in line.gaps]
        for ending in (b"", b"\r"):
            shape = [*gaps[:-1], gaps[-1] + ending]
            self._shapes += self._scanner.learn(
                shape, line.seats, line.seat_count, high, low, one_deck
            )

    def _give(
        self,
        number: int,
        engine: Engine,
        hands: list[str | None],
        scores: list[int],
        lows: list[int],
    ) -> None:
        names, kept = self.labels(number, len(hands))
        self._writer.add(
            Verdict(self.source.name, number, engine, hands, scores, lows, names, kept)
        )

    def labels(self, number: int, seats: int) -> tuple[Sequence[str], Mapping[str, str]]:
        """The names of a line's seats, and its cells to keep."""
        return (), {}

    def explain(self, number: int, text: str, error: CardErrorAt) -> str:
        return f"{self.source.name}:{number}:{error.offset + 1}: {error}"
