"""One ranking of one deck, compiled: its scores, what each means, and its scorers."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, product

from handrank.cards.deck import Deck, catalog
from handrank.compiler import cache
from handrank.compiler.plan import Plan
from handrank.compiler.planner import Planner
from handrank.compiler.positions import Positions
from handrank.compiler.sight import EVERY_GROUP, card_faces, classifier
from handrank.compiler.tables import SUIT_BITS, SUITS_SHIFT, Tables
from handrank.kernel import native
from handrank.rules.patterns import Face
from handrank.rules.ranking import Ranking, is_positional, weakest_first, written_in_python
from handrank.rules.reference import NO_LOW, Judge, Reading, Signature
from handrank.rules.sizes import subsets


class Scale:
    """Its scores run from 1 to `top`."""

    def __init__(self, judge: Judge, tables: Tables) -> None:
        self.judge, self.ranking = judge, judge.ranking
        # Each category's lowest score, weakest first. One that no hand reaches shares the next's.
        *self.bands, past_top = memoryview(tables.bands).cast("i")
        self.top = past_top - 1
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

    def category_name(self, score: int) -> str:
        return weakest_first(self.ranking)[self.strength(score) - 1].name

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

    def read(self, own: bytes, board: bytes, use_hole: int | None) -> tuple[int, Reading | None]:
        """The tables find the cards that play; the reference says what part each has."""
        cards, size, wild = own + board, self.ranking.size, catalog(self.judge.deck).wild_numbers
        scorer = self.scorer(size)
        choices = subsets(use_hole, size, len(own), len(board))
        rows = [bytes([cards[place] for place in places]) for places in choices]
        scores = list(map(scorer.score, rows))
        score = max(scores)
        if not score:
            return 0, None
        # Among equals, prefer natural cards, and then the board's: players say that it plays.
        best = max(
            (i for i in range(len(rows)) if scores[i] == score),
            key=lambda i: (
                -sum(card in wild for card in rows[i]),
                sum(p >= len(own) for p in choices[i]),
            ),
        )
        row = rows[best]
        reading = self.judge.reading_behind(self.signature(score), row, self._substitutions(row))
        return score, reading._replace(places=tuple(choices[best][p] for p in reading.places))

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
