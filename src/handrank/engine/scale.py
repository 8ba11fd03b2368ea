"""One ranking of one deck, compiled: its scores, what each means, and its scorers."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain, product
from typing import TypeVar

from handrank.cards.deck import Deck, catalog
from handrank.compiler import cache
from handrank.compiler.plan import Plan
from handrank.compiler.planner import Planner
from handrank.compiler.positions import Positions
from handrank.compiler.sight import EVERY_GROUP, card_faces, classifier
from handrank.compiler.tables import SUIT_BITS, SUITS_SHIFT, Tables
from handrank.kernel import native
from handrank.rules.patterns import Face
from handrank.rules.ranking import (
    Category,
    Ranking,
    is_positional,
    weakest_first,
    written_in_python,
)
from handrank.rules.reference import NO_LOW, Judge, Reading, Signature
from handrank.rules.words import describe

_UNIQUE = 255  # a card that no other of its rank can stand in for
_MOST_REMEMBERED = 20_000

Key = TypeVar("Key")
Value = TypeVar("Value")


class Scale:
    """Its scores run from 1 to `top`."""

    def __init__(self, judge: Judge, tables: Tables) -> None:
        self.judge, self.ranking = judge, judge.ranking
        # Each category's lowest score, weakest first. One that no hand reaches shares the next's.
        *self.bands, past_top = memoryview(tables.bands).cast("i")
        self.top = past_top - 1
        #: By number.
        self.cards = catalog(judge.deck).card
        self.planner = Planner(judge, self.top, tables.groups_only_help == b"\1")
        #: A label for each suit. Those of one label may be swapped.
        self.suit_classes = self.planner.suit_classes
        self._signatures, self._ends, self._suit_codes = (
            memoryview(table).cast("q")
            for table in (tables.signatures, tables.signature_ends, tables.suit_codes)
        )
        self._wild_keys, self._stand_ins = memoryview(tables.wild_keys).cast("Q"), tables.stand_ins
        self._positions = positions = Positions(judge) if is_positional(self.ranking) else None
        self._classifier = classifier(self.planner.sight, card_faces(judge))
        self._classes = native.Classes(
            native_deck(judge, self.suit_classes),
            self._classifier,
            self.ranking.size,
            self.top,
            tables.keys,
            tables.values,
            positions.span if positions else 0,
            positions.weights() if positions else b"",
            tables.reachable,
        )
        self._scorers: dict[tuple[int, int, int | None], native.Scorer] = {}
        self._categories = weakest_first(self.ranking)
        self._descriptions: dict[int, str] = {}
        # Where only ranks count, all hands of the same ranks are read alike. For those ranks, from
        # high to low: the order in which the cards tell, and how many make the category.
        self._parts_by_ranks: dict[bytes, tuple[bytes, int]] = {}

    def scorer(self, own: int, board: int = 0, use_hole: int | None = None) -> native.Scorer:
        found = self._scorers.get((own, board, use_hole))
        if found is None:
            plan = self.planner.plan(own, board, use_hole)
            found = self._scorers[own, board, use_hole] = self.scorer_by(plan)
        return found

    def scorer_by(self, plan: Plan) -> native.Scorer:
        return native.Scorer(self._classes, plan, plan.inner and self.scorer(plan.inner.own))

    def strength(self, score: int) -> int:
        """The score's category, counted from 1 at the weakest."""
        return bisect_right(self.bands, score)

    def band(self, strength: int) -> range:
        return range(self.bands[strength - 1], [*self.bands, self.top + 1][strength])

    def category(self, score: int) -> Category:
        return self._categories[bisect_right(self.bands, score) - 1]

    def category_name(self, score: int) -> str:
        return self.category(score).name

    def signature(self, score: int) -> Signature:
        if not score:
            return NO_LOW
        if self._positions:
            return self._positions.signature(self._classes.position_of(score))
        number, suits = score, []
        if self._suit_codes:
            number, digits = divmod(self._suit_codes[score - 1], 1 << SUITS_SHIFT)
            worst = min(self.judge.suit_value)
            for shift in range(SUITS_SHIFT - SUIT_BITS, -1, -SUIT_BITS):
                if digit := (digits >> shift) % (1 << SUIT_BITS):
                    suits.append(worst + digit - 1)
        return (*self._signatures[self._ends[number - 1] : self._ends[number]], *suits)

    def description(self, score: int) -> str:
        found = self._descriptions.get(score)
        if found is None:
            found = describe(self.judge, self.signature(score))
            _remember(self._descriptions, score, found)
        return found

    def read(self, own: bytes, board: bytes, use_hole: int | None) -> tuple[int, Reading | None]:
        """The kernel finds the cards that play; the reference says what part each has."""
        cards = own + board
        score, places, sees_suit = self.scorer(len(own), len(board), use_hole).cards_in_play(cards)
        if not score:
            return 0, None
        signature, depths = self.signature(score), cards.translate(self._depths)
        falling = sorted(places, key=depths.__getitem__)
        ranks = bytes([depths[place] for place in falling])
        ranks_decide = not sees_suit and _UNIQUE not in ranks
        if ranks_decide and (known := self._parts_by_ranks.get(ranks)):
            order, made = known
            return score, Reading(signature, tuple([falling[at] for at in order]), made)
        row = bytes([cards[place] for place in places])
        reading = self.judge.reading_behind(signature, row, self._substitutions(row))
        telling = tuple([places[at] for at in reading.places])
        if ranks_decide:
            order = bytes(map(falling.index, telling))
            _remember(self._parts_by_ranks, ranks, (order, reading.made))
        return score, Reading(signature, telling, reading.made)

    @cached_property
    def _depths(self) -> bytes:
        """By card number: how far its rank is below the highest, unless more than that counts."""
        cards, depths = catalog(self.judge.deck), bytearray([_UNIQUE] * 256)
        for card in () if self.planner.sight.every_card else cards.face:
            if card not in cards.wild_numbers:
                depths[card] = len(self.judge.names) - self.judge.face_level(card)
        return bytes(depths)

    def _substitutions(self, row: bytes) -> Iterator[list[Face]]:
        """The tables know the best ranks for a class's wild cards. The suits depend on the hand."""
        cards = catalog(self.judge.deck)
        faces = [cards.face[card] for card in row]
        wild = [place for place, card in enumerate(row) if card in cards.wild_numbers]
        if not wild:
            yield faces
            return
        key = array("Q", [0])
        self._classifier.keys(array("H", list(row)), len(row), EVERY_GROUP, key)
        start = bisect_left(self._wild_keys, key[0]) * len(row)
        known = sorted(self._stand_ins[start : start + len(wild)], reverse=True)
        ranks, likely = zip(*(divmod(face, cards.suit_count) for face in known), strict=True)
        every = range(cards.suit_count)
        alike = ([suit] * len(wild) for suit in every)
        for suits in chain([likely], alike, product(every, repeat=len(wild))):
            for place, rank, suit in zip(wild, ranks, suits, strict=True):
                faces[place] = (rank, suit)
            yield faces


