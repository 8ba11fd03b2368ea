"""A ranking's hands of one size, and what is kept about them from one call to the next."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from math import factorial, prod
from typing import Any, TypeVar

from handrank.analysis.draws.size import supplies_of
from handrank.cards.deck import catalog
from handrank.display.progress import Progress
from handrank.engine.scale import Scale
from handrank.kernel import native

Made = TypeVar("Made")

_NO_SUIT = 255


class AllHands:
    def __init__(self, scale: Scale, cards: int, use_hole: int | None, ordered: bool) -> None:
        self.scale, self.scorer = scale, scale.scorer(cards, 0, use_hole)
        deck = scale.judge.deck
        supplies = supplies_of(deck)
        self.space = native.DrawSpace(
            bytes(supplies), bytes(supplies.values()), cards, catalog(deck).unlimited, ordered
        )
        self._faces = [catalog(deck).face[number] for number in supplies]
        self._labels = _suit_labels(scale)
        #: How many hands one stands for at most, by renaming its suits.
        self.renamings = 1 if ordered else prod(map(factorial, Counter(self._labels).values()))
        self._kept: dict[str, tuple[object, Any]] = {}

    def kept(self, name: str, key: object, make: Callable[[], Made]) -> Made:
        """Only the latest of each name stays, so that many pay tables take no more memory."""
        found = self._kept.get(name)
        if found is None or found[0] != key:
            found = self._kept[name] = key, make()
        return found[1]

    def parts(self, threads: int) -> native.PartRows:
        def list_parts() -> native.PartRows:
            joker = len(self.scale.judge.deck.ranks)
            ranks = [rank for rank, _ in self._faces]
            suits = [_NO_SUIT if rank == joker else suit for rank, suit in self._faces]
            with Progress("listing the holds") as progress:
                return self.space.part_rows(ranks, suits, self._labels, threads, progress)

        return self.kept("parts", None, list_parts)


def _suit_labels(scale: Scale) -> list[int]:
    """Whole hands are renamed, so here even a wild card must have its like in the other suit."""
    deck = scale.judge.deck
    cards = {
        catalog(deck).face[number]: (copies, number in catalog(deck).wild_numbers)
        for number, copies in supplies_of(deck).items()
    }
    suits = [
        (label, [cards.get((rank, suit)) for rank in range(len(deck.ranks))])
        for suit, label in enumerate(scale.suit_classes)
    ]
    return list(map(suits.index, suits))


all_hands = lru_cache(maxsize=2)(AllHands)
