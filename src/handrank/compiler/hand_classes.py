"""Lists one hand of each class that the rules can tell apart.

A part of a hand is padded with wild cards, because a card yet to come may be anything too. So one
step serves both to list hands and to resolve wild cards: replace a wild card by each face in turn.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handrank.cards.deck import catalog
from handrank.compiler.sight import (
    EVERY_GROUP,
    SeenCard,
    Sight,
    classifier,
    hashed,
    whole_sight,
)
from handrank.rules.reference import Judge

#: Hands as rows of faces: rank * suits + suit, then the same again for strays, and last the wild.
FaceRows = NDArray[np.uint16]
Keys = NDArray[np.uint64]

_CHUNK = 1 << 20


class Level(NamedTuple):
    """Classes with the same number of natural cards, in the order of their keys."""

    keys: Keys
    rows: FaceRows


class KeyMaker:
    """Gives rows their keys under one sight."""

    def __init__(self, judge: Judge, sight: Sight) -> None:
        suits = catalog(judge.deck).suit_count
        self._naturals = len(judge.names) * suits
        faces: list[SeenCard] = [
            (face // suits, face % suits, stray)
            for stray in (False, True)
            for face in range(self._naturals)
        ]
        self._classifier = classifier(sight, [*faces, None])
        self._any_stray = sight.strays == "any"

    def __call__(self, rows: FaceRows, looked_at: int = EVERY_GROUP) -> Keys:
        keys = np.empty(len(rows), np.uint64)
        self._classifier.keys(np.ascontiguousarray(rows), rows.shape[1], looked_at, keys)
        if self._any_stray:
            keys[(rows // self._naturals == 1).any(axis=1)] += np.uint64(hashed("stray"))
        return keys


def first_of_each(keys: Keys) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """A place for each different key, in the keys' order; and for every key, which that is."""
    order = np.argsort(keys)
    rising = keys[order]
    is_new = np.concatenate([np.ones(min(1, len(keys)), bool), rising[1:] != rising[:-1]])
    which = np.empty(len(keys), np.intp)
    which[order] = np.cumsum(is_new) - 1
    return order[is_new], which


def merged(levels: list[Level]) -> Level:
    keys = np.concatenate([level.keys for level in levels])
    first, _ = first_of_each(keys)
    return Level(keys[first], np.concatenate([level.rows for level in levels])[first])


class HandClasses:
    def __init__(self, judge: Judge) -> None:
        self.judge, self.sight = judge, whole_sight(judge)
        self.keys_of = KeyMaker(judge, self.sight)
        deck, cards = judge.deck, catalog(judge.deck)
        self.size, self.naturals = judge.ranking.size, len(deck.ranks) * cards.suit_count
        self.wild = 2 * self.naturals
        faces = np.arange(self.naturals, dtype=np.uint16)
        self._supply = np.zeros(self.naturals, np.int64)
        for number, (rank, suit) in cards.face.items():
            if number not in cards.wild_numbers:
                copies = self.size if cards.unlimited else cards.supply[number]
                self._supply[rank * cards.suit_count + suit] = copies
        self._dealable = faces[self._supply > 0]
        strays = [bool(deck.wild_as) and rank not in deck.wild_as for rank in deck.ranks]
        #: What a wild card may become, from the highest down.
        self.stand_ins = (faces + np.repeat(strays, cards.suit_count) * self.naturals)[::-1]
        if not self.sight.groups and not self.sight.every_card:
            self.stand_ins = self.stand_ins[:: cards.suit_count]

    def children(self, rows: FaceRows, place: int, faces: FaceRows) -> Iterator[FaceRows]:
        """Each row with the wild card at one place as each face, a chunk of rows at a time."""
        step = _CHUNK // max(1, len(faces))
        for start in range(0, len(rows), step):
            parents = rows[start : start + step]
            children = np.repeat(parents, len(faces), axis=0)
            children[:, place] = np.tile(faces, len(parents))
            yield children

    def _level(self, rows: FaceRows) -> Level:
        return merged([Level(self.keys_of(rows), rows)])

    def _collect(self, chunks: Iterator[FaceRows]) -> Level:
        found = [self._level(np.empty((0, self.size), np.uint16))]
        for rows in chunks:
            found.append(self._level(rows))
            if sum(len(level.keys) for level in found[1:]) > 3 * _CHUNK:  # bounds the memory
                found = [merged(found)]
        return merged(found)

    def dealt(self) -> Iterator[Level]:
        """What the deck can deal, by the number of natural cards, from none up."""

        def legal(rows: FaceRows, place: int) -> FaceRows:
            if self.sight.every_card and place:
                rows = rows[rows[:, place] >= rows[:, place - 1]]  # one order will do
            card = rows[:, place]
            earlier = (rows[:, :place] == card[:, None]).sum(axis=1)
            return rows[earlier < self._supply[card]]  # type: ignore[no-any-return]

        level = self._level(np.full((1, self.size), self.wild, np.uint16))
        yield level
        for place in range(self.size):
            chunks = self.children(level.rows, place, self._dealable)
            yield (level := self._collect(legal(rows, place) for rows in chunks))

    def with_substitutions(self, dealt: dict[int, Level]) -> dict[int, Level]:
        """Adds what wild cards can turn those into, which the deck may be unable to deal."""
        levels = dict(dealt)
        for place in range(min(levels), self.size):
            turned = self._collect(self.children(levels[place].rows, place, self.stand_ins))
            known = levels.get(place + 1)
            levels[place + 1] = merged([known, turned]) if known else turned
        return levels
