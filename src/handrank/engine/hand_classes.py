"""Lists one hand of each class that the rules can tell apart.

A hand is a row of faces, numbered as in `face_deck`. A part of a hand is padded with wild cards,
because a card yet to come may be anything too. So one step serves both to list hands and to
resolve wild cards: replace a wild card by each face in turn.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handrank.cards.deck import catalog
from handrank.engine import _native
from handrank.rules.reference import Judge

Rows = NDArray[np.uint8]
Keys = NDArray[np.uint64]

_CHUNK = 1 << 20


class Level(NamedTuple):
    """Classes with the same number of natural cards, in the order of their keys."""

    keys: Keys
    rows: Rows


def keys_of(classifier: _native.Classifier, rows: Rows) -> Keys:
    keys = np.empty(len(rows), np.uint64)
    classifier.keys(np.ascontiguousarray(rows), rows.shape[1], keys)
    return keys


def merged(levels: list[Level]) -> Level:
    keys = np.concatenate([level.keys for level in levels])
    order = np.argsort(keys)
    keys = keys[order]
    first = np.concatenate([np.ones(min(1, len(keys)), bool), keys[1:] != keys[:-1]])
    return Level(keys[first], np.concatenate([level.rows for level in levels])[order[first]])


class HandClasses:
    def __init__(self, judge: Judge, classifier: _native.Classifier) -> None:
        self.judge, self.classifier = judge, classifier
        deck = judge.deck
        self.size, self.wild = judge.ranking.size, len(deck.ranks) * catalog(deck).suit_count
        self.faces = np.arange(self.wild, dtype=np.uint8)
        wild_cards = sum(catalog(deck).supply[number] for number in catalog(deck).wild_numbers)
        self.most_wilds = min(self.size, wild_cards * (self.size if catalog(deck).unlimited else 1))

    def level(self, rows: Rows) -> Level:
        return merged([Level(keys_of(self.classifier, rows), rows)])

    def children(self, rows: Rows, naturals: int) -> Iterator[Rows]:
        """Each row with its next wild card as each face, a chunk of rows at a time."""
        step = max(1, _CHUNK // len(self.faces))
        for start in range(0, len(rows), step):
            parents = rows[start : start + step]
            children = np.repeat(parents, len(self.faces), axis=0)
            children[:, naturals] = np.tile(self.faces, len(parents))
            yield children

    def _collect(self, chunks: Iterator[Rows]) -> Level:
        found = [self.level(np.empty((0, self.size), np.uint8))]
        for rows in chunks:
            found.append(self.level(rows))
            if sum(len(level.keys) for level in found[1:]) > 2 * _CHUNK:  # bounds the memory
                found = [merged(found)]
        return merged(found)

    def dealt(self) -> Iterator[Level]:
        """What the deck can deal, by the number of natural cards, from none up."""
        deck = self.judge.deck
        natural = np.repeat(
            [rank not in deck.wild for rank in deck.ranks], catalog(deck).suit_count
        )

        def legal(rows: Rows, naturals: int) -> Rows:
            card = rows[:, naturals]
            keep = natural[card]
            if self.judge.card_patterns and naturals:
                keep &= (
                    card >= rows[:, naturals - 1]
                )  # no two hands are alike, so one order will do
            if isinstance(deck.copies, int):
                keep &= (rows[:, :naturals] == card[:, None]).sum(axis=1) < deck.copies
            return rows[keep]  # type: ignore[no-any-return]

        level = self.level(np.full((1, self.size), self.wild, np.uint8))
        yield level
        for naturals in range(self.size):
            chunks = self.children(level.rows, naturals)
            yield (level := self._collect(legal(rows, naturals) for rows in chunks))

    def with_substitutions(self, dealt: dict[int, Level]) -> dict[int, Level]:
        """Adds what wild cards can turn those into, which the deck may be unable to deal."""
        levels = dict(dealt)
        for naturals in range(min(levels), self.size):
            turned = self._collect(self.children(levels[naturals].rows, naturals))
            levels[naturals + 1] = merged([levels[naturals + 1], turned])
        return levels
