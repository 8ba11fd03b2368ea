"""A game's compiled rankings: the kernel's tables, and the scale that they score on."""

import math
import os
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from handrank.cards.deck import Deck, catalog
from handrank.engine import _native, cache
from handrank.engine.tables import (
    Tables,
    classifier,
    decode_signature,
    face_deck,
    face_levels,
    native_deck,
)
from handrank.errors import LimitError, RuleError, located, whole_number
from handrank.rules.game import Game, source_of
from handrank.rules.patterns import Face
from handrank.rules.ranking import Ranking, is_positional, weakest_first, written_in_python
from handrank.rules.reference import NO_LOW, Judge, Reading, Signature
from handrank.rules.sizes import subsets

# Work is counted in nanoseconds of one core, as the kernel estimates them.
MAX_WORK = 24 * 3.6e12
_WORK_FOR_A_THREAD = 500_000

if os.environ.get("HANDRANK_PORTABLE", "0") not in ("", "0"):
    _native.force_portable(True)


class Scale:
    """One ranking of one deck. Its scores run from 1 to `top`."""

    def __init__(self, judge: Judge, tables: Tables) -> None:
        self.judge, self.ranking = judge, judge.ranking
        # Each category's lowest score, weakest first. One that no hand reaches shares the next's.
        *self.bands, past_top = memoryview(tables.bands).cast("i")
        self.top = past_top - 1
        self._codes = memoryview(tables.codes).cast("q")
        self._suits_only_help = tables.suits_only_help == b"\1"
        self._levels = face_levels(judge) if is_positional(self.ranking) else []
        digits = bytearray(256)
        for number in catalog(judge.deck).card if self._levels else ():
            digits[number] = self._levels.index(judge.face_level(number))
        self._classes = _native.Classes(
            classifier(judge, native_deck(judge.deck)),
            self.ranking.size,
            self.top,
            tables.keys,
            tables.values,
            len(self._levels),
            bytes(digits),
            tables.reachable,
        )
        self._faces = (
            classifier(judge, face_deck(judge.deck)) if catalog(judge.deck).wild_numbers else None
        )
        self._scorers: dict[tuple[int, int, int | None], _native.Scorer] = {}

    def scorer(self, own: int, board: int = 0, use_hole: int | None = None) -> _native.Scorer:
        found = self._scorers.get((own, board, use_hole))
        if found is None:
            step = -1 if self.ranking.ties == "right-to-left" else 1
            choices = subsets(use_hole, self.ranking.size, own, board)
            found = self._scorers[own, board, use_hole] = _native.Scorer(
                self._classes,
                own,
                board,
                b"".join(bytes(places[::step]) for places in choices),
                -1 if use_hole is None else use_hole,
                self._suits_only_help,
            )
        return found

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
        judge = self.judge
        if not self._levels:
            return decode_signature(judge, self._codes[score - 1])
        position = self._classes.position_of(score)
        values: list[int] = []
        for _ in range(self.ranking.size):
            position, digit = divmod(position, len(self._levels))
            values.insert(0, judge.sign * (judge.lowest + self._levels[digit]))
        return (position + 1, *values)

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
        reading = self.judge.read_dealt(rows[best], self._stand_ins(rows[best]))
        assert reading is not None
        return score, reading._replace(places=tuple(choices[best][p] for p in reading.places))

    def _stand_ins(self, cards: bytes) -> list[Face]:
        """Replaces wild cards one by one, each with a face that keeps the hand's value."""
        deck = self.judge.deck
        faces = [catalog(deck).face[card] for card in cards]
        if self._faces is None:
            return faces
        suits = catalog(deck).suit_count
        wild = len(deck.ranks) * suits
        row = bytearray(
            wild if card in catalog(deck).wild_numbers else rank * suits + suit
            for card, (rank, suit) in zip(cards, faces, strict=True)
        )
        value = self._classes.value(self._faces, bytes(row))
        for place in [place for place, face in enumerate(row) if face == wild]:
            for row[place] in reversed(range(wild)):
                if self._classes.value(self._faces, bytes(row)) == value:
                    break
        return [divmod(face, suits) for face in row]


@lru_cache(maxsize=24)
def _scale(deck: Deck, ranking: Ranking, section: str) -> Scale:
    judge = Judge(deck, ranking)
    cacheable = not written_in_python(ranking)
    if cacheable and (tables := cache.load(judge)):
        try:
            return Scale(judge, tables)
        except (ValueError, TypeError):
            pass  # sealed, yet not what the kernel takes
    from handrank.engine.size import check_size

    check_size(judge)
    from handrank.engine.compiler import compile_ranking

    tables = compile_ranking(judge, section)
    if cacheable:
        cache.save(judge, tables)
    return Scale(judge, tables)


class Engine:
    """All that the kernel needs to play one game."""

    def __init__(self, game: Game) -> None:
        self.game, self.deck = game, game.deck
        try:
            self.high = _scale(game.deck, game.ranking, "ranking")
            self.low = _scale(game.deck, game.low, "low") if game.low else None
        except (RuleError, LimitError) as error:
            raise located(error, source_of(game)) from None

    def scorers(self, own: int, board: int) -> tuple[_native.Scorer, _native.Scorer | None]:
        use_hole = self.game.use_hole
        low = self.low.scorer(own, board, use_hole) if self.low else None
        return self.high.scorer(own, board, use_hole), low

    def scores(self, hands: list[bytes], board: bytes) -> tuple[list[int], list[int]]:
        """High and low scores of checked hands of one size. With no low half, those are all 0."""
        high, low = self.scorers(len(hands[0]), len(board))
        rows = [hand + board for hand in hands]
        return list(map(high.score, rows)), list(map(low.score, rows)) if low else [0] * len(rows)


def leaders(scores: Sequence[int]) -> list[int]:
    """The seats with the best score. A score of 0 is no hand, and cannot lead."""
    best = max(scores, default=0)
    return [seat for seat, score in enumerate(scores) if score == best] if best else []


@lru_cache(maxsize=24)
def engine_for(game: Game) -> Engine:
    return Engine(game)


@lru_cache(maxsize=24)
def native_spelling(deck: Deck) -> _native.Spelling:
    numbers = catalog(deck).spelling.numbers
    return _native.Spelling(
        list(numbers), bytes(numbers.values()), catalog(deck).spelling.run_together
    )


def thread_count(threads: int | None, work: float = 1e9) -> int:
    """None is the cores that the process may use, as far as the work is worth them."""
    if threads is not None:
        return min(whole_number(threads, "threads", 1, 1_000_000), 256)
    if work < 2 * _WORK_FOR_A_THREAD:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(min(cores or 1, work / _WORK_FOR_A_THREAD))


def check_work(work: float, what: str, advice: str) -> None:
    if work > MAX_WORK:
        size = (
            "more ways than can be counted"
            if work == math.inf
            else f"about {work / 3.6e12:,.0f} hours of work"
        )
        raise LimitError(
            f"{what} is {size}, and the limit is {MAX_WORK / 3.6e12:.0f} hours; {advice}"
        )


def checked_seed(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(8))
    return whole_number(seed, "seed", 0, 2**64 - 1)
