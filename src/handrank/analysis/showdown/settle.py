"""Settles a deal on each of its boards, and adds the boards up."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from handrank.analysis.showdown.boards import read_runs
from handrank.analysis.showdown.money import Chip, read_amount, total
from handrank.analysis.showdown.one_board import OneBoard
from handrank.analysis.showdown.result import Pot, Showdown
from handrank.cards.deck import catalog
from handrank.cards.reading import Cards, as_list
from handrank.engine.pots import Seats, Stake, build_pots, equal_parts
from handrank.errors import DealError, counted
from handrank.rules.rule_file import GameLike


def showdown(
    hands: Iterable[Cards | None],
    board: Cards | None = None,
    *,
    boards: Iterable[Cards] | None = None,
    contributions: Iterable[int | Decimal | float | str] | None = None,
    strict: bool = False,
    game: GameLike | None = None,
) -> Showdown:
    """Settles a deal. Hands are in seat order from the button's left, and None if folded.

    `boards` is for a hand run twice, or dealt two boards: each takes an equal part of each pot.

    >>> showdown(["AsKd", "AcQd"], "Ah 9c 9d 4s 2h").explanation
    'both have two pair, aces and nines; the king kicker beats the queen'
    """
    given = as_list(hands, "hands")
    engine, live, dealt = read_runs(given, board, boards, game, strict)
    seats = len(given)
    chip, put_in = (None, [0] * seats) if contributions is None else _chips(contributions, seats)
    stakes, uncalled = build_pots(put_in, tuple(live)) if chip else ([], put_in)
    runs = []
    for place, cards in enumerate(dealt):
        parts = [Stake(equal_parts(pot, len(dealt))[place], eligible) for pot, eligible in stakes]
        returned = [0] * seats if place else uncalled
        runs.append(Showdown._of(OneBoard(engine, live, cards, parts, returned, chip)))
    if len(runs) == 1:
        return runs[0]
    return _in_all(runs, [catalog(engine.deck).write(cards) for cards in dealt])


def _chips(contributions: Iterable[object], seats: int) -> tuple[Chip, list[int]]:
    given = as_list(contributions, "contributions")
    if len(given) != seats:
        raise DealError(
            f"there are {counted(seats, 'seat')} but "
            f"{counted(len(given), 'contribution')}; give one for each, folded seats too"
        )
    amounts = [read_amount(value, f"contribution {seat}") for seat, value in enumerate(given, 1)]
    chip = Chip.for_stakes(amounts)
    return chip, list(map(chip.count, amounts))


def _in_all(runs: Sequence[Showdown], boards: Sequence[str]) -> Showdown:
    winners, low_winners, explanation = _on_any_board(runs)
    shares = zip(*(run.shares for run in runs), strict=True)
    payouts = zip(*(run.payouts or () for run in runs), strict=True)
    pots = (
        Pot(total(part.amount for part in parts), parts[0].eligible, *_on_any_board(parts))
        for parts in zip(*(run.pots for run in runs), strict=True)
    )
    return Showdown(
        winners,
        low_winners,
        tuple(Fraction(sum(parts), len(runs)) for parts in shares),
        explanation,
        runs[0].hands,
        runs[0].low_hands,
        tuple(map(total, payouts)) or None,
        tuple(pots),
        _boards=tuple(zip(boards, runs, strict=True)),
    )


def _on_any_board(parts: Sequence[Pot | Showdown]) -> tuple[Seats, Seats, str]:
    return (
        tuple(sorted({seat for part in parts for seat in part.winners})),
        tuple(sorted({seat for part in parts for seat in part.low_winners})),
        "; ".join(f"on board {place}, {part.explanation}" for place, part in enumerate(parts, 1)),
    )
