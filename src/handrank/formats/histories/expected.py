"""What each player stood to win when the betting ended."""

from collections.abc import Sequence
from typing import NamedTuple

from handrank.analysis.rows.listed import ListedDeal, listed_equities
from handrank.formats.histories.record import Record, engine_named
from handrank.formats.histories.settle import Settlement


class AllIn(NamedTuple):
    game: str
    hands: tuple[bytes, ...]
    board: bytes
    dead: bytes  # live hands that have no part in this pot


def all_in_equities(deals: Sequence[AllIn]) -> list[Sequence[float]]:
    """Each hand's exact share of the pot, for every deal."""
    shares: dict[AllIn, Sequence[float]] = {}
    for name in {deal.game for deal in deals}:
        alike = [deal for deal in deals if deal.game == name]
        listed = [ListedDeal(deal.hands, deal.board, deal.dead) for deal in alike]
        shares.update(zip(alike, listed_equities(engine_named(name).game, listed), strict=True))
    return [shares[deal] for deal in deals]


def _all_ins(record: Record, settled: Settlement) -> list[list[AllIn]] | None:
    """For each pot, its deals: one for each different board. None if nothing was left to chance."""
    assert record.game is not None
    if len(settled.live) < 2 or len(settled.hands) < len(settled.live):
        return None
    if record.board_when_bet >= engine_named(record.game).game.board:
        return None
    boards = dict.fromkeys(board[: record.board_when_bet] for board in record.boards or [b""])
    deals = []
    for pot in settled.pots:
        hands = tuple(settled.hands[seat] for seat in pot.eligible)
        dead = b"".join(own for seat, own in settled.hands.items() if seat not in pot.eligible)
        deals.append([AllIn(record.game, hands, board, dead) for board in boards if hands[1:]])
    return deals


def expectations(hands: Sequence[tuple[Record, Settlement | None]]) -> list[list[int] | None]:
    """For each hand, every seat's expected winnings; None for a hand that is not settled."""
    asked = [settled and _all_ins(record, settled) for record, settled in hands]
    deals = list(dict.fromkeys(deal for pots in asked for pot in pots or () for deal in pot))
    shares = dict(zip(deals, all_in_equities(deals), strict=True)) if deals else {}
    found: list[list[int] | None] = []
    for (_, settled), pots in zip(hands, asked, strict=True):
        if settled is None or not pots:
            found.append(settled.due if settled else None)
            continue
        expected = [0] * len(settled.due)
        for pot, boards in zip(settled.pots, pots, strict=True):
            for place, seat in enumerate(pot.eligible):
                share = sum(shares[deal][place] for deal in boards) / len(boards) if boards else 1
                expected[seat] += round(pot.amount * share)
        found.append(expected)
    return found
