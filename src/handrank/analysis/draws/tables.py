"""For every part of a hand, totals over all the draws that complete it.

Any hold follows from a few of them, by inclusion and exclusion. `counts` totals the hands of each
category. `worth` totals a hand's value and its square, and so chooses among holds. Where pays go by
score, `counts` has a second column for each category, which totals what its hands are paid.
"""

import struct
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, product
from math import factorial, nan, perm, prod
from typing import Any, NamedTuple

from handrank.analysis.draws.all_hands import all_hands
from handrank.analysis.draws.draw_game import DrawGame
from handrank.analysis.draws.size import DrawSize
from handrank.cards.deck import Deck, catalog
from handrank.display.progress import Progress
from handrank.engine.budget import thread_count
from handrank.engine.engines import engine_for
from handrank.errors import LimitError
from handrank.kernel import native

_NANOSECONDS_A_HAND = 10
_MAX_ORDERED_DEALS = 2_000_000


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
        self._rules, self._cards = rules, cards
        self._count_columns = len(rules.names) * (2 if rules.by_score else 1)
        self.size = size = DrawSize.of(game, cards, rules.ordered)
        highest = 2 * size.deals if self._pays is None else max(1, *self._pays)
        self._value_width = size.width(highest, self._draws)
        # What is totalled over every deal needs room for that: the counts, and with pays by score
        # the pays and their squares too.
        squares = highest**2 * size.deals if rules.by_score else highest**2
        counts = highest * size.deals if rules.by_score else size.deals
        self._worth_width = size.width(squares, self._draws)
        self._counts_width = size.width(counts, self._draws)
        row_bytes = 2 * self._worth_width + self._count_columns * self._counts_width
        # What is too large even if all suits are alike is refused before the rules are compiled.
        size.check_memory(row_bytes, self._draws, factorial(len(game.deck.suits)))
        self._hands = all_hands(engine_for(game).high, cards, game.use_hole, rules.ordered)
        size.check_memory(row_bytes, self._draws, self._hands.renamings)
        #: What a value of 1 comes to in `worth`.
        self.unit = 2 * size.deals if self._pays is None else rules.denominator
        # Tables are kept under all that they depend on.
        self._worth_key = (self._pays, rules.by_score)
        self._counts_key = self._pays if rules.by_score else None
        self._threads = thread_count(threads, _NANOSECONDS_A_HAND * size.hands)

    def worth(self) -> Totals:
        """With no pay table, a hand's value is twice the deals that it beats, and those it ties."""
        if self._draws > 1:
            return self._with_later_draws()[0]
        return self._hands.kept("worth", self._worth_key, self._last_worth)

    def counts(self) -> Totals:
        if self._draws > 1:
            return self._with_later_draws()[1]
        return self._hands.kept("counts", self._counts_key, self._last_counts)

    def counts_under_best_play(self) -> Sequence[int]:
        """How often each category is the end, over every deal and every draw."""
        return self._under_best_play(self.counts())

    def squares_under_best_play(self) -> int:
        """The sum of the squares of the values, over the same."""
        return self._under_best_play(self.worth())[1]

    def _under_best_play(self, totals: Totals) -> Sequence[int]:
        if self._rules.ordered:
            return self._over_every_order(totals)
        worth = self.worth()
        deals = self._hands.kept("deals", None, self._distinct_deals)
        with Progress("playing every deal") as progress:
            data = totals.kernel.over_deals(deals, worth.kernel, self._threads, progress)
        return next(totals.rows(data))

    def _over_every_order(self, totals: Totals) -> Sequence[int]:
        """The kernel lists the deals only where order does not count, so these go one by one."""
        import numpy as np

        if self.size.hands > _MAX_ORDERED_DEALS:
            raise LimitError(
                f"{self.size.name}: with ties by position and a function for pays, each of "
                f"{self.size.hands:,} deals is played by itself, and the limit is "
                f'{_MAX_ORDERED_DEALS:,}; use ties = "groups"'
            )
        deals = dict(_ordered_deals(self._rules.game.deck, self._cards))
        cards = np.frombuffer(b"".join(deals), np.uint8).reshape(-1, self._cards)
        kept = np.empty(cards.shape, bool)
        sums, row_bytes = [0] * totals.columns, totals.columns * totals.width
        # Holds draw in different numbers of ways, and every deal must count alike.
        ways = list(map(self._ways_to_draw, range(self._cards + 1)))
        with Progress("playing every deal") as progress:
            self.worth().kernel.best_holds(cards, kept, self._threads, lambda _: None)
            best = (kept @ 2 ** np.arange(self._cards)).tolist()
            for done, (hand, keep) in enumerate(zip(deals, best, strict=True)):
                keeps, data = totals.kernel.each_hold(hand, b"")
                start = keeps.index(keep) * row_bytes
                weight = deals[hand] * max(ways) // ways[self._cards - keep.bit_count()]
                for column, number in enumerate(next(totals.rows(data[start : start + row_bytes]))):
                    sums[column] += weight * number
                progress(done / len(deals))
        return sums

    def write_values(self, cards: Any, values: Any, threads: int) -> None:
        """Fills an array with the value of each hold of each hand in an array of cards."""
        ways = map(self._ways_to_draw, range(self._cards + 1))
        divisors = [float(count * self.unit) if count else nan for count in ways]
        worth, parts = self.worth().kernel, self._hands.parts(self._threads)
        with Progress("valuing holds") as progress:
            native.hold_values(
                worth, parts, self._value_width, divisors, cards, values, threads, progress
            )

    def _ways_to_draw(self, count: int) -> int:
        """So many cards, and then whatever later draws take. It is 0 where that cannot be done."""
        deck = catalog(self._rules.game.deck)
        if count and not self._rules.draws:
            return 0
        if not deck.unlimited:
            return perm(deck.size - self._cards, count)
        return int(deck.size**count * self.size.draws ** (self._draws - 1))

    def _with_later_draws(self) -> tuple[Totals, Totals]:
        def work_back() -> tuple[Totals, Totals]:
            worth, counts = self._last_worth(), self._last_counts()
            for draw in range(self._draws, 1, -1):
                with Progress(f"playing draw {draw}") as progress:
                    best = worth.kernel, self._threads, progress
                    counts = counts._replace(kernel=counts.kernel.one_draw_earlier(*best))
                    worth = worth._replace(kernel=worth.kernel.one_draw_earlier(*best))
            return worth, counts

        return self._hands.kept("later draws", (self._worth_key, self._draws), work_back)

    def _last_counts(self) -> Totals:
        outcomes, ends = self._ends()
        rows = []
        for category, pay in ends:
            row = [int(column == category) for column in range(len(self._rules.names))]
            rows.append(row + [pay * flag for flag in row] if self._rules.by_score else row)
        return self._totals(outcomes, rows, self._count_columns, self._counts_width)

    def _last_worth(self) -> Totals:
        if self._pays is not None:
            outcomes, ends = self._ends()
            values = [pay for _, pay in ends]
        else:
            outcomes = self._outcomes(array("I", range(self._hands.scale.top + 1)))
            with Progress("counting the hands to beat") as progress:
                ways = outcomes.ways(progress)
            values = [2 * up_to - tied for up_to, tied in zip(accumulate(ways), ways, strict=True)]
        return self._totals(outcomes, ((value, value**2) for value in values), 2, self._worth_width)

    def _ends(self) -> tuple[native.HandOutcomes, list[tuple[int, int]]]:
        """Each hand's outcome; and each outcome's category, counted from 0, and its pay."""
        scale, pays = self._hands.scale, self._pays
        if pays is not None and self._rules.by_score:
            ends = [(scale.strength(score) - 1, pays[score]) for score in range(1, scale.top + 1)]
            number_of = {end: number for number, end in enumerate(dict.fromkeys(ends))}
            of_score = array("I", [0, *(number_of[end] for end in ends)])
            outcomes = self._hands.kept("pays", of_score, lambda: self._outcomes(of_score))
            return outcomes, list(number_of)
        # The categories, up to the strongest that a hand can have.
        reached = range(scale.strength(scale.top))

        def by_category() -> native.HandOutcomes:
            of_score = array("I", [0])
            for category in reached:
                of_score += array("I", [category]) * len(scale.band(category + 1))
            return self._outcomes(of_score)

        outcomes = self._hands.kept("categories", None, by_category)
        return outcomes, [(category, pays[category] if pays else 0) for category in reached]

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


def _ordered_deals(deck: Deck, cards: int) -> Iterator[tuple[bytes, int]]:
    """Each sequence of cards that the deck can deal, and in how many ways."""
    supply, unlimited = catalog(deck).supply, catalog(deck).unlimited
    for hand in map(bytes, product(supply, repeat=cards)):
        ways = 1 if unlimited else prod(perm(supply[card], hand.count(card)) for card in set(hand))
        if ways:
            yield hand, ways
