"""Deals that differ only in the names of their suits, numbered."""

from collections.abc import Sequence
from math import comb, factorial
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from handrank.cards.deck import catalog
from handrank.cards.reading import check_room, check_supply
from handrank.engine.batches.hands import CHUNK, HandBatch, as_batch, as_bytes, in_row, read_row
from handrank.engine.budget import thread_count
from handrank.engine.engines import engine_for
from handrank.engine.scale import native_deck
from handrank.errors import DealError, LimitError, counted, quoted, whole_number
from handrank.kernel import native
from handrank.rules.game import Game
from handrank.rules.rule_file import GameLike, choose_game
from handrank.rules.sizes import order_counts

MAX_CARDS = 32
_NANOSECONDS_A_ROW = 50


class DealIndex:
    """Numbers the deals of some groups of cards from 0, with no gaps.

    Order within a group does not count. Two deals share a number exactly when one becomes the other
    by renaming suits that neither the rules nor the deck tell apart. The numbers are the same on
    every machine and in every release.

    >>> index = DealIndex([2, 3], game="holdem")
    >>> index.size
    1286792
    >>> first, second = index.index(["AhKh Qh7d2c", "KsAs 2d7cQs"])
    >>> bool(first == second)
    True
    """

    game: Game
    #: The number of cards in each group.
    groups: tuple[int, ...]
    #: How many classes there are.
    size: int
    _kernel: native.DealIndex

    def __init__(self, groups: Sequence[int], *, game: GameLike | None = None) -> None:
        chosen, sizes = choose_game(game), _checked_groups(groups)
        kernel = _kernel_index(chosen, sizes)
        vars(self).update(game=chosen, groups=sizes, size=kernel.size, _kernel=kernel)

    def index(self, cards: Any, *, threads: int | None = None) -> NDArray[np.int64]:
        """The number of each row of an array, or of each string of a list or column."""
        deals, width = as_batch(self.game.deck, cards, "deals"), sum(self.groups)
        numbers = np.empty(len(deals), np.int64)
        workers = thread_count(threads, _NANOSECONDS_A_ROW * min(CHUNK, len(deals)))
        for start in range(0, len(deals), CHUNK):
            rows, widths = deals.chunk(start, min(start + CHUNK, len(deals)), workers)
            if widths is not None:
                # Some differ in width, but a row before the first of those may be bad too.
                for row in range(len(rows)):
                    self._check(deals, start + row)
            bad = 0
            if rows.shape[1] == width:
                bad = self._kernel.numbers(as_bytes(rows), numbers[start : start + CHUNK], workers)
            if bad >= 0:
                self._check(deals, start + bad)
                raise DealError(f"row {start + bad}: cannot be dealt")
        return numbers

    def cards(self, numbers: Any, *, threads: int | None = None) -> NDArray[np.uint8]:
        """One deal of each class, as a row of card numbers."""
        given = _as_numbers(numbers)
        cards = np.empty((*given.shape, sum(self.groups)), np.uint8)
        self._fill(self._kernel.cards, given, cards, threads)
        return cards

    def ways(self, numbers: Any, *, threads: int | None = None) -> NDArray[np.int64]:
        """How many deals each class stands for. Each copy of a card makes deals of its own."""
        given = _as_numbers(numbers)
        ways = np.empty(given.shape, np.int64)
        self._fill(self._kernel.ways, given, ways, threads)
        return ways

    def _fill(self, call: Any, given: NDArray[Any], out: NDArray[Any], threads: int | None) -> None:
        workers = thread_count(threads, _NANOSECONDS_A_ROW * given.size)
        bad = call(np.ascontiguousarray(given, np.int64), out, workers)
        if bad < 0:
            return
        number = int(given.flat[bad])
        if 0 <= number < self.size:
            raise LimitError(f"row {bad}: class {number} has more deals than fit in an int64")
        raise DealError(
            f"row {bad}: {number} is not a number of this index (0 to {self.size - 1:,})"
        )

    def _check(self, deals: HandBatch, row: int) -> None:
        with in_row(row, deals.item(row)):
            cards = read_row(self.game.deck, deals.item(row))
            if len(cards) != sum(self.groups):
                wanted = f"the groups {list(self.groups)} need {sum(self.groups)}"
                raise DealError(f"has {counted(len(cards), 'card')}, and {wanted}")
            check_supply(self.game.deck, [("the deal", cards)])

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a DealIndex is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a DealIndex is immutable")

    def __getstate__(self) -> dict[str, Any]:
        return {"groups": self.groups, "game": self.game}

    def __setstate__(self, state: dict[str, Any]) -> None:
        DealIndex.__init__(self, state["groups"], game=state["game"])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DealIndex):
            return NotImplemented
        return (self.groups, self.game) == (other.groups, other.game)

    def __hash__(self) -> int:
        return hash((self.groups, self.game))

    def __repr__(self) -> str:
        return f"DealIndex({list(self.groups)}, game={self.game.name!r})"


def _checked_groups(groups: Any) -> tuple[int, ...]:
    given = groups.tolist() if isinstance(groups, np.ndarray) else groups
    if not isinstance(given, list | tuple | range) or not given:
        raise DealError(f"groups: must list numbers of cards, as in [2, 3], not {quoted(groups)}")
    if len(given) > MAX_CARDS:
        raise LimitError(f"groups: there are {len(given):,}, and the limit is {MAX_CARDS} cards")
    return tuple(whole_number(size, "groups", 1, MAX_CARDS) for size in given)


def _as_numbers(numbers: Any) -> NDArray[Any]:
    try:
        given = np.asarray(numbers)
    except (ValueError, TypeError, OverflowError):
        given = np.asarray(None)
    if np.ma.is_masked(numbers):
        raise DealError(f"row {int(numbers.mask.argmax())}: is null")
    if given.size and given.dtype.kind not in "iu":
        raise DealError(f"the numbers of classes must be 64-bit integers, not {quoted(numbers)}")
    return given


def _kernel_index(game: Game, groups: tuple[int, ...]) -> native.DealIndex:
    deck = catalog(game.deck)
    if order_counts(game):
        raise DealError(f"{game.name} breaks ties by position, and an index does not see order")
    if deck.unlimited:
        raise DealError(f"an index needs a finite deck, and that of {game.name} is unlimited")
    check_room(game.deck, 0, sum(groups))
    if sum(groups) > MAX_CARDS:
        raise LimitError(f"groups: they have {sum(groups)} cards, and the limit is {MAX_CARDS}")
    engine = engine_for(game)
    pairs = list(
        zip(engine.high.suit_classes, (engine.low or engine.high).suit_classes, strict=True)
    )
    try:
        return native.DealIndex(
            native_deck(engine.high.judge, tuple(map(pairs.index, pairs))), groups
        )
    except OverflowError:
        deals, left = 1, deck.size
        for size in groups:
            deals, left = deals * comb(left, size), left - size
        for label in set(pairs):
            deals //= factorial(pairs.count(label))
        raise LimitError(
            f"the groups {list(groups)} are too many or too large to index: they make about "
            f"{deals:.1e} classes. Use fewer groups, or fewer cards"
        ) from None
