"""The hands that a sweep passes over: how many they are, their list, and the work."""

from functools import lru_cache
from math import comb

from handrank.cards.deck import Deck, catalog
from handrank.cards.reading import cards_left
from handrank.compiler.counting import multiset_counts
from handrank.display.progress import Progress
from handrank.engine.engines import engine_for
from handrank.errors import LimitError
from handrank.kernel import native
from handrank.rules.game import Game
from handrank.rules.sizes import MAX_CARDS, order_counts

MAX_COMBINATIONS = 25_000_000
_MOST_CARDS = 8


def combination_count(deck: Deck, size: int) -> int:
    cards = catalog(deck)
    supplies = [size if cards.unlimited else min(size, copies) for copies in cards.supply.values()]
    return multiset_counts(bytes(supplies), size)[size]


@lru_cache(maxsize=4)
def every_hand(deck: Deck, size: int) -> native.Hands:
    """In the reverse of colexicographic order, as all `Hands` are."""
    if (count := combination_count(deck, size)) > MAX_COMBINATIONS:
        raise LimitError(
            f"there are {count:,} combinations of {size} cards, and the limit for listing them is "
            f"{MAX_COMBINATIONS:,}"
        )
    cards, supply = catalog(deck), bytearray(256)
    for card, copies in cards.supply.items():
        supply[card] = MAX_CARDS if cards.unlimited else copies
    faces = native.Faces(bytes(256), bytes(256), bytes(supply))
    with Progress("listing the hands") as progress:
        hands = native.Hands.fitting(faces, size, [(b"", 0, 0, False, 1.0)], count, progress)
    assert hands is not None
    return hands


def entries_of(game: Game, size: int) -> int:
    """The hands of this size, once for each choice among the copies of their cards."""
    cards = catalog(game.deck)
    return comb(cards.size + (size - 1) * cards.unlimited, size)


def can_sweep(game: Game, size: int, most_entries: int) -> bool:
    """A sweep also keeps a total for every smaller set of cards."""
    largest = max(entries_of(game, cards) for cards in range(1, size + 1))
    return size <= _MOST_CARDS and largest <= most_entries


def sweep_work(game: Game, own: int, size: int, entries: int) -> float:
    """On one board, in nanoseconds, where each entry has `size` of a hand's `own` cards."""
    scoring = engine_for(game).scorers(own, game.board)[0].cost
    totals = 4 if own == 2 else 10 * 2**size
    return float(500 + entries * (scoring + totals))


def ways_to_finish(game: Game, gone: bytes, shown: int) -> int:
    """About how many different boards there can be, of which so many cards are shown."""
    to_come, cards = game.board - shown, catalog(game.deck)
    if not to_come:
        return 1
    different = sum(map(bool, cards_left(game.deck, gone).values()))
    if order_counts(game):
        return int(different**to_come)
    repeats = cards.unlimited or cards.size > len(cards.supply)
    return comb(different + (to_come - 1) * repeats, to_come)
