"""Exact equity for a list of deals that are card numbers already, each with its own dead cards."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from handrank.analysis.equity.methods import RowQuestion
from handrank.errors import DealError
from handrank.rules.game import Game
from handrank.rules.sizes import completed_size

_NO_CARD = b"\xff"


class ListedDeal(NamedTuple):
    hands: Sequence[bytes]
    board: bytes
    dead: bytes


def listed_equities(game: Game, deals: Sequence[ListedDeal]) -> list[Sequence[float]]:
    """Each hand's share of the pot, for every deal. It runs on the calling thread alone."""
    places_by_size = defaultdict(list)
    for place, deal in enumerate(deals):
        own = completed_size(game, max(map(len, deal.hands)))
        places_by_size[own, len(deal.hands)].append(place)
    found: list[Sequence[float]] = [()] * len(deals)
    for (own, seats), places in places_by_size.items():
        alike = [deals[place] for place in places]
        hands = _padded([hand for deal in alike for hand in deal.hands])
        boards = _padded([deal.board for deal in alike])
        table = (hands, boards, _padded([deal.dead for deal in alike]), len(alike), seats)
        question = RowQuestion(game, own)
        solver = question.solver()
        if (bad := solver.survey(table, question.plan)) >= 0:
            raise DealError(f"deal {places[bad]} cannot be dealt to its end from one deck")
        shares = array("d", [0.0]) * (len(alike) * seats)
        solver.solve(table, 0, shares, 1, None)
        for row, place in enumerate(places):
            found[place] = shares[row * seats : (row + 1) * seats].tolist()
    return found


def _padded(rows: list[bytes]) -> bytes:
    width = max(map(len, rows))
    return b"".join([row.ljust(width, _NO_CARD) for row in rows])
