"""One run of `winners`: what was asked for, where it goes, and what has been met so far."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from handrank.errors import HandrankError, counted, listed
from handrank.formats.lines.rules import LineRules
from handrank.formats.lines.whole_file import WholeFile
from handrank.formats.sink import Sink
from handrank.formats.tally import TallyWriter
from handrank.formats.writers import CsvWriter, JsonWriter, TextWriter, Writer
from handrank.rules.game import Game


class Options(NamedTuple):
    """As on the command line. `form` is `--format`."""

    game: Game | None = None
    form: str = "text"
    tally: bool = False
    whole_file: bool = False
    strict: bool = False
    keep_going: bool = False
    hand_size: int | None = None
    columns: Sequence[str] = ()
    board_columns: Sequence[str] = ()
    keep: Sequence[str] = ()
    threads: int = 1

    @property
    def named_columns(self) -> list[str]:
        return [*self.columns, *self.board_columns, *self.keep]


class Run:
    """`many_files` and `histories` tell what is to come, since a CSV header is written first."""

    def __init__(
        self, options: Options, sink: Sink, *, many_files: bool = False, histories: bool = False
    ) -> None:
        self.options, self.sink = options, sink
        self.rules = LineRules(options.game, options.hand_size, options.strict)
        with_low = histories or bool(self.rules.game(False).low)
        writer = _writer(options, sink, many_files or histories, with_low)
        self.writer = WholeFile(writer, self.rules) if options.whole_file else writer
        self.errors = 0
        self.most_hands = 0  # in any one deal
        self.skipped: Counter[str] = Counter()  # hand histories, by the reason
        self._noted: set[str] = set()

    def advance(self, done: float | str) -> None:
        self.sink.advance(done)

    def note(self, message: str) -> None:
        self.sink.note(message)

    def note_once(self, message: str) -> None:
        if message not in self._noted:
            self._noted.add(message)
            self.note(message)

    def fail(self, error: HandrankError) -> None:
        """Raises the error, or with `keep_going` notes and counts it."""
        if not self.options.keep_going:
            raise error from None
        self.errors += 1
        self.note(str(error))

    def finish(self) -> None:
        """Writes what had to wait for the end of the input."""
        self.sink.clear_progress()
        self.writer.finish()
        if self.skipped:
            reasons = listed((f"{n:,} with {why}" for why, n in self.skipped.items()), "and")
            self.note(f"note: {counted(self.skipped.total(), 'hand')} gave no result: {reasons}")
        if self.most_hands == 1 and not self.options.whole_file:
            self.note("note: every line holds one hand; to compare them, give --whole-file")


def _writer(options: Options, sink: Sink, with_file: bool, with_low: bool) -> Writer:
    if options.tally:
        return TallyWriter(sink, options.form, with_low)
    if options.form == "json":
        return JsonWriter(sink, with_file)
    if options.form == "csv":
        return CsvWriter(sink, with_file, with_low, options.keep)
    return TextWriter(sink)
