"""A player's totals by any column of `results`, with big blinds won in 100 hands."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from math import isnan
from typing import Any, NamedTuple

from handrank.formats.histories.luck import Total, total_of
from handrank.formats.histories.rows import COLUMNS, SettledHand, rows_of
from handrank.formats.histories.standing import POSITIONS, STREETS

_IN_ORDER = {"position": POSITIONS, "folded_on": STREETS}


class Group(NamedTuple):
    value: Any
    total: Total
    per_100: float | None  # over the hands that have a big blind


@dataclass
class _Sums:
    hands: int = 0
    net: int = 0
    expected: int = 0
    hands_with_blind: int = 0
    blinds_won: float = 0


class Groups:
    """Totals the hands of these players or, with none given, of each log's hero."""

    def __init__(self, column: str, players: Sequence[str]) -> None:
        self.column, self._place, self._players = column, COLUMNS.index(column), players
        self._sums: defaultdict[tuple[str, str, Any], _Sums] = defaultdict(_Sums)

    def add(self, hand: SettledHand) -> SettledHand:
        """Returns the hand, so that it can go on to other totals."""
        for player in hand.players:
            name, _, _, put_in, won, expected, _ = player
            is_wanted = name in self._players if self._players else name == hand.hero
            if name is None or not is_wanted:
                continue
            [row] = rows_of(hand, [player])
            sums = self._sums[name, hand.currency, _plain(row[self._place])]
            sums.hands += 1
            sums.net += won - put_in
            sums.expected += expected - put_in
            if hand.big_blind:
                sums.hands_with_blind += 1
                sums.blinds_won += (won - put_in) / hand.big_blind
        return hand

    def totals(self) -> list[Group]:
        groups = []
        for (name, currency, value), sums in self._sums.items():
            total = total_of(name, currency, sums.hands, sums.net, sums.expected)
            counted = sums.hands_with_blind
            per_100 = round(100 * sums.blinds_won / counted, 2) if counted else None
            groups.append(Group(value, total, per_100))
        return sorted(groups, key=self._order)

    def _order(self, group: Group) -> tuple[Any, ...]:
        """Positions and streets go as in play, and other values by size or alphabet."""
        value, order = group.value, _IN_ORDER.get(self.column)
        place = order.index(value) if order and value else value
        return group.total.player, group.total.currency, value is None, place


def _plain(value: Any) -> Any:
    if isinstance(value, datetime):
        return value.isoformat(" ")
    return None if isinstance(value, float) and isnan(value) else value
