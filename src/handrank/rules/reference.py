"""The reference evaluator: slow, plain, and the only definition of what the rules mean."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from handrank.cards.card import Card
from handrank.cards.deck import Deck, catalog
from handrank.rules.patterns import (
    MAX_SIZE,
    Among,
    CardPattern,
    Face,
    Match,
    RankPattern,
    Setting,
    Shape,
    Suited,
    Unlike,
)
from handrank.rules.ranking import Category, Ranking, is_positional, weakest_first
from handrank.rules.sizes import subsets

Signature = tuple[int, ...]
NO_LOW: Signature = (0,)


class Reading(NamedTuple):
    """How some cards rank. Of `places`, most telling first, the first `made` make the category."""

    signature: Signature
    places: tuple[int, ...]
    made: int


class Test:
    """A category's pattern, sorted into what picks cards and what only approves of them."""

    def __init__(self, category: Category, strength: int, judge: "Judge") -> None:
        parts = category._parts
        self.strength = strength
        self.takes_any = not parts
        self.shapes = sorted((p for p in parts if isinstance(p, Shape)), key=lambda s: -s._span)
        self.by_ranks = [part for part in parts if isinstance(part, RankPattern)]
        self.by_cards = [part for part in parts if isinstance(part, CardPattern)]
        self.levels = set(range(len(judge.names)))
        for part in parts:
            if isinstance(part, Among):
                ranks = map(catalog(judge.deck).find_rank, part._arguments)
                self.levels &= {judge.level_of[rank] for rank in ranks if rank is not None}
        self.span = self.shapes[0]._span if self.shapes else judge.ranking.size

    def matches(self, hand: Sequence[Face], setting: Setting) -> Iterator[Match]:
        """The largest shape picks the cards. The others must find theirs among those."""
        if not self.shapes:
            ranks = [level for level, _ in hand]
            if self.levels.issuperset(ranks):
                yield (), tuple(sorted(range(len(hand)), key=lambda p: -ranks.count(ranks[p])))
            return
        for lead, places in self.shapes[0]._find(hand, setting):
            if any(hand[place][0] not in self.levels for place in places):
                continue
            within = sorted(places)
            picked = [hand[place] for place in within]
            for inner in product(*(shape._find(picked, setting) for shape in self.shapes[1:])):
                levels, told = lead, list(places) if lead else []
                for inner_lead, inner_places in inner:
                    if inner_lead:
                        levels += inner_lead
                        told += [within[place] for place in inner_places]
                # Cards that no group or run speaks for count one by one.
                rest = [place for place in within if place not in told]
                yield (*levels, *(hand[p][0] for p in rest)), (*dict.fromkeys(told), *rest)


