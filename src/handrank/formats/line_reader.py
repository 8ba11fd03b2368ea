"""Gives lines to the scanner, reads those that it declines, and teaches it what they are like."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from handrank.cards.deck import catalog
from handrank.cards.spelling import CardErrorAt
from handrank.engine.engines import Engine, engine_for
from handrank.engine.spelling import native_spelling
from handrank.errors import InputError
from handrank.formats.lines.rules import Line
from handrank.formats.lines.whole_file import WholeFile
from handrank.formats.lines.words import without_comment
from handrank.formats.run import Run
from handrank.formats.source import MAX_LINE, Source, text_of, too_long, unreadable
from handrank.formats.verdicts import Verdict
from handrank.kernel import native

_FIELD_MARK = "\x1f"
_BATCH = 1 << 20
_FIRST_STEP = 2048
_LINE_END = re.compile(rb"\n")
# Lines that the scanner took, the deals among them and their output; then lines that it declined.
Stretch = tuple[int, int, Any, bytes]


class LineReader:
    """Reads a source of plain lines. `source.line` is kept at the number of the next line."""

    def __init__(self, run: Run, source: Source) -> None:
        self.run, self.source, self.rules = run, source, run.rules
        self.game = self.rules.game(True)
        self._writer = run.writer
        self._seat_marks = "|,;" + "\t" * source.name.lower().removesuffix(".gz").endswith(".tsv")
        self._margin = 0
        deck = self.rules.deck
        spelling = catalog(deck).spelling
        form = self._writer.scanner_form(spelling.numbers)
        self.gives_records = form in ("records", "leaders")
        pair = "10" if spelling.ten_is_usual else ""
        self.scanner = native.Scanner(native_spelling(deck), pair, form, MAX_LINE)
        self.set_names(())
        self.lessons = 0  # after each, lines that it declined are worth scanning again
        self._step = _FIRST_STEP
        self._sizes: set[tuple[int, int]] = set()
        self._engine: Engine | None = None

    def set_names(self, names: Sequence[str]) -> None:
        self._writer.expect_seats(names)
        self.scanner.set_wording(*self._writer.wording(self.source.name, names))

    def read(self) -> None:
        source, direct = self.source, hasattr(self.scanner, "scan_file")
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
        source, threads, clean = self.source, self.run.options.threads, True

        def take(stretches: list[Stretch], reached: int) -> None:
            self._take(stretches)
            self.run.advance(reached / end)

        while begin < end:
            try:
                if clean:
                    begin = self.scanner.stream_file(file, begin, end, source.line, threads, take)
                stop = min(end, begin + _BATCH)
                stretches = self.scanner.scan_file(file, begin, stop, source.line, threads)
            except native.ReadError as error:
                raise unreadable(source.name, error) from None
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

    def scan(self, lines: bytes | memoryview) -> None:
        """In short steps while the scanner is learning, or it would decline much for nothing."""
        rest, threads = memoryview(lines), self.run.options.threads
        while rest:
            found, lessons = _LINE_END.search(rest, self._step), self.lessons
            end = found.end() if found else len(rest)
            self._take(self.scanner.scan_text(rest[:end], self.source.line, threads))
            self._step = min(4 * self._step, _BATCH) if lessons == self.lessons else _FIRST_STEP
            rest = rest[end:]

    def _take(self, stretches: Iterable[Stretch]) -> None:
        # Each entry is the rest of a scan, and how many lessons the scanner had had before it.
        scans = [(iter(stretches), self.lessons)]
        while scans:
            if (stretch := next(scans[-1][0], None)) is None:
                scans.pop()
                continue
            (lines, deals, output, declined), lessons = stretch, scans[-1][1]
            if lines:
                self.before_taken_lines()
            if output is not None:
                self._take_output(output, deals)
            self.source.line += lines
            at = 0
            while at < len(declined):
                if lessons != self.lessons:
                    again = self.scanner.scan_text(memoryview(declined)[at:], self.source.line, 1)
                    scans.append((iter(again), self.lessons))
                    break
                end = declined.index(b"\n", at) + 1
                for line in declined[at:end].splitlines():
                    self.take_line(line)
                at = end

    def before_taken_lines(self) -> None:
        """Called before the results of lines that the scanner took."""

    def _take_output(self, output: Any, deals: int) -> None:
        if not self.gives_records:
            return self._writer.add_from_scanner(output, deals)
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
        self.source.line += 1
        self.take_text(number, text_of(data), data)

    def take_text(self, number: int, text: str, data: bytes) -> None:
        kept = without_comment(text)
        # The scanner drops a comment with the blanks before it, and knows only UTF-8.
        kept = kept if kept == text else kept.rstrip(" \t")
        self.judge(number, kept, teach=data.startswith(kept.encode()))

    def split(self, text: str) -> Line:
        return self.rules.split(text, False, self._seat_marks, self._margin)

    def judge(self, number: int, text: str, teach: bool = True) -> None:
        try:
            line = self.split(text)
            writer = self._writer
            if not line.tokens:
                engine = None
            elif isinstance(writer, WholeFile) and writer.holds(line, self.source.name, number):
                return
            else:
                engine = self._score(number, line)
        except CardErrorAt as error:
            return self.refuse(number, error)
        if teach:
            self.teach(line, engine)

    def _score(self, number: int, line: Line) -> Engine:
        engine = self._engine = engine_for(self.rules.check(line))
        self.run.most_hands = max(self.run.most_hands, len(line.seats))
        hands: list[str | None] = [None] * line.seat_count
        scores, lows = [0] * line.seat_count, [0] * line.seat_count
        scored = zip(line.seats, *engine.scores(line.hands(), line.board), strict=True)
        for hand, (seat, score, low) in enumerate(scored):
            hands[seat], scores[seat], lows[seat] = line.typed(hand), score, low
        self._give(number, engine, hands, scores, lows)
        return engine

    def teach(self, line: Line, engine: Engine | None) -> None:
        if engine:
            self.teach_size(line, engine)
        self.teach_shape(line)

    def teach_size(self, line: Line, engine: Engine) -> None:
        if (size := (line.own, len(line.board))) in self._sizes:
            return
        self._sizes.add(size)
        high, low = engine.scorers(*size)
        bands = sorted({band for band in engine.high.bands if band <= engine.high.top})
        names = [self._writer.category(engine.high.category_name(band)) for band in bands]
        one_deck = self.rules.one_deck(engine.game)
        self.lessons += self.scanner.learn_size(high, low, one_deck, bands, names)

    def teach_shape(self, line: Line) -> None:
        *gaps, last = [gap.encode() for gap in line.gaps]
        for ending in (b"", b"\r"):
            shape = [*gaps, last + ending]
            self.lessons += self.scanner.learn_shape(shape, line.seats, line.seat_count, line.own)

    def _give(
        self,
        number: int,
        engine: Engine,
        hands: list[str | None],
        scores: list[int],
        lows: list[int],
    ) -> None:
        names, kept = self.labels(len(hands))
        self._writer.add(
            Verdict(self.source.name, number, engine, hands, scores, lows, names, kept)
        )

    def labels(self, seats: int) -> tuple[Sequence[str], Mapping[str, str]]:
        """The names of a line's seats, and its cells to keep."""
        return (), {}

    def refuse(self, number: int, error: CardErrorAt) -> None:
        self.run.fail(InputError(f"{self.source.place(number, error.offset)}: {error}"))
