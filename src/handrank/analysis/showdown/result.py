"""A settled showdown, and its report."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import Any

from handrank.analysis.on_demand import OnDemand, fields_on_demand
from handrank.analysis.showdown.money import Amount, difference, total, write_amount
from handrank.analysis.showdown.reasons import Hands, players
from handrank.cards.card import write_cards
from handrank.display.report import Column, Report, Table
from handrank.engine.pots import Seats

_PLAYER, _HOLE, _SHARE = Column("player"), Column("hole"), Column("share", right=True)
_PAYOUT = Column("payout", write_amount, right=True)


@dataclass(frozen=True)
class Pot:
    """The main pot or a side pot. Seats count from 0."""

    amount: Amount
    eligible: Seats
    winners: Seats
    low_winners: Seats
    explanation: str


@fields_on_demand
@dataclass(frozen=True, repr=False)
class Showdown(OnDemand):
    """`winners`, `low_winners`, `shares` and `explanation` are those of the main pot.

    A seat's hand is None if it folded, and its low hand also if it has no low. Without
    contributions, `payouts` is None and there are no `pots`.

    With several boards, `shares`, `payouts` and `pots` are totals, the winners are those who win
    on any board, and the hands are those of the first.
    """

    winners: Seats
    low_winners: Seats
    shares: tuple[Fraction, ...]
    explanation: str
    hands: Hands
    low_hands: Hands
    payouts: tuple[Amount, ...] | None
    pots: tuple[Pot, ...]
    # Each board's cards and result, if there are several.
    _boards: tuple[tuple[str, "Showdown"], ...] = field(default=(), kw_only=True)

    @property
    def runs(self) -> tuple["Showdown", ...]:
        """A showdown for each board, over its part of each pot. The first has any uncalled bet."""
        return tuple(run for _, run in self._boards) or (self,)

    def _data(self) -> dict[str, Any]:
        data = {
            "winners": self.winners,
            "low_winners": self.low_winners,
            "shares": list(map(float, self.shares)),
            "explanation": self.explanation,
            "hands": [hand and hand._data() for hand in self.hands],
            "low_hands": [hand and hand._data() for hand in self.low_hands],
            "payouts": self.payouts,
            "pots": list(map(asdict, self.pots)),
        }
        return data | {"runs": [run._data() for run in self.runs]} if self._boards else data

    def _table(self, with_low: bool) -> Table:
        columns: dict[Column, Sequence[Any]] = {
            _PLAYER: range(1, len(self.hands) + 1),
            _HOLE: [write_cards(h.hole) if h else "folded" for h in self.hands],
        }
        if not self._boards:
            columns[Column("plays")] = [h and h._shown for h in self.hands]
            columns[Column("hand")] = [h and h.description for h in self.hands]
        if with_low:
            columns[Column("low plays")] = [h and h._shown for h in self.low_hands]
            columns[Column("low hand")] = [h and h.description for h in self.low_hands]
        columns[_SHARE] = self.shares
        if self.payouts is not None:
            columns[_PAYOUT] = self.payouts
        return Table(list(columns), list(zip(*columns.values(), strict=True)))

    def _verdict(self) -> str:
        lines = [
            f"{f'Side pot {index}' if index else 'Main pot'} of {write_amount(pot.amount)}, to "
            f"{_awarded(pot.winners, pot.low_winners)}: {pot.explanation}."
            for index, pot in enumerate(self.pots)
        ] or [f"To {_awarded(self.winners, self.low_winners)}: {self.explanation}."]
        if uncalled := difference(total(self.payouts or ()), total(p.amount for p in self.pots)):
            lines.append(f"An uncalled bet of {write_amount(uncalled)} goes back.")
        return "\n".join(lines)

    def _report(self) -> Report:
        with_low = any(any(run.low_hands) for run in self.runs)
        if not self._boards:
            return Report([self._table(with_low), self._verdict()], self._data())
        parts: list[str | Table] = []
        rows = []
        for place, (cards, run) in enumerate(self._boards, 1):
            table = run._table(with_low)
            parts += [f"Board {place}: {cards}", table, run._verdict()]
            rows += [[cards, *row] for row in table.rows]
        sheet = Table([Column("board"), *table.columns], rows)
        return Report([*parts, "In all:", self._table(False)], self._data(), sheet)


def _awarded(high: Seats, low: Seats) -> str:
    return f"{players(high)} (high) and {players(low)} (low)" if low else players(high)
