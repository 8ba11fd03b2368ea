"""One run of `winners`: the options, and where results, notes and errors go."""

import sys
from collections import Counter
from collections.abc import Sequence

from handrank.display.progress import Progress
from handrank.errors import HandrankError
from handrank.formats.lines import LineRules
from handrank.formats.verdicts import Writer


class Session:
    def __init__(
        self,
        rules: LineRules,
        writer: Writer,
        *,
        threads: int = 1,
        keep_going: bool = False,
        columns: Sequence[str] = (),
        keep: Sequence[str] = (),
    ) -> None:
        self.rules, self.writer, self.threads = rules, writer, threads
        self.keep_going, self.columns, self.keep = keep_going, columns, keep
        self.errors = 0
        self.most_hands = 0  # in any one deal
        self.skipped: Counter[str] = Counter()  # hand histories, by the reason
        self.progress = Progress("reading")
        # Results that scroll by on the terminal show progress by themselves.
        self.shows_progress = writer.from_kernel in ("totals", "leaders") or not sys.stdout.isatty()

    def advance(self, done: float | str) -> None:
        if self.shows_progress:
            self.progress(done)

    def note(self, message: str) -> None:
        """Writes to standard error, after the results so far."""
        from handrank.display.cells import tell

        self.progress.clear()
        sys.stdout.flush()
        tell(message)

    def fail(self, error: HandrankError) -> None:
        if not self.keep_going:
            raise error from None
        self.errors += 1
        self.note(str(error))
