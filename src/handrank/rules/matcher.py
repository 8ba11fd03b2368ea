"""One category's pattern, made ready for one deck and ranking."""

import operator
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, TypeVar

from handrank.cards.card import Card
from handrank.cards.deck import Deck, catalog
from handrank.errors import RuleError, quoted
from handrank.rules.patterns import (
    Among,
    CardPattern,
    CardPicker,
    Face,
    InSuits,
    Kicker,
    Match,
    MatchContext,
    Pattern,
    RankPattern,
    Run,
    Suited,
    Unlike,
    Wilds,
)
from handrank.rules.ranking import Category, Ranking, breaks_ties

# What a `tie_break` returns lies strictly between this and its negative.
TIE_BREAK_BOUND = 2**63 - 1

Kind = TypeVar("Kind", bound=Pattern)


class Matcher:
    """The parts of a pattern, sorted into what picks cards and what only approves of them.

    A hand here is faces by level, from high to low.
    """

    def __init__(
        self,
        category: Category,
        strength: int,
        deck: Deck,
        ranking: Ranking,
        level_of: Sequence[int],
        context: MatchContext,
    ) -> None:
        def parts(kind: type[Kind]) -> list[Kind]:
            return [part for part in category._parts if isinstance(part, kind)]

        def levels_named(part: Among | Kicker) -> set[int]:
            ranks = map(catalog(deck).find_rank, part._arguments)
            return {level_of[rank] for rank in ranks if rank is not None}

        def suits_named(part: InSuits) -> set[int]:
            return {catalog(deck).suit_named(name, "suits") for name in part._arguments}

        self.strength, self._context = strength, context
        self._names = [name for _, name in sorted(zip(level_of, deck.ranks, strict=True))]
        self._suit_names = deck.suits or [""]
        self.takes_any = not category._parts
        #: Largest first. The first picks the cards, and the others find theirs among those.
        self.pickers = sorted(parts(CardPicker), key=lambda picker: -picker._span)
        self.span = self.pickers[0]._span if self.pickers else ranking.size
        self.by_ranks, self.by_cards = parts(RankPattern), parts(CardPattern)
        self._written: list[RankPattern | CardPattern] = [*self.by_ranks, *self.by_cards]
        self.tie_breakers = [part for part in category._parts if breaks_ties(part)]
        #: What each of these patterns allows, or None where there is none of its kind.
        self.levels = _common([levels_named(part) for part in parts(Among)])
        self.kicker_levels = _common([levels_named(part) for part in parts(Kicker)])
        self.suits = _common([suits_named(part) for part in parts(InSuits)])
        self.wild_counts = _common([set(part._arguments) for part in parts(Wilds)])
        self.suited_sizes = tuple(part._span for part in parts(Suited))
        self._flush = max(self.suited_sizes, default=0)
        self.unlike = any(part._span > 1 for part in parts(Unlike))
        self.picks_by_suit = bool(self.suited_sizes) or self.unlike or self.suits is not None
        self.takes_any_wild = bool(parts(Run) or parts(Suited))
        sees_all = self._written or self.kicker_levels is not None
        self._fewest_cards = ranking.size if sees_all else self.span

    def matches(self, hand: Sequence[Face], wilds: int = 0) -> list[Match]:
        """Every way in which the hand, with so many cards dealt wild, makes the category."""
        if self.takes_any:
            return [((hand[0][0],), (0,))]
        if len(hand) < self._fewest_cards:
            return []
        if self.wild_counts is not None and wilds not in self.wild_counts:
            return []
        if self.suited_sizes and len({suit for _, suit in hand}) > len(hand) - self._flush + 1:
            return []  # too few cards share a suit, which is quicker to see than a run
        found = list(self.stock_matches(hand))
        for pattern in self._written if found else ():
            if not pattern.matches(self._shown_to(pattern, hand)):
                return []
        return found

    def stock_matches(self, hand: Sequence[Face]) -> Iterator[Match]:
        if not self.pickers:
            ranks = [level for level, _ in hand]
            places = tuple(sorted(range(len(hand)), key=lambda p: -ranks.count(ranks[p])))
            if self._allows(hand, places, ()):
                yield tuple(ranks[place] for place in places), places
            return
        for lead, places in self.pickers[0]._find(hand, self._context):
            if not self._allows(hand, places, places):
                continue
            if len(self.pickers) == 1:
                yield lead or tuple([hand[place][0] for place in places]), places
                continue
            if len(self.pickers) == 1:
                yield lead or tuple([hand[place][0] for place in places]), places
                continue
            within = sorted(places)
            picked = [hand[place] for place in within]
            for inner in product(*(p._find(picked, self._context) for p in self.pickers[1:])):
                levels, told = lead, list(places) if lead else []
                for inner_lead, inner_places in inner:
                    if inner_lead:
                        levels += inner_lead
                        told += [within[place] for place in inner_places]
                # Cards that no group or run speaks for count one by one.
                rest = [place for place in within if place not in told]
                yield (*levels, *(hand[p][0] for p in rest)), (*dict.fromkeys(told), *rest)

    def _allows(self, hand: Sequence[Face], made: Sequence[int], picked: Sequence[int]) -> bool:
        """Whether the cards that make it, and those that no pattern picked, are of those named."""
        if self.levels is not None and any(hand[p][0] not in self.levels for p in made):
            return False
        if self.suits is not None and any(hand[p][1] not in self.suits for p in made):
            return False
        return self.kicker_levels is None or all(
            level in self.kicker_levels for p, (level, _) in enumerate(hand) if p not in picked
        )

    def _shown_to(self, pattern: Pattern, hand: Sequence[Face]) -> tuple[Any, ...]:
        if isinstance(pattern, RankPattern):
            return tuple(self._names[level] for level, _ in reversed(hand))
        return tuple(Card(self._names[n], self._suit_names[suit]) for n, suit in sorted(hand))

    def tie_breaks(self, hand: Sequence[Face]) -> list[list[int]]:
        """What each pattern's `tie_break` says of a hand that matches."""
        return [_checked_tie_break(p, self._shown_to(p, hand)) for p in self.tie_breakers]


def _common(sets: list[set[int]]) -> frozenset[int] | None:
    return frozenset(set.intersection(*sets)) if sets else None


def _checked_tie_break(pattern: Any, shown: tuple[Any, ...]) -> list[int]:
    given = pattern.tie_break(shown)
    if isinstance(given, tuple | list) and all(hasattr(item, "__index__") for item in given):
        values = [int(operator.index(item)) for item in given]
        if all(abs(value) < TIE_BREAK_BOUND for value in values):
            return values
    raise RuleError(
        f"{type(pattern).__name__}.tie_break: must return a tuple of integers that fit 64 bits, "
        f"but for {' '.join(map(str, shown))} it returned {quoted(given)}"
    )
