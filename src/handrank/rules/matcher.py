"""One alternative of a category's pattern, made ready for one deck and ranking."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypeVar

from handrank.cards.deck import Deck, catalog
from handrank.rules.patterns import (
    Alternative,
    Among,
    CardPicker,
    Face,
    InSuits,
    Kicker,
    Match,
    MatchContext,
    Pattern,
    Run,
    Suited,
    Unlike,
    Wilds,
)
from handrank.rules.ranking import Ranking
from handrank.rules.written import Asker

Kind = TypeVar("Kind", bound=Pattern)


class Matcher:
    """The parts of one alternative, sorted into what picks cards and what only approves of them.

    A category with `|` has several. A hand here is faces by level, from high to low.
    """

    def __init__(
        self,
        alternative: Alternative,
        askers: Sequence[Asker],
        strength: int,
        deck: Deck,
        ranking: Ranking,
        level_of: Sequence[int],
        context: MatchContext,
    ) -> None:
        def parts(kind: type[Kind]) -> list[Kind]:
            return [part for part in alternative if isinstance(part, kind)]

        def levels_named(part: Among | Kicker) -> set[int]:
            ranks = map(catalog(deck).find_rank, part._arguments)
            return {level_of[rank] for rank in ranks if rank is not None}

        def suits_named(part: InSuits) -> set[int]:
            return {catalog(deck).suit_named(name, "suits") for name in part._arguments}

        self.strength, self._context = strength, context
        self.takes_any = not alternative
        #: Largest first. The first picks the cards, and the others find theirs among those.
        self.pickers = sorted(parts(CardPicker), key=lambda picker: -picker._span)
        self.span = self.pickers[0]._span if self.pickers else ranking.size
        #: One for each pattern written in Python.
        self.askers = askers
        self.by_ranks = [asker for asker in self.askers if not asker.sees_suits]
        self.by_cards = [asker for asker in self.askers if asker.sees_suits]
        self.tie_breakers = [asker for asker in self.askers if asker.breaks_ties]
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
        sees_all = self.askers or self.kicker_levels is not None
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
        for asker in (*self.by_ranks, *self.by_cards) if found else ():
            if not asker.matches(asker.shown(hand)):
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

    def tie_breaks(self, hand: Sequence[Face]) -> list[list[int]]:
        """What each pattern's `tie_break` says of a hand that matches."""
        return [asker.tie_break(asker.shown(hand)) for asker in self.tie_breakers]


def _common(sets: list[set[int]]) -> frozenset[int] | None:
    return frozenset(set.intersection(*sets)) if sets else None
