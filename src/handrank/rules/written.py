"""Asks a pattern written in Python, and catches the slips that its author may make."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from handrank.cards.card import Card
from handrank.errors import RuleError, quoted
from handrank.rules.patterns import CardPattern, Face, RankPattern, breaks_ties

# What a `tie_break` returns lies strictly between this and its negative.
TIE_BREAK_BOUND = 2**63 - 1

#: What a pattern is handed: the names of ranks, or cards, from low to high.
Shown = tuple[Any, ...]


class Asker:
    """Every call to one of the user's patterns goes through its asker."""

    def __init__(
        self,
        pattern: RankPattern | CardPattern,
        category: str,
        ranks: Sequence[str],
        suits: Sequence[str],
    ) -> None:
        """`ranks` are the names of the levels, from low to high."""
        self._pattern: Any = pattern
        self._ranks = ranks
        self._suits = suits or [""]
        self.category = category
        self.sees_suits = isinstance(pattern, CardPattern)
        self.breaks_ties = breaks_ties(pattern)
        self.has_matched = False

    def shown(self, hand: Sequence[Face]) -> Shown:
        """A hand of levels from high to low, as the pattern sees it."""
        if self.sees_suits:
            return tuple(Card(self._ranks[n], self._suits[suit]) for n, suit in sorted(hand))
        return tuple(self._ranks[level] for level, _ in reversed(hand))

    def matches(self, shown: Shown) -> bool:
        return self.matches_each([shown])[0]

    def matches_each(self, hands: Sequence[Shown]) -> list[bool]:
        answers = self._ask(self._pattern.matches, hands, bool)
        self.has_matched = self.has_matched or any(answers)
        return answers

    def tie_break(self, shown: Shown) -> list[int]:
        [given] = self._ask(self._pattern.tie_break, [shown], lambda answer: answer)
        if isinstance(given, tuple | list) and all(hasattr(item, "__index__") for item in given):
            values = [int(operator.index(item)) for item in given]
            if all(abs(value) < TIE_BREAK_BOUND for value in values):
                return values
        raise RuleError(
            f"{type(self._pattern).__name__}.tie_break: must return a tuple of integers that fit "
            f"64 bits, but for {' '.join(map(str, shown))} it returned {quoted(given)}"
        )

    def _ask(
        self, method: Callable[[Shown], Any], hands: Sequence[Shown], read: Callable[[Any], Any]
    ) -> list[Any]:
        """The user's own error goes on up as it is, with a note of the hand that caused it."""
        answers = []
        try:
            for shown in hands:
                answers.append(read(method(shown)))
        except Exception as error:
            error.add_note(
                f"The pattern of the category {self.category!r} raised this for the hand "
                f"{' '.join(map(str, shown))}, which it was handed as {shown!r}"
            )
            raise
        return answers