class Judge:
    """Reads hands by one ranking. A face is the index of a rank and of a suit in the deck."""

    def __init__(self, deck: Deck, ranking: Ranking) -> None:
        self.deck, self.ranking = deck, ranking
        count = len(deck.ranks)
        self.level_of = [(rank + ranking.ace_low) % count for rank in range(count)]
        self.names = [deck.ranks[(level - ranking.ace_low) % count] for level in range(count)]
        self.lowest = int(self.names[0]) if self.names[0].isdecimal() else 1
        self.sign = 1 if ranking.wins == "high" else -1
        self._copies = deck.copies if isinstance(deck.copies, int) else MAX_SIZE
        self._setting = Setting(count, ranking.wheel, bool(deck.suits), self._copies)
        strengths = {category.name: n for n, category in enumerate(weakest_first(ranking), 1)}
        tests = [Test(category, strengths[category.name], self) for category in ranking.categories]
        self.tests = [test for test in tests if test.span <= ranking.size]
        self.card_patterns = [pattern for test in self.tests for pattern in test.by_cards]

    @property
    def suits_seen_at(self) -> int:
        """The fewest cards of one suit that a stock pattern can notice, or 0 if none can."""
        shapes = [shape for test in self.tests for shape in test.shapes if self.deck.suits]
        sizes = [shape._span for shape in shapes if isinstance(shape, Suited)]
        sizes += [2 for shape in shapes if isinstance(shape, Unlike) and shape._span > 1]
        return min(sizes, default=0)

    def best(self, own: bytes, board: bytes = b"", use_hole: int | None = None) -> Reading | None:
        """The best reading of these card numbers, or None if they fit no category."""
        cards, best = own + board, None
        for places in subsets(use_hole, self.ranking.size, len(own), len(board)):
            chosen = bytes(cards[place] for place in places)
            for faces in self._substitutions(chosen):
                reading = self.read_dealt(chosen, faces)
                if reading and (best is None or reading.signature > best.signature):
                    best = reading._replace(places=tuple(places[p] for p in reading.places))
        return best

    def _substitutions(self, cards: bytes) -> Iterator[list[Face]]:
        deck = self.deck
        faces = [catalog(deck).face[card] for card in cards]
        wild = [place for place, card in enumerate(cards) if card in catalog(deck).wild_numbers]
        suits_matter = self.card_patterns or 0 < self.suits_seen_at <= len(cards)
        choices = product(
            range(len(deck.ranks)), range(catalog(deck).suit_count if suits_matter else 1)
        )
        for stand_ins in combinations_with_replacement(choices, len(wild)):
            for place, face in zip(wild, stand_ins, strict=True):
                faces[place] = face
            yield faces

    def read_dealt(self, cards: bytes, faces: Sequence[Face]) -> Reading | None:
        """Reads cards in the order dealt, with the faces that they stand for."""
        reading = self.read(faces)
        if not is_positional(self.ranking) or not reading or reading.signature == NO_LOW:
            return reading
        values = [self.sign * (self.lowest + self.face_level(card)) for card in cards]
        if self.ranking.ties == "right-to-left":
            values.reverse()
        return reading._replace(signature=(reading.signature[0], *values))

    def face_level(self, card: int) -> int:
        """A card's own level, wild or not. A joker is below all the others."""
        rank = catalog(self.deck).face[card][0]
        return self.level_of[rank] if rank < len(self.level_of) else -1

    def read(self, faces: Sequence[Face]) -> Reading | None:
        """Reads up to `size` natural cards, with ties broken by groups."""
        dealt = [(self.level_of[rank], suit) for rank, suit in faces]
        # From high to low, and as dealt within a rank.
        ordered = sorted(range(len(dealt)), key=lambda place: -dealt[place][0])
        hand = [dealt[place] for place in ordered]
        if self.card_patterns and self.is_impossible_flush(hand):
            return None
        for test in self.tests:
            if reading := self._apply(test, hand):
                places = tuple([ordered[place] for place in reading.places])
                if not self._qualifies(test, [hand[place][0] for place in reading.places]):
                    return Reading(NO_LOW, places, 0)
                return Reading(reading.signature, places, reading.made)
        return None

    def is_impossible_flush(self, hand: Sequence[Face]) -> bool:
        """Wild cards may not make one, even for a pattern that looks for flushes by itself."""
        one_suit = len(self.deck.suits) > 1 and len({suit for _, suit in hand}) == 1
        return one_suit and max(map(hand.count, hand)) > self._copies

    def _apply(self, test: Test, hand: list[Face]) -> Reading | None:
        if test.takes_any:
            matches: list[Match] = [((hand[0][0],), (0,))]
        else:
            written = test.by_ranks or test.by_cards
            if len(hand) < (self.ranking.size if written else test.span):
                return None
            matches = list(test.matches(hand, self._setting))
            if not matches or (written and not self._approves(test, hand)):
                return None
        readings = []
        for levels, made in matches:
            if not levels:
                levels = tuple(hand[place][0] for place in made)
            rest = [place for place in range(len(hand)) if place not in made]
            if not self.ranking.kickers and not is_positional(self.ranking):
                rest = []
            readings.append(((*levels, *[hand[p][0] for p in rest]), (*made, *rest), len(made)))
        # A low hand is a high hand turned over; only under "low-ranks" is the lowest choice made.
        choose = min if self.ranking.wins == "low-ranks" else max
        levels, places, count = choose(readings, key=lambda reading: reading[0])
        values = [self.sign * (self.lowest + level) for level in levels]
        return Reading((test.strength, *values), places, count)

    def _approves(self, test: Test, hand: list[Face]) -> bool:
        rising = sorted(hand)
        ranks = tuple(self.names[level] for level, _ in rising)
        if not all(pattern.matches(ranks) for pattern in test.by_ranks):
            return False
        suits = self.deck.suits or [""]
        cards = tuple(Card(self.names[level], suits[suit]) for level, suit in rising)
        return all(pattern.matches(cards) for pattern in test.by_cards)

    def _qualifies(self, test: Test, levels: list[int]) -> bool:
        if self.ranking.qualifier is None:
            return True
        limit = self.level_of[
            catalog(self.deck).rank_named(self.ranking.qualifier, "low.qualifier")
        ]
        return test.strength == len(self.ranking.categories) and max(levels) <= limit
