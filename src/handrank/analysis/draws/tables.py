"""For every part of a hand, totals over all the draws that complete it.

Any hold follows from a few of them, by inclusion and exclusion. `counts` totals the hands of each
category. `worth` totals a hand's value and its square, and so chooses among holds.
"""

import struct
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from math import factorial
from typing import NamedTuple

from handrank.analysis.draws.all_hands import all_hands
from handrank.analysis.draws.draw_game import DrawGame
from handrank.analysis.draws.size import DrawSize
from handrank.display.progress import Progress
from handrank.engine.budget import thread_count
from handrank.engine.engines import engine_for
from handrank.kernel import native

_NANOSECONDS_A_HAND = 10


class Totals(NamedTuple):
    kernel: native.DrawTotals
    columns: int
    width: int

    def rows(self, data: bytes) -> Iterator[Sequence[int]]:
        if self.width == 8:
            return struct.iter_unpack(f"<{self.columns}Q", data)
        starts = range(0, len(data), self.width)
        numbers = (int.from_bytes(data[at : at + self.width], "little") for at in starts)
        return zip(*[numbers] * self.columns, strict=True)


class DrawTables:
    """The tables for the first draw of a game, given best play in any later ones."""

    def __init__(self, rules: DrawGame, cards: int, threads: int | None = None) -> None:
        game, self._pays, self._draws = rules.game, rules.pays, max(1, rules.draws)
        self._categories = len(rules.names)
        self.size = size = DrawSize.of(game, cards, rules.ordered)
        highest = 2 * size.deals if self._pays is None else max(1, *self._pays)
        self._worth_width = size.width(highest**2, self._draws)
        self._counts_width = size.width(size.deals, self._draws)
        row_bytes = 2 * self._worth_width + self._categories * self._counts_width
        # What is too large even if all suits are alike is refused before the rules are compiled.
        size.check_memory(row_bytes, self._draws, factorial(len(game.deck.suits)))
        self._hands = all_hands(engine_for(game).high, cards, game.use_hole, rules.ordered)
        size.check_memory(row_bytes, self._draws, self._hands.renamings)
        self._threads = thread_count(threads, _NANOSECONDS_A_HAND * size.hands)

    def worth(self) -> Totals:
        """With no pay table, a hand's value is twice the deals that it beats, and those it ties."""
        if self._draws > 1:
            return self._with_later_draws()[0]
        return self._hands.kept("worth", self._pays, self._last_worth)

    def counts(self) -> Totals:
        if self._draws > 1:
            return self._with_later_draws()[1]
        return self._hands.kept("counts", None, self._last_counts)

    def counts_under_best_play(self) -> Sequence[int]:
        """How often each category is the end, over every deal and every draw."""
        worth, counts = self.worth(), self.counts()
        deals = self._hands.kept("deals", None, self._distinct_deals)
        with Progress("playing every deal") as progress:
            data = counts.kernel.over_deals(deals, worth.kernel, self._threads, progress)
        return next(counts.rows(data))

    def _with_later_draws(self) -> tuple[Totals, Totals]:
        def work_back() -> tuple[Totals, Totals]:
            worth, counts = self._last_worth(), self._last_counts()
            for draw in range(self._draws, 1, -1):
                with Progress(f"playing draw {draw}") as progress:
                    best = worth.kernel, self._threads, progress
                    counts = counts._replace(kernel=counts.kernel.one_draw_earlier(*best))
                    worth = worth._replace(kernel=worth.kernel.one_draw_earlier(*best))
            return worth, counts

        return self._hands.kept("later draws", (self._pays, self._draws), work_back)

    def _last_counts(self) -> Totals:
        columns = range(self._categories)
        rows = ([int(column == own) for column in columns] for own in self._reached())
        return self._totals(self._by_category(), rows, len(columns), self._counts_width)

    def _last_worth(self) -> Totals:
        if self._pays is not None:
            outcomes, values = self._by_category(), [self._pays[own] for own in self._reached()]
        else:
            outcomes = self._outcomes(array("I", range(self._hands.scale.top + 1)))
            with Progress("counting the hands to beat") as progress:
                ways = outcomes.ways(progress)
            values = [2 * up_to - tied for up_to, tied in zip(accumulate(ways), ways, strict=True)]
        return self._totals(outcomes, ((value, value**2) for value in values), 2, self._worth_width)

    def _reached(self) -> range:
        """The categories, up to the strongest that a hand can have."""
        return range(self._hands.scale.strength(self._hands.scale.top))

    def _by_category(self) -> native.HandOutcomes:
        def score_all() -> native.HandOutcomes:
            of_score = array("I", [0])
            for category in self._reached():
                of_score += array("I", [category]) * len(self._hands.scale.band(category + 1))
            return self._outcomes(of_score)

        return self._hands.kept("categories", None, score_all)

    def _outcomes(self, of_score: "array[int]") -> native.HandOutcomes:
        with Progress("scoring every hand") as progress:
            return self._hands.space.outcomes(self._hands.scorer, of_score, self._threads, progress)

    def _totals(
        self, outcomes: native.HandOutcomes, rows: Iterable[Sequence[int]], columns: int, width: int
    ) -> Totals:
        data = bytearray()
        for number in chain.from_iterable(rows):
            data += number.to_bytes(width, "little")
        parts = self._hands.parts(self._threads)
        with Progress("adding up the draws") as progress:
            kernel = parts.totals(outcomes, bytes(data), columns, width, self._threads, progress)
        return Totals(kernel, columns, width)

    def _distinct_deals(self) -> native.DistinctDeals:
        parts = self._hands.parts(self._threads)
        with Progress("listing the deals") as progress:
            return parts.distinct_deals(self._threads, progress)
