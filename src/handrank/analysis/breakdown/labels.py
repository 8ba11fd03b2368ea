"""Marks the hands of a range that each label takes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from handrank.cards.deck import catalog
from handrank.cards.reading import cards_left
from handrank.display.progress import Progress
from handrank.engine.evaluator import Evaluator
from handrank.kernel import native
from handrank.rules.game import Game
from handrank.rules.patterns import Groups, Run, Suited, span_of
from handrank.rules.ranking import Category, weakest_first
from handrank.rules.reference import Judge

Marks = NDArray[np.bool_]
Labelled = Iterator[tuple[str, Marks]]

_ROWS_AT_ONCE = 1 << 18
_RANK, _SUIT = 0, 1  # places in a face


def labelled(
    game: Game, hands: native.Hands, board: bytes, dead: bytes
) -> list[dict[str, native.Hands]]:
    """The made hands, the pairs and the draws: for each, label → its hands, if it has any."""
    groups: list[dict[str, list[NDArray[np.uint8]]]] = [{}, {}, {}]
    with Progress("sorting the hands") as progress:
        for start in range(0, len(hands), _ROWS_AT_ONCE):
            rows = np.frombuffer(hands.cards(start, start + _ROWS_AT_ONCE), np.uint8)
            part = Holdings(game, rows.reshape(-1, hands.size), board, dead)
            for group, found in zip(groups, (part.made(), part.pairs(), part.draws()), strict=True):
                for label, marks in found:
                    # As bits, since a range may have many millions of hands.
                    group.setdefault(label, []).append(np.packbits(marks))
            progress((start + _ROWS_AT_ONCE) / len(hands))
    return [
        {
            label: hands.marked(np.unpackbits(bits, count=len(hands)))
            for label, parts in group.items()
            if (bits := np.concatenate(parts)).any()
        }
        for group in groups
    ]


class Holdings:
    """What some rows of own cards hold on one board."""

    def __init__(self, game: Game, rows: NDArray[np.uint8], board: bytes, dead: bytes) -> None:
        self._game, self._rows, self._board = game, rows, board
        self._cards = catalog(game.deck)
        self._left = cards_left(game.deck, board + dead)
        #: Each hand's place in `weakest_first`.
        self._strengths = _strengths(Evaluator(game), rows, board)

    def made(self) -> Labelled:
        for strength, category in reversed(list(enumerate(weakest_first(self._game.ranking)))):
            yield category.name, self._strengths == strength

    def _listed_below(self, category: Category, or_equal: bool = False) -> Marks:
        """The hands whose category comes after this one, in the ranking's list from the top."""
        ranking = self._game.ranking
        lower = ranking.categories[ranking.categories.index(category) + (not or_equal) :]
        return np.array([other in lower for other in weakest_first(ranking)])[self._strengths]

    def pairs(self) -> Labelled:
        by_pattern = {repr(c.pattern): c for c in reversed(self._game.ranking.categories)}
        best = by_pattern.get(repr(Groups(2, 2))) or by_pattern.get(repr(Groups(2)))
        if self._rows.shape[1] != 2 or not self._board or best is None:
            return
        # A wild card has no rank to pair, and stands at -1.
        level = np.full(256, -1)
        for card, (rank, _) in self._cards.face.items():
            if card not in self._cards.wild_numbers:
                level[card] = (rank + self._game.ranking.ace_low) % len(self._game.deck.ranks)
        own = level[self._rows]
        board = [int(level[card]) for card in self._board if level[card] >= 0]
        ranks = sorted(set(board), reverse=True)
        matches = sum((own == rank for rank in board), np.zeros(own.shape, int)).sum(axis=1)
        eligible = self._listed_below(best, or_equal=True) & (own >= 0).all(axis=1)

        pocket = eligible & (own[:, 0] == own[:, 1]) & (matches == 0)
        over = own[:, 0] > max(ranks, default=-1)

        def pairing(some_ranks: list[int]) -> Marks:
            return np.asarray(eligible & (matches == 1) & np.isin(own, some_ranks).any(axis=1))

        yield "overpair", pocket & over
        yield "top pair", pairing(ranks[:1])
        yield "second pair", pairing(ranks[1:2])
        yield "lower pair", pairing(ranks[2:])
        yield "underpair", pocket & ~over

    def draws(self) -> Labelled:
        # Where the lowest hand wins, nobody draws to a flush or a straight.
        if len(self._board) >= self._game.board or self._game.ranking.wins == "low":
            return
        if self._game.deck.suits and (flush := self._plain_category(Suited)):
            yield "flush draw", self._ways_to_make(flush, _SUIT) > 0
        if straight := self._plain_category(Run):
            ranks = self._ways_to_make(straight, _RANK)
            yield "open-ended", ranks > 1
            yield "gutshot", ranks == 1

    def _plain_category(self, kind: type[Suited | Run]) -> Category | None:
        """Of those with just this pattern, the longest: a flush, where four-flushes count too."""
        ranking = self._game.ranking
        spans = {
            category: span_of(category.pattern)
            for category in ranking.categories
            if isinstance(category.pattern, kind) and span_of(category.pattern) <= ranking.size
        }
        return max(spans, key=spans.__getitem__, default=None)

    def _ways_to_make(self, category: Category, telling: int) -> NDArray[np.uint8]:
        """How many ranks, or suits, of the next card would bring each hand this category."""
        game = _game_of_one_category(self._game, category)
        evaluator, judge = Evaluator(game), Judge(game.deck, game.ranking)
        alike: dict[int, list[int]] = {}
        for card in self._left:
            if card not in self._cards.wild_numbers:
                alike.setdefault(self._cards.face[card][telling], []).append(card)
        hopeful = self._listed_below(category)
        ways = np.zeros(len(self._rows), np.uint8)
        for cards in alike.values():
            # Any one card speaks for its rank or suit, but a hand may hold that very card.
            untried = hopeful.copy()
            for card in cards:
                board = self._board + bytes([card])
                trying = untried & self._leaves(card)
                if not trying.any():
                    continue
                untried &= ~trying
                alone = None if game.use_hole else judge.best(board)
                if alone is None or alone.signature[0] == 1:
                    ways[trying] += _strengths(evaluator, self._rows[trying], board) > 0
        return ways

    def _leaves(self, card: int) -> Marks:
        """The hands that leave a copy of this card in the deck."""
        held = np.zeros(len(self._rows), np.uint8)
        for column in () if self._cards.unlimited else self._rows.T:
            held += column == card
        return held < self._left[card]


def _game_of_one_category(game: Game, category: Category) -> Game:
    """In the real game a better category could hide this one: the card that fills a straight may
    bring a flush as well."""
    categories = [Category("made", category.pattern), Category("not made")]
    ranking = replace(game.ranking, categories=categories, ties="groups", suit_order=())
    return Game(
        game.name, game.deck, ranking, hole=game.hole, board=game.board, use_hole=game.use_hole
    )


def _strengths(evaluator: Evaluator, rows: NDArray[np.uint8], board: bytes) -> NDArray[np.int8]:
    shared = np.frombuffer(board, np.uint8) if board else None
    return evaluator.categories(evaluator.scores(rows, shared))