def _remember(memory: dict[Key, Value], key: Key, value: Value) -> None:
    if len(memory) < _MOST_REMEMBERED:
        memory[key] = value


def native_deck(judge: Judge, suit_classes: tuple[int, ...]) -> native.Deck:
    cards = catalog(judge.deck)
    own_suits_count = is_positional(judge.ranking) and bool(judge.suit_value)
    pile_of = {n: face if own_suits_count else face[:1] for n, face in cards.face.items()}
    piles = sorted({pile_of[number] for number in cards.wild_numbers})
    described = [
        (
            number,
            rank,
            suit,
            cards.supply[number],
            wild,
            piles.index(pile_of[number]) if wild else 0,
        )
        for number, (rank, suit) in cards.face.items()
        for wild in [number in cards.wild_numbers]
    ]
    return native.Deck(len(judge.names), suit_classes, cards.unlimited, described)


@lru_cache(maxsize=24)
def scale_for(deck: Deck, ranking: Ranking, section: str, stamp: bytes = b"") -> Scale:
    """`stamp` only keeps apart equal rankings whose Python patterns may answer differently."""
    judge = Judge(deck, ranking)
    cacheable = not written_in_python(ranking)
    if cacheable and (tables := cache.load(judge)):
        try:
            return Scale(judge, tables)
        except (ValueError, TypeError):
            pass  # sealed, yet not what the kernel takes
    from handrank.compiler.size import check_size

    check_size(judge)
    from handrank.compiler.compile import compile_ranking

    tables = compile_ranking(judge, section)
    if cacheable:
        cache.save(judge, tables)
    return Scale(judge, tables)
