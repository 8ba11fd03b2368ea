"""What a showdown pays in each of many deals."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from handrank.engine.batches.seats import Deals, as_deals
from handrank.engine.budget import thread_count
from handrank.engine.engines import engine_for
from handrank.engine.hand_scorer import HandScorer
from handrank.engine.pots import ScoredBoard, build_pots
from handrank.errors import DealError, quoted
from handrank.kernel import native


def payouts(
    half: HandScorer, hands: Any, board: Any, contributions: Any, active: Any, threads: int | None
) -> NDArray[Any]:
    game, deals = half.game, as_deals(half, hands, board, active)
    count, seats, own = deals.hands.shape
    put_in = _as_amounts(contributions, (count, seats))
    paid = np.empty((count, seats), put_in.dtype)
    thread_count(threads)  # a bad number is refused even where there are no rows
    if not count:
        return paid
    if deals.active is not None and not own:
        raise _nobody_in(0)
    shown = 0 if deals.boards is None else deals.boards.shape[1]
    cost = half.scorer(own, shown).cost
    high, low = engine_for(game).scorers(own, shown)
    pay = native.pay_floats if put_in.dtype.kind == "f" else native.pay_chips
    has_odd_chips = np.empty(count, bool)
    one_deck, workers = not game.separate_decks, thread_count(threads, 3 * cost * count * seats)
    bad = pay(high, low, *deals, one_deck, put_in, paid, has_odd_chips, workers)
    if bad >= 0:
        if deals.active is not None and not deals.active[bad].any():
            raise _nobody_in(bad)
        deals.refuse(half, bad)
    if game.odd_chip == "high card":
        for row in np.flatnonzero(has_odd_chips).tolist():
            paid[row] = _paid_by_high_card(half, deals, row, put_in[row].tolist())
    return paid


def _nobody_in(row: int) -> DealError:
    return DealError(f"row {row}: no seat is active, so nobody can take the pot")


def _paid_by_high_card(half: HandScorer, deals: Deals, row: int, put_in: list[int]) -> list[int]:
    """The kernel does not know which cards play, so it gave the odd chips to the first seats."""
    live = {seat: bytes(cards) for seat, cards in deals.live_hands(row).items()}
    scored = ScoredBoard(engine_for(half.game), live, bytes(deals.board_of(row) or ()))
    pots, paid = build_pots(put_in, tuple(live))
    for amount, eligible in pots:
        scored.pay(amount, eligible, paid)
    return paid


def _as_amounts(contributions: Any, shape: tuple[int, int]) -> NDArray[Any]:
    """Integers stay whole chips, as `int64`, and floats become `float64`."""
    try:
        given = np.asarray(contributions)
        spread = np.broadcast_to(given, shape)
    except (ValueError, TypeError):
        raise DealError(
            f"contributions must have the shape {shape}, or be one row for all the deals; "
            "folded seats need theirs too"
        ) from None
    if not spread.size:
        return np.empty(shape, np.float64 if given.dtype.kind == "f" else np.int64)
    if given.dtype.kind not in "iuf" or np.ma.is_masked(contributions):
        found = quoted(contributions, 60)
        raise DealError(f"contributions must be integers or floats, with no nulls, not {found}")
    is_float = given.dtype.kind == "f"
    most = 1e300 if is_float else (2**63 - 1) // shape[1]
    if not 0 <= given.min().item() <= given.max().item() <= most:
        sound = (spread >= 0) & (spread <= (np.float64(most) if is_float else np.int64(most)))
        row, seat = divmod(int(sound.argmin()), shape[1])
        raise DealError(
            f"row {row}: seat {seat} put in {spread[row, seat]}; it must be from 0 to {most:.3g}"
        )
    return np.require(spread, np.float64 if is_float else np.int64, ["C", "ALIGNED"])
