"""One choice of cards to keep, and a hand's choices as a report."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from handrank.cards.card import Card, write_cards
from handrank.cards.frozen import FrozenDict
from handrank.display.report import Column, Printable, Report, Table
from handrank.errors import counted

_GAP = Card("_")
_SIDE_BY_SIDE = 8


class DealtHand(NamedTuple):
    """What the holds of one hand share."""

    cards: tuple[Card, ...]
    #: The categories, weakest first.
    names: tuple[str, ...]
    draws: int
    has_pays: bool
    ordered: bool

    @property
    def meaning(self) -> str:
        if self.has_pays:
            return "the expected pay for each unit staked"
        return "the chance to beat a hand dealt at random from a fresh deck, a tie counting half"


@dataclass(frozen=True, repr=False)
class Hold(Printable):
    """`value` is the expected pay, or with no pay table the chance to beat a random hand."""

    keep: tuple[Card, ...]
    discard: tuple[Card, ...]
    value: Fraction
    _hand: DealtHand = field(kw_only=True)
    # A bit for each position that is kept.
    _kept: int = field(kw_only=True)
    # The draws that end in each category, weakest first.
    _counts: Sequence[int] = field(kw_only=True)

    @property
    def probabilities(self) -> FrozenDict[str, Fraction]:
        """The chance to end in each category, strongest first."""
        return chances(self._hand.names, self._counts)

    def _shown(self) -> str:
        if not self._hand.ordered:
            return write_cards(self.keep)
        places = enumerate(self._hand.cards)
        return write_cards(card if self._kept >> place & 1 else _GAP for place, card in places)

    def _data(self) -> dict[str, Any]:
        return {
            "keep": list(map(str, self.keep)),
            "discard": list(map(str, self.discard)),
            "kept": [bool(self._kept >> place & 1) for place in range(len(self._hand.cards))],
            "value": self.value,
            "exact_value": str(self.value),
            "meaning": self._hand.meaning,
            "probabilities": self.probabilities,
        }

    def _report(self) -> Report:
        return report_holds([self])


class Holds(Printable, tuple[Hold, ...]):
    """A hand's holds, best first."""

    def _report(self) -> Report:
        return report_holds(self)


def chances(names: Sequence[str], counts: Sequence[int]) -> FrozenDict[str, Fraction]:
    """From counts that run from the weakest category to chances that run from the strongest."""
    total = sum(counts)
    pairs = zip(reversed(names), reversed(counts), strict=True)
    return FrozenDict((name, Fraction(count, total)) for name, count in pairs)


def report_holds(holds: Sequence[Hold], most: int | None = None) -> Report:
    shown, hand = holds[:most], holds[0]._hand
    value = Column("value", ("{:.6f}" if hand.has_pays else "{:.4%}").format, right=True)
    columns = [Column("hold"), Column("keep", _or_none), Column("discard", _or_none), value]
    rows: list[list[Any]] = [
        [place, hold._shown(), write_cards(hold.discard), float(hold.value)]
        for place, hold in enumerate(shown, 1)
    ]
    ends = [list(map(float, hold.probabilities.values())) for hold in shown]
    names = hand.names[::-1]
    notes = [f"A hold's value is {hand.meaning}."]
    if hand.draws > 1:
        notes.append(f"This is the first of {hand.draws} draws, and the others are played best.")
    if not hand.draws:
        notes.append("The game has no draw, so the hand plays as dealt.")
    if len(shown) < len(holds):
        notes.append(f"These are the best of {counted(len(holds), 'hold')}; --all lists them all.")
    return Report(
        [Table(columns, rows), *_outcome_tables(names, ends), "\n".join(notes)],
        [hold._data() for hold in shown],
        Table(
            [*columns, *map(Column, names)],
            [row + end for row, end in zip(rows, ends, strict=True)],
        ),
    )


def _outcome_tables(names: Sequence[str], ends: Sequence[Sequence[float]]) -> list[Table]:
    tables = []
    for first in range(0, len(ends), _SIDE_BY_SIDE):
        group = ends[first : first + _SIDE_BY_SIDE]
        heads = [Column(f"hold {first + at + 1}", _percent, right=True) for at in range(len(group))]
        rows = [row for row in zip(names, *group, strict=True) if any(row[1:])]
        tables.append(Table([Column("becomes"), *heads], rows))
    return tables


def _or_none(cards: str) -> str:
    return cards or "none"


def _percent(chance: float) -> str:
    if not chance:
        return "-"
    return f"{chance:.3%}" if chance >= 0.00001 else "<0.001%"
