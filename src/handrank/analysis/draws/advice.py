"""What to hold: every choice for one hand, or the best or the values for each of many."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from operator import mul
from typing import TYPE_CHECKING, Any

from handrank.analysis.draws.draw_game import DrawGame, Pays, draw_game
from handrank.analysis.draws.hold import DealtHand, Hold, Holds
from handrank.analysis.draws.tables import DrawTables
from handrank.analysis.known import read_known
from handrank.cards.card import Card
from handrank.cards.deck import catalog
from handrank.cards.reading import Cards
from handrank.display.progress import Progress
from handrank.engine.budget import thread_count
from handrank.engine.evaluator import Evaluator
from handrank.rules.rule_file import GameLike
from handrank.rules.sizes import check_own_size, hole_sizes

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_NANOSECONDS_A_HOLD = 10


def holds(
    cards: Cards,
    *,
    pays: Pays | None = None,
    dead: Cards | None = None,
    game: GameLike | None = None,
) -> Sequence[Hold]:
    """Each different set of cards to keep, best first. The default game is `jacks-or-better`.

    Of holds with equal value, the one with less variance comes first.

    >>> best = holds("Ah Kh Qh Jh 9h")[0]
    >>> best.discard, best.value
    ((Card('9', 'h'),), Fraction(866, 47))
    """
    rules = draw_game(game, pays, draws_if_unset=1)
    known = read_known(cards, None, dead, rules.game)
    check_own_size(rules.game, len(known.own))
    tables = DrawTables(rules, len(known.own))
    by_category = tables.counts()
    keeps, data = by_category.kernel.each_hold(known.own, known.dead)
    counts = [row[: len(rules.names)] for row in by_category.rows(data)]
    if rules.pays is None or rules.by_score:
        worth = tables.worth()
        sums = list(worth.rows(worth.kernel.each_hold(known.own, known.dead)[1]))
    else:
        squares = [pay**2 for pay in rules.pays]
        sums = [(sum(map(mul, row, rules.pays)), sum(map(mul, row, squares))) for row in counts]
    draws = list(map(sum, counts))
    dealt = tuple(catalog(rules.game.deck).card[number] for number in known.own)
    hand = DealtHand(dealt, rules.names, rules.draws, rules.pays is not None, rules.ordered)
    subsets = _subsets(dealt)
    return Holds(
        Hold(
            subsets[keeps[at]],
            subsets[~keeps[at]],
            Fraction(sums[at][0], draws[at] * tables.unit),
            _hand=hand,
            _kept=keeps[at],
            _counts=counts[at],
        )
        # The kernel lists first the hold that draws nothing.
        for at in (_best_first(sums, draws) if rules.draws else [0])
    )


def _subsets(cards: Sequence[Card]) -> list[tuple[Card, ...]]:
    """By the bits of the positions that they take. From the end, they are the complements."""
    subsets: list[tuple[Card, ...]] = [()]
    for card in cards:
        subsets += [(*subset, card) for subset in subsets]
    return subsets


def _best_first(sums: Sequence[Sequence[int]], draws: Sequence[int]) -> list[int]:
    """Leaves out the holds that too few cards are left to fill."""
    possible = [at for at, ways in enumerate(draws) if ways]
    common = lcm(*{draws[at] for at in possible})

    def order(at: int) -> tuple[int, int]:
        weight = common // draws[at]
        return -sums[at][0] * weight, sums[at][1] * weight

    return sorted(possible, key=order)


def best_holds(
    cards: Any,
    *,
    pays: Pays | None = None,
    threads: int | None = None,
    game: GameLike | None = None,
) -> "NDArray[np.bool_]":
    """For an array or a column of hands, which cards of each to keep: the first of its `holds`.

    >>> best_holds(["Ah Kh Qh Jh 9h", "2c 2d 5h 9s Kd"]).astype(int).tolist()
    [[1, 1, 1, 1, 0], [1, 1, 0, 0, 0]]
    """
    import numpy as np

    rules = draw_game(game, pays, draws_if_unset=1)
    numbers = _hands(rules, cards)
    kept = np.ones(numbers.shape, bool)
    workers = _workers(numbers, threads)
    if rules.draws and numbers.size:
        worth = DrawTables(rules, numbers.shape[-1], threads).worth()
        with Progress("choosing holds") as progress:
            worth.kernel.best_holds(numbers, kept, workers, progress)
    return kept


def hold_values(
    cards: Any,
    *,
    pays: Pays | None = None,
    threads: int | None = None,
    game: GameLike | None = None,
) -> "NDArray[np.float64]":
    """For an array or a column of hands, the value of every hold of each.

    Bit `i` of the column keeps card `i`. Where the deck or the game allows no such draw, it is NaN.

    >>> values = hold_values(["Ah Kh Qh Jh 9h"])
    >>> int(values[0].argmax()) == 0b01111, float(values[0, 0b11111])
    (True, 6.0)
    """
    import numpy as np

    rules = draw_game(game, pays, draws_if_unset=1)
    numbers = _hands(rules, cards)
    size, workers = numbers.shape[-1], _workers(numbers, threads)
    tables = DrawTables(rules, size, threads)
    values = np.empty((*numbers.shape[:-1], 2**size))
    if numbers.size:
        tables.write_values(numbers, values, workers)
    return values


def _hands(rules: DrawGame, cards: Any) -> "NDArray[np.uint8]":
    numbers = Evaluator(rules.game).encode(cards)
    if numbers.shape == (0, 0):
        return numbers.reshape(0, hole_sizes(rules.game)[0])
    check_own_size(rules.game, numbers.shape[-1])
    return numbers


def _workers(numbers: "NDArray[np.uint8]", threads: int | None) -> int:
    return thread_count(threads, _NANOSECONDS_A_HOLD * 2 ** numbers.shape[-1] * len(numbers))
